"""Putting features on one scale. The scale is learnt from training rows only."""

from typing import Literal, NamedTuple

import numpy as np

from bmeg_eval._shared.arithmetic import Floats

Scale = Literal["standard", "minmax", "none"] | None


class Scaling(NamedTuple):
    """What to subtract from each feature, and what to divide it by."""

    centre: Floats
    spread: Floats

    def apply(self, X: Floats) -> Floats:
        scaled = X - self.centre
        scaled /= self.spread
        return scaled


def learn_scaling(X: Floats, scale: Scale) -> Scaling:
    """For mean 0 and standard deviation 1 ("standard"), or for the range 0 to 1 ("minmax")."""
    if scale == "standard":
        centre = np.einsum("ij->j", X) / len(X)  # each column's mean; quicker than X.mean
        deviation = X - centre
        spread = np.sqrt(np.einsum("ij,ij->j", deviation, deviation) / len(X))
        # Rounding can give a constant feature a tiny spread, which would then be blown up.
        for feature in np.flatnonzero(spread < 1e-9 * np.abs(centre)):
            spread[feature] *= np.ptp(X[:, feature]) > 0
    elif scale == "minmax":
        centre, spread = X.min(axis=0), np.ptp(X, axis=0)
    elif scale in (None, "none"):
        centre, spread = np.zeros(X.shape[1]), np.ones(X.shape[1])
    else:
        raise ValueError(f'scale is {scale!r}. Use "standard", "minmax" or "none".')
    return Scaling(centre, np.where(spread == 0, 1.0, spread))
