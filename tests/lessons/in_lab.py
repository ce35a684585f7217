"""Use notebooks in JupyterLab as a student does."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

import nbformat

from tests.tools.browser import serving

NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
IDLE = f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"


@contextmanager
def lab(scratch):
    """Yield the address of `bmeg-eval lab`, whose work folder is scratch / "course"."""
    settings = scratch / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(json.dumps({"windowingMode": "none"}), encoding="utf-8")  # draw every cell
    flags = {
        "expose_app_in_browser": True,
        "user_settings_dir": scratch / "settings",
        "workspaces_dir": scratch / "workspaces",
    }
    words = [f"--LabApp.{name}={value}" for name, value in flags.items()]
    with serving("lab", scratch / "course", *words) as address:
        yield address


def write_notebook(path, code):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in code]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def open_notebook(page, address, path):
    parts = urlsplit(address)
    page.goto(f"http://{parts.netloc}/lab/tree/{path}?{parts.query}&reset")
    page.wait_for_function(f"{NOTEBOOK}?.context?.path === '{path}' && {IDLE}")


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "![...document.querySelectorAll('.jp-OutputArea-output')]"
        ".some(output => output.textContent === 'Loading widget...')"
    )


def stop_kernel(page):
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


def use_theme(page, name):
    command(page, "apputils:change-theme", theme=name)
    page.wait_for_function(f"document.body.dataset.jpThemeName === '{name}'")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
