"""From a move of the pointer, or a key, to the repainted widget, in Chromium, by the clock."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.measuring import header, row
from tests.lessons.in_lab import lab, open_notebook, run_all, write_notebook
from tests.tools.browser import chromium
from tests.widgets.working import boards

STEPS = 20
DRAGGED, DRAG_TARGET = ("Threshold", "NewPoint", "PairGrid"), 50  # ms
SLID = ("FourCounts", "Screening", "HideOne", "Boundary", "FoldMap", "ClassAverages")
SLIDE_TARGET = 100

# The clock stops in the first frame after both the picture and its working have changed.
WATCH = """(panel, kind) => {
    const changed = part => new Promise(done => {
        if (part.tagName === 'IMG') return part.addEventListener('load', done, {once: true});
        const all = {subtree: true, childList: true, attributes: true};
        new MutationObserver((_, watcher) => done(watcher.disconnect())).observe(part, all);
    });
    window.repaint = new Promise(done => addEventListener(kind, async event => {
        const parts = panel.querySelectorAll('.bmeg-picture, .bmeg-stage, .bmeg-readout');
        await Promise.all([...parts].map(changed));
        requestAnimationFrame(() => done(performance.now() - event.timeStamp));
    }, {once: true, capture: true}));
}"""


def drag_times(page, panel):
    box = panel.get_by_role("slider").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(STEPS):
        page.wait_for_timeout(300)
        panel.evaluate(WATCH, "pointermove")
        page.mouse.move(x if step % 2 else x + 70, y)
        yield page.evaluate("window.repaint")
    page.mouse.up()


def key_times(page, panel):
    for step in range(STEPS):
        page.wait_for_timeout(300)
        panel.evaluate(WATCH, "keydown")
        panel.get_by_role("slider").first.press("ArrowLeft" if step % 2 else "ArrowRight")
        yield page.evaluate("window.repaint")


def run(word):
    header("Widget", "Median, ms", "Slowest, ms")
    kinds = [boards()[name] for name in (*DRAGGED, *SLID) if word.lower() in name.lower()]
    cells = [f"from {kind.__module__} import *\n{kind.__name__}()" for kind in kinds]
    met = True
    with (
        tempfile.TemporaryDirectory() as scratch,
        lab(Path(scratch)) as address,
        chromium() as page,
    ):
        write_notebook(Path(scratch, "course/widgets.ipynb"), cells)
        open_notebook(page, address, "widgets.ipynb")
        run_all(page)
        for at, kind in enumerate(kinds):
            panel, dragged = page.locator(".bmeg-panel").nth(at), kind.__name__ in DRAGGED
            panel.locator(".bmeg-picture, .bmeg-stage").scroll_into_view_if_needed()
            times = list((drag_times if dragged else key_times)(page, panel))
            median = float(statistics.median(times))
            row(f"{kind.__name__}, {'pointer' if dragged else 'key'}", median, float(max(times)))
            met &= median < (DRAG_TARGET if dragged else SLIDE_TARGET)
    return met
