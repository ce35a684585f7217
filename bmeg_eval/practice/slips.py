"""The slips that can be made with any formula, and the choice of the one to name."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice
from numbers import Integral, Real
from typing import Any

from bmeg_eval.practice.arithmetic import Typed
from bmeg_eval.practice.formula import Formula
from bmeg_eval.practice.mutations import Function, Mutations, described
from bmeg_eval.practice.neighbours import CONFUSIONS
from bmeg_eval.practice.questions import Mistake, Numbers
from bmeg_eval.practice.rounding import tolerance

_LUCK = 0.05  # the share of blind guesses that may meet a diagnosis

# What may be done to the right answer by mistake.
OF_THE_KEY: dict[str, tuple[Callable[[Any], Any], str]] = {
    "complement": (
        lambda key: 1 - key,
        "This matches 1 minus the answer. Is a “1 −” missing, or one too many, or have you "
        "counted the other side?",
    ),
    "sign_reversed": (
        lambda key: -key,
        "The size is right, but not the sign. Check the order of a subtraction, and each minus.",
    ),
    "upside_down": (
        lambda key: 1 / key,
        "This matches the ratio upside down. Which quantity belongs on top?",
    ),
    "halved": (
        lambda key: key / 2,
        "This is half the answer. Is a factor of 2 missing, or is something divided by 2 twice?",
    ),
    "doubled": (
        lambda key: key * 2,
        "This is twice the answer. Is something counted twice, or a division by 2 missing?",
    ),
    "base_ten": (
        lambda key: key / math.log(10),
        "This matches logarithms to base 10. Natural ones are wanted: `ln` on a calculator.",
    ),
    "in_bits": (
        lambda key: key / math.log(2),
        "This matches logarithms to base 2. Natural ones are wanted: `ln` on a calculator.",
    ),
}
_LIKELIEST_FIRST = [
    *("stopped_early", "complement", "step_dropped", "neighbour", "wrong_denominator"),
    *("log_base", "upside_down", "sign_reversed", "halved", "doubled", "wrong_summary"),
    *("one_part_only", "operation_reversed", "wrong_ingredient", "off_by_one"),
    "stopped_part_way",
    *("step_added", "wrong_ratio"),
]


def named_slip(formula: Formula, answer: Function, name: str | Function) -> Mistake:
    """The slip that an author lists as likely: a neighbour, a step to stop at, or a rule."""
    if callable(name):
        return Mistake("", name, "") if name.__name__ == "<lambda>" else _neighbour(answer, name)
    if name in OF_THE_KEY:
        change, message = OF_THE_KEY[name]
        return Mistake(name, lambda n: change(answer(n)), message)
    if name not in formula.steps:
        known = ", ".join([*formula.steps, *OF_THE_KEY])
        raise ValueError(f"likely has {name!r}, which is no step or rule. Use one of {known}.")
    words, part = formula.steps[name]
    message = f"This matches {words}. That is a step on the way: what is still to be done with it?"
    return Mistake("stopped_early", formula.value_of(part), message)


def _neighbour(asked: Function, given: Function) -> Mistake:
    name, *also = CONFUSIONS.get((asked, given)) or [f"{given.__name__.strip('_')}_instead"]
    wanted = f" The question asks for {described(asked)}" if asked.__doc__ else ""
    return Mistake(name, given, f"This matches {described(given)}{wanted}", tuple(also), True)


def derived_slips(
    formula: Formula, answer: Function, neighbours: Sequence[Function], sample: Numbers
) -> list[Mistake]:
    """Every slip of a one-number answer, likeliest first. `sample` shows what kinds of number."""
    parts = Mutations(formula, sample)
    always = [name for name in OF_THE_KEY if name in _LIKELIEST_FIRST]
    found = chain(
        (named_slip(formula, answer, name) for name in (*formula.steps, *always)),
        (_neighbour(answer, other) for other in neighbours if other is not answer),
        parts.pieces(),
        *(parts.of_one_operation(node) for node in parts.nodes),
        parts.wrong_ingredients(),
        parts.other_scores(neighbours),
        parts.added_steps(),
        parts.ratios(),
    )
    order = {kind: at for at, kind in enumerate(_LIKELIEST_FIRST)}
    return sorted(found, key=lambda slip: order.get(slip.id, order["neighbour"]))


def rearrangements(answer: Function, names: Sequence[str]) -> Iterator[Mistake]:
    """The slips of an answer that has several parts."""

    def reordered(order: Sequence[int]) -> Function:
        return lambda n: [answer(n)[at] for at in order]

    places = range(len(names))
    for a, b in combinations(places, 2):
        order = [{a: b, b: a}.get(at, at) for at in places]
        message = f"Your {names[a]} and {names[b]} look exchanged."
        yield Mistake("entries_exchanged", reordered(order), message)
    message = f"These are the right numbers in reverse. The order is {', '.join(names)}."
    yield Mistake("entries_exchanged", reordered(places[::-1]), message)
    message = "Every number is twice what it should be. Is each thing counted twice?"
    yield Mistake("doubled", lambda n: [2 * value for value in answer(n)], message)


def value_or_nan(slip: Mistake, numbers: Numbers) -> float:
    """A derived slip is arithmetic that nobody has read, so it may make no sense."""
    try:
        value = slip.formula(numbers)
        return float(value) if isinstance(value, Real) else math.nan
    except Exception:
        return math.nan


def slip_like(function: Function, slips: Sequence[Mistake], samples: Sequence[Numbers]) -> Mistake:
    """This wrong formula, in the words of the rule that gives the same values."""
    unnamed = Mistake("foreseen", function, "This matches a common slip. Check each step.")
    values = [(numbers, value_or_nan(unnamed, numbers)) for numbers in samples]
    for slip in slips:
        if all(math.isclose(value_or_nan(slip, numbers), value) for numbers, value in values):
            return slip._replace(formula=function)
    return unnamed


def exact_match(given: Typed, slips: Sequence[Mistake], numbers: Numbers) -> list[Mistake]:
    """The first slip that gives this very fraction, if one does."""
    same = (s for s in slips if math.isclose(value_or_nan(s, numbers), given.value, rel_tol=1e-8))
    return list(islice(same, 1))


def likeliest_match(
    given: Typed, key: Any, foreseen: Sequence[float], slips: Sequence[Mistake], numbers: Numbers
) -> list[Mistake]:
    """The first slip that gives this number, if one does.

    With enough slips, any number would match one. So each is charged the share of blind guesses
    that it would catch, and is tried only if that can be afforded. The more figures a student
    gives, the more slips are tried.
    """
    count = isinstance(key, Integral)
    exactly = exact_match(given, slips, numbers) if given.is_exact and not count else []
    if exactly or (given.place == 0 and not count):  # luck plays no part in an exact match
        return exactly
    span = 3 * abs(key) + 10 if count else max(2 * abs(key), 1)  # where guesses mostly fall

    def share(value: float, width: float) -> float:
        room = span if 0 <= value <= span else 20 * max(span, abs(value))
        return float((1 if count else 2 * width) / room)

    tried = {round(value, 9) for value in (key, *foreseen)}
    spent = sum(share(value, tolerance(value)) for value in foreseen if math.isfinite(value))
    for slip in slips:
        value = value_or_nan(slip, numbers)
        if math.isfinite(value) and round(value, 9) not in tried:
            tried.add(round(value, 9))
            width = min(max(given.place * 0.51, tolerance(value) / 9), tolerance(value))
            if spent + share(value, width) <= _LUCK:
                spent += share(value, width)
                if abs(given.value - value) <= width:
                    return [slip]
    return []
