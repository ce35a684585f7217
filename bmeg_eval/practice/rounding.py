"""How close an answer must be."""

import math
from numbers import Integral
from typing import Any

from bmeg_eval.practice.arithmetic import Typed

GAP = 0.02  # values closer than this cannot be told apart once rounded


def tolerance(value: float) -> float:
    """Two decimals; but two significant figures below 0.1, and three from 10 up."""
    if abs(value) < 1e-9:
        return 0.0005
    size = 10.0 ** math.floor(math.log10(abs(value)) + 1e-9)
    return 0.055 * size if size < 0.1 else 0.005 * max(size, 1) + 1e-9


def rounds_to(given: float, value: Any, exact: bool = False) -> bool:
    """Whether `given` is `value`, sensibly rounded. With `exact`, a count is never rounded."""
    error = abs(given - value)
    if not math.isfinite(error):
        return False
    if exact and isinstance(value, Integral):
        return bool(error < 1e-9)
    if error > 0.006 * max(1, abs(value)):
        return False  # beyond any tolerance
    two_decimals = abs(given - round(value, 2)) < 1e-9 and error <= 0.1 * abs(value)
    return bool(error <= tolerance(value) or two_decimals)


def to_the_last_figure(typed: Typed, value: float) -> bool:
    """Whether it is `value` in every figure that was typed."""
    allowed = 0 if typed.is_exact else 0.51 * typed.place
    return math.isclose(typed.value, value, rel_tol=1e-5, abs_tol=allowed + 1e-9)  # as float32 is


def rounded_too_far(typed: Typed, value: float) -> bool:
    """Whether it is `value` with too few figures, as 0.8 is 0.821."""
    error = abs(typed.value - value)
    if typed.place >= 1 and error > (abs(value) - 1) / 2:
        return False  # 1 is an answer of its own, and no rounding of 0.9 or 1.5
    return typed.value != 0 and error <= typed.place / 2 + 1e-9


def apart(first: float, second: float) -> bool:
    """Whether no rounding could make one value look like the other."""
    if abs(first - second) > 0.021 * max(1, abs(first), abs(second)):
        return True  # beyond any tolerance
    # Rounded, so that the last digit of a library's arithmetic cannot change who gets what.
    gap = max(GAP, 4 * tolerance(max(abs(first), abs(second))))
    return round(abs(first - second), 7) > round(gap, 7)
