"""Fuzzy clusterings, in which a point belongs partly to several clusters."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide
from bmeg_eval._shared.inputs import as_array, as_floats, check_paired
from bmeg_eval.metrics.clustering.grouping import gaps_between, group, read_points


def centroids_and_squares(X: ArrayLike, labels: ArrayLike) -> tuple[int, list[Any], Floats, Floats]:
    """The number of points, the clusters, their sums of squares and the gaps between centroids."""
    from scipy.spatial.distance import cdist

    shape = as_array(labels, "labels").shape
    if len(shape) != 2 or shape[1] == 1:
        data = group(X, labels)
        return len(data.points), data.clusters, data.sum(data.to_centroid**2), data.centroid_gaps
    points, weight = read_points(X), _read_memberships(labels) ** 2
    check_paired(X=X, labels=labels)
    points = points - points[0]
    centroids = divide(weight.T @ points, weight.sum(axis=0)[:, None])
    squares = np.sum(weight * cdist(points, centroids, "sqeuclidean"), axis=0)
    radius = np.sqrt(divide(squares, weight.sum(axis=0)))
    return len(points), list(range(shape[1])), squares, gaps_between(centroids, radius)


def _read_memberships(labels: ArrayLike) -> Floats:
    memberships = as_floats(labels, "labels")
    # Memberships are often copied with two decimals, so the sums are allowed to be a little off.
    bad = (memberships < 0).any(axis=1) | (np.abs(memberships.sum(axis=1) - 1) > 0.02)
    if bad.any():
        raise ValueError(
            f"labels has a row at position {int(np.argmax(bad))} that is not a set of memberships. "
            "Give each point one row, of numbers from 0 to 1 that add up to 1."
        )
    return memberships
