"""`bmeg-eval present`, driven as a teacher would drive it. One server shows every lesson."""

import re

import nbformat
import pytest

from bmeg_eval._shared.folders import course_root
from bmeg_eval.course.lessons import lessons_in, read, slide_type
from tests.tools.browser import chromium, serving
from tests.tools.look import inspect, open_deck, position, slides

pytestmark = pytest.mark.browser
LESSONS = lessons_in(course_root() / "notebooks")
SHOWN = ".jp-deck-mod-onscreen.jp-deck-mod-visible"


def cell(source, kind, *, code=False, tags=()):
    new = nbformat.v4.new_code_cell if code else nbformat.v4.new_markdown_cell
    return new(source, metadata={"slideshow": {"slide_type": kind}, "tags": list(tags)})


SLOW_PANEL = """
import time, ipywidgets
from bmeg_eval.widgets.panel import Panel

class Slow(Panel):
    draws = 0
    def build(self, figure): pass
    def draw(self, x):
        self.draws += 1
        time.sleep(1)
        return f"x = {x} after {self.draws} draws"

Slow({"x": ipywidgets.IntSlider(0, max=100)})
"""
EXAMPLES = {
    "90_reveals.ipynb": [
        cell("secret = open('beside.txt', encoding='ascii').read()", "skip", code=True),
        cell("Question", "slide"),
        cell("Hint", "-"),
        cell("Ask the back row <b>first</b>", "notes"),
        cell("Small print", "skip"),
        cell("print(secret)", "fragment", code=True, tags=["hide-input"]),
        cell("Moral", "-"),
        cell("Coda", "-"),
        cell("[Onwards](91_faults.ipynb)", "subslide"),
        cell(SLOW_PANEL, "slide", code=True, tags=["hide-input"]),
    ],
    "91_faults.ipynb": [
        cell("A sound slide, with $x^2$", "slide"),
        cell("line\n\n" * 30, "slide"),
        cell(r"\frac{1}{2}", "slide"),
        cell(r"$\frac{1}$", "slide"),
        cell(
            "view = {'model_id': 'gone', 'version_major': 2, 'version_minor': 0}\n"
            "display({'application/vnd.jupyter.widget-view+json': view}, raw=True)",
            "slide",
            code=True,
        ),
        cell("1 / 0", "skip", code=True),
    ],
}


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    for lesson in LESSONS:
        (folder / lesson.name).write_bytes(lesson.read_bytes())
    for name, cells in EXAMPLES.items():
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / name)
    (folder / "beside.txt").write_text("Answer", encoding="ascii")
    with serving("present", folder / LESSONS[0].name) as address, chromium() as page:
        yield page, address


@pytest.fixture
def deck(hall):
    page, address = hall

    def show(name):
        open_deck(page, address.replace(LESSONS[0].name, name))
        page.keyboard.press("Home")
        return page

    yield show
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.set_viewport_size({"width": 1280, "height": 720})
    assert not page.outside


def visible_text(page):
    return " ".join(page.locator(SHOWN).all_inner_texts()).split()


def test_each_press_of_the_clicker_reveals_one_step(deck):
    page = deck("90_reveals.ipynb")
    question, answer = ["Question", "Hint"], ["Question", "Hint", "Answer", "Moral", "Coda"]
    assert visible_text(page) == question
    for key, expected in [
        ("PageDown", answer),
        ("PageDown", ["Onwards"]),
        ("PageUp", answer),
        ("x", answer),  # in a notebook, this cuts the cell
        ("PageUp", question),
        ("PageUp", question),
    ]:
        page.keyboard.press(key)
        assert visible_text(page) == expected, key

    with page.expect_popup() as notes:
        page.keyboard.press("n")
    assert "Ask the back row <b>first</b>" in notes.value.inner_text("body")
    notes.value.close()

    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.get_by_role("link", name="Onwards").click()
    page.locator(f"{SHOWN} p").get_by_text("A sound slide").wait_for()


def test_a_fast_drag_queues_no_stale_redraws(deck):
    page = deck("90_reveals.ipynb")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.keyboard.press("End")
    page.locator(".noUi-handle").hover()
    track = page.locator(".noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 5, track["y"], steps=60)
    page.mouse.up()
    final = page.get_by_text("x = 100 after").inner_text()
    assert int(re.search(r"(\d+) draws", final)[1]) < 30


def test_a_lessons_widget_moves_inside_the_deck(deck):
    page = deck("02_imbalance_and_context.ipynb")
    panel = page.locator(f"{SHOWN} .bmeg-panel")
    number = next(number for number in slides(page) if panel.count())
    assert "Of 102 people, 2 are ill" in panel.inner_text()
    panel.locator(".noUi-handle").last.press("ArrowRight")
    panel.get_by_text("Of 102 people, 3 are ill").wait_for()
    panel.locator("select").press("ArrowDown")
    panel.get_by_text("Of 10,000 people").wait_for()
    assert position(page)[0] == number
    page.keyboard.press("PageDown")  # the list still has the focus
    assert position(page)[0] == number + 1


def test_planted_faults_are_found(deck):
    found = inspect(deck("91_faults.ipynb"))
    expected = [
        "The lesson stopped early. ZeroDivisionError",
        "slide 2 .*overflows",
        "slide 3 .*untypeset maths",
        "slide 4 .*bad maths",
        "slide 5 .*widget error",
    ]
    assert len(found) == len(expected), found
    assert all(map(re.match, expected, found)), found


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_every_slide_fits_with_its_widgets_and_maths(deck, lesson):
    page = deck(lesson.name)
    assert inspect(page) == []
    starts = [slide_type(cell) in ("slide", "subslide") for cell in read(lesson).cells]
    assert position(page) == [sum(starts), True]
