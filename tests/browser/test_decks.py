"""`bmeg-eval present` on small notebooks, driven as a lecturer would drive it, slips and all."""

import re
import subprocess
import time

import nbformat
import pytest

from bmeg_eval.course.rehearsal import open_lesson
from tests.tools.browser import COMMAND, PATIENCE, chromium, serving

pytestmark = pytest.mark.browser
SHOWN = ".slide.current .step:not(.later)"


def cell(source, kind, *, code=False, tags=()):
    new = nbformat.v4.new_code_cell if code else nbformat.v4.new_markdown_cell
    return new(source, metadata={"slideshow": {"slide_type": kind}, "tags": list(tags)})


WIDGETS = """
import time, ipywidgets as w

button, slider, said = w.Button(description="Count"), w.IntSlider(0), w.HTML("none")
presses = []

def tell(change):
    presses.extend([1] * (change is button))
    said.value = f"<i style='font-size: 11px'>{len(presses)} presses, x = {slider.value}</i>"

button.on_click(tell)
slider.observe(tell, "value")
w.VBox([button, slider, said])
"""
SLOW_PANEL = """
from bmeg_eval.widgets.panel import Panel

class Slow(Panel):
    "A slow panel."
    draws = 0
    def build(self, figure): pass
    def draw(self, x):
        self.draws += 1
        time.sleep(1)
        return f"x = {x} after {self.draws} draws"

Slow({"x": w.IntSlider(0, max=100)})
"""
TALK = [
    cell("secret = open('beside.txt', encoding='ascii').read()", "skip", code=True),
    cell("Question\n\n- Yes <!-- Right. -->", "slide", tags=["predict"]),
    cell("Ask the **back row** about $F_1$", "notes"),
    cell("Small print", "skip"),
    cell("print(secret)", "-", code=True, tags=["hide-input", "answer"]),
    cell("Moral", "-", tags=["answer"]),
    cell("assert False", "-", code=True, tags=["check"]),
    cell("6 * 7", "slide", code=True),
    cell("Later **text**", "fragment"),
    cell(WIDGETS, "slide", code=True, tags=["hide-input"]),
    cell("Second note", "notes"),
    cell("[Onwards](91_next.ipynb) [Practise](../exercises/91_next.ipynb)", "subslide"),
    cell("\n\n".join(f"Line {number}" for number in range(1, 41)), "slide"),
    cell("Punchline", "fragment"),
    cell(SLOW_PANEL, "slide", code=True, tags=["hide-input"]),
]
NEXT = [cell("Next lesson", "slide"), cell("Third note", "notes"), cell("The end", "slide")]
FAULTS = [
    cell("# Sound\n\nWith $x^2$", "slide"),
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
    cell("| " + "x" * 150 + " |\n|---|\n| 1 |", "slide"),
    cell("import matplotlib.pyplot as plt\nplt.title('tiny', size=5);", "slide", code=True),
    cell("![](nowhere.png)", "slide"),
]


def write(path, cells):
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my talks")
    write(folder / "91_next.ipynb", NEXT)
    (folder / "beside.txt").write_text("Answer", encoding="ascii")
    talk = write(folder / "90_講 talk.ipynb", TALK)
    before = talk.read_bytes()
    with serving("present", talk) as address, chromium() as page:
        page.set_viewport_size({"width": 1024, "height": 768})
        page.address, page.folder = address, folder
        yield page
        assert not page.outside
    assert talk.read_bytes() == before


@pytest.fixture
def page(hall):
    """The talk at its first step. It is loaded again only if a test has left it."""
    if "/lab#90_" not in hall.url:
        open_lesson(hall, hall.address)
    ready(hall)
    go(hall, 1)
    yield hall
    for window in hall.context.pages[1:]:
        window.close()


def ready(page):
    page.wait_for_selector("body.ready", state="attached")


def go(page, slide):
    page.evaluate("n => slides.go(slides.places.findIndex(at => at.number == n))", slide)


def words(page):
    return " ".join(page.locator(SHOWN).all_inner_texts()).split()


def counter(page):
    return page.inner_text("#slide-number span")


def open_notes(page):
    with page.expect_popup() as popup:
        page.keyboard.press("n")
    popup.value.get_by_text(f"Slide {counter(page)}").wait_for()
    return popup.value


def try_code(page, code):
    go(page, 2)
    page.click(f"{SHOWN} [contenteditable]")
    page.keyboard.press("Control+a")
    page.keyboard.type(code)
    page.keyboard.press("Control+Enter")


def output(page, text):
    page.locator(f"{SHOWN} .jp-OutputArea").get_by_text(text).first.wait_for()


def test_tab_indents_a_live_edit(page):
    go(page, 2)
    page.click(f"{SHOWN} [contenteditable]")
    page.keyboard.press("Control+a")
    page.keyboard.type("for n in [20]:\n")
    page.keyboard.press("Tab")
    page.keyboard.type("print(n * 21)")
    page.keyboard.press("Control+Enter")
    output(page, "420")
    assert len(page.context.pages) == 1  # no n opened the notes
    open_lesson(page, page.address)  # the tests that follow share this page


def test_a_prediction_is_answered_at_the_next_key_press(page):
    question, answer = ["Question", "Yes"], ["Question", "Yes", "Answer", "Moral"]
    assert words(page) == question
    assert page.locator("#slide-error").is_hidden()  # the failing check was left out
    for key, expected in [("PageDown", answer), ("x", answer), ("PageUp", question)] * 2:
        page.keyboard.press(key)
        page.get_by_text(expected[-2], exact=True).wait_for()
        assert words(page) == expected, key


def test_notes_are_rendered_beside_the_next_step_and_a_clock(page):
    notes = open_notes(page)
    assert notes.inner_text("#notes strong") == "back row"
    assert notes.locator("#notes mjx-msub").is_visible() and "$" not in notes.inner_text("#notes")
    assert notes.locator("#next").get_by_text("Moral").is_visible()
    assert re.search(r"\d[:.]\d\d", notes.inner_text("#clock"))
    notes.get_by_text(re.compile(r"0:(?!00)\d\d in")).wait_for()
    assert "back row" not in page.inner_text("body")


def test_a_click_in_code_spoils_nothing(page):
    go(page, 2)
    page.click(f"{SHOWN} [contenteditable]")
    page.keyboard.press("b")  # a clicker's "blank", which here is only a letter
    page.keyboard.press("PageDown")
    assert words(page) == ["6", "*", "7", "42", "Later", "text"]
    assert page.inner_text(f"{SHOWN} strong") == "text"


def test_notebook_shortcuts_are_off_after_a_click_on_a_widget(page):
    notes = open_notes(page)
    go(page, 3)
    page.get_by_role("button", name="Count").click()
    page.get_by_text("1 presses").wait_for()
    before = page.inner_text("#stage")
    for key in ["x", "a", "d", "d", "m", "Control+Shift+c", "Control+Shift+l", "Control+f"]:
        page.keyboard.press(key)
    assert (page.inner_text("#stage"), counter(page)) == (before, "3 / 6")

    page.keyboard.press("b")
    notes.get_by_text("The screen is blank").wait_for()
    assert page.evaluate("getComputedStyle(document.body, '::after').background").startswith(
        "rgb(0, 0, 0)"
    )
    page.keyboard.press("b")
    page.keyboard.press("ArrowRight")
    assert (words(page), counter(page)) == (["Onwards", "Practise"], "4 / 6")
    assert notes.inner_text("#count") == "Slide 4 / 6"


def test_a_slider_takes_the_arrows_but_not_the_clicker(page):
    go(page, 3)
    page.locator(f"{SHOWN} .noUi-handle").press("ArrowRight")
    said = page.get_by_text("x = 1")
    assert said.evaluate("text => getComputedStyle(text).fontSize") == "18px"
    assert counter(page) == "3 / 6"
    page.keyboard.press("PageDown")
    assert counter(page) == "4 / 6"


def test_a_long_slide_scrolls_under_the_clicker(page):
    go(page, 5)
    in_view = """lines => lines.filter(line => {
        const box = line.getBoundingClientRect();
        return box.top >= 0 && box.bottom <= document.getElementById('bar').offsetTop;
    }).map(line => line.innerText)"""
    read = []
    while counter(page) == "5 / 6" and len(read) < 200:
        read += page.locator(f"{SHOWN} p").evaluate_all(in_view)
        page.keyboard.press("PageDown")
    assert list(dict.fromkeys(read)) == [*(f"Line {n}" for n in range(1, 41)), "Punchline"]


def test_a_fast_drag_queues_no_stale_redraws(page):
    page.keyboard.press("End")
    page.locator(f"{SHOWN} .noUi-handle").hover()
    track = page.locator(f"{SHOWN} .noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 5, track["y"], steps=60)
    page.mouse.up()
    final = page.locator(f"{SHOWN} .bmeg-panel").get_by_text("x = 100 after").inner_text()
    assert int(re.search(r"(\d+) draws", final)[1]) < 30


@pytest.mark.parametrize("how", ["s", "Escape", "button"])
def test_a_long_edit_can_be_stopped(page, how):
    try_code(page, f"print('waiting for', '{how}', flush=True)\ntime.sleep(600)")
    output(page, f"waiting for {how}")
    if how == "button":
        page.get_by_role("button", name="Stop").click()
    else:
        page.keyboard.press(how)
    output(page, "KeyboardInterrupt")
    try_code(page, "secret * 2")
    output(page, "AnswerAnswer")


@pytest.mark.parametrize(
    "code",
    [
        "import signal; signal.signal(2, signal.SIG_IGN); print('deaf'); time.sleep(600)",
        "import os; print('deaf'); time.sleep(1); os._exit(1)",
    ],
    ids=["will not stop", "crashes"],
)
def test_python_can_be_restarted(page, code):
    try_code(page, code)
    output(page, "deaf")
    if "signal" in code:
        page.keyboard.press("s")
    page.get_by_role("button", name="Restart Python").click()
    output(page, "42")
    assert counter(page) == "2 / 6"


def test_the_notes_carry_on_after_a_reload_and_a_link(page):
    notes = open_notes(page)
    try_code(page, "print('started', flush=True); time.sleep(6000)")
    output(page, "started")
    page.reload()  # and it does not wait for that
    output(page, "42")
    for _ in range(2):
        notes.keyboard.press("PageDown")
    assert (counter(page), notes.inner_text("#notes")) == ("3 / 6", "Second note")

    notes.reload()
    notes.get_by_text("Slide 3 / 6").wait_for()
    notes.keyboard.press("PageDown")
    assert page.get_by_role("link").all_inner_texts() == ["Onwards"]
    page.get_by_role("link").click()
    notes.locator("#notes").get_by_text("Third note").wait_for()
    notes.keyboard.press("PageDown")
    assert (words(page), notes.inner_text("#count")) == (["The", "end"], "Slide 2 / 2")

    write(page.folder / "91_next.ipynb", [*NEXT, cell("An afterthought", "slide")])
    page.reload()
    notes.get_by_text("Slide 2 / 3").wait_for()
    ready(page)
    kernels = page.address.replace("/lab?", "/api/kernels?")
    deadline = time.monotonic() + PATIENCE
    while len(page.request.get(kernels).json()) > 1:
        assert time.monotonic() < deadline, "an earlier kernel was left running"
        page.wait_for_timeout(200)


def test_slides_and_notes_need_the_token(hall):
    stranger = hall.context.browser.new_context()
    reply = stranger.request.get(hall.address.partition("/lab?")[0] + "/slides/91_next")
    assert "Third note" not in reply.text() and "/login" in reply.url


def test_check_names_each_fault_with_a_screenshot(tmp_path):
    lesson = write(tmp_path / "faults.ipynb", FAULTS)
    command = [
        *COMMAND,
        "present",
        "--check",
        str(lesson),
        "--size",
        "1024x768",
        "--out",
        str(tmp_path),
    ]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done.stderr
    heading, *lines = map(str.strip, done.stdout.splitlines())
    expected = [
        "Code for slide 5 failed. ZeroDivisionError",
        r"slide 2 \(Sound\) at 1024 x 768: too tall by \d+ px",
        "slide 3 .*raw TeX",
        "slide 4 .*bad maths",
        "slide 5 .*a widget failed",
        "slide 6 .*too wide",
        r"slide 7 .*text of \d+ px \(in a figure",
        "slide 8 .*a picture is missing",
    ]
    assert heading == "faults.ipynb: 8 slides, 8 to mend", lines
    assert all(map(re.match, expected, lines[::2])), lines
    assert sorted(lines[1::2]) == sorted(map(str, tmp_path.glob("faults/*.png")))

    write(lesson, FAULTS[:1])
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "all fit" in done.stdout and not list(tmp_path.glob("faults/*.png"))
