"""How far apart two signals are, sample by sample."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import total, warn
from bmeg_eval._shared.inputs import paired_numbers, real_number
from bmeg_eval.metrics.signals.inputs import as_symbols
from bmeg_eval.metrics.signals.long import are_long, long_distance


def euclidean_distance(p: ArrayLike, q: ArrayLike) -> float:
    """The straight-line distance between two signals, in their own units.

    >>> euclidean_distance([1, 2, 6], [4, 2, 2])
    5.0
    """
    if are_long(p, q):
        return long_distance(p, q)
    p, q = paired_numbers(p=p, q=q)
    difference = p - q
    return math.sqrt(total(difference**2))


def euclidean_similarity(p: ArrayLike, q: ArrayLike) -> float:
    """One over the Euclidean distance; infinite, with a warning, for identical signals.

    >>> euclidean_similarity([1, 2, 6], [4, 2, 2])
    0.2
    """
    distance = euclidean_distance(p, q)
    if distance == 0:
        warn("The similarity is infinite because the signals are identical.")
        return math.inf
    return 1 / distance


def manhattan_distance(p: ArrayLike, q: ArrayLike) -> float:
    """The sum of the gaps between two signals, ignoring their signs.

    >>> manhattan_distance([1, 2, 6], [4, 2, 2])
    7.0
    """
    p, q = paired_numbers(p=p, q=q)
    gap = np.abs(p - q)
    return float(total(gap))


def minkowski_distance(p: ArrayLike, q: ArrayLike, *, order: float = 2) -> float:
    """sum(|p - q|^order)^(1/order): Manhattan at 1, Euclidean at 2, the largest gap at inf.

    >>> round(minkowski_distance([1, 2, 6], [4, 2, 2], order=3), 3)
    4.498
    """
    if order != math.inf:
        real_number("order", order, low=1)
    p, q = paired_numbers(p=p, q=q)
    gap = np.abs(p - q)
    largest = float(np.max(gap))
    if order == math.inf or largest == 0:
        return largest
    powers = total((gap / largest) ** order)  # relative to the largest gap, so none overflows
    return float(largest * powers ** (1 / order))


def hamming_distance(p: ArrayLike, q: ArrayLike) -> float:
    """The number of positions at which two sequences of symbols differ (SciPy gives the fraction).

    >>> hamming_distance("GATTACA", "GACTATA")
    2.0
    """
    p, q = as_symbols(p, q)
    differs = (p != q).astype(int)  # 1 where the symbols differ
    return float(total(differs))
