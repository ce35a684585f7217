"""Reading two signals as distributions, spectra, sequences of symbols or sets."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.inputs import (
    as_column,
    as_weights,
    check_paired,
    is_missing,
    paired_numbers,
    real_number,
)


def as_distributions(p: ArrayLike, q: ArrayLike) -> tuple[Floats, Floats]:
    """Each argument divided by its sum."""
    first, second = _shares(p, "p"), _shares(q, "q")
    check_paired(p=p, q=q)
    # [3, 5, 6] and [0.3, 0.5, 0.6] are one distribution, however the division rounds.
    return first, first if np.allclose(first, second, rtol=1e-15, atol=0) else second


def _shares(values: ArrayLike, name: str) -> Floats:
    amounts = as_weights(values, name)
    if not amounts.any():
        raise ValueError(f"{name} is all zeros. Pass counts, powers or probabilities.")
    return amounts / float(amounts.sum())


def as_spectra(p: ArrayLike, q: ArrayLike) -> list[Floats]:
    """Two strictly positive power spectra, as they are."""
    spectra = paired_numbers(p=p, q=q)
    for name, power in zip("pq", spectra, strict=True):
        if power.min() <= 0:
            raise ValueError(
                f"{name} is {power.min():g} at position {power.argmin()}, but needs power above 0 "
                "in every bin. Pass power (not decibels), and drop empty bins from both spectra."
            )
    return spectra


def as_base(base: float) -> float:
    """The base of a logarithm."""
    if real_number("base", base) <= 1:
        raise ValueError(f"base is {base!r}. Use a number above 1, such as 2 for bits.")
    return float(base)


def as_symbols(p: ArrayLike, q: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """The two sequences, symbol by symbol."""
    first, second = _symbols(p, "p"), _symbols(q, "q")
    check_paired(p=p, q=q)
    # An array of numbers or of text has one type throughout.
    _refuse_text_against_numbers(*(s if s.dtype == object else s[:1] for s in (first, second)))
    return first, second


def as_sets(p: Iterable[Hashable], q: Iterable[Hashable]) -> tuple[set[Any], set[Any]]:
    """The distinct items of each argument; a string is a collection of characters."""
    (first, p_length), (second, q_length) = _items(p, "p"), _items(q, "q")
    _refuse_text_against_numbers(first, second)
    if p_length == q_length > 2 and any(first | second <= {0, white} for white in (1, 255)):
        raise ValueError(
            "p and q look like 0/1 masks, but are read as sets of items, here at most two. "
            "Pass the marked positions, np.flatnonzero(mask), to compare masks."
        )
    return first, second


def _symbols(values: Any, name: str) -> NDArray[Any]:
    symbols = as_column(list(values) if isinstance(values, str) else values, name)
    _refuse_missing(symbols, name)
    return symbols


def _items(values: Any, name: str) -> tuple[set[Any], int]:
    """The distinct items, and how many there were with repeats."""
    try:
        items = (
            as_column(values, name, allow_empty=True).tolist()
            if hasattr(values, "shape")
            else list(values)
        )
        distinct = set(items)
    except TypeError as error:
        raise ValueError(
            f"{name} cannot be read as a set ({error}). Pass a flat collection of items."
        ) from None
    if not set(map(type, distinct)) <= {int, str}:
        _refuse_missing(np.fromiter(items, dtype=object), name)
    return distinct, len(items)


def _refuse_missing(values: NDArray[Any], name: str) -> None:
    missing = values != values if values.dtype != object else list(map(is_missing, values))
    if np.any(missing):
        raise ValueError(
            f"{name} has a missing value at position {np.argmax(missing)}. Drop it or fill it in."
        )


def _refuse_text_against_numbers(first: Iterable[Any], second: Iterable[Any]) -> None:
    kinds = [{issubclass(kind, str) for kind in set(map(type, side))} for side in (first, second)]
    if kinds in ([{True}, {False}], [{False}, {True}]):
        raise ValueError(
            "One of p and q holds text and the other does not, so nothing could match: "
            '"1" is not 1. Convert them to one type.'
        )
