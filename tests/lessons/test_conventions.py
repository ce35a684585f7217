"""Every lesson keeps the rules of docs/lessons.md, so that its derived copies work."""

import ast
import builtins
import re
from itertools import groupby
from pathlib import Path

import nbformat
import pytest

from bmeg_eval.course.lessons import hides_code, slide_type
from bmeg_eval.course.questions import read_question
from bmeg_eval.course.student_copy import is_answer, is_check, is_note, is_question, student_copy
from bmeg_eval.widgets.prediction import Prediction

LESSONS = sorted(Path(__file__).parents[2].glob("notebooks/*.ipynb"))
pytestmark = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path):
    return nbformat.read(path, 4).cells


def taught(path):
    return [cell for cell in cells(path) if cell.cell_type == "code" and not is_check(cell)]


def undefined_names(code):
    used, made = set(), set(dir(builtins))
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else made).add(node.id)
        elif isinstance(node, ast.alias):
            made.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            made.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler):
            made.add(node.name)
    return used - made


def test_claims_are_asserted_but_not_in_front_of_students(path):
    assert any("assert " in cell.source for cell in cells(path) if is_check(cell))
    for cell in taught(path):
        assert not re.search(r"^\s*assert |\btests\.(tools|widgets)", cell.source, re.M)


def test_the_lesson_needs_nothing_from_its_checks(path):
    assert not undefined_names("\n".join(cell.source for cell in taught(path)))


def test_a_widgets_cell_runs_on_its_own(path):
    for cell in taught(path):
        if any(
            output.get("data", {}).get("text/plain", "").startswith("To use this")
            for output in cell.outputs
        ):
            assert not undefined_names(cell.source), cell.source


def test_figures_have_alternative_text_and_folded_code(path):
    for cell in taught(path):
        for data in (output.get("data", {}) for output in cell.outputs):
            if "image/png" in data:
                assert len(data["text/plain"].split()) >= 6, cell.source
                assert not data["text/plain"].startswith("<Figure"), cell.source
                assert hides_code(cell), cell.source


def test_every_reply_can_be_reached(path):
    forms = [read_question(cell.source)[1] for cell in cells(path) if is_question(cell)]
    assert forms
    for form in forms:
        replies = [*form.get("choices", {}).items()]
        replies += [(f"{(low + high) / 2:f}", reply) for low, high, reply in form.get("ranges", [])]
        assert len(replies) >= 2 or "otherwise" in form, form
        for said, reply in replies:
            assert Prediction(**form).reply_to(said) == reply


def test_on_slides_an_answer_waits_for_a_key(path):
    shown = [cell for cell in cells(path) if slide_type(cell) not in ("skip", "notes")]
    for answering, (first, *_) in groupby(shown, is_answer):
        assert not answering or slide_type(first) != "-", first.source


def test_the_students_copy_stores_no_note_check_or_answer(path):
    source = nbformat.read(path, 4)
    copy = student_copy(source)
    nbformat.validate(copy)
    assert not any(is_note(cell) or is_check(cell) for cell in copy.cells)
    prose = "\n".join(cell.source for cell in copy.cells if cell.cell_type == "markdown")
    assert "<!--" not in prose
    for cell in copy.cells:
        if cell.source.startswith(("%%answer", "# Answer")):
            assert all("made your prediction" in out.data["text/markdown"] for out in cell.outputs)
    held = sum(cell.source.startswith(("%%answer", "# Answer")) for cell in copy.cells)
    assert held == sum(map(is_answer, source.cells))
