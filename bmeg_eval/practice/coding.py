"""Write-the-function questions, tried on small inputs first."""

import contextlib
import copy
import inspect
import io
import reprlib
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np

from bmeg_eval._display.cards import Code
from bmeg_eval.explanation import explain
from bmeg_eval.practice.endless import Endless, call_with_limit
from bmeg_eval.practice.questions import Exercise, Mistake, Numbers, Verdict, diagnosis
from bmeg_eval.practice.reading import as_saved
from bmeg_eval.practice.slips import OF_THE_KEY

_MAX_SOURCE = 4000
_ENDLESS = Mistake(
    "endless_loop",
    print,
    "Your function never finishes. Look for a loop whose condition stays true for ever.",
)
_OF_A_RESULT = {
    "unguarded_division": (
        lambda result: result if result == result else 1 / 0,
        "The formula is right, but it divides by zero where the result is undefined.",
    ),
    "undefined_as_zero": (
        lambda result: result if result == result else 0,
        "The formula is right. But 0 is a score, and here there is no score to give.",
    ),
    **{name: OF_THE_KEY[name] for name in ("sign_reversed", "complement", "halved", "doubled")},
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Coding(Exercise):
    """The student's function must agree with `reference` on the arguments that `cases` lists.

    Each mistake's formula is a wrong version of the function.
    """

    reference: Callable[..., Any]
    cases: Callable[[], Iterable[tuple[Any, ...]]]
    mistakes: Sequence[Mistake] = ()

    def record(self, answer: Any) -> Any:
        try:
            return inspect.getsource(answer)[:_MAX_SOURCE]
        except (OSError, TypeError):
            return False

    def judge(self, answer: Any, numbers: Numbers) -> Verdict:
        if not callable(answer):
            if as_saved(answer) is None:
                return Verdict("unattempted")
            advice = "Pass the function itself: its name, with no brackets after it."
            return Verdict("unattempted", advice)
        cases = sorted(self.cases(), key=lambda case: len(repr(case)))
        results = []
        for case in cases:
            try:
                results.append(_attempt(answer, case))
            except Endless:
                evidence = f"It was stopped on `{self._call(case)}`."
                return Verdict("diagnosed", f"{_ENDLESS.message}\n\n{evidence}", (_ENDLESS.id,))
        if all(result is None or result is ... for result in results):
            return Verdict("unattempted", "Your function needs to `return` a value.")
        expected = [self.reference(*copy.deepcopy(case)) for case in cases]
        failed = [at for at in range(len(cases)) if not _same(results[at], expected[at])]
        if not failed:
            return Verdict("correct", f"It passed all {len(cases)} inputs.")
        at = failed[0]
        evidence = (
            f"The smallest input on which it fails is `{self._call(cases[at])}`. That should give "
            f"`{_shown(expected[at])}`, but yours {_describe(results[at])}."
        )
        matches = [
            mistake
            for mistake in (*self.mistakes, *self._derived())
            if all(
                _same(r, _attempt(mistake.formula, c)) for r, c in zip(results, cases, strict=True)
            )
        ]
        matches = (
            [mistake for mistake in matches if mistake in self.mistakes]
            or matches[:1]
            or [  # the same slip, with the undefined cases handled some other way
                mistake
                for mistake in self.mistakes
                if _alike_where_defined(
                    results, expected, [_attempt(mistake.formula, c) for c in cases]
                )
            ]
        )
        verdict = diagnosis(matches) if matches else Verdict("wrong")
        return verdict._replace(message=f"{verdict.message}\n\n{evidence}".strip())

    def _call(self, case: tuple[Any, ...]) -> str:
        return f"{self.reference.__name__}({', '.join(map(repr, case))})"

    def _derived(self) -> list[Mistake]:
        """The slips that can be made in any function."""

        def then(change: Callable[[Any], Any]) -> Callable[..., Any]:
            return lambda *case: change(self.reference(*case))

        return [
            *(Mistake(name, then(change), words) for name, (change, words) in _OF_A_RESULT.items()),
            Mistake(
                "transposed",
                lambda *case: self.reference(*reversed(case)),
                "Your function behaves as if its arguments were the other way round.",
            ),
        ]

    def rejudge(self, attempt: Mapping[str, Any], numbers: Numbers) -> Verdict:
        """A saved function is never run, so this is the file's own word."""
        if attempt["outcome"] == "correct":
            return Verdict("correct")
        known = {m.id: m for m in (_ENDLESS, *self._derived(), *self.mistakes)}
        matches = [known[name] for name in attempt["misconceptions"][:1] if str(name) in known]
        return diagnosis(matches) if matches else Verdict("wrong")

    def was_unread(self, verdict: Verdict) -> bool:
        return False

    def worked(self, numbers: Numbers) -> list[Any]:
        largest = max(self.cases(), key=lambda case: len(repr(case)))
        return [Code(self.record(self.reference) or ""), explain(self.reference, *largest)]


def _attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """The function's result, or the exception that it raised."""
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        try:
            return call_with_limit(function, *copy.deepcopy(case))
        except (Exception, SystemExit) as error:
            return error


def _same(result: Any, expected: Any) -> bool:
    if isinstance(result, BaseException) or isinstance(expected, BaseException):
        return type(result) is type(expected)
    try:
        if isinstance(expected, list | tuple):  # item by item, since its lists may differ in length
            pairs = zip(result, expected, strict=True)
            return isinstance(result, Sized) and all(_same(*pair) for pair in pairs)
        got, wanted = np.asarray(result), np.asarray(expected)
        if wanted.dtype.kind not in "biuf":
            return bool(got.tolist() == wanted.tolist())
        if result is None or got.dtype.kind in "US" or got.shape != wanted.shape:
            return False
        return bool(np.allclose(got.astype(float), wanted, rtol=1e-6, atol=1e-9, equal_nan=True))
    except (TypeError, ValueError, OverflowError):
        return False


def _alike_where_defined(results: list[Any], expected: list[Any], mistaken: list[Any]) -> bool:
    def defined(value: Any) -> bool:
        return not isinstance(value, BaseException) and not _same(value, np.nan)

    rows = [
        row for row in zip(results, expected, mistaken, strict=True) if all(map(defined, row[1:]))
    ]
    return any(not _same(m, e) for _, e, m in rows) and all(_same(r, m) for r, _, m in rows)


def _shown(value: Any) -> str:
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    return reprlib.repr(round(value, 6) if isinstance(value, float) else value)


def _describe(result: Any) -> str:
    if isinstance(result, BaseException):
        return f"raised `{type(result).__name__}: {str(result)[:200]}`"
    return f"gave `{_shown(result)}`"
