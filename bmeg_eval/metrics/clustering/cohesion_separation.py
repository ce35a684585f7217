"""The lecture's two aims as plain sums: small distances within clusters, large ones between."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, total
from bmeg_eval._shared.inputs import paired_numbers
from bmeg_eval.metrics.clustering.distances import cluster_to_cluster, to_own_cluster
from bmeg_eval.metrics.clustering.grouping import group


def cohesion(X: ArrayLike, labels: ArrayLike) -> Floats:
    """For each cluster, the sum of the distances between its points, each pair counted twice.

    >>> cohesion([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]).tolist()
    [4.0, 16.0]
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    _from_each_point = to_own_cluster(_data, np.add)
    return _data.sum(_from_each_point)  # the distance from each of its points to each, added up


def separation(X: ArrayLike, labels: ArrayLike) -> Floats:
    """For every two clusters, the sum of the distances from the points of one to the other's.

    >>> separation([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]).tolist()
    [[0.0, 42.0], [42.0, 0.0]]
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    _sums = cluster_to_cluster(_data)
    np.fill_diagonal(_sums, 0)
    return _sums  # the distance from each point of one cluster to each of the other, added up


def overall_validity(values: ArrayLike, weights: ArrayLike) -> float:
    """The weighted sum of one value per cluster, such as `cohesion`. Weights are used as given.

    >>> overall_validity([4, 16], [0.5, 0.25])
    6.0
    """
    value, weight = paired_numbers(values=values, weights=weights)
    return total(weight * value)
