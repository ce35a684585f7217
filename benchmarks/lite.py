"""Megabytes and seconds to lesson 01's first live widget, beside a bare JupyterLite."""

import json
import statistics
import tempfile
import time
from pathlib import Path

import nbformat

from bmeg_eval._shared.edition import current_edition
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course import lite as building
from bmeg_eval.course.contents import as_bytes
from tests.tools import lite
from tests.tools.browser import chromium

TARGET, ROUNDS = 1.5, 3
LESSON = "notebooks/01_confusion_matrix.ipynb"
BARE = "import numpy\nimport matplotlib.pyplot\n\nprint('im' + 'ported')"
# Run All would go on to load scikit-learn, and no widget answers while the kernel is busy.
RUN_TO_WIDGET = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const shows = cell => cell.model.sharedModel.getSource().includes('FourCounts()');
    notebook.activeCellIndex = notebook.widgets.findIndex(shows) + 1;
    jupyterapp.commands.execute('notebook:run-all-above');
}"""


def bare_site(ours: dict[str, bytes], scratch: Path) -> dict[str, bytes]:
    """The same JupyterLite with Pyodide's own lock file, and nothing of ours."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE)])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    settings = {**building.runtime.SETTINGS, "loadPyodideOptions": {"packages": ["comm"]}}
    app = building.jupyterlite({"bare.ipynb": as_bytes(notebook)}, settings, "Bare", scratch)
    site = {f"app/{name}": content for name, content in app.items()}
    site |= {name: content for name, content in ours.items() if name.startswith("app/pyodide/")}
    lock = json.loads(Path(lite.PYODIDE, "pyodide-lock.json").read_bytes())
    comm = json.loads(site["app/pyodide/pyodide-lock.json"])["packages"]["comm"]
    lock["packages"]["comm"] = comm  # which its kernel would otherwise fetch from PyPI
    return site | {"app/pyodide/pyodide-lock.json": json.dumps(lock).encode()}


def first_widget(page) -> None:
    """Run the cells down to the first widget, and wait until it answers a key."""
    page.evaluate(RUN_TO_WIDGET)
    panel = page.locator(".bmeg-panel", has=page.locator("[role=slider]")).first
    working = panel.locator(".bmeg-readout")
    before = working.text_content()
    panel.locator("[role=slider]").first.press("ArrowRight")
    page.wait_for_function(
        "([part, text]) => part.textContent !== text", arg=[working.element_handle(), before]
    )


def imports(page) -> None:
    lite.start_all(page, "bare.ipynb")
    page.locator(".jp-OutputArea-output:has-text('imported')").wait_for()


def first_visit(folder: Path, path: str, reach) -> tuple[float, float]:
    with lite.hosting(folder) as (address, sent), chromium() as page:
        start = time.perf_counter()
        page.goto(f"{address}/app/lab/index.html?path={path}")
        lite.wait_until_open(page, path)
        reach(page)
        return sum(dict(sent).values()) / 1e6, time.perf_counter() - start


def run(_: str) -> bool:
    if not lite.PYODIDE:
        raise SystemExit("Set BMEG_EVAL_PYODIDE to a folder that holds Pyodide's release.")
    with tempfile.TemporaryDirectory() as scratch:
        ours = building.build(current_edition(), lite.PYODIDE)
        sites = {"ours": ours, "bare": bare_site(ours, Path(scratch, "build"))}
        for name, site in sites.items():
            for file, content in site.items():
                write_whole(Path(scratch, name, file), content, durable=False)
            lite.expose(Path(scratch, name, "app"))
        visits = {"ours": (LESSON, first_widget), "bare": ("bare.ipynb", imports)}
        rounds = [
            [first_visit(Path(scratch, name), *visit) for name, visit in visits.items()]
            for _ in range(ROUNDS)
        ]
    print("| | Lesson 01 | Bare | Ratio |\n|---|---|---|---|")
    ratios = []
    for at, unit in enumerate(("Megabytes", "Seconds")):
        lesson, bare = (statistics.median(each[side][at] for each in rounds) for side in (0, 1))
        ratios.append(lesson / bare)
        print(f"| {unit} | {lesson:.1f} | {bare:.1f} | {lesson / bare:.2f} |")
    return max(ratios) <= TARGET
