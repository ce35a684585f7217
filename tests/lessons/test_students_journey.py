"""A student's evening with lesson 2, and the next morning, in JupyterLab."""

import pytest

from tests.lessons.in_lab import NOTEBOOK, command, lab, open_notebook, run_all, stop_kernel
from tests.tools.browser import PATIENCE, chromium

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE * 1000)

LESSON = "notebooks/02_imbalance_and_context.ipynb"
FIRST, LATER = "It is 98% accurate", "only 12 in 100 young people"
WAKE = """() => [...document.querySelectorAll('.jp-OutputArea-output')].filter(output =>
    getComputedStyle(output, '::before').content.includes('Run All')).length"""
NOT_FOUND = """() => [...document.querySelectorAll('.jp-OutputArea-output')]
    .filter(output => output.textContent.includes('model not found'))
    .map(output => getComputedStyle(output).fontSize)"""
BUSY = f"""() => {{
    {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code: 'import time; time.sleep(2)'}})
}}"""
STOPPED = """() => [...document.querySelectorAll('.bmeg-alive')].filter(panel =>
    getComputedStyle(panel, '::before').content.includes('not running')).length"""


def test_predict_see_save_and_come_back(tmp_path):
    with lab(tmp_path) as address, chromium() as page:
        notebook = page.locator(".jp-Notebook")
        pictures = page.locator(".jp-RenderedImage img:visible")
        open_notebook(page, address, LESSON)
        expect(notebook).to_contain_text("Start with Run ▸ Run All Cells")
        expect(pictures).to_have_count(4)  # two figures, and two widgets at rest
        assert not any(text in notebook.inner_text() for text in (FIRST, "Speaker notes", "assert"))

        run_all(page)
        expect(page.locator(".bmeg-picture")).to_be_visible()
        expect(pictures).to_have_count(2)
        assert not any(text in notebook.inner_text() for text in (FIRST, "0.9804", LATER))

        box = page.get_by_label("Your prediction").first
        box.fill("no idea")
        box.press("Enter")
        expect(notebook).to_contain_text("Type a number")
        assert FIRST not in notebook.inner_text()
        page.evaluate(BUSY)  # ipywidgets then holds back all but the first keystroke
        box.press("ControlOrMeta+a")
        box.press_sequentially("50%")
        box.press("Enter")
        expect(notebook).to_contain_text("It would be a half if half of the people were ill")
        expect(notebook).to_contain_text(FIRST)
        assert LATER not in notebook.inner_text()

        command(page, "docmanager:save")
        assert page.evaluate(STOPPED) == 0
        stop_kernel(page)
        page.wait_for_function(f"({STOPPED})() === 7")
        open_notebook(page, address, LESSON)
        page.wait_for_function(f"({NOT_FOUND})().length === 7")  # five forms and two widgets
        assert set(page.evaluate(NOT_FOUND)) == {"0px"}
        assert page.evaluate(WAKE) == 7
        expect(pictures).to_have_count(4)
        assert all(text in notebook.inner_text() for text in ("You predicted: 50%", FIRST))

        for _ in range(2):
            run_all(page)
            expect(page.locator(".bmeg-picture")).to_be_visible()
            assert notebook.inner_text().count(FIRST) == 1
            assert LATER not in notebook.inner_text()
        page.get_by_role("button", name="The old one").click()
        expect(notebook).to_contain_text(LATER)
        assert not page.locator("[data-mime-type$=stderr], [data-mime-type$=error]").count()
