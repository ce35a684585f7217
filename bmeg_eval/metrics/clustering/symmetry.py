"""Indices that ask whether each point has a partner on the far side of its centroid."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, total, undefined
from bmeg_eval.metrics.clustering.distances import limit_points, nearest_outsider
from bmeg_eval.metrics.clustering.extremes import mean_gap
from bmeg_eval.metrics.clustering.grouping import ROUNDING, Grouped, group
from bmeg_eval.metrics.clustering.validity_formulas import mean_worst_ratio

_NO_ASYMMETRY = "every point's mirror image falls exactly on its nearest points"


def symmetry_index(X: ArrayLike, labels: ArrayLike) -> float:
    """The largest gap between centroids, over K times the total asymmetry of the points.

    A point's asymmetry is the mean distance from its mirror image, through its centroid, to the
    two nearest points of its cluster.

    >>> round(symmetry_index([0, 2, 6, 7, 11], ["A", "A", "B", "B", "B"]), 4)
    0.4667
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    _gaps = _data.centroid_gaps
    gap = _gaps.max(axis=1, where=_gaps < np.inf, initial=0)  # to the farthest other centroid
    # from each point's mirror image to its two nearest points (their mean), added up
    asymmetry = _data.sum(mirror_distances(_data))
    return divide(np.max(gap), len(clusters) * total(asymmetry), _NO_ASYMMETRY)


def symmetry_davies_bouldin(X: ArrayLike, labels: ArrayLike) -> float:
    """Davies-Bouldin with each cluster's mean asymmetry (see `symmetry_index`) as its spread.

    >>> round(symmetry_davies_bouldin([0, 2, 6, 7, 11], ["A", "A", "B", "B", "B"]), 4)
    0.4048
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    # from a point's mirror image, through the centroid, to its two nearest points, on average
    spread = _data.mean(mirror_distances(_data))
    return mean_worst_ratio(spread, _data)


def symmetry_dunn(X: ArrayLike, labels: ArrayLike) -> float:
    """The smallest gap between clusters, over the largest asymmetry (see `symmetry_index`).

    >>> symmetry_dunn([0, 2, 6, 7, 11], ["A", "A", "B", "B", "B"])
    2.0
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    gap = nearest_outsider(_data, np.minimum)  # the shortest step to a point of another cluster
    # from a point's mirror image, through the centroid, to its two nearest points, at worst
    asymmetry = _data.max(mirror_distances(_data))
    return divide(np.min(gap), np.max(asymmetry), _NO_ASYMMETRY)


def symmetry_generalized_dunn(X: ArrayLike, labels: ArrayLike) -> float:
    """Sym33: the smallest mean distance between clusters, over twice the largest mean asymmetry.

    >>> round(symmetry_generalized_dunn([0, 2, 6, 7, 11], ["A", "A", "B", "B", "B"]), 4)
    1.9091
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    gap = mean_gap(_data)
    # from a point's mirror image, through the centroid, to its two nearest points, on average
    asymmetry = _data.mean(mirror_distances(_data))
    return divide(np.min(gap), 2 * np.max(asymmetry), _NO_ASYMMETRY)


def mirror_distances(data: Grouped) -> Floats:
    """The mean distance from each point's mirror image to the two nearest points of its cluster."""
    limit_points(int(data.size.max()), what="The largest cluster of X")
    distance = np.concatenate([_mirror_in_one(part) for part in data.split(data.residuals)])
    return np.where(distance > ROUNDING * data.to_centroid, distance, 0.0)


def _mirror_in_one(residuals: Floats) -> Floats:
    from scipy.spatial import KDTree

    if len(residuals) == 1:
        return np.zeros(1)
    # A tree cannot split identical points, so it holds each once and remembers the repeats.
    distinct, back, copies = np.unique(residuals, axis=0, return_inverse=True, return_counts=True)
    distance, nearest = KDTree(distinct).query(-distinct, k=[1, 2])
    twice = copies[np.asarray(nearest)[:, 0]] > 1
    first, second = np.transpose(distance)
    return np.where(twice, first, (first + second) / 2)[back.ravel()]
