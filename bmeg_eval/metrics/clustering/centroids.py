"""Indices that set each cluster's spread against the distances between centroids."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, mean, total, undefined
from bmeg_eval.metrics.clustering.grouping import (
    ALL_ALONE,
    NO_SPREAD,
    Grouped,
    group,
    same_centroid,
)
from bmeg_eval.metrics.clustering.validity_formulas import mean_worst_ratio


def davies_bouldin(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean over clusters of the worst (spread + other's spread) / gap between centroids.

    >>> round(davies_bouldin([0, 2, 6, 8, 10, 20, 26], list("AABBBCC")), 4)
    0.3185
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    spread = _data.mean(_data.to_centroid)  # the mean distance from its centroid
    return mean_worst_ratio(spread, _data)


def davies_bouldin_star(X: ArrayLike, labels: ArrayLike) -> float:
    """Davies-Bouldin with the widest other cluster on top, and the nearest one underneath.

    >>> round(davies_bouldin_star([0, 2, 6, 8, 10, 20, 26], list("AABBBCC")), 4)
    0.4931
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    spread = _data.mean(_data.to_centroid)  # the mean distance from its centroid
    _second, _first = np.sort(spread)[-2:]
    widest_other = np.where(spread == _first, _second, _first)  # the others' largest spread
    gap = _data.centroid_gaps.min(axis=1)  # the distance to the nearest other centroid
    if not gap.all():
        return undefined(same_centroid(clusters, _data.centroid_gaps))
    R = (spread + widest_other) / gap
    return mean(R)


def score_function(X: ArrayLike, labels: ArrayLike) -> float:
    """Distance between clusters minus distance within, squeezed into 0 to 1: 1 - exp(-exp(x)).

    It depends on the units of X and soon sticks at 0 or 1, so standardise first.

    >>> round(score_function([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.4057
    """
    _data = group(X, labels)
    n, _, K = _data.dimensions
    if n == K:
        return undefined(ALL_ALONE)
    clusters, size = _data.listing
    offset = _data.to_middle  # the distance from its centroid to the mean of all points
    spread = _data.mean(_data.to_centroid)  # the mean distance from its centroid
    between = total(size * offset) / (n * K)
    within = total(spread)
    x = between - within
    # expm1 keeps the digits of a tiny score, and past x = 4 the score is 1 to 16 digits.
    return -math.expm1(-math.exp(min(x, 5)))  # 1 - exp(-exp(x))


def sv_index(X: ArrayLike, labels: ArrayLike) -> float:
    """How far apart neighbouring centroids are, over how far out the clusters' borders lie.

    >>> round(sv_index([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    4.6667
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    gap = _data.centroid_gaps.min(axis=1)  # the distance to the nearest other centroid
    border = border_distance(_data)
    return divide(total(gap), total(border), NO_SPREAD)


def border_distance(data: Grouped) -> Floats:
    """the mean distance from its centroid of the farthest tenth of its points, rounded up"""
    farthest_first = data.to_centroid[np.lexsort((-data.to_centroid, data.code))]
    place = np.arange(len(data.code)) - data.starts[data.code]
    tenth = (data.size + 9) // 10
    return data.sum(farthest_first * (place < tenth[data.code])) / tenth
