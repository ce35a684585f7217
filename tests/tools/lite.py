"""Serve a built site on loopback, and work in its notebooks as a student would."""

import json
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PYODIDE = os.environ.get("BMEG_EVAL_PYODIDE")  # a folder that holds Pyodide's release
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_ERRORS = """() => [...jupyterapp.shell.currentWidget.model.cells]
    .flatMap(cell => cell.toJSON().outputs ?? [])
    .filter(output => output.output_type === 'error' || output.name === 'stderr')
    .map(output => output.text ?? output.traceback.join('\\n').slice(-1500))
    .filter(text => !/^[\\s\\r]*$|\\d+%\\|/.test(text))"""  # progress bars are no fault


@contextmanager
def hosting(folder):
    """A plain web host, with no special headers. Yield its address and the files that it sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent.append((self.path, os.fstat(source.fileno()).st_size))
            super().copyfile(source, output)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", sent
        finally:
            server.shutdown()


def expose(app):
    """Let scripts reach JupyterLab's commands. It changes nothing else."""
    path = app / "jupyter-lite.json"
    settings = json.loads(path.read_bytes())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    path.write_text(json.dumps(settings), encoding="utf-8")


def wait_until_open(page, path):
    page.wait_for_function(f"{_KERNEL} && jupyterapp.shell.currentWidget.context.path === '{path}'")


def start_all(page, path):
    """Choose Run All, once the notebook is open."""
    wait_until_open(page, path)
    page.evaluate("() => { window.ran = jupyterapp.commands.execute('notebook:run-all-cells') }")


def run_all(page, path):
    """Run every cell, and return the errors and warnings on the page."""
    start_all(page, path)
    page.evaluate("() => { ran.finally(() => window.finished = true) }")
    page.wait_for_function("window.finished")
    return page.evaluate(_ERRORS)


def start(page, code):
    """Start code in the open notebook's kernel, without waiting for it."""
    page.evaluate(f"code => {{ {_KERNEL}.requestExecute({{code}}) }}", code)


def run(page, code):
    """Run code in the open notebook's kernel, and return what it printed."""
    page.evaluate(
        f"""code => {{
            const said = [], future = {_KERNEL}.requestExecute({{code}});
            future.onIOPub = ({{content}}) => said.push(content.text ?? content.evalue ?? '');
            window.printed = null;
            future.done.then(() => window.printed = said);
        }}""",
        code,
    )
    return "".join(page.wait_for_function("window.printed", polling=100).json_value())
