"""Finding the first wrong step in a student's working, and carrying it forward."""

import contextlib
from collections.abc import Sequence
from itertools import takewhile
from numbers import Integral
from typing import Any, NamedTuple

from bmeg_eval.practice.numeric import Question, written
from bmeg_eval.practice.questions import Exercise, Numbers
from bmeg_eval.practice.reading import as_saved, odds_as_fraction, read_several, read_typed
from bmeg_eval.practice.rounding import rounds_to


class Found(NamedTuple):
    """What to tell the student, how many steps were right, and the step that is wanted next."""

    heading: str
    lines: list[str]
    right: int = 0
    wanted: str = ""


def steps(question: Exercise) -> dict[str, str]:
    """The words for each step, by its name in the formula."""
    named = question.formula.steps if isinstance(question, Question) else {}
    return {name: words for name, (words, _) in named.items()}


def follow(question: Question, numbers: Numbers, typed: Sequence[Any], answer: Any = None) -> Found:
    """Compare the values typed with the steps, in order. No right value is ever given away."""
    words, right = steps(question), question.formula.follow(numbers, {})[0]
    given = {name: _read(text, right[name]) for name, text in zip(words, typed, strict=False)}
    lines: list[str] = []
    for at, name in enumerate(words):
        if (value := given.get(name)) is None:
            several = isinstance(right[name], list)
            form = f"{len(right[name])} numbers with commas between" if several else "one number"
            if at < len(typed) and as_saved(typed[at]) is not None:
                lines.append(f"That cannot be read as {form}.")
            lines.append(f"Work out {words[name]}." + f" Give {form}." * several)
            return Found(f"Step {at + 1} of {len(words)}", lines, at, words[name])
        if not _agree(value, right[name]) and not _follows(question, numbers, name, given):
            lines.append(
                f"✗ You have {written(value)} for {words[name]}. {_clue(value, name, right, words)}"
            )
            lines += _carried_forward(question, numbers, name, given, answer)
            return Found(f"The first slip is in step {at + 1}.", lines, at, words[name])
        lines.append(f"✓ {written(value)} is right for {words[name]}.")
    if len(typed) > len(words):
        lines.append(
            f"There are no more steps after these {len(words)}. Give your result to `check`."
        )
    else:
        lines.append("What is left is to put these together. The lesson has the formula.")
    return Found("Every step so far is right.", lines, len(words))


def _follows(question: Question, numbers: Numbers, name: str, given: dict[str, Any]) -> bool:
    """Whether a step was worked from the rounded values before it, which have all passed."""
    before = {step: given[step] for step in takewhile(name.__ne__, given)}
    with contextlib.suppress(ArithmeticError, ValueError, TypeError):
        return _agree(given[name], question.formula.follow(numbers, before)[0][name])
    return False


def _read(typed: Any, right: Any) -> Any:
    if isinstance(right, list):
        several = read_several(as_saved(typed), [""] * len(right))
        return several and [each.value for each in several]
    one = read_typed(odds_as_fraction(as_saved(typed)), thousands=abs(right) >= 100)
    return one.value if one else None


def _agree(given: Any, right: Any) -> bool:
    if isinstance(given, list) != isinstance(right, list | tuple):
        return False
    if isinstance(given, list):
        return len(given) == len(right) and all(map(_agree, given, right))
    return rounds_to(given, right, exact=isinstance(right, Integral))


def _clue(value: Any, name: str, right: dict[str, Any], words: dict[str, str]) -> str:
    for other in words:
        if other != name and _agree(value, right[other]):
            return f"That matches {words[other]}."
    if isinstance(value, list):
        wrong = [at for at, each in enumerate(value) if not _agree(each, right[name][at])]
        return f"Look again at number {wrong[0] + 1} of them."
    return "Look at that again."


def _carried_forward(
    question: Question, numbers: Numbers, slip: str, given: dict[str, Any], answer: Any
) -> list[str]:
    """Whether what came after the slip is what the slip leads to."""
    with contextlib.suppress(ArithmeticError, ValueError, TypeError):  # it may lead nowhere
        values, result = question.formula.follow(numbers, {slip: given[slip]})
        later = list(given)[list(given).index(slip) + 1 :]
        follows = [_agree(given[name], values[name]) for name in later if given[name] is not None]
        if typed := question.read(answer, question.key(numbers)):
            final = [each.value for each in typed]
            follows.append(_agree(final, result if question.parts else [result]))
            if all(follows):
                return [
                    f"Your answer, {written(final)}, follows rightly from it. Mend this one step, "
                    "and the rest will come out right."
                ]
            if all(follows[:-1]):
                return [
                    f"Your last wrong answer, {written(final)}, does not follow from it, so check "
                    "the later steps too."
                ]
        if follows and all(follows):
            return ["Your later steps follow rightly from it, so this is the only one to mend."]
        if follows:
            return ["That alone does not account for the rest, so check the later steps too."]
    return []
