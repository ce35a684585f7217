"""A JupyterHub for one class. docs/hub.md says how to run it."""

import sys
from pathlib import Path

from tornado.web import HTTPError

from bmeg_eval.teaching.roster import read_roster

c = get_config()  # noqa: F821

# Reach it through your own HTTPS proxy, since students type their passwords into it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Students sign in with their accounts on this machine, and each server runs as its own user.
class_list = read_roster(Path(__file__).with_name("students.txt"))
c.Authenticator.allowed_users = {student.id for student in class_list.people}
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # or else anyone who was ever listed gets in


def refuse_unlisted(spawner):
    """A browser stays signed in for two weeks, without the list being read again."""
    if spawner.user.name not in spawner.authenticator.allowed_users:
        refusal = HTTPError(403, "Not on the class list")
        refusal.jupyterhub_message = "You are not on the class list. Ask your instructor."
        raise refusal


c.Spawner.pre_spawn_hook = refuse_unlisted

# Every start brings the student's copy up to date. The checker takes the id from JUPYTERHUB_USER.
c.Spawner.cmd = [sys.executable, "-P", "-m", "bmeg_eval.course.on_hub"]

# That command holds each process to this limit. systemd holds all of a student's to it together.
c.Spawner.mem_limit = "2G"
if Path("/run/systemd/system").is_dir():
    c.JupyterHub.spawner_class = "systemd"

# A whole class signs in during the same minute. The class list bounds how many that can be.
c.JupyterHub.concurrent_spawn_limit = 0
c.Spawner.start_timeout = c.Spawner.http_timeout = 600
