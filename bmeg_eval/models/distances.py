"""Distances between rows."""

from typing import Literal, get_args

import numpy as np
from scipy.spatial.distance import cdist

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.inputs import one_of

Distance = Literal["euclidean", "manhattan", "cosine", "correlation"]


def check_distance(distance: object) -> None:
    """Refuse a distance that is not offered."""
    one_of("distance", distance, get_args(Distance))


def distances(queries: Floats, points: Floats, distance: Distance) -> Floats:
    """The distance from each query (row) to each point (column).

    They are kept to about ten figures, so that the computer's rounding cannot break a tie.
    A row with no direction is at cosine or correlation distance 1 from everything.
    """
    if distance in ("cosine", "correlation"):
        similarity = directions(queries, distance) @ directions(points, distance).T
        return np.maximum(np.round(1 - similarity, 12), 0)
    exact = cdist(queries, points, "euclidean" if distance == "euclidean" else "cityblock")
    fraction, exponent = np.frexp(exact)
    rounded: Floats = np.ldexp(np.rint(fraction * 2.0**32), exponent - 32)
    return rounded


def directions(rows: Floats, distance: Distance) -> Floats:
    """The rows, scaled to length 1; for correlation, after taking away each row's mean."""
    if distance == "correlation":
        varies = np.ptp(rows, axis=1, keepdims=True) > 0
        rows = (rows - rows.mean(axis=1, keepdims=True)) * varies
    length = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(length == 0, 1.0, length)
