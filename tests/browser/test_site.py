"""The course site, built with warnings as errors and opened from the disk."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from bmeg_eval.catalogue import entries
from bmeg_eval.course.lessons import unfolded
from tests.lessons.accessibility import violations
from tests.tools.browser import chromium

pytestmark = pytest.mark.browser
ROOT = Path(__file__).parents[2]
ALTS = "images => images.map(image => image.alt)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, ROOT / "docs/build_site.py", folder, "--live", "../live"], check=True
    )
    return folder


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        page.context.set_offline(True)
        yield page


def typeset(page, path):
    """Open a page, and count its formulas."""
    page.goto(path.as_uri())
    page.evaluate("MathJax.startup.promise.then(() => true)")
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0, path.name
    return page.locator("mjx-container").count()


def test_every_metrics_formula_is_typeset(site, page):
    for family in {entry.family for entry in entries()}:
        formulas = typeset(page, site / f"reference/{family}.html")
        assert formulas == sum(entry.family == family for entry in entries())


def test_a_lesson_has_maths_and_exercises_but_no_speaker_notes(site, page):
    lesson = nbformat.read(ROOT / "notebooks/02_imbalance_and_context.ipynb", 4)
    note = next(c.source for c in lesson.cells if c.metadata.slideshow.slide_type == "notes")
    typeset(page, site / "notebooks/02_imbalance_and_context.html")
    assert page.locator(".bmeg-explanation mjx-container").count() > 0
    assert unfolded(note)[:30] not in page.content()
    page.get_by_role("link", name="exercises for this lesson").click()
    assert page.url.endswith("/exercises/02_imbalance_and_context.html")


def test_searching_for_an_alias_leads_to_the_metric(site, page):
    page.goto((site / "search.html").as_uri() + "?q=positive predictive value")
    page.locator("ul.search a[href*='reference/classification']").first.click()
    assert page.locator("section:has(> :target) > h2").inner_text().startswith("Precision")


def test_an_answer_is_folded_and_checks_and_replies_are_left_out(site, page):
    typeset(page, site / "notebooks/02_imbalance_and_context.html")
    answer = page.get_by_text("It is 98% accurate")
    assert not answer.is_visible()
    assert page.get_by_text("Score each row on its own").last.is_visible()
    page.locator("details.answer > summary").first.click()
    assert answer.is_visible()
    assert not any(text in page.content() for text in ("assert", "wrong only about", "To use this"))
    assert "threshold to drag" in " ".join(page.locator("article img").evaluate_all(ALTS))
    live = page.get_by_role("link", name="Run this in your browser").get_attribute("href")
    assert live == "../live/app/lab/index.html?path=notebooks/02_imbalance_and_context.ipynb"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", ["index", "notebooks/02_*", "exercises/02_*", "reference/signals"])
def test_axe_finds_nothing_in_what_we_write(site, page, name, theme):
    typeset(page, next(site.glob(f"{name}.html")))
    page.evaluate(
        """theme => {
            Object.assign(document.documentElement.dataset, {theme, mode: theme});
            document.querySelectorAll('details').forEach(fold => fold.open = true);
        }""",
        theme,
    )
    assert violations(page, "article") == []
