"""Questions whose answer is a number, or a few numbers."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from numbers import Integral
from typing import Any, NamedTuple

from bmeg_eval._display.blocks import Table, number
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.questions import Exercise, Mistake, Numbers, Verdict, diagnosis
from bmeg_eval.practice.reading import as_saved, read_number, read_numbers

GAP = 0.02  # values closer than this cannot be told apart once rounded
_DRAWS = 2000
_PERCENT = (
    "That is 100 times too large. If you meant a percentage, give a fraction or add a % sign."
)


def tolerance(value: float) -> float:
    """Two decimals; but two significant figures below 0.1, and three from 10 up."""
    if abs(value) < 1e-9:
        return 0.0005
    size = 10.0 ** math.floor(math.log10(abs(value)) + 1e-9)
    return 0.055 * size if size < 0.1 else 0.005 * max(size, 1) + 1e-9


def rounds_to(given: float, value: float, exact: bool = False) -> bool:
    """Whether `given` is `value`, sensibly rounded."""
    error = abs(given - value)
    if exact:
        return error < 1e-9
    two_decimals = abs(given - round(value, 2)) < 1e-9 and error <= 0.1 * abs(value)
    return error <= tolerance(value) or two_decimals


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

    An `answer` that is an int is a count, and must be given exactly.
    """

    answer: Callable[[Numbers], Any]
    numbers: Mapping[str, Any] = field(default_factory=dict)  # the same for everyone
    draw: Callable[[Dice], Mapping[str, Any] | None] | None = None  # None asks for another draw
    mistakes: Sequence[Mistake] = ()
    working: Callable[[Numbers], Any] | None = None  # an explanation, text, or a list of them
    table: Callable[[Numbers], Sequence[Sequence[Any]]] | None = None  # the header row first
    parts: Sequence[str] = ()  # the names of the numbers, if the answer has several
    rate: bool = True  # whether a percentage would make sense

    @property
    def text(self) -> str:
        return re.sub(r"\{(\w+)[^{}]*\}", r"‹\1›", self.prompt)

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
            f"{GAP} of each other. Widen the ranges in draw, or merge mistakes that always agree."
        )

    def _values(self, formula: Callable[..., Any], numbers: Numbers) -> list[Any]:
        try:
            return list(formula(numbers)) if self.parts else [formula(numbers)]
        except ZeroDivisionError:
            return [math.nan] * (len(self.parts) or 1)

    def _slips(self, key: list[Any]) -> list[Mistake]:
        """The question's own mistakes, and giving a percentage without its sign."""
        if self.parts or not self.rate or isinstance(key[0], Integral) or abs(key[0]) < 1e-9:
            return list(self.mistakes)
        return [*self.mistakes, Mistake("percent", lambda _: 100 * key[0], _PERCENT)]

    def _is_clear(self, numbers: Numbers) -> bool:
        key = self._values(self.answer, numbers)
        rivals = [key, *(self._values(slip.formula, numbers) for slip in self._slips(key))]
        return all(math.isfinite(value) for values in rivals for value in values) and all(
            any(_apart(a, b) for a, b in zip(first, second, strict=True))
            for first, second in combinations(rivals, 2)
        )

    def statement(self, numbers: Numbers) -> list[str | Table]:
        story, _, question = self.prompt.format(**vars(numbers)).rpartition("\n\n")
        if self.parts:
            question += f" Give a list: `[{', '.join(self.parts)}]`."
        if not self.table:
            return [story, question]
        header, *rows = self.table(numbers)
        return [story, Table.of(header, rows, len(rows), most=len(rows)), question]

    def record(self, answer: object) -> Any:
        return as_saved(answer)

    def judge(self, answer: Any, numbers: Numbers) -> Verdict:
        saved, key = as_saved(answer), self._values(self.answer, numbers)
        exact = all(isinstance(value, Integral) for value in key)
        if saved is None:
            return Verdict("unattempted")
        single = None if self.parts else read_number(saved, whole=exact)
        given = read_numbers(saved, self.parts) if self.parts else [single] * (single is not None)
        if not given:
            return Verdict("wrong", self._how_to_answer())

        def agrees(values: list[Any], scale: float = 1) -> list[bool]:
            whole = exact and all(isinstance(value, Integral) for value in values)
            pairs: Any = zip(given, values, strict=True)
            return [math.isfinite(v) and rounds_to(g / scale, v, whole) for g, v in pairs]

        if all(right := agrees(key)):
            return Verdict("correct")
        matches = [m for m in self.mistakes if all(agrees(self._values(m.formula, numbers)))]
        percent = self._slips(key)[len(self.mistakes) :]
        if matches := matches or percent * all(agrees(key, 100)):
            return diagnosis(matches)
        if good := [name for name, is_right in zip(self.parts, right, strict=False) if is_right]:
            return Verdict("wrong", f"Right so far: {', '.join(good)}. Look again at the others.")
        if single is not None and not exact and abs(single - key[0]) <= 3 * tolerance(key[0]):
            return Verdict("wrong", "Very close. Keep more figures as you go, and round last.")
        return Verdict("wrong", "It does not match a common mistake either.")

    def precision(self, numbers: Numbers) -> str:
        """How many figures are needed."""
        key = self._values(self.answer, numbers)
        if all(isinstance(value, Integral) for value in key):
            return "Give whole numbers." if self.parts else "Give a whole number."
        return "Give three significant figures."

    def answer_key(self, numbers: Numbers) -> AnswerKey:
        """The right answers, and the wrong ones that have a diagnosis, likeliest first."""
        key = self._values(self.answer, numbers)
        exact = all(isinstance(value, Integral) for value in key)

        def band(values: list[Any], message: str = "") -> Band:
            widths = (0.0 if exact and isinstance(v, Integral) else tolerance(v) for v in values)
            return Band(tuple(map(float, values)), tuple(widths), message)

        right = [band(key)]
        short = [round(v, 2) if rounds_to(round(v, 2), v) else v for v in key]
        if any(abs(s - v) > tolerance(v) for s, v in zip(short, key, strict=True)):
            right.append(Band(tuple(short), (0.0,) * len(key)))
        wrong: list[Band] = []
        for slip in self._slips(key):
            new = band(self._values(slip.formula, numbers), slip.message)
            if all(map(math.isfinite, new.values)) and not any(
                _overlap(new, old) for old in right + wrong
            ):
                wrong.append(new)
        return AnswerKey(right, wrong)

    def _how_to_answer(self) -> str:
        if self.parts:
            return f"Give {len(self.parts)} numbers in a list: `[{', '.join(self.parts)}]`."
        return (
            'That cannot be read as one number. Type it like `0.25`, `1/4`, `"25%"` or `"0,25"`. '
            "Leave a longer sum out of quotes, and Python will work it out."
        )

    def worked(self, numbers: Numbers) -> list[Any]:
        steps = self.working(numbers) if self.working else []
        key = ", ".join(map(number, self._values(self.answer, numbers)))
        return [*(steps if isinstance(steps, list) else [steps]), f"The answer is {key}."]


def _overlap(first: Band, second: Band) -> bool:
    parts = zip(first.values, second.values, first.tolerances, second.tolerances, strict=True)
    return all(abs(a - b) <= s + t for a, b, s, t in parts)


def _apart(first: float, second: float) -> bool:
    # Rounded, so that the last digit of a library's arithmetic cannot change who gets what.
    gap = max(GAP, 4 * tolerance(max(abs(first), abs(second))))
    return round(abs(first - second), 7) > round(gap, 7)
