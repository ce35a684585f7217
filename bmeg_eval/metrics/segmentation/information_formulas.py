"""Entropy of voxel counts, in a chosen unit."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import total
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.clustering.information_formulas import entropy


def entropy_of(counts: NDArray[Any], base: float) -> float:
    """The sum of p log(1 / p) over the shares p. An empty group adds nothing."""
    if real_number("base", base) <= 1:
        raise ValueError(f"base is {base!r}. Use a number above 1, such as 2 for bits.")
    _p = counts[counts > 0] / total(counts)
    return total(_p * np.log2(1 / _p)) if base == 2 else entropy(_p) / math.log(base)
