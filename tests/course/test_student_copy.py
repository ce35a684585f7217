import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bmeg_eval.course.questions import read_question
from bmeg_eval.course.student_copy import for_reading, student_copy

CHOICE = "Think. **Up or down?**\n\n- Up <!-- Right. It\nrises. -->\n- Down <!-- No. -->"


def prose(text, *tags, **metadata):
    return new_markdown_cell(text, metadata={"tags": list(tags), **metadata})


def code(text, *tags, shows=None):
    outputs = [new_output("stream", text=shows)] if shows else []
    return new_code_cell(text, metadata={"tags": list(tags)}, outputs=outputs, execution_count=1)


def derived(*cells):
    source = new_notebook(cells=list(cells))
    assert student_copy(source) == student_copy(student_copy(source))
    copy = student_copy(source)
    nbformat.validate(copy)
    return copy.cells


def test_notes_and_checks_go_and_plotting_code_folds():
    cells = derived(
        prose("Say this", slideshow={"slide_type": "notes"}),
        code("assert 1", "check"),
        code("plot()", "hide-input", shows="a figure"),
        code("teach()"),
    )
    assert [cell.source for cell in cells] == ["plot()", "teach()"]
    assert [cell.metadata.get("jupyter") for cell in cells] == [{"source_hidden": True}, None]
    assert cells[0].outputs[0].text == "a figure"


def test_nothing_in_view_gives_the_answer_away():
    cells = derived(
        prose(CHOICE, "predict"), code("6 * 7", "answer", shows="42"), prose("It is 42.", "answer")
    )
    in_view = [cell.source for cell in cells if "jupyter" not in cell.metadata]
    in_view += [json.dumps(cell.get("outputs")) for cell in cells]
    assert not any("42" in text or "rises" in text for text in in_view)
    assert "Run All" in cells[0].source


def test_a_named_answer_waits_for_its_own_question():
    cells = derived(
        prose("First?", "predict:opening"),
        prose("Second?", "predict"),
        code("two", "answer"),
        code("one", "answer:opening"),
    )
    assert [cell.source for cell in cells[-2:]] == ["%%answer 2\ntwo", "%%answer 1\none"]


def test_choices_and_numbers_are_read():
    assert read_question(CHOICE) == (
        "Think. **Up or down?**",
        {"question": "Up or down?", "choices": {"Up": "Right. It rises.", "Down": "No."}},
    )
    numbers = "How many?\n\n<!-- -0.1 to .2: Right. -->\n<!-- 5: Lots. --><!-- otherwise: Hm -->"
    assert read_question(numbers)[1] == {
        "question": "How many?",
        "ranges": [(-0.1, 0.2, "Right."), (5, 5, "Lots.")],
        "otherwise": "Hm",
    }


def test_a_plain_list_before_the_choices_stays_prose():
    text, form = read_question("- a fact\n- another\n\n" + CHOICE)
    assert text.startswith("- a fact\n- another")
    assert list(form["choices"]) == ["Up", "Down"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([prose("42", "answer")], "no Markdown cell above it is tagged predict"),
        ([prose("?", "predict"), prose("42", "answer:typo")], "predict:typo"),
        ([prose("?\n<!-- about five: Right. -->", "predict")], "belongs to no choice or number"),
    ],
)
def test_a_slip_in_the_tags_is_named(cells, message):
    with pytest.raises(ValueError, match=message):
        derived(*cells)


def test_a_copy_for_reading_has_no_checks_replies_or_live_outputs():
    widget = code("Widget()", shows="still")
    widget.outputs.append(new_output("display_data", {}, metadata={"live_only": True}))
    lesson = new_notebook(cells=[prose(CHOICE, "predict"), code("assert 1", "check"), widget])
    question, shown = for_reading(lesson).cells
    assert question.source == "Think. **Up or down?**\n\n- Up\n- Down"
    assert len(shown.outputs) == 1
    assert len(lesson.cells) == 3
