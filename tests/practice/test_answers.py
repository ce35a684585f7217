"""Answers as people type them. The screening table has TP 2, FP 50, FN 0 and TN 50."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from bmeg_eval.practice import (
    Choice,
    Coding,
    Question,
    check,
    hint,
    new_variant,
    numbers,
    progress,
    sign_in,
    solution,
)
from bmeg_eval.practice.misconceptions import BELIEFS
from bmeg_eval.practice.registry import all_questions, find

RIGHT = [2 / 52, "2/52", " 2 / 52 ", "1/26", "3.85%", "3,85 %", "0,038", ".038", 0.0385, 0.04]
RIGHT += [np.float32(2 / 52), np.array([2 / 52]), Fraction(1, 26), Decimal("0.038"), "３.８５％"]


@pytest.mark.parametrize("typed", RIGHT, ids=repr)
def test_every_spelling_of_the_right_answer_counts(typed):
    assert check("screening.precision", typed).outcome == "correct"


@pytest.mark.parametrize("typed", [0, "0", 0.0, 0.03, 0.05, -2 / 52, "2/0", True])
def test_a_rough_or_senseless_value_does_not(typed):
    assert check("screening.precision", typed).outcome != "correct"


def test_the_lectures_answers():
    assert check("screening.f1", 4 / 54).outcome == "correct"
    assert check("five_cells.rand_index", "6/10").outcome == "correct"


def test_a_diagnosis_names_the_mistake_and_keeps_the_answer_back():
    feedback = check("screening.precision", 1)
    assert feedback.outcome == "diagnosed"
    assert "recall" in str(feedback)
    assert "0.038" not in str(feedback) + feedback._repr_html_()
    assert "100 times" in str(check("screening.precision", 3.85))


class Awkward:
    def __getattr__(self, name):
        raise RuntimeError(name)


def odd_answers():
    loop = []
    loop.append(loop)
    yield from [float("nan"), float("inf"), 10**5000, 1j, b"\xff", "\ud800", "9" * 10**6, "1e999"]
    yield from [loop, {1: {2: 3}}, {1, 2}, range(10**12), iter([]), np.zeros((500, 500)), object]
    yield from [pd.NA, pd.NaT, pd.DataFrame(), Decimal("sNaN"), Awkward(), lambda: 1 / 0]


@pytest.mark.parametrize("kind", [Question, Choice, Coding])
def test_no_answer_raises(kind):
    question = next(q for q in all_questions().values() if isinstance(q, kind))
    for answer in odd_answers():
        feedback = check(question.id, answer)
        assert feedback.outcome in ("wrong", "unattempted")
        assert "not saved" not in feedback._repr_html_()


def test_text_is_never_evaluated(tmp_path):
    assert check("screening.precision", "open('made', 'w') and 2/52").outcome == "wrong"
    assert not (tmp_path / "made").exists()


def test_a_students_text_stays_text():
    assert "<b>bold" not in sign_in("<b>bold</b>")._repr_html_()


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'screening.precision'"):
        check("screning.precison", 1)


def test_hints_come_one_at_a_time_and_the_solution_on_request():
    hints = find("screening.precision").hints
    first = str(hint("screening.precision"))
    assert hints[0] in first
    assert hints[1] not in first
    assert hints[1] in str(hint("screening.precision"))
    assert "0.038" in str(solution("screening.precision"))


def test_numbers_follow_the_student_and_the_variant():
    sign_in("Student  A")
    mine = numbers("clinic.precision")
    assert mine == find("clinic.precision").variant("student a", 0)
    sign_in("student a")
    assert numbers("clinic.precision") == mine
    new_variant("clinic.precision")
    fresh = numbers("clinic.precision")
    assert fresh != mine
    assert check("clinic.precision", fresh.tp / (fresh.tp + fresh.fp)).outcome == "correct"


def test_a_login_overrides_the_typed_id(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "s42")
    assert "working as s42" in str(sign_in("someone else"))


def test_progress_shows_each_questions_state():
    check("screening.precision", 2 / 52)
    check("screening.f1", 0.9)
    lines = [line.split() for line in str(progress(2)).splitlines()]
    assert ["screening.precision", "solved"] in lines
    assert ["screening.f1", "tried"] in lines


def test_every_listed_misconception_is_diagnosed_somewhere():
    diagnosed = {"percent"}  # every rate has it
    for question in all_questions().values():
        for mistake in getattr(question, "mistakes", ()):
            diagnosed |= {mistake.id, *mistake.also}
        diagnosed |= {option.misconception for option in getattr(question, "options", ())}
    assert len(BELIEFS) == 25
    assert set(BELIEFS) - diagnosed == set()
