"""A student's first minutes: `bmeg-eval lab`, a lesson, a slider."""

import urllib.error
import urllib.request

import pytest

from tests.tools.browser import chromium, serving

pytestmark = pytest.mark.browser
IDLE = """name => window.jupyterapp?.shell.currentWidget?.title.label === name
    && jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status === 'idle'"""


def test_a_lesson_runs_and_a_slider_changes_its_numbers(tmp_path):
    lesson = "02_imbalance_and_context.ipynb"
    with serving("lab", "--expose-app-in-browser", cwd=tmp_path) as address, chromium() as page:
        without_token = address.partition("/lab/")[0] + "/api/contents"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(without_token)

        page.set_viewport_size({"width": 1280, "height": 900})
        page.goto(address)
        page.wait_for_function(IDLE, arg="00_start_here.ipynb")
        page.locator(f".jp-Notebook a[href*='{lesson}']").first.click()
        page.wait_for_function(IDLE, arg=lesson)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

        panel = page.locator(".bmeg-panel", has_text="Sick, %")
        panel.scroll_into_view_if_needed()
        panel.get_by_text("2 / 52 = 0.0385").wait_for()
        picture = panel.locator("img").get_attribute("src")
        for _ in range(10):  # from 2% to 3%
            panel.get_by_role("slider", name="Sick, %").press("ArrowRight")
        panel.get_by_text("Of 102 people, 3 are sick").wait_for()
        panel.locator(f"img:not([src='{picture}'])").wait_for()
        assert "precision   = 3 / 53 = 0.0566" in panel.inner_text()

        assert not page.get_by_text("Ask why before going on").filter(visible=True).count()
        assert not page.get_by_text("Jupyter news").count()
        assert not page.outside
    assert (tmp_path / "bmeg-course" / "notebooks" / lesson).is_file()
