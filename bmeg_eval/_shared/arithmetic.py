"""Division and averaging that say when, and why, a value is undefined."""

import math
import sys
import warnings
from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Average = Literal["binary", "micro", "macro", "weighted"] | None
ZeroDivision = Literal["warn"] | float


class UndefinedMetricWarning(UserWarning):
    """A metric has no ordinary value for these inputs."""


def warn(message: str, category: type[Warning] = UndefinedMetricWarning) -> None:
    """Warn, pointing at the user's line and not at ours."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("bmeg_eval."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def undefined(cause: str) -> float:
    """NaN, with a warning that names the cause."""
    warn(f"The result is undefined (NaN) because {cause}.")
    return math.nan


def listed(items: Sequence[Any], most: int = 6) -> str:
    """A few items, for a message."""
    shown = ", ".join(repr(item)[:40] for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


@overload
def divide(top: float, bottom: float, cause: str | None = None) -> float: ...
@overload
def divide(top: NDArray[Any], bottom: NDArray[Any] | float, cause: str | None = None) -> Floats: ...
@overload
def divide(top: float, bottom: NDArray[Any], cause: str | None = None) -> Floats: ...
def divide(top: Any, bottom: Any, cause: str | None = None) -> Any:
    """top / bottom, or NaN where bottom is 0, with a warning if a cause is given."""
    if not isinstance(top, np.ndarray) and not isinstance(bottom, np.ndarray):
        if bottom != 0:
            return float(top / bottom)
        return undefined(cause) if cause else math.nan
    if np.count_nonzero(bottom) == np.size(bottom):
        return top / bottom
    if cause:
        undefined(cause)
    return top / np.where(bottom == 0, np.nan, bottom)


def total(values: NDArray[Any]) -> float:
    """The sum, as a Python float."""
    return float(np.add.reduce(values, axis=None))


def mean(values: NDArray[Any]) -> float:
    """The mean, leaving out any value that is NaN."""
    known = values[~np.isnan(values)]
    return float(np.add.reduce(known)) / known.size if known.size else math.nan


def combine(
    scores: Floats,
    classes: Sequence[Any],
    support: Floats,
    average: Average,
    zero_division: ZeroDivision,
    cause: str,
) -> float | Floats:
    """Turn one score per class into the average that was asked for."""
    _support = support
    if zero_division != "warn" or np.count_nonzero(np.isnan(scores)):
        # after replacing 0/0 as zero_division says
        scores, _support = _settle(scores, classes, _support, average, zero_division, cause)
    if average == "macro":
        return mean(scores)  # every class counts once
    if average == "weighted":
        size = _support  # how many samples really belong to the class
        return divide(np.sum(scores * size), np.sum(size), "none of these classes occurs")
    return scores if average is None else float(scores[0])


def _settle(
    scores: Floats,
    classes: Sequence[Any],
    support: Floats,
    average: Average,
    zero_division: ZeroDivision,
    cause: str,
) -> tuple[Floats, Floats]:
    """Replace each 0/0 as `zero_division` says."""
    if zero_division not in ("warn", 0, 1) and zero_division == zero_division:
        raise ValueError(f'zero_division is {zero_division!r}. Use "warn", 0, 1 or np.nan.')
    missing = np.isnan(scores)
    if not np.count_nonzero(missing):
        return scores, support
    in_mean = average in ("macro", "weighted")
    if zero_division == "warn":
        names = listed([classes[i] for i in np.flatnonzero(missing).tolist()])
        effect = "The result is NaN; pass zero_division=0 or 1 to choose a value."
        if in_mean:
            effect = "It counts as 0 in the mean; zero_division=np.nan leaves it out."
        warn(f"The score of class {names} is undefined (0/0) because {cause}. {effect}")
        zero_division = 0.0 if in_mean else math.nan
    if average == "weighted" and math.isnan(zero_division):
        return np.where(missing, 0.0, scores), np.where(missing, 0.0, support)
    return np.where(missing, zero_division, scores), support
