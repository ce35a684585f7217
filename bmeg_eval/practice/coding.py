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
from bmeg_eval.practice.questions import Exercise, Mistake, Numbers, Verdict, diagnosis
from bmeg_eval.practice.reading import as_saved

_MAX_SOURCE = 4000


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
            return Verdict(
                "wrong", "Pass the function itself: its name, with no brackets after it."
            )
        cases = sorted(self.cases(), key=lambda case: len(repr(case)))
        results = [_attempt(answer, case) for case in cases]
        if all(result is None or result is ... for result in results):
            return Verdict("unattempted", "Your function needs to `return` a value.")
        expected = [self.reference(*copy.deepcopy(case)) for case in cases]
        failed = [at for at in range(len(cases)) if not _same(results[at], expected[at])]
        if not failed:
            return Verdict("correct", f"It passed all {len(cases)} inputs.")
        at, name = failed[0], self.reference.__name__
        call = f"{name}({', '.join(map(repr, cases[at]))})"
        evidence = (
            f"The smallest input on which it fails is `{call}`. That should give "
            f"`{_shown(expected[at])}`, but yours {_describe(results[at])}."
        )
        matches = [
            mistake
            for mistake in self.mistakes
            if all(
                _same(r, _attempt(mistake.formula, c)) for r, c in zip(results, cases, strict=True)
            )
        ] or [  # the same slip, with the undefined cases handled some other way
            mistake
            for mistake in self.mistakes
            if _alike_where_defined(
                results, expected, [_attempt(mistake.formula, c) for c in cases]
            )
        ]
        verdict = diagnosis(matches) if matches else Verdict("wrong")
        return verdict._replace(message=f"{verdict.message}\n\n{evidence}".strip())

    def rejudge(self, attempt: Mapping[str, Any], numbers: Numbers) -> Verdict:
        """A saved function is never run, so this is the file's own word."""
        if attempt["outcome"] == "correct":
            return Verdict("correct")
        matches = [m for m in self.mistakes if m.id in attempt["misconceptions"]]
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
            return function(*copy.deepcopy(case))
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
