// Python for one showing of one lesson. JupyterLab lends a kernel, and the means to draw outputs
// and widgets, through an empty notebook that nobody sees. The slides are never in a notebook.

async function lab() {
  while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 50));
  await window.jupyterapp.started;
  return window.jupyterapp;
}

// A dialog that nobody can see would still hold the keyboard.
new MutationObserver(() => document.querySelector(".jp-Dialog-button")?.click())
  .observe(document.body, { childList: true });

export class Python {
  running = 0;
  finished = 0;
  lost = false;
  #areas = new Map();

  constructor(onChange) {
    this.onChange = onChange;
    this.opened = this.#open();
  }

  async #open() {
    const app = await lab();
    const { path } = await app.serviceManager.contents.newUntitled({ type: "notebook" });
    const kernel = { name: "python3" };
    this.panel = await app.commands.execute("docmanager:open", { path, factory: "Notebook", kernel });
    this.session = this.panel.sessionContext;
    this.server = app.serviceManager.serverSettings;
    this.session.statusChanged.connect((_, status) => {
      this.lost ||= ["autorestarting", "dead"].includes(status);
      this.onChange();
    });
    await this.panel.context.ready;
  }

  get busy() {
    return !this.lost && (this.running > 0 || this.session?.session?.kernel?.status === "busy");
  }

  typeset(node) {
    return this.panel.content.rendermime.latexTypesetter.typeset(node);
  }

  #area(host) {
    if (!this.#areas.has(host)) {
      const { outputArea } = this.panel.content.widgets[0];
      const model = new outputArea.model.constructor({ trusted: true });
      const area = new outputArea.constructor({ model, rendermime: outputArea.rendermime });
      area.constructor.attach(area, host);
      this.#areas.set(host, area);
    }
    return this.#areas.get(host);
  }

  // Run some code, and draw its outputs in `host`. Returns what went wrong, if anything did.
  async run(code, host) {
    this.running += 1;
    this.onChange();
    try {
      await this.opened;
      await this.session.ready;
      const area = this.#area(host);
      const { content } = await area.constructor.execute(code, area, this.session);
      area.model.toJSON().forEach(({ metadata }, at) => {
        const share = metadata?.["image/png"]?.text_share;
        if (share) area.widgets[at].node.dataset.textShare = share;
      });
      return content.status === "error" ? `${content.ename}: ${content.evalue}` : "";
    } catch (error) {
      this.lost = true;
      return `Python did not answer (${error.message})`;
    } finally {
      this.running -= 1;
      this.finished += 1;
      this.onChange();
    }
  }

  interrupt() {
    this.session?.session?.kernel?.interrupt();
  }

  // The request outlives the page, so a reload neither waits for this kernel nor leaves it behind.
  end() {
    const id = this.session?.session?.id;
    if (!id) return;
    const xsrf = document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";
    const headers = { Authorization: `token ${this.server.token}`, "X-XSRFToken": xsrf };
    fetch(`${this.server.baseUrl}api/sessions/${id}`, { method: "DELETE", headers, keepalive: true });
  }

  async close() {
    this.onChange = () => {};
    for (const area of this.#areas.values()) area.dispose();
    await this.opened;
    await this.session.ready;
    this.end();
    this.panel.dispose();
  }
}
