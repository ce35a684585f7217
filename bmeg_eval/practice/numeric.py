"""Questions whose answer is a number, or a few numbers."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from numbers import Integral
from typing import Any, NamedTuple

from bmeg_eval._display.blocks import Table, number
from bmeg_eval.practice import slips
from bmeg_eval.practice.arithmetic import Typed
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.formula import Formula
from bmeg_eval.practice.neighbours import TWO_BY_TWO
from bmeg_eval.practice.questions import Exercise, Mistake, Numbers, Verdict, diagnosis
from bmeg_eval.practice.reading import as_saved, odds_as_fraction, read_several, read_typed
from bmeg_eval.practice.rounding import (
    GAP,
    apart,
    rounded_too_far,
    rounds_to,
    to_the_last_figure,
    tolerance,
)
from bmeg_eval.practice.slips import value_or_nan

_DRAWS = 2000
_PERCENT = (
    "That is 100 times too large. Divide it by 100; or, if you meant a percentage, write it with "
    'its sign, like `"12.5%"`.'
)


class Band(NamedTuple):
    """The answers that lie within `tolerances` of `values`, part by part."""

    values: tuple[float, ...]
    tolerances: tuple[float, ...]
    message: str = ""


class AnswerKey(NamedTuple):
    """What another quiz engine needs to mark one variant. `right[0]` is the key itself."""

    right: list[Band]
    wrong: list[Band]


@dataclass(frozen=True, kw_only=True, eq=False)
class Question(Exercise):
    """A calculation. Every function here takes `n`, which has the numbers as attributes.

    An `answer` that is an int is a count, and must be given exactly. No draw leaves the answer,
    the `mistakes` and the `likely` slips too close together to be told apart.
    """

    answer: Callable[[Numbers], Any]
    numbers: Mapping[str, Any] = field(default_factory=dict)  # the same for everyone
    draw: Callable[[Dice], Mapping[str, Any] | None] | None = None  # None asks for another draw
    mistakes: Sequence[Mistake] = ()
    likely: Sequence[str | Callable[[Numbers], Any]] = ()  # steps, rules or neighbours
    neighbours: Sequence[Callable[[Numbers], Any]] = ()  # other scores of the same numbers
    working: Callable[[Numbers], Any] | None = None  # an explanation, text, or a list of them
    table: Callable[[Numbers], Sequence[Sequence[Any]]] | None = None  # the header row first
    parts: Sequence[str] = ()  # the names of the numbers, if the answer has several
    rate: bool = True  # whether a percentage would make sense

    @property
    def text(self) -> str:
        return re.sub(r"\{(\w+)[^{}]*\}", r"‹\1›", self.prompt)

    @property
    def varies(self) -> bool:
        return self.draw is not None

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.answer)

    @cached_property
    def _listed(self) -> list[Mistake]:
        listed = (slips.named_slip(self.formula, self.answer, name) for name in self.likely)
        return [*self.mistakes, *listed]

    @cached_property
    def foreseen(self) -> list[Mistake]:
        """The mistakes that the author wrote out or listed. A bare lambda takes a rule's words."""
        samples = [self.variant("sample", at) for at in range(3)]
        return [
            slip if slip.id else slips.slip_like(slip.formula, self.derived, samples)
            for slip in self._listed
        ]

    @cached_property
    def derived(self) -> list[Mistake]:
        """The slips that follow from the formula by rule, likeliest first."""
        if self.parts:
            return list(slips.rearrangements(self.answer, self.parts))
        sample = self.variant("sample", 0)
        others = [*self.neighbours, *TWO_BY_TWO]  # one that lacks its numbers has no value
        found = slips.derived_slips(self.formula, self.answer, others, sample)
        is_share = self.rate and not self.is_count(sample)
        return [slip for slip in found if is_share or slip.id != "complement"]

    def variant(self, student: str, number: int) -> Numbers:
        if self.draw is None:
            return Numbers(**self.numbers)
        dice = Dice(student, self.id, number)
        for _ in range(_DRAWS):
            drawn = self.draw(dice)
            if drawn is not None and self._is_clear(
                numbers := Numbers(**{**self.numbers, **drawn})
            ):
                return numbers
        raise ValueError(
            f"In {_DRAWS} draws of {self.id!r}, two of its answer and mistakes were always within "
            f"{GAP} of each other. Widen the ranges in draw, or merge mistakes that always agree. "
            "For an answer near 0, which is as near to its percentage, set rate=False."
        )

    def key(self, numbers: Numbers) -> list[Any]:
        """The right value of each part."""
        return self._values(self.answer, numbers)

    def is_count(self, numbers: Numbers) -> bool:
        return _whole(self.key(numbers))

    def _values(self, formula: Callable[..., Any], numbers: Numbers) -> list[Any]:
        try:
            return list(formula(numbers)) if self.parts else [formula(numbers)]
        except ZeroDivisionError:
            return [math.nan] * (len(self.parts) or 1)

    def _percent(self, key: list[Any]) -> list[Mistake]:
        if self.parts or not self.rate or _whole(key) or abs(key[0]) < 1e-9:
            return []
        return [Mistake("percent", lambda _: 100 * key[0], _PERCENT)]

    def _is_clear(self, numbers: Numbers) -> bool:
        key = self.key(numbers)
        foreseen = self._listed + self._percent(key)
        rivals = [key, *[self._values(slip.formula, numbers) for slip in foreseen]]
        if not self.parts:  # in order, only neighbours can be too close
            line = sorted([value for [value] in rivals])
            return all(map(math.isfinite, line)) and all(map(apart, line, line[1:]))
        return all(math.isfinite(value) for values in rivals for value in values) and all(
            any(map(apart, first, second)) for first, second in combinations(rivals, 2)
        )

    def worded(self, numbers: Numbers) -> str:
        return self.prompt.format(**vars(numbers))

    def statement(self, numbers: Numbers) -> list[str | Table]:
        story, _, question = self.worded(numbers).rpartition("\n\n")
        if not self.table:
            return [story, question]
        header, *rows = self.table(numbers)
        return [story, Table.of(header, rows, len(rows), most=len(rows)), question]

    def precision(self, numbers: Numbers) -> str:
        """How many figures are needed, in words that say nothing of the answer's size."""
        if self.is_count(numbers):
            return "Give whole numbers." if self.parts else "Give a whole number."
        return "Give three significant figures, or a fraction."

    def all_hints(self) -> Sequence[str]:
        steps = [words for words, _ in self.formula.steps.values()]
        return self.hints or [
            f"{'Then' if at else 'First'} find {w}." for at, w in enumerate(steps)
        ]

    def how_to_answer(self, numbers: Numbers) -> str:
        listed = f" List them in this order: `[{', '.join(self.parts)}]`." if self.parts else ""
        return self.precision(numbers) + listed

    def record(self, answer: object) -> Any:
        return as_saved(answer)

    def read(self, answer: Any, key: list[Any]) -> list[Typed] | None:
        """The number given for each part, or None."""
        large = max(map(abs, key)) >= 100  # then a comma marks thousands, not decimals
        if self.parts:
            return read_several(as_saved(answer), self.parts, thousands=large)
        text = as_saved(answer) if self.rate else odds_as_fraction(as_saved(answer))
        typed = read_typed(text, thousands=large or _whole(key))
        return [typed] if typed else None

    def judge(self, answer: Any, numbers: Numbers) -> Verdict:
        verdict = self._judge(answer, numbers, lambda: self.derived)
        return verdict._replace(message=with_numbers(verdict.message, numbers))

    def rejudge(self, attempt: Mapping[str, Any], numbers: Numbers) -> Verdict:
        def slips_named() -> list[Mistake]:  # to try all the rules would take too long
            kinds = attempt["misconceptions"]
            return [slip for slip in self.derived if slip.id in kinds] if kinds else []

        return self._judge(attempt["answer"], numbers, slips_named)

    def _judge(self, answer: Any, numbers: Numbers, rules: Callable[[], list[Mistake]]) -> Verdict:
        key = self.key(numbers)
        if not (given := self.read(answer, key)):
            if as_saved(answer) is None:
                return Verdict("unattempted")
            return Verdict("unattempted", self._cannot_read())

        count = _whole(key)

        def agrees(values: list[Any], scale: float = 1) -> list[bool]:
            exact = count and _whole(values)
            if not self.parts:
                return [rounds_to(given[0].value / scale, values[0], exact)]
            return [rounds_to(g.value, v, exact) for g, v in zip(given, values, strict=True)]

        if all(right := agrees(key)):
            if self.parts or to_the_last_figure(given[0], key[0]):
                return Verdict("correct")
            return _near_the_key(given[0], rules(), numbers)
        matches = [m for m in self.foreseen if all(agrees(self._values(m.formula, numbers)))]
        matches = matches or [m for m in self._percent(key) if all(agrees(key, 100))]
        rough = not count and all(
            is_right or rounded_too_far(typed, value)
            for is_right, typed, value in zip(right, given, key, strict=True)
        )
        if rough:
            advice = f"More figures are needed before this can be marked. {self.precision(numbers)}"
            if not matches:
                return Verdict("unattempted", advice)
            found = diagnosis(matches)
            return found._replace(message=f"{found.message}\n\nOr else: more figures are needed.")
        if not matches and self.parts:
            matches = [m for m in rules() if all(agrees(self._values(m.formula, numbers)))][:1]
        elif not self.parts and not _fitting(given[0], matches, numbers) and (others := rules()):
            foreseen = [value_or_nan(mistake, numbers) for mistake in self.foreseen]
            derived = slips.likeliest_match(given[0], key[0], foreseen, others, numbers)
            matches = _fitting(given[0], derived, numbers) or matches or derived
        if matches:
            return diagnosis(matches)
        if good := [name for name, is_right in zip(self.parts, right, strict=False) if is_right]:
            return Verdict("wrong", f"Right so far: {', '.join(good)}. Look again at the others.")
        if not self.parts and not _whole(key) and _very_close(given[0].value, key[0]):
            return Verdict("wrong", "Very close. Keep more figures as you go, and round last.")
        return Verdict("wrong", "It does not match a slip that the checker knows.")

    def answer_key(self, numbers: Numbers) -> AnswerKey:
        """The right answers, and the wrong ones that have a diagnosis, likeliest first."""
        key = self.key(numbers)

        def band(values: list[Any], message: str = "", narrow: float = 1) -> Band:
            exact = _whole(key) and _whole(values)
            widths = tuple(0.0 if exact else tolerance(value) / narrow for value in values)
            return Band(tuple(map(float, values)), widths, with_numbers(message, numbers))

        right = [band(key)]
        short = [round(v, 2) if rounds_to(round(v, 2), v) else v for v in key]
        if any(abs(s - v) > tolerance(v) for s, v in zip(short, key, strict=True)):
            right.append(Band(tuple(short), (0.0,) * len(key)))
        foreseen, wrong = self.foreseen + self._percent(key), list[Band]()
        for slip in foreseen + self.derived:
            safely = slip not in foreseen and not self.parts
            values = (
                [value_or_nan(slip, numbers)] if safely else self._values(slip.formula, numbers)
            )
            if all(map(math.isfinite, values)) and len(wrong) < len(foreseen) + 8:
                new = band(values, slip.message, 9 if safely else 1)
                wrong += [] if any(_overlap(new, old) for old in right + wrong) else [new]
        return AnswerKey(right, wrong)

    def _cannot_read(self) -> str:
        if self.parts:
            names = ", ".join(self.parts)
            return f"That cannot be read as {len(self.parts)} numbers: `[{names}]`."
        return 'That cannot be read as one number. Type it like `0.25`, `1/4` or `"25%"`.'

    def worked(self, numbers: Numbers) -> list[Any]:
        values = self.formula.follow(numbers, {})[0]
        rows = [[words, written(values[name])] for name, (words, _) in self.formula.steps.items()]
        steps = [Table(["step", "value"], rows)] if rows else []
        shown = self.working(numbers) if self.working else steps
        answer = f"The answer is {written(self.key(numbers))}."
        return [*(shown if isinstance(shown, list) else [shown]), answer]


def _fitting(given: Typed, mistakes: Sequence[Mistake], numbers: Numbers) -> list[Mistake]:
    return [m for m in mistakes if to_the_last_figure(given, value_or_nan(m, numbers))]


def _near_the_key(given: Typed, rules: Sequence[Mistake], numbers: Numbers) -> Verdict:
    """Within the tolerance, though not the key to the last figure: rounding on the way, or luck."""
    if given.is_exact:  # 0.04 is 2/52 rounded, but 2/50 is another fraction
        slip = slips.exact_match(given, rules, numbers)
        return diagnosis(slip) if slip else Verdict("correct")
    scores = [slip for slip in rules if slip.is_another_score and given.place < 0.01]
    if other := _fitting(given, scores, numbers):
        advice = "Or else you rounded on the way: keep more figures, or give a fraction."
        return Verdict("unattempted", f"{other[0].message}\n\n{advice}")
    return Verdict("correct")


def written(value: Any) -> str:
    """A number, or a list of them."""
    return ", ".join(map(number, value)) if isinstance(value, list | tuple) else number(value)


def with_numbers(message: str, numbers: Numbers) -> str:
    """A diagnosis, with one student's numbers in place of their names."""
    return re.sub(r"‹(\w+)›", lambda name: written(getattr(numbers, name[1], name[0])), message)


def _whole(values: list[Any]) -> bool:
    return float not in map(type, values) and all(isinstance(v, Integral) for v in values)


def _very_close(given: float, key: float) -> bool:
    return abs(given - key) <= 3 * tolerance(key)


def _overlap(first: Band, second: Band) -> bool:
    parts = zip(first.values, second.values, first.tolerances, second.tolerances, strict=True)
    return all(abs(a - b) <= s + t for a, b, s, t in parts)
