"""Every question, answered blank, rightly and with each of its mistakes."""

import re
from numbers import Integral

import pytest

from bmeg_eval._display.blocks import number
from bmeg_eval.explanation import Explanation
from bmeg_eval.practice import Choice, Coding, Question, check, show, solution
from bmeg_eval.practice.registry import _lessons, all_questions

SEEDS = 200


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
        key = question.answer(n)
        assert question.judge(..., n).outcome == "unattempted"
        assert question.judge(rounded(key), n).outcome == "correct", n
        for mistake in question.mistakes:
            verdict = question.judge(rounded(mistake.formula(n)), n)
            assert verdict.outcome == "diagnosed", (mistake.id, n)
            assert mistake.message in verdict.message
            if question.draw:  # a lecture's fixed numbers may fit two explanations
                assert verdict.misconceptions == (mistake.id, *mistake.also), n
    assert len(variants) >= (10 if question.draw else 1)
    assert question.mistakes
    assert question.working


@each(Question)
def test_the_working_reaches_the_key(question):
    """The key is the question's own formula; the working comes from the package's metrics."""
    for seed in range(3 if question.draw else 1):
        n = question.variant(f"student {seed}", 0)
        key = question.answer(n)
        *steps, _ = question.worked(n)
        shown = {float(x) for x in re.findall(r"-?\d+\.?\d*", " ".join(map(str, steps)))}
        for value in key if question.parts else [key]:
            assert any(abs(x - value) <= 6e-4 * max(abs(value), 1) for x in shown), number(value)
        assert not any(step.cautions for step in steps if isinstance(step, Explanation))


@each(Choice)
def test_every_option_has_its_reason(question):
    for letter, option in zip("ABCDEF", question.options, strict=False):
        expected = "correct" if letter == question.correct else "diagnosed"
        for typed in (letter, f" ({letter.lower()}) ", option.text):
            assert question.judge(typed, None)[:2] == (expected, option.reason)
    assert question.judge("Z", None).outcome == "wrong"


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
    assert question.hints
    assert question.id == question.id.lower()
    for card in (show(question.id), solution(question.id)):
        assert card._repr_html_()
        assert "Only the result can be shown" not in str(card)


def test_ids_are_unique():
    ids = [question.id for lesson in _lessons() for question in lesson]
    assert [name for name in ids if ids.count(name) > 1] == []
