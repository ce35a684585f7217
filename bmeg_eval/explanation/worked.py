"""`explain`: call a metric, replay it, and check that the two agree."""

import copy
import dataclasses
import functools
import inspect
import warnings
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec

import numpy as np

from bmeg_eval._display.blocks import Note, Table
from bmeg_eval.catalogue import entry_of
from bmeg_eval.explanation.display import Explanation
from bmeg_eval.explanation.followed import is_followed, is_replayed, is_users
from bmeg_eval.explanation.heading import formula_used
from bmeg_eval.explanation.layout import lay_out
from bmeg_eval.explanation.replay import CannotReplay, Record, Replay, Step
from bmeg_eval.explanation.views import show, view_of, watched

P = ParamSpec("P")
_MOST_ROWS = 50


def explain(metric: Callable[P, Any], /, *args: P.args, **options: P.kwargs) -> Explanation:
    """Show how `metric(*args, **options)` is worked out, with these numbers.

    The steps come from running the metric's own lines, so they cannot disagree with it. It also
    works on a function of your own.

    >>> from bmeg_eval import precision
    >>> print(explain(precision, [1, 1, 0, 0], [1, 1, 1, 0]))  # doctest: +ELLIPSIS
    Precision
    ...
    precision = TP / (TP + FP) = 2 / (2 + 1) = 2 / 3 = 0.6667
    """
    if not callable(metric):
        raise TypeError(
            f"metric is {metric!r:.40}, not a function. Pass the function itself, then its "
            "arguments: explain(precision, y_true, y_pred)."
        )
    if isinstance(metric, functools.partial):
        return explain(metric.func, *metric.args, *args, **(metric.keywords | options))
    return _explain(metric, [list(a) if isinstance(a, Iterator) else a for a in args], options)


def _explain(metric: Callable[..., Any], args: list[Any], options: dict[str, Any]) -> Explanation:
    # A student's function may change its arguments, and it is about to be run twice.
    fresh: Callable[[Any], Any] = copy.deepcopy if is_users(metric) else lambda same: same
    view = None if is_followed(metric) else view_of(metric)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if view:
            variables, value = watched(metric, *args, **options)
        else:
            value = metric(*fresh(args), **fresh(options))
    entry, formula = entry_of(metric), ""
    with warnings.catch_warnings(action="ignore"):
        if view:
            record: Record = [*show(view, variables, value)]
        else:
            record = _replay(metric, fresh(args), fresh(options), value)
    if entry:
        formula = entry.formula if view else formula_used(entry, options, record, value)
    record += _result(value, record, shown=bool(view))
    title = entry.name if entry else getattr(metric, "__name__", type(metric).__name__)
    if inspect.ismethod(metric):
        title = f"{type(metric.__self__).__name__}.{title}"
    cautions = list(dict.fromkeys(str(warning.message) for warning in caught))
    return Explanation(value, cautions, title + _settings(options), formula, entry, lay_out(record))


def _replay(metric: Any, args: list[Any], options: dict[str, Any], value: Any) -> Record:
    record: Record = []
    try:
        if not is_replayed(metric):
            raise CannotReplay("it is neither a metric of the catalogue nor a function of yours")
        name = metric.__name__ if metric.__name__.isidentifier() else "result"
        replayed = Replay(metric, name, record).run(*args, **options)
    except CannotReplay as reason:
        return [Note(f"Only the result can be shown, because {reason}."), Step({"result": value})]
    if not _agree(replayed, value):
        raise RuntimeError(
            f"{metric.__name__} gave two different results for the same input. If it uses random "
            "numbers, fix its seed; if its file was edited, restart the kernel."
        )
    return record


def _result(value: Any, record: Record, shown: bool) -> Record:
    """A result that is more than the number or array which a last step shows."""
    if isinstance(value, tuple):
        return [Step(_fields(value, record))]
    if hasattr(value, "itertuples") and not shown:  # pandas
        return [Table.of(["", *value.columns], value.itertuples(), len(value), most=_MOST_ROWS)]
    return [Note(repr(value))] if dataclasses.is_dataclass(value) and not shown else []


def _fields(result: tuple[Any, ...], record: Record) -> dict[str, Any]:
    """The parts of a result that has several, unless it is a curve already tabulated."""
    names = getattr(result, "_fields", [f"result_{at + 1}" for at in range(len(result))])
    return {
        n: part for n, part in zip(names, result, strict=True) if not (record and np.ndim(part))
    }


def _agree(first: Any, second: Any) -> bool:
    if hasattr(first, "equals"):  # pandas
        return bool(first.equals(second))
    if dataclasses.is_dataclass(first) and type(first) is type(second):
        names = [field.name for field in dataclasses.fields(first)]
        return all(_agree(getattr(first, name), getattr(second, name)) for name in names)
    try:
        np.testing.assert_equal(first, second)
    except AssertionError:
        return False
    return True


def _settings(options: dict[str, Any]) -> str:
    """The options, to be read beside the number."""
    simple = {n: v for n, v in options.items() if v is None or isinstance(v, str | int | float)}
    return f" ({', '.join(f'{n}={v!r}' for n, v in simple.items())})" if simple else ""
