"""The Euclidean distance of long arrays, a block at a time, so that memory is read only once."""

import math
from typing import Any

import numpy as np

from bmeg_eval._shared.inputs import paired_numbers

_BLOCK = 2**14  # the differences then stay in the processor's cache


def are_long(p: Any, q: Any) -> bool:
    """Whether both are plain arrays of floats, with one length, that fill many blocks."""
    plain = all(type(each) is np.ndarray and each.dtype == np.float64 for each in (p, q))
    return plain and p.shape == q.shape == (p.size,) and p.size > 4 * _BLOCK


def long_distance(p: Any, q: Any) -> float:
    """The square root of the sum of the squared differences, added up a block at a time."""
    squares = 0.0
    with np.errstate(invalid="ignore"):
        for start in range(0, len(p), _BLOCK):
            difference = p[start : start + _BLOCK] - q[start : start + _BLOCK]
            squares += difference @ difference
    if not math.isfinite(squares):
        paired_numbers(p=p, q=q)  # names the missing or infinite value
    return math.sqrt(squares)
