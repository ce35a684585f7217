"""Stand-ins for a count of 0, which would otherwise make BLEU 0."""

import numpy as np

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.inputs import one_of


def smoothed(matches: Floats, smoothing: str) -> Floats:
    """The matches for each n (last axis), with zeros replaced unless not even a word matches.

    "floor" puts 0.1 for each zero, and "exp" puts 1/2, 1/4, 1/8 and so on.
    """
    one_of("smoothing", smoothing, ["none", "floor", "exp"])
    zero = (matches == 0) & (matches[..., :1] > 0)
    stand_in = {"none": 0.0, "floor": 0.1, "exp": 0.5 ** zero.cumsum(axis=-1)}
    return np.where(zero, stand_in[smoothing], matches)
