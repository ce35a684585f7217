import base64
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bmeg_eval.catalogue import entries
from bmeg_eval.cli import main
from bmeg_eval.course import export
from bmeg_eval.course.cells import cells_of, slides_of
from bmeg_eval.course.lessons import find_lesson
from bmeg_eval.course.maths import picture, typeset


def tagged(kind, *tags):
    return {"slideshow": {"slide_type": kind}, "tags": list(tags)}


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    widget = {"application/vnd.jupyter.widget-view+json": {}, "image/png": "AAAA"}
    cells = [
        new_code_cell("set_up()", metadata=tagged("skip")),
        new_markdown_cell(r"# 召回 <i>" "\n" r"$a < b$ costs \$1 or \$2", metadata=tagged("slide")),
        new_markdown_cell("Whisper", metadata=tagged("notes")),
        new_code_cell(
            "draw()",
            metadata=tagged("fragment", "hide-input"),
            outputs=[
                new_output("display_data", {**widget, "text/plain": 'recall "1"'}),
                new_output("stream", text="<script>$x$"),
            ],
        ),
        new_markdown_cell(
            "[Again](70_x.ipynb) [Do](../exercises/x.ipynb)", metadata=tagged("subslide")
        ),
    ]
    path = tmp_path_factory.mktemp("lessons") / "70_x.ipynb"
    nbformat.write(new_notebook(cells=cells), path)
    return path


@pytest.fixture(scope="module")
def handouts(lesson):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "find_browser", lambda: None)
        assert main(["export", str(lesson), "--out", str(lesson.parent), "--variants", "0"]) == 0
    return lesson.parent / "handouts"


def test_a_page_has_its_maths_pictures_and_text_but_no_notes(handouts):
    page = soup(handouts / "70_x.html")
    assert [image["alt"] for image in page("img")] == ["a < b", 'recall "1"']
    assert "costs $1 or $2" in page.text and "<script>$x$" in page.text
    assert not page("script") and "Whisper" not in page.text
    assert [link["href"] for link in page("a")] == ["70_x.html"]
    assert [code.text.strip() for code in page.select("details pre")] == ["set_up()", "draw()"]


def test_slides_reveal_in_steps_and_leave_hidden_code_out(handouts):
    slides = soup(handouts / "70_x_slides.html")
    assert [len(slide.select(".step")) for slide in slides("section")] == [2, 1]
    assert not re.search("set_up|draw|Whisper", slides.text)


def test_the_formula_sheet_is_the_catalogues_lecture(handouts):
    drawn = [image["alt"] for image in soup(handouts / "formula_sheet.html").select("td img")]
    assert drawn == [rf"\displaystyle {entry.formula}" for entry in entries() if entry.lecture]
    assert r"\displaystyle \frac{TP}{TP + FP}" in drawn
    text = " ".join(soup(handouts / "formula_sheet.html").text.split())
    assert "a, b, c and d count pairs" in text and "b together in the truth only" in text


def test_the_students_folder_holds_what_its_index_lists(handouts):
    linked = {link["href"] for link in soup(handouts / "index.html")("a")}
    assert linked | {"index.html"} == {path.name for path in handouts.glob("[!.]*")}
    assert len(linked) == 3


def test_only_maths_is_typeset():
    text = "<code>$a$</code> <span>$</span>b<span>$</span> <p title='$c$'>"
    assert typeset(text + "$d &lt; 1$") == text + picture("d < 1")
    with pytest.raises(ValueError, match="Cannot typeset"):
        picture("x^")


@pytest.mark.parametrize(
    "tex",
    [
        r"\exp\left(-\frac{1}{n} \sum_i \ln p(t_i \mid t_{<i})\right)",
        r"\left(\sum_i |p_i - q_i|^{r}\right)^{1/r}",
        r"\frac{\sum_i \lVert x_i - c \rVert^2}{n}",
    ],
)
def test_brackets_are_as_tall_as_what_they_hold(tex):
    assert 2 < float(re.search(r"height: ([\d.]+)em", picture(rf"\displaystyle {tex}"))[1]) < 4


def glyphs(tex):
    drawing = base64.b64decode(re.search('base64,(.*?)"', picture(tex))[1]).decode()
    return set(re.findall(r'symbol id="(.*?)"', drawing))


def test_a_matrix_has_tall_brackets_and_text_may_hold_any_sign():
    matrix = glyphs(r"A = \begin{bmatrix}1\\2\\3\end{bmatrix} + 1")
    assert glyphs("123") < matrix and not glyphs("[]") & matrix
    assert glyphs("<") < glyphs(r"\text{recall < 0.5 & more}")


def test_macros_pictures_and_headings_of_an_own_lesson(tmp_path):
    (tmp_path / "my photo.png").write_bytes(b"photo")
    cells = [
        new_markdown_cell(r"$\newcommand{\TP}{\mathrm{TP}}$ ![p](my%20photo.png)"),
        new_markdown_cell(r"# The $F_1$ score" "\n" r"$\TP$", metadata=tagged("slide")),
        new_markdown_cell("### It is four", metadata=tagged("fragment")),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "own.ipynb")
    first, second, _ = shown = cells_of(tmp_path / "own.ipynb", [])
    assert "base64,cGhvdG8=" in first.body and "maths" not in first.body
    assert re.search('src="(.*?)"', picture(r"\mathrm{TP}"))[1] in second.body
    for cells in (shown, cells_of(tmp_path / "own.ipynb", [], live=True)):
        assert slides_of(cells)[-1].topic == "The F1 score"


def test_an_answer_folds_on_the_page_and_waits_for_a_key_on_the_slides(tmp_path):
    cells = [
        new_markdown_cell("Guess <!-- 1: Right. -->", metadata=tagged("slide", "predict")),
        new_markdown_cell("One", metadata=tagged("-", "answer")),
        new_markdown_cell("Because", metadata=tagged("-", "answer")),
        new_code_cell("assert one", metadata=tagged("-", "check")),
        new_markdown_cell("<div>Onwards", metadata=tagged("slide")),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "own.ipynb")
    assert main(["export", str(tmp_path / "own.ipynb"), "--out", str(tmp_path), "--no-pdf"]) == 0
    page, slides = (soup(tmp_path / f"handouts/own{end}.html") for end in ("", "_slides"))
    assert [fold.text.split() for fold in page("details")] == [["Answer", "One", "Because"]]
    assert [step.text.split() for step in slides.select(".step")] == [
        ["Guess"],
        ["One", "Because"],
        ["Onwards"],
    ]
    assert not re.search("Right|assert", str(page.body) + str(slides.select("#stage")))


@pytest.mark.parametrize("wanted", ["1", "01", "Confusion matrix", "01_confusion_matrix.ipynb"])
def test_a_lesson_is_found_by_number_or_name(wanted):
    assert find_lesson(wanted).name == "01_confusion_matrix.ipynb"
