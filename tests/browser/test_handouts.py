"""`bmeg-eval export`, opened from the disk with no network."""

import re

import pytest

from bmeg_eval.cli import main
from tests.tools.browser import chromium

pytestmark = pytest.mark.browser
TWO = "02_imbalance_and_context"
RAW_TEX = r"""() => {
    document.querySelectorAll('pre, code, script').forEach(part => part.remove());
    return document.body.textContent.match(/\$[^\s$][^$\n]*\$|\\[a-zA-Z]+/g);
}"""
# A fraction of sums, with their limits, is about five letters high.
OUTSIZED = r"""formulas => formulas.filter(formula => {
    const lines = formula.alt.split('\\\\').length, letter = 20;
    return formula.naturalHeight > 5.5 * letter * lines || formula.naturalWidth > 60 * letter;
}).map(formula => formula.alt)"""


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf.read_bytes()))


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    out = tmp_path_factory.mktemp("export")
    assert main(["export", "--out", str(out), "--no-pdf"]) == 0
    return out / "handouts"


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        yield page
        assert not page.outside


def test_every_handout_opens_offline_with_its_pictures_and_formulas_of_a_sane_size(page, handouts):
    formulas = 0
    for handout in sorted(handouts.glob("*.html")):
        page.goto(handout.as_uri())
        assert page.evaluate("[...document.images].every(i => i.naturalWidth)"), handout.name
        assert page.locator("img.maths").evaluate_all(OUTSIZED) == [], handout.name
        formulas += page.locator("img.maths").count()
        assert page.evaluate(RAW_TEX) is None, handout.name
    assert formulas > 300


def test_an_answer_opens_on_a_click(page, handouts):
    page.goto((handouts / f"{TWO}.html").as_uri())
    answer = page.get_by_text("It is 98% accurate").first
    assert not answer.is_visible()
    page.locator("details.answer").filter(has=answer).locator("> summary").click()
    assert answer.is_visible()


def test_slides_keep_their_place_on_a_reload(page, handouts):
    page.goto((handouts / f"{TWO}_slides.html").as_uri())
    question, answer = map(page.get_by_text, ["What is its accuracy?", "It is 98% accurate"])
    for _ in range(10):
        if not question.is_visible():
            page.keyboard.press("PageDown")
    for answered in (False, True):
        counter = page.inner_text("#slide-number")
        page.reload()
        assert question.is_visible() and answer.is_visible() == answered
        assert page.inner_text("#slide-number") == counter
        page.keyboard.press("PageDown")


def test_pdfs_have_a_page_for_each_slide_and_no_link_to_this_disk(tmp_path):
    out = tmp_path / "我的 講義"
    assert main(["export", "2", "3", "--out", str(out), "--variants", "0"]) == 0
    folder = out / "handouts"
    slides = folder / f"{TWO}_slides.html"
    assert page_count(slides.with_suffix(".pdf")) == slides.read_bytes().count(b"<section")
    assert page_count(folder / "formula_sheet.pdf") == 1
    assert b'href="03_' in slides.read_bytes()
    for pdf in folder.glob("*.pdf"):
        assert b"file:" not in pdf.read_bytes(), pdf.name
