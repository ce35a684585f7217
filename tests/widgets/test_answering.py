"""The forms, driven without a browser."""

import pytest

from bmeg_eval.practice import new_variant, numbers, progress, session, sign_in
from bmeg_eval.practice.registry import all_questions
from bmeg_eval.widgets.answering import AnswerForm
from bmeg_eval.widgets.exercises import WrapUp


@pytest.fixture(autouse=True)
def fresh_folder_and_kernel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(session, "_kernel", session._Kernel())


def test_every_question_can_be_solved_in_its_form():
    sign_in(save=False)
    for name, question in all_questions().items():
        form = AnswerForm(name)
        if form.options:
            form.options.value = question.correct
        for field, value in zip(
            form.fields, form.fields and question.key(numbers(name)), strict=True
        ):
            field.value = f"{value:.3g}" if isinstance(value, float) else str(value)
        if form.fields or form.options:
            form.check()
            assert "Correct" in form.feedback.value, name
            assert "Solved. Not saved" in form.state.value
        session.kernel().watchers.clear()
        form.close()


def test_it_shows_how_text_is_read_and_comes_back_as_it_was_left():
    sign_in("s1")
    form = AnswerForm("screening.precision")
    form.fields[0].value = "<b>2 or 3"
    assert "cannot be read yet" in form.reading.value
    form.fields[0].value = "2 out of 52"
    assert "Read as 0.0384615" in form.reading.value
    form.check()
    session._kernel = session._Kernel()
    again = AnswerForm("screening.precision")
    assert again.fields[0].value == "2 out of 52"
    assert "Correct" in again.feedback.value
    assert "Saved as s1" in again.state.value


def test_a_form_follows_a_call_and_never_marks_numbers_that_it_did_not_show():
    form = AnswerForm("clinic.precision")
    before = form.statement.value
    new_variant("clinic.precision")
    assert form.statement.value != before
    session.kernel().watchers.clear()  # as if another notebook had asked
    new_variant("clinic.precision")
    form.fields[0].value = "0.123"
    form.check()
    assert "new numbers" in form.help.value
    assert "Not answered yet" in form.state.value


def test_the_solution_needs_a_second_press():
    form = AnswerForm("screening.precision")
    form.solution()
    assert "0.038" not in form.help.value
    form.solution()
    assert "0.038" in form.help.value


def test_an_unfinished_revision_is_there_tomorrow():
    form = AnswerForm("clinic.precision")
    form.fields[0].value = "12345"
    form.check()
    end = WrapUp(1)
    end.revise()
    session._kernel = session._Kernel()
    statements = [[f.statement.value for f in w.revision.children] for w in (end, WrapUp(1))]
    assert len(statements[0]) == 5
    assert statements[0] == statements[1]


def test_the_state_says_what_earns_a_mark_in_whichever_tab_was_used():
    choice, _other_tab = AnswerForm("surgery.metric"), AnswerForm("surgery.metric")
    choice.check("A")
    choice.check("C")
    assert "not at the first try" in choice.state.value
    assert "solved, not at the first try" in repr(progress(1))
    form, n = AnswerForm("clinic.precision"), numbers("clinic.precision")
    form.check([f"{n.tp}/{n.tp + n.fp}"])
    form.new_numbers()
    assert "with other numbers" in form.state.value


def test_two_slips_that_only_share_an_id_are_no_habit():
    for name in ("biopsy.exchange", "appendix.risk_after"):
        [slip] = (m for m in all_questions()[name].foreseen if m.id == "probability_as_odds")
        assert session.check(name, slip.formula(numbers(name))).outcome == "diagnosed"
    assert "more than once" not in repr(progress())
