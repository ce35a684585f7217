"""Checks on numbers, options and paired arguments. Labels are read in `labels`."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set, Sized
from datetime import timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Floats, listed, warn


class InputWarning(UserWarning):
    """The input can be used, but may not be what was meant."""


def one_of(name: str, value: object, options: Sequence[Any]) -> None:
    """Refuse an option that is not among those offered."""
    if isinstance(value, np.ndarray) or value not in options:
        raise ValueError(f"{name} is {value!r}. Use one of {listed(options, len(options))}.")


def whole_number(name: str, value: object, minimum: int = 1) -> int:
    """An option that counts something; 3.0 is taken as 3."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if number.is_integer() and number >= minimum:
            return int(value) if isinstance(value, Integral) else int(number)
    raise ValueError(f"{name} is {value!r}. Use a whole number, {minimum} or more.")


def real_number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """An option that is one finite number from `low` to `high`."""
    if isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high:
        return float(value)
    raise ValueError(f"{name} is {value!r}. Use one finite number from {low:g} to {high:g}.")


def as_array(values: object, name: str) -> NDArray[Any]:
    """An array of any shape. Python objects stay as they are, so that NaN never becomes "nan"."""
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()
    if hasattr(values, "__array__"):
        array = np.asarray(values)
    elif hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    elif isinstance(values, Iterator | Set | Mapping):
        raise ValueError(
            f"{name} is a {type(values).__name__}, which has no positions to pair up. "
            "Pass a list with one entry per sample."
        )
    else:
        array = np.array(values, dtype=object)
    if array.dtype == object:
        for kind in set(map(type, array.flat)):
            if hasattr(kind, "item") and not issubclass(kind, np.generic):
                array = _unwrapped(array, kind)
    if array.ndim == 0:
        raise ValueError(
            f"{name} is the single value {listed([values])}. "
            "Pass a list, array or column with one entry per sample."
        )
    return array


def _unwrapped(array: NDArray[Any], kind: Any) -> NDArray[Any]:
    """Arrays or tensors of one value each, as a loop gathers them, become those values."""
    plain = (v if type(v) is not kind or np.ndim(v) else kind.item(v) for v in array.flat)
    return np.fromiter(plain, object, array.size).reshape(array.shape)


def as_column(values: object, name: str, *, allow_empty: bool = False) -> NDArray[Any]:
    """A flat array, from a list, an array, a Series or a table of one column."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{name} has shape {array.shape}, but needs one entry per sample. Pass a single "
            "column. If a row can have several labels (multilabel), score each column on its own; "
            "if each has one (one-hot rows, or probabilities), .argmax(axis=1) gives it."
        )
    if not array.size and not allow_empty:
        raise ValueError(f"{name} is empty. Pass at least one sample.")
    return array


def is_missing(value: Any) -> bool:
    """Whether this is None, NaN, NaT or pandas' NA."""
    return value is None or (value == value) is not True and (value == value) is not np.True_


def as_written(floats: Floats, stored_as: Any) -> Floats:
    """Undo the noise that a narrow type adds: 0.7 as float32 is 0.69999999, and below 0.7."""
    if stored_as.kind != "f" or stored_as.itemsize >= 8:
        return floats
    narrow = np.dtype(f"f{stored_as.itemsize}")
    with np.errstate(all="ignore"):
        scale = 10.0 ** (np.finfo(narrow).precision - np.ceil(np.log10(np.abs(floats))))
        short = np.rint(floats * scale) / scale
        return np.where(short.astype(narrow) == floats, short, floats)


def reaches(p: Floats, y_score: object, threshold: float) -> NDArray[np.bool_]:
    """Which of the risks `p`, read from `y_score`, are at the threshold or above, noise aside."""
    level = as_written(np.array(float(threshold)), np.asarray(threshold).dtype)
    return as_written(p, as_array(y_score, "y_score").dtype) >= level * (1 - 1e-12)  # 6 * 0.1 > 0.6


def as_floats(values: object, name: str, *, allow_inf: bool = False) -> Floats:
    """Real numbers of any shape, as floats so that small integer types cannot wrap round."""
    array = as_array(values, name)
    if array.dtype.kind not in "biuf":
        _refuse_non_numbers(array, name)
    floats = array.astype(np.float64, copy=False)
    bad = np.isnan(floats) if allow_inf else ~np.isfinite(floats)
    if np.count_nonzero(bad):
        first = int(np.argmax(bad))
        what = "a missing value" if np.isnan(floats.flat[first]) else "an infinite value"
        raise ValueError(
            f"{name} has {what} at position {_position(first, floats)}. "
            "Drop that sample from every argument, or fill in the value."
        )
    return floats


def _refuse_non_numbers(array: NDArray[Any], name: str) -> None:
    kinds = set(map(type, array.flat))
    if any(issubclass(kind, np.timedelta64 | timedelta) for kind in kinds):
        raise ValueError(
            f"{name} holds durations, which are numbers only in a unit. "
            "Divide by one, as in column / pd.Timedelta(days=1)."
        )
    kinds = {kind for kind in kinds if not issubclass(kind, Real | Decimal | np.bool_)}
    for at, value in enumerate(array.flat if kinds else ()):
        if type(value) not in kinds:
            continue
        where = f"at position {_position(at, array)}"
        if isinstance(value, list | tuple | np.ndarray):
            raise ValueError(f"{name} has a list {where}. Make all rows equally long and flat.")
        if is_missing(value):
            raise ValueError(
                f"{name} has a missing value {where}. "
                "Drop that sample from every argument, or fill in the value."
            )
        shown = listed([value.item() if isinstance(value, np.generic) else value])
        raise ValueError(
            f"{name} has {shown} {where}, which is not a real number. "
            "Convert the column with pd.to_numeric, or leave it out."
        )


def _position(flat: int, array: NDArray[Any]) -> int | tuple[int, ...]:
    return flat if array.ndim == 1 else tuple(map(int, np.unravel_index(flat, array.shape)))


def as_numbers(
    values: object, name: str, *, allow_empty: bool = False, allow_inf: bool = False
) -> Floats:
    """One real number per sample."""
    return as_floats(as_column(values, name, allow_empty=allow_empty), name, allow_inf=allow_inf)


def as_weights(values: object, name: str, *, allow_empty: bool = False) -> Floats:
    """One non-negative number per sample."""
    weights = as_numbers(values, name, allow_empty=allow_empty)
    if np.count_nonzero(weights < 0):
        first = int(np.argmax(weights < 0))
        raise ValueError(f"{name} is {weights[first]:g} at position {first}. Use 0 or more.")
    return weights


def sample_weights(y_true: object, sample_weight: object) -> Floats:
    """The `sample_weight` option, checked."""
    weights = as_weights(sample_weight, "sample_weight")
    check_paired(y_true=y_true, sample_weight=sample_weight)
    return weights


def as_points(values: object, name: str = "X") -> Floats:
    """A table with one row per sample and one column per feature; a flat list is one feature."""
    points = as_floats(values, name)
    if points.ndim > 2 or not points.size:
        raise ValueError(
            f"{name} has shape {points.shape}. "
            "Pass a table with one row per sample and one column per feature."
        )
    return points.reshape(len(points), -1)


def check_paired(**arguments: Any) -> None:
    """Refuse arguments of unequal length, and warn if pandas would pair them differently."""
    (name, first), *others = arguments.items()
    for other_name, other in others:
        if not isinstance(first, Sized) or not isinstance(other, Sized):
            continue  # None, for an option that was not given
        if len(first) != len(other):
            raise ValueError(
                f"{name} has {len(first):,} entries but {other_name} has {len(other):,}. "
                "They need one entry each for the same samples, in the same order."
            )
        indexed = hasattr(first, "iloc") and hasattr(other, "iloc")
        if indexed and not arguments[name].index.equals(arguments[other_name].index):
            warn(
                f"{name} and {other_name} have different pandas indexes, and are paired by "
                f"position. To pair them by index, pass {other_name}.loc[{name}.index]; "
                f"if position is right, {other_name}.to_numpy() silences this.",
                InputWarning,
            )


def paired_numbers(*, allow_empty: bool = False, **arguments: ArrayLike) -> list[Floats]:
    """The numbers to compare, position by position."""
    columns = [as_numbers(v, name, allow_empty=allow_empty) for name, v in arguments.items()]
    check_paired(**arguments)
    return columns
