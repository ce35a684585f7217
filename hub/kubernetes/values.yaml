# Values for the Zero to JupyterHub chart. docs/hub.md says what to add to them.
hub:
  concurrentSpawnLimit: 0 # the chart's 64 would turn most of a class away
  consecutiveFailureLimit: 0 # the chart restarts the hub after five starts time out in a rush
  config:
    JupyterHub:
      # Nobody can sign in until you name your campus sign-in. The chart's default takes any password.
      authenticator_class: "null"
    Authenticator:
      allow_all: false
      allow_existing_users: false
      allowed_users: [] # the class list, each id in quotes
    Spawner:
      http_timeout: 600
  extraConfig:
    class-list: |
      from tornado.web import HTTPError

      def refuse_unlisted(spawner):
          """A browser stays signed in for two weeks, without the list being read again."""
          if spawner.user.name not in spawner.authenticator.allowed_users:
              refusal = HTTPError(403, "Not on the class list")
              refusal.jupyterhub_message = "You are not on the class list. Ask your instructor."
              raise refusal

      c.Spawner.pre_spawn_hook = refuse_unlisted

singleuser:
  image:
    name: registry.example.org/bmeg-eval
    tag: "1"
  cmd: [python, -P, -m, bmeg_eval.course.on_hub] # brings the student's copy up to date
  startTimeout: 600
  memory:
    limit: 2G
    guarantee: 512M
  cpu:
    limit: 2
    guarantee: 0.1
  storage:
    # One volume with a folder for each student, which `bmeg-eval grade --homes` can read.
    type: static
    static:
      pvcName: bmeg-homes
      subPath: "{unescaped_username}" # {username} would rename an id that starts with a digit
