"""Every control of every widget, moved in JupyterLab by keyboard, mouse and touch.

What the page shows must equal what a twin of the widget computes here, whose numbers
tests/widgets checks against other programs, and the sums on the page must add up as printed.
"""

import html
import re

import ipywidgets as widgets
import pytest
from sklearn import metrics

from bmeg_eval.widgets.handled import Handled
from tests.lessons.accessibility import violations
from tests.lessons.in_lab import command, lab, open_notebook, run_all, use_theme, write_notebook
from tests.tools.browser import PATIENCE, chromium
from tests.widgets.working import boards, check_sums

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE * 1000)

BOARDS = boards()
OTHERS = {
    "CatalogueBrowser": "from bmeg_eval.widgets.catalogue_browser import CatalogueBrowser\n"
    "CatalogueBrowser()",
    "choice": "from bmeg_eval.widgets.prediction import ask\n"
    "ask(1, 'Up?', choices={'Up': 'Right.', 'A much longer choice, which has to wrap': 'No.'})",
    "number": "ask(2, 'How many?', ranges=[(1, 2, 'Right.')])",
}
CRAMPED = """panels => panels.flatMap(panel => [
    ...[...panel.querySelectorAll('.noUi-base')].filter(track => track.offsetWidth < 80),
    ...[...panel.querySelectorAll('.bmeg-row *, pre')].filter(part =>
        part.getBoundingClientRect().right > panel.getBoundingClientRect().right + 1),
].map(part => part.outerHTML.slice(0, 120)))"""
BROKEN_NUMBERS = r"""texts => texts.flatMap(({firstChild: text}) =>
    [...text.data.matchAll(/\d[\d.,]*\d/g)].filter(({0: number, index}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + number.length);
        return new Set([...range.getClientRects()].map(box => box.top)).size > 1;
    }).map(([number]) => number))"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("widgets")
    calls = [f"from {kind.__module__} import {name}\n{name}()" for name, kind in BOARDS.items()]
    cells = [*calls, *OTHERS.values()]
    with lab(scratch) as address, chromium() as page:
        write_notebook(scratch / "course/all.ipynb", cells)
        open_notebook(page, address, "all.ipynb")
        run_all(page)
        expect(page.locator(".bmeg-dressing")).to_have_count(len(cells))
        yield page
        assert not page.outside


def panel_of(page, name):
    panel = page.locator(".bmeg-panel").nth([*BOARDS, *OTHERS].index(name))
    panel.scroll_into_view_if_needed()
    return panel


def agree(panel, twin):
    wanted = html.unescape(re.sub("<[^>]+>", "", twin.readout.value))
    expect(panel.locator(".bmeg-readout")).to_have_text(wanted)
    shown = panel.locator(".bmeg-readout pre").inner_text()
    check_sums(shown)
    return shown


def extremes(panel, control):
    """Move the control on the page to each extreme, and yield the value that it should have."""
    name = control.description
    if isinstance(control, widgets.Checkbox):
        for value in (not control.value, control.value):
            panel.get_by_label(name).press(" ")
            yield value
    elif isinstance(control, widgets.Text):
        for value in ("", "<b>$x$</b> " * 40, "A"):
            panel.get_by_role("textbox", name=name, exact=True).fill(value)
            yield value
    elif isinstance(control, widgets.Dropdown):
        for at in (len(control.options) - 1, 0):
            panel.get_by_role("combobox", name=name, exact=True).select_option(index=at)
            yield control._options_values[at]
    else:
        ends = getattr(control, "_options_values", None) or (control.min, control.max)
        for key, value in (("End", ends[-1]), ("Home", ends[0])):
            panel.get_by_role("slider", name=name, exact=True).press(key)
            yield value


@pytest.mark.parametrize("name", BOARDS)
def test_every_control_at_its_extremes(page, name):
    panel, twin = panel_of(page, name), BOARDS[name]()
    # With no reset between them, the last control moves while the others are at their lowest.
    for control in twin.controls.values():
        if control.description and not control.disabled:
            for control.value in extremes(panel, control):  # noqa: B020
                agree(panel, twin)
    for grip in twin.grips if isinstance(twin, Handled) else ():
        for key, steps in (("End", 1000), ("Home", -1000)):
            panel.get_by_role("slider", name=grip.name).press(key)
            twin.nudge(grip.name, steps, steps)
            agree(panel, twin)
    for button in [*getattr(twin, "raisers", {}).values(), *twin.buttons.values()]:
        panel.get_by_role("button", name=button.description, exact=True).press("Enter")
        button.click()
        agree(panel, twin)
    expect(panel.locator(".bmeg-picture, .bmeg-stage")).to_be_visible()


def test_the_catalogue_and_the_prediction_forms(page):
    panel = panel_of(page, "CatalogueBrowser")
    panel.get_by_role("button", name="eq. 160").click()
    panel.get_by_label("Show").select_option("Errata")
    expect(panel).to_contain_text("The square root of precision plus recall")
    panel_of(page, "choice").get_by_role("button", name="Up").press("Enter")
    expect(panel_of(page, "choice")).to_contain_text("✓ You predicted: Up")
    box = panel_of(page, "number").get_by_role("textbox")
    box.fill("7")
    box.press("Enter")
    expect(panel_of(page, "number")).to_contain_text("You predicted: 7")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_threshold_follows_the_mouse_before_it_is_let_go(page):
    panel = panel_of(page, "Threshold")
    page.mouse.move(*middle(panel.get_by_role("slider")))
    page.mouse.down()
    page.mouse.move(*middle(panel.locator("text", has_text=re.compile("^7$"))), steps=8)
    ill, scores = zip(*next(iter(BOARDS["Threshold"]().groups.values())), strict=True)
    flagged = [score >= 7 for score in scores]
    (tp, fn), (fp, _) = metrics.confusion_matrix(ill, flagged, labels=[True, False])
    expect(panel).to_contain_text(f"{tp} / {tp + fp} = {metrics.precision_score(ill, flagged):.3f}")
    expect(panel).to_contain_text(f"FN = {fn}")
    page.mouse.up()


def test_a_finger_drags_a_cell_and_does_not_scroll_the_page(page):
    panel = panel_of(page, "PairGrid")
    (x, y), (home, _) = (middle(panel.get_by_role("slider", name=name)) for name in ("C3", "C1"))
    top = panel.bounding_box()["y"]
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    path = [{"x": x + (home - x) * step / 4, "y": y - 10 * step} for step in range(5)]
    for kind, at in [
        ("touchStart", path[:1]),
        *(("touchMove", [to]) for to in path),
        ("touchEnd", []),
    ]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    expect(panel).to_contain_text("(4 + 6) / (4 + 0 + 0 + 6) = 1.0")
    assert panel.bounding_box()["y"] == top


def test_the_new_point_goes_to_a_click_and_obeys_the_arrows(page):
    panel = panel_of(page, "NewPoint")
    panel.get_by_label("K", exact=True).select_option("1")
    x, _ = middle(panel.locator("text", has_text=re.compile(r"^1\.6$")))
    _, y = middle(panel.locator("text", has_text="50 kg"))
    page.mouse.click(x, y)
    expect(panel).to_contain_text("1.60 m and 50 kg")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("x")  # which would cut the cell
    expect(panel).to_contain_text("1.61 m and 51 kg")
    expect(panel).to_contain_text("The guess is F.")
    expect(page.locator(".bmeg-panel")).to_have_count(len(BOARDS) + len(OTHERS))


@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
def test_axe_finds_nothing(page, theme):
    use_theme(page, theme)
    assert violations(page, ".bmeg-panel") == []


def test_controls_wrap_and_numbers_stay_whole(page):
    # A 960 px window with the file browser open, and then a 1280 px one at 200% zoom without it.
    for width in (960, 640):
        page.set_viewport_size({"width": width, "height": 720})
        page.wait_for_function(f"document.querySelector('#main').offsetWidth === {width}")
        if width == 640:
            command(page, "application:toggle-left-area")
        page.wait_for_function(
            "() => { const {width, right} = jupyterapp.shell.currentWidget.node"
            ".getBoundingClientRect(); return width > 500 && right <= innerWidth }"
        )
        assert page.locator(".bmeg-panel").evaluate_all(CRAMPED) == []
        assert page.locator(".bmeg-readout pre").evaluate_all(BROKEN_NUMBERS) == []
