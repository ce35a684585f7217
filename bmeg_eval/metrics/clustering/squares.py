"""Indices built on the sums of squares within and between clusters."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide, mean, total, undefined
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.clustering.grouping import (
    ALL_ALONE,
    NO_SPREAD,
    ONE_CLUSTER,
    group,
    same_centroid,
)
from bmeg_eval.metrics.clustering.memberships import centroids_and_squares
from bmeg_eval.metrics.clustering.validity_formulas import between_squares, within_squares


def within_sum_of_squares(X: ArrayLike, labels: ArrayLike) -> float:
    """SSE, or inertia: the sum of each point's squared distance from its own centroid.

    >>> within_sum_of_squares([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"])
    10.0
    """
    return within_squares(group(X, labels))


def between_sum_of_squares(X: ArrayLike, labels: ArrayLike) -> float:
    """SSB: each centroid's squared distance from the overall mean, times its size, added up.

    >>> round(between_sum_of_squares([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    58.8
    """
    return between_squares(group(X, labels))


def calinski_harabasz(X: ArrayLike, labels: ArrayLike) -> float:
    """The variance between clusters over the variance within: (SSB / (K - 1)) / (SSE / (n - K)).

    >>> round(calinski_harabasz([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    17.64
    """
    _data = group(X, labels)
    n, _, K = _data.dimensions
    if K == 1:
        return undefined(ONE_CLUSTER)
    sse = within_squares(_data)
    ssb = between_squares(_data)
    if sse == 0:
        return undefined(NO_SPREAD)
    return (ssb / (K - 1)) / (sse / (n - K))


def ball_hall(
    X: ArrayLike, labels: ArrayLike, *, variant: Literal["survey", "mean_dispersion"] = "survey"
) -> float:
    """The mean over clusters of the sum of squares, SSE / K.

    `variant="mean_dispersion"` first divides each cluster's sum by its size, as R's clusterCrit.

    >>> ball_hall([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"])
    5.0
    """
    one_of("variant", variant, ["survey", "mean_dispersion"])
    _data = group(X, labels)
    if _data.size.max() == 1:
        return undefined(ALL_ALONE)
    clusters, size = _data.listing
    squares = _data.sum(_data.to_centroid**2)  # its points' squared distances from its centroid
    return mean(squares) if variant == "survey" else mean(squares / size)


def hartigan(X: ArrayLike, labels: ArrayLike) -> float:
    """The logarithm of the ratio of the two sums of squares: ln(SSB / SSE).

    >>> round(hartigan([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    1.7716
    """
    _data = group(X, labels)
    if len(_data.size) == 1:
        return undefined(ONE_CLUSTER)
    sse = within_squares(_data)
    ssb = between_squares(_data)
    if sse == 0 or ssb == 0:
        return undefined(NO_SPREAD if sse == 0 else "all the clusters share one centroid")
    return math.log(ssb / sse)


def xu_index(X: ArrayLike, labels: ArrayLike) -> float:
    """The logarithm of the spread within clusters, plus a penalty for their number.

    >>> round(xu_index([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.339
    """
    _data = group(X, labels)
    n, D, K = _data.dimensions  # points, features and clusters
    sse = within_squares(_data)
    if sse == 0:
        return undefined(NO_SPREAD)
    return D * math.log2(math.sqrt(sse / (D * n**2))) + math.log2(K)


def xie_beni(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean squared distance to a centroid, over the squared gap between the closest two.

    `labels` may also be fuzzy: one row of memberships per point, adding up to 1.

    >>> round(xie_beni([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.0408
    """
    # each cluster's squared distances from its centroid, times the squared memberships if fuzzy
    n, clusters, squares, _gaps = centroids_and_squares(X, labels)
    if len(clusters) in (1, n):
        return undefined(ONE_CLUSTER if len(clusters) == 1 else ALL_ALONE)
    if np.isnan(squares).any():
        return undefined("a column of labels is all 0, so that cluster has no centroid")
    gap = _gaps.min(axis=1)  # the distance to the nearest other centroid
    return divide(total(squares), n * float(np.min(gap)) ** 2, same_centroid(clusters, _gaps))
