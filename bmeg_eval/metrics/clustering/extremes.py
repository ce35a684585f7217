"""Indices built on nearest and farthest points: the Dunn family, CS and COP."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, total, undefined
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.clustering.distances import (
    cluster_to_cluster,
    nearest_outsider,
    to_own_cluster,
)
from bmeg_eval.metrics.clustering.grouping import (
    NO_SPREAD,
    Grouped,
    group,
    limit_clusters,
)


def dunn(X: ArrayLike, labels: ArrayLike) -> float:
    """The smallest gap between two clusters, over the largest diameter of any cluster.

    >>> dunn([0, 2, 7, 8, 11], ["A", "A", "B", "B", "B"])
    1.25
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    gap = nearest_outsider(_data, np.minimum)  # the shortest step to a point of another cluster
    diameter = _data.max(to_own_cluster(_data, np.maximum))  # between its two farthest points
    return divide(np.min(gap), np.max(diameter), NO_SPREAD)


def generalized_dunn(
    X: ArrayLike, labels: ArrayLike, *, separation: int = 3, cohesion: int = 1
) -> float:
    """The Dunn index with other measures of gap and width, numbered as Bezdek and Pal did.

    `separation`: 3 is the mean distance between the two clusters' points, 4 the distance between
    their centroids, and 5 the mean distance of their points from their own centroids.
    `cohesion`: 1 is the diameter, and 3 is twice the mean distance from the centroid.

    >>> generalized_dunn([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"])
    1.75
    """
    one_of("separation", separation, [3, 4, 5])
    one_of("cohesion", cohesion, [1, 3])
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    if separation == 3:
        gap = mean_gap(_data)
    elif separation == 4:
        gap = _data.centroid_gaps.min(axis=1)  # the distance to the nearest other centroid
    else:
        gap = pooled_spread(_data)
    if cohesion == 1:
        width = _data.max(to_own_cluster(_data, np.maximum))  # between its two farthest points
    else:
        width = 2 * _data.mean(_data.to_centroid)  # twice the mean distance from its centroid
    return divide(np.min(gap), np.max(width), NO_SPREAD)


def cs_index(X: ArrayLike, labels: ArrayLike) -> float:
    """How far each cluster reaches, over how far apart neighbouring centroids are.

    >>> round(cs_index([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.381
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    gap = _data.centroid_gaps.min(axis=1)  # the distance to the nearest other centroid
    # from a point to the farthest point of its cluster, on average
    reach = _data.mean(to_own_cluster(_data, np.maximum))
    return divide(total(reach), total(gap), "every cluster shares its centroid with another")


def cop_index(X: ArrayLike, labels: ArrayLike) -> float:
    """Each cluster's spread over its distance from the best-placed outsider, averaged by size.

    >>> round(cop_index([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.1667
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    spread = _data.mean(_data.to_centroid)  # the mean distance from its centroid
    # the least distance within which some outside point has the whole cluster
    reach = nearest_outsider(_data, np.maximum)
    ratio = divide(spread, reach, "a whole cluster lies on top of a point of another")
    return total(size * ratio) / total(size)


def mean_gap(data: Grouped) -> Floats:
    """the mean distance between its points and those of the nearest other cluster"""
    gaps = cluster_to_cluster(data) / np.outer(data.size, data.size)
    np.fill_diagonal(gaps, np.inf)
    return gaps.min(axis=1)


def pooled_spread(data: Grouped) -> Floats:
    """the least mean distance from own centroids, when it is pooled with another cluster"""
    limit_clusters(len(data.size))
    sums = data.sum(data.to_centroid)
    pooled = np.add.outer(sums, sums) / np.add.outer(data.size, data.size)
    np.fill_diagonal(pooled, np.inf)
    return pooled.min(axis=1)
