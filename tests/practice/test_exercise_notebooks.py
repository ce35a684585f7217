"""Each exercise has one source, its solution, and reads well before it is run."""

import re
from pathlib import Path

import nbformat
import pytest

from bmeg_eval.practice import Coding
from bmeg_eval.practice.registry import of_lessons, section_of
from tests.tools.exercises import for_students, student_copy

ROOT = Path(__file__).parents[2]
NAMES = [path.name for path in sorted(ROOT.glob("notebooks/*.ipynb"))][1:]
each_lesson = pytest.mark.parametrize("name", NAMES)


def sources(notebook):
    return [(cell.cell_type, cell.source) for cell in notebook.cells]


def shown_by(call, notebook):
    return {
        found[1]: cell.outputs[0 if call == "ask" else -1].data["text/plain"]
        for cell in notebook.cells
        if (found := re.search(rf'^{call}\(\s*"(.+?)"', cell.source, re.M))
    }


@each_lesson
def test_the_students_copy_is_the_solution_without_its_answers(name):
    solved = nbformat.read(ROOT / "exercises/solutions" / name, 4)
    blank = nbformat.read(ROOT / "exercises" / name, 4)
    assert sources(blank) == sources(student_copy(solved))
    questions = of_lessons([name])
    assert len(questions) >= (8 if int(name[:2]) <= 6 else 5)
    signs = [{q: text[0] for q, text in shown_by("check", nb).items()} for nb in (solved, blank)]
    functions = [question.id for question in questions.values() if isinstance(question, Coding)]
    assert signs == [dict.fromkeys(questions, "✓"), dict.fromkeys(functions, "○")]


@each_lesson
def test_it_can_be_read_before_it_runs_and_shows_no_number_that_will_change(name):
    blank = nbformat.read(ROOT / "exercises" / name, 4)
    sections = [cell.source for cell in blank.cells if cell.source.startswith("## ")]
    assert len(sections) >= 3
    assert [text for text in sections if "\n\n" not in text] == []  # each has a line of purpose
    previews = shown_by("ask", blank)
    for question in of_lessons([name]).values():
        assert question.text.split()[-1] in previews[question.id] or "‹" in question.text
        assert ("□" in previews[question.id]) == question.varies


@each_lesson
def test_each_question_links_to_a_heading_of_its_lesson(name):
    cells = nbformat.read(ROOT / "notebooks" / name, 4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    headings = re.findall(r"^##+ (.*)", text, re.M)
    linked = {question.id: section_of(question) for question in of_lessons([name]).values()}
    assert {q: section for q, section in linked.items() if section not in headings} == {}


def test_answers_are_taken_out():
    assert for_students('p = 2 / 52  # why\ncheck("q", p)') is None
    assert for_students('show("q")') == 'ask("q")'
    written = 'def f(x):\n    """Do it."""\n    return x\n\n\ncheck("q", f)'
    assert for_students(written) == written.replace("return x", "return ...")
