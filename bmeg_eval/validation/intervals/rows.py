"""Calling any metric on chosen rows, and the interval for a metric of which nothing is known."""

import hashlib
import inspect
import math
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical
from bmeg_eval.validation.intervals.units import Units

_PARTS = 200  # with more units than this, the jackknife leaves out several at a time


class Rows:
    """A metric, the truth and one model's predictions, or two models' for their difference."""

    def __init__(
        self,
        metric: Callable[..., Any],
        y_true: Any,
        predictions: list[Any],
        options: dict[str, Any],
        units: Units,
    ) -> None:
        self.metric, self.y_true, self.predictions, self.units = metric, y_true, predictions, units
        self.options = dict(options)
        self.part = self.options.pop("part", None)
        by_class = len(getattr(predictions[0], "shape", ())) == 2 or _is_nested(predictions[0])
        if by_class and options.get("labels") is None and _takes_labels(metric, y_true):
            # The columns of a table of scores keep their classes in a resample that lacks one.
            self.options["labels"] = code_labels(y_true, "y_true").names

    def score(self, units: Ints) -> float:
        """The score of these units. NaN if the metric, which took all the rows, refuses them."""
        rows = self._rows_of(units)
        truth, options = _take(self.y_true, rows), self.options
        if options.get("sample_weight") is not None:
            options = options | {"sample_weight": _take(options["sample_weight"], rows)}
        try:
            with warnings.catch_warnings(action="ignore"):
                a, *b = (self.metric(truth, _take(p, rows), **options) for p in self.predictions)
        except (ValueError, ZeroDivisionError):
            return math.nan
        a, *b = (getattr(each, self.part) if self.part else each for each in (a, *b))
        return float(a - sum(b))

    @cached_property
    def _order(self) -> Ints:
        """The rows, sorted by group and then by content, so that their given order is forgotten."""
        columns = [
            self.y_true,
            *self.predictions,
            self.options.get("sample_weight"),
            self.units.group,
        ]
        return np.lexsort([_sort_key(each) for each in columns if each is not None])

    def _rows_of(self, units: Ints) -> Ints:
        """The rows of these units, which may repeat."""
        if self.units.group is None:
            return self._order[units]
        sizes = self.units.sizes.astype(np.intp)
        ends, taken = np.cumsum(sizes)[units], sizes[units]
        places: Ints = np.arange(taken.sum()) + np.repeat(ends - np.cumsum(taken), taken)
        return self._order[places]

    def changes(self, value: float) -> Floats:
        """The score minus the score without each unit, or without each of 200 parts."""
        part = np.random.default_rng(0).permutation(self.units.count) % _PARTS
        rests = (np.flatnonzero(part != each) for each in range(part.max() + 1))
        return np.array([value - self.score(rest) for rest in rests])


def _is_nested(values: Any) -> bool:
    return isinstance(values, Sequence) and isinstance(values[0], list | tuple | np.ndarray)


def _takes_labels(metric: Callable[..., Any], y_true: Any) -> bool:
    flat = len(getattr(y_true, "shape", ())) < 2 and not _is_nested(y_true)
    return flat and inspect.isfunction(metric) and "labels" in inspect.signature(metric).parameters


def _take(values: Any, rows: Ints) -> Any:
    """These rows, in the kind of container that the caller used."""
    if hasattr(values, "iloc"):
        return values.iloc[rows].reset_index(drop=True)
    if isinstance(values, Sequence):
        return list(map(values.__getitem__, rows.tolist()))
    return values[rows]


def _sort_key(column: Any) -> Any:
    """Something to sort any column by, be it of numbers, texts, masks or lists."""
    column = column.to_numpy() if hasattr(column, "to_numpy") else column
    if isinstance(column, np.ndarray) and column.ndim == 1 and column.dtype.kind in "biufU":
        return column
    if all(isinstance(each, int | float) for each in column) or all(
        isinstance(each, str) for each in column
    ):
        return np.array(column)
    return np.array([hashlib.sha256(_content(each)).hexdigest() for each in column])


def _content(item: Any) -> bytes:
    if isinstance(item, np.ndarray) and item.dtype != object:
        return item.tobytes()
    return repr(sorted(item, key=repr) if isinstance(item, set | frozenset) else item).encode()


def percentiles(values: Floats, tails: Sequence[float]) -> tuple[float, float]:
    """Two quantiles of the resamples that have a score."""
    defined = values[~np.isnan(values)]
    if not len(defined):
        return math.nan, math.nan
    # There is no point part of the way to an infinite score.
    method: Any = "linear" if np.isfinite(defined).all() else "nearest"
    low, high = np.quantile(defined, tails, method=method)
    return float(low), float(high)


def corrected_limits(rows: Rows, value: float, values: Floats, confidence: float) -> Limits:
    """The percentile limits, moved for the score's bias and skew and for a small sample (BCa)."""
    from scipy.special import ndtr, ndtri

    freedom, undefined = rows.units.freedom(), np.isnan(values).mean()
    if undefined > 1 - confidence:
        raise NoInterval(
            f"{undefined:.0%} of the resamples have no score: a class may be too small"
        )
    values = values[~np.isnan(values)]
    same = np.isclose(values, value, rtol=1e-12, atol=0)
    if same.all():
        raise NoInterval("every resample has the same score, which hides how much it can vary")
    below = np.mean((values < value) & ~same) + same.mean() / 2
    if not 0.1 < below < 0.9:
        raise NoInterval("repeating samples shifts this score, so resamples do not show its luck")
    bias, acceleration = ndtri(below), Spread.of(rows.changes(value)).skew / 6
    reach = critical(confidence, freedom) * math.sqrt(1 + 1 / freedom)
    z = bias + np.array([-reach, reach])
    tails = ndtr(bias + z / np.maximum(1 - acceleration * z, 1e-9))
    return Limits(*percentiles(values, tails), "BCa bootstrap")
