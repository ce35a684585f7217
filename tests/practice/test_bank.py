"""Every question, answered blank, rightly and with each of its mistakes."""

import hashlib
import json
import re
from numbers import Integral
from pathlib import Path

import numpy as np
import pytest

from bmeg_eval.explanation import Explanation
from bmeg_eval.practice import Choice, Coding, Question, check, show, solution, stepping
from bmeg_eval.practice.numeric import written
from bmeg_eval.practice.registry import _lessons, all_questions, find
from tests.practice.independent_keys import KEYS

SEEDS = 100
NO_RULES = {"misconceptions": []}
RELEASED_DRAWS = json.loads(
    Path(__file__).parent.joinpath("fixtures/released_draws.json").read_bytes()
)


def each(kind):
    chosen = [q for q in all_questions().values() if isinstance(q, kind)]
    return pytest.mark.parametrize("question", chosen, ids=lambda q: f"lesson_{q.lesson:02}-{q.id}")


def rounded(value):
    """As a student would type it."""
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    if isinstance(value, Integral):
        return str(value)
    return f"{value:.2f}" if abs(value) >= 0.1 else f"{value:.2g}"


@each(Question)
def test_no_wrong_verdict(question):
    variants = set()
    for seed in range(SEEDS if question.draw else 1):
        n = question.variant(f"student {seed}", seed % 3)
        variants.add(repr(n))
        assert question.judge(..., n).outcome == "unattempted"
        assert question.judge(rounded(question.answer(n)), n).outcome == "correct", n
        for mistake in question.foreseen:
            verdict = question.rejudge({"answer": rounded(mistake.formula(n))} | NO_RULES, n)
            assert verdict.outcome == "diagnosed", (mistake.id, n)
            assert mistake.message in verdict.message
            if question.draw:  # a lecture's fixed numbers may fit two explanations
                assert verdict.misconceptions == (mistake.id, *mistake.also), n
    assert len(variants) >= (10 if question.draw else 1)
    assert question.foreseen
    assert "foreseen" not in [mistake.id for mistake in question.foreseen]  # no rule words it


@each(Question)
def test_the_key_is_the_independent_value_and_no_listed_mistake_is(question):
    for seed in range(4 if question.draw else 1):
        n = question.variant(f"student {seed}", 0)
        expected = pytest.approx(np.ravel(KEYS[question.id](n)).tolist(), rel=1e-9, abs=1e-9)
        assert question.key(n) == expected, n
        for mistake in question.foreseen:
            assert np.ravel(mistake.formula(n)).tolist() != expected, mistake.id


@each(Question)
def test_the_working_shows_the_key(question):
    """A `working` mostly explains one of the package's metrics, on data made from the numbers."""
    n = question.variant("student", 0)
    *steps, last = question.worked(n)
    assert steps
    assert last == f"The answer is {written(question.key(n))}."
    if question.working:
        shown = {float(x) for x in re.findall(r"-?\d+\.?\d*", " ".join(map(str, steps)))}
        for value in question.key(n):
            assert any(abs(x - value) <= 6e-4 * max(abs(value), 1) for x in shown), value
    assert not any(step.cautions for step in steps if isinstance(step, Explanation))


@each(Question)
def test_every_step_can_be_checked_and_a_slip_in_it_is_found(question):
    n = question.variant("student", 0)
    right = question.formula.follow(n, {})[0]
    typed = [rounded(right[name]) for name in stepping.steps(question)]
    assert stepping.follow(question, n, typed).right == len(typed)
    for at, name in enumerate(stepping.steps(question)):
        wrong = np.add(np.multiply(right[name], 2), 7).tolist()
        found = stepping.follow(question, n, [*typed[:at], wrong])
        assert (found.right, found.heading) == (at, f"The first slip is in step {at + 1}.")


@each(Question)
def test_the_key_is_right_however_python_worked_it_out(question):
    n = question.variant("student", 0)
    key = np.array(question.answer(n))
    noisy = [] if question.is_count(n) else [key * (1 + error) for error in (4e-9, -8e-9, 1e-6)]
    for answer in [key.astype(np.float32), *noisy]:
        assert question.judge(answer, n).outcome == "correct"


@pytest.mark.parametrize("name", RELEASED_DRAWS)
def test_everyone_has_the_numbers_that_the_first_release_gave(name):
    """Saved answers are marked against them. The digests were made by that release."""
    drawn = [sorted(vars(find(name).variant(f"student {at}", at % 3)).items()) for at in range(100)]
    assert hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:12] == RELEASED_DRAWS[name]


@each(Choice)
def test_every_option_has_its_reason(question):
    for letter, option in question.lettered().items():
        expected = "correct" if letter == question.correct else "diagnosed"
        for typed in (letter, f" ({letter.lower()}) ", option.text, f"{letter}: {option.text}"):
            assert question.judge(typed, None)[:2] == (expected, option.reason)
    assert question.judge("Z", None).outcome == "unattempted"


@each(Coding)
def test_functions(question):
    assert question.judge(question.reference, None).outcome == "correct"
    assert question.judge(lambda *args, **options: ..., None).outcome == "unattempted"
    assert question.judge(lambda *args: -123.4, None).outcome == "wrong"
    for mistake in question.mistakes:
        verdict = question.judge(mistake.formula, None)
        assert verdict.misconceptions == (mistake.id, *mistake.also)
        assert "smallest input" in verdict.message


@each(object)
def test_it_can_be_shown_left_blank_and_solved(question):
    assert check(question.id, ...).outcome == check(question.id, None).outcome == "unattempted"
    assert question.all_hints()
    assert question.id == question.id.lower()
    assert "Only the result can be shown" not in str(solution(question.id))
    last_word = question.prompt.split()[-1]
    assert last_word in str(show(question.id)) or "{" in last_word


def test_ids_are_unique():
    ids = [question.id for lesson in _lessons() for question in lesson]
    assert [name for name in ids if ids.count(name) > 1] == []
