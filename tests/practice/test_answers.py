"""Answers as people type them. The screening table has TP 2, FP 50, FN 0 and TN 50."""

import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from bmeg_eval.practice import (
    Choice,
    Coding,
    Numbers,
    Option,
    Question,
    check,
    hint,
    new_variant,
    numbers,
    progress,
    saved,
    sign_in,
    solution,
)
from bmeg_eval.practice.misconceptions import BELIEFS
from bmeg_eval.practice.neighbours import f1
from bmeg_eval.practice.registry import all_questions, find
from bmeg_eval.practice.session import kernel
from bmeg_eval.practice.stepping import follow

RIGHT = [2 / 52, "2/52", " 2 / 52 ", "1/26", "3.85%", "3,85 %", "0,038", ".038", 0.0385, 0.04]
RIGHT += [np.float32(2 / 52), np.array([2 / 52]), Fraction(1, 26), Decimal("0.038"), "３.８５％"]


@pytest.mark.parametrize("typed", RIGHT, ids=repr)
def test_every_spelling_of_the_right_answer_counts(typed):
    assert check("screening.precision", typed).outcome == "correct"


@pytest.mark.parametrize("typed", [0, "0", 0.0, 0.03, 0.05, -2 / 52, "2/0", True])
def test_a_rough_or_senseless_value_does_not(typed):
    assert check("screening.precision", typed).outcome != "correct"


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        *(("five_cells.rand_index", text) for text in ("R = 0.6", "0.6.", "6 out of 10", "60 %")),
        *(("five_cells.rand_index", text) for text in ("∛0.216", "cube root of 0.216", "∜0.1296")),
        *(("five_cells.rand_index", text) for text in ("six out of 10", "6 out of ten", "6x10-1")),
        ("five_cells.rand_index", "0.6 mg/dL"),
        ("screening.precision", "2/52 = 0.038"),
        ("screening.precision", "2/52 × 100 = 3.85%"),
        ("screening.precision", '"3.85%"'),
        ("screening.f1", "2TP/(2TP + FP + FN) = 0.074"),
        ("screening.f1", "F1 0.074 (K = 3)"),
        *(("donor_blood.metric", text) for text in ("recall", "D. recall", "d) sensitivity")),
        *(("atlas.metric", text) for text in ("ARI", "I think it is B, because of chance")),
        ("resolution.score", "adjusted mutual information"),
        ("second_run.names", 1.0),
        ("five_cells.rand_index", r"\sqrt{0.36}"),
        ("screening.f1", "0.074 > 0.05"),
        *(("surgery.metric", t) for t in ("precision (PPV)", "C only", "C since a miss can wait")),
    ],
)
def test_ordinary_typings_are_right(question, typed):
    assert check(question, typed).outcome == "correct"


UNCLEAR = ["0.6 or 0.4", "R = 0.4 or R = 0.6", "not 0.6", "4/10 = 0.6", "1 - R"]
UNCLEAR += ["0.6 for K = 3", "between 0.5 and 0.7", "0.6 ± 0.3", "Answer - 0.6", "no idea", "6/0"]
UNCLEAR += ["sin(0.6)", "fifth root of 0.36", "half of 0.6", "reciprocal of 0.6"]
UNCLEAR += ["R > 0.6", "<0.6", "less than 0.6", "0.6k"]
UNCLEAR += ["9^9^9^9", "(" * 140 + "0.6", "sqrt(-1)", "0.6 (or 0.4)", "twice 0.3", [0.4, 0.6]]


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        *(("five_cells.rand_index", text) for text in UNCLEAR),
        *(
            ("donor_blood.metric", text)
            for text in ("C or D", "B. recall", "highest", "not D", "E")
        ),
        ("atlas.metric", "Rand index"),
        ("ward.counts", [1, 2, 3]),
        ("write.precision", 0.5),
    ],
)
def test_what_cannot_be_read_is_no_attempt(question, typed):
    feedback = check(question, typed)
    assert feedback.outcome == "unattempted"
    assert "not counted" in str(feedback)
    assert saved.attempts(kernel().store.read(), question) == []


def test_too_few_figures_are_asked_for_again():
    question = Question(id="q", lesson=1, prompt="?", answer=lambda n: 0.821)
    outcome, message, _ = question.judge(0.8, question.variant("", 0))
    assert outcome == "unattempted"
    assert "More figures are needed" in message


def test_the_advice_about_a_percentage_works_as_written():
    example = check("screening.precision", 3.85).message.split("`")[1]
    assert check("screening.precision", eval(example.replace("12.5", "3.85"))).outcome == "correct"


def test_a_rounding_is_right_but_another_fraction_of_that_size_is_not():
    assert check("screening.precision", "0.04").outcome == "correct"
    assert check("screening.precision", "2/50").outcome == "diagnosed"


def test_another_score_that_lies_within_the_tolerance_earns_nothing_and_costs_nothing():
    question = Question(
        id="q", lesson=1, prompt="?", numbers={"tp": 12, "fp": 3, "fn": 5, "tn": 9}, answer=f1
    )
    judged = {t: question.judge(t, question.variant("", 0)) for t in ("0.75", "0.752", "0.753")}
    assert [verdict.outcome for verdict in judged.values()] == ["correct", "correct", "unattempted"]
    assert "ordinary average" in judged["0.753"].message  # of 12/15 and 12/17


def test_odds_are_read_as_odds_and_a_whole_number_is_no_rounding_of_another():
    question = Question(id="q", lesson=1, prompt="?", answer=lambda n: 7 / 3, rate=False)
    typed = ("7:3", "7 to 3", "3:7", "2.33 or 3", "1")
    outcomes = [question.judge(text, question.variant("", 0)).outcome for text in typed]
    assert outcomes == ["correct", "correct", "diagnosed", "unattempted", "wrong"]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "Question 2: 2.33",
            "question 2:2.33",
            "Q2: 2.33",
            "Q2:2.33",
            "chi2: 2.33",
            "Step 1: 7:3",
        ),
        *("odds = 7 : 3", "2.33 <- my answer", "2.33 (> 1)", "odds = 2.33 > 1"),
    ],
)
def test_a_label_or_a_remark_is_no_part_of_the_value(typed):
    question = Question(id="q", lesson=1, prompt="?", answer=lambda n: 7 / 3, rate=False)
    assert question.judge(typed, question.variant("", 0)).outcome == "correct"


def test_a_step_may_follow_from_the_rounded_one_before_it():
    question, given = find("appendix.risk_after"), Numbers(risk=0.3, ratio=12)
    assert follow(question, given, ["0.429", "5.15"]).right == 2  # 3/7 × 12 is 5.143
    assert follow(question, given, ["3:7", "5.14"]).right == 2
    assert follow(question, given, ["0.429", "5.2"]).right == 1


def spins(y_true, y_pred):
    while True:
        pass


def spins_on_one_line(y_true, y_pred):
    while True: pass  # fmt: skip  # noqa: E701


def swallows(y_true, y_pred):
    while True:
        try:  # noqa: SIM105
            y_true = [each for each in y_true]  # noqa: C416
        except:  # noqa: E722
            pass


def calls_one_that_spins(y_true, y_pred):
    return spins(y_true, y_pred)


@pytest.mark.parametrize("function", [spins, spins_on_one_line, swallows, calls_one_that_spins])
def test_an_endless_loop_is_stopped(function):
    tracer = sys.gettrace()
    assert check("write.precision", function).misconceptions == ("endless_loop",)
    assert sys.gettrace() is tracer


def test_any_function_is_told_of_an_unguarded_division():
    def precision(y_true, y_pred):
        return sum(a * b for a, b in zip(y_true, y_pred, strict=True)) / sum(y_pred)

    assert check("write.precision", precision).misconceptions == ("unguarded_division",)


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
    check("screening.precision", "open('made', 'w')")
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
        for mistake in getattr(question, "foreseen", getattr(question, "mistakes", ())):
            diagnosed |= {mistake.id, *mistake.also}
        diagnosed |= {option.misconception for option in getattr(question, "options", ())}
    assert len(BELIEFS) == 25
    assert set(BELIEFS) - diagnosed == set()


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        *(("surgery.metric", t) for t in ("C, A, B", "C, A and B", "C, maybe A", "C (or D)")),
        ("cells.merged", "LCE"),
        *(("second_run.names", text) for text in ("-1", "1%")),
        ("misprint.telling_test", 1),
        ("training_accuracy.k", "not A"),
        ("spread.two_models", "A/B"),
    ],
)
def test_what_names_no_one_option_is_no_attempt(question, typed):
    assert check(question, typed).outcome == "unattempted"


def test_a_letter_is_a_letter_even_where_the_options_are_bases():
    bases = [Option(base, base) for base in "ACGT"]
    question = Choice(id="q", lesson=1, prompt="What pairs with C?", options=bases, correct="C")
    assert [question.chosen(typed) for typed in ("C", "G", "B. C", "T")] == ["C", "C", "B", "D"]
    before = {"format": 1, "outcome": "correct", "answer": "C"}  # when it was read as the base
    assert replace(question, correct="B").rejudge(before, None).outcome == "correct"


def test_functions_that_are_right_only_on_easy_inputs_fail():
    def median_label(known, labels, new, k):
        nearest = sorted(zip((abs(x - new) for x in known), labels, strict=True))[:k]
        return sorted(label for _, label in nearest)[k // 2]

    def in_the_string(reference, hypothesis):
        words = hypothesis.split()
        return sum(min(words.count(w), reference.count(w)) for w in set(words)) / len(words)

    assert check("write.knn", median_label).outcome == "wrong"
    assert "inside `normal`" in check("write.clipped_precision", in_the_string).message
