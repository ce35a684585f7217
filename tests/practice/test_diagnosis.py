"""How many slips are named and right typings read, on model-made answers. `-s` prints the rates."""

import math
import random
from pathlib import Path

import pytest

from bmeg_eval.practice.registry import find


def rows(name, separator):
    lines = (Path(__file__).with_name("fixtures") / name).read_text("utf-8").splitlines()
    for line in (line for line in lines if not line.startswith("#")):
        question, _, answers = line.partition(": ")
        yield find(question), find(question).variant("fresh", 0), answers.split(separator)


def typed(expression, figures):
    value = eval(expression, vars(math).copy())
    if isinstance(value, list | int):
        return value
    if abs(value) >= 100 or (figures == 2 and abs(value) >= 0.1):
        return f"{value:.2f}"
    return f"{value:.{figures}g}"


def share(found, what):
    print(f"\n{what}: {sum(found)} of {len(found)} ({sum(found) / len(found):.1%})")
    return sum(found) / len(found)


@pytest.mark.parametrize("figures", [3, 2])
def test_slips_are_named_and_none_is_accepted(figures):
    likeliest, every = [], []
    for question, numbers, (right, *slips) in rows("model_made_slips.txt", " ; "):
        assert question.judge(typed(right, 4), numbers).outcome == "correct", question.id
        outcomes = [question.judge(typed(slip, figures), numbers).outcome for slip in slips]
        for slip, outcome in zip(slips, outcomes, strict=True):
            if outcome == "correct":  # once rounded, it may be a rounding of the key too
                assert question.judge(slip, numbers).outcome == "diagnosed", (question.id, slip)
        likeliest.append(outcomes[0] == "diagnosed")
        every += [outcome == "diagnosed" for outcome in outcomes]
    assert share(every, "slips, to " + ("3 figures" if figures == 3 else "2 decimals")) >= 0.75
    assert share(likeliest, "likeliest slips") >= 0.95


def test_right_typings_are_accepted():
    outcomes = {
        (question.id, typing): question.judge(typing, numbers).outcome
        for question, numbers, typings in rows("model_made_typings.txt", " ;; ")
        for typing in typings
    }
    assert share([outcome == "correct" for outcome in outcomes.values()], "typings") >= 0.95
    assert set(outcomes.values()) <= {"correct", "unattempted"}


@pytest.mark.parametrize("decimals", [2, 3])
def test_blind_guesses_are_seldom_diagnosed(decimals):
    guess, diagnosed = random.Random(0), []
    for question, numbers, _ in rows("model_made_slips.txt", " ; "):
        if not question.parts:
            key = question.answer(numbers)
            most = 1 if abs(key) <= 1 else 2 * key
            for _ in range(12):
                value = round(guess.uniform(0, most), 0 if isinstance(key, int) else decimals)
                diagnosed.append(question.judge(value, numbers).outcome == "diagnosed")
    assert share(diagnosed, f"guesses with {decimals} decimals") <= 0.06
