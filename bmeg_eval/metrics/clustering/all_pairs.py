"""Indices that compare the distances within clusters with the distances between them."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, divide, undefined
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.clustering.distances import (
    MAX_HELD,
    distance_deviation,
    limit_points,
    own_entries,
    point_to_cluster,
)
from bmeg_eval.metrics.clustering.grouping import Grouped, group

_ALL_EQUAL = "all pairs of points are equally far apart"


def gamma_index(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    variant: Literal["baker_hubert", "arbelaitz"] = "baker_hubert",
) -> float:
    """How reliably a distance within a cluster is shorter than a distance between clusters.

    `variant="arbelaitz"` is the fraction of comparisons that go the wrong way, so lower is better.

    >>> round(gamma_index([0, 2, 5, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.9091
    """
    one_of("variant", variant, ["baker_hubert", "arbelaitz"])
    _data = group(X, labels)
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    _within, _between = split_distances(_data)
    pairs_inside, pairs_across = len(_within), len(_between)
    shorter, longer = compare_all(_within, _between)
    if variant == "arbelaitz":
        return longer / (pairs_inside * pairs_across)
    return divide(shorter - longer, shorter + longer, _ALL_EQUAL)


def c_index(X: ArrayLike, labels: ArrayLike) -> float:
    """Where the sum of the distances within clusters lies, from the least possible to the most.

    >>> round(c_index([0, 2, 5, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.0909
    """
    _data = group(X, labels)
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    _within, _between = split_distances(_data)
    pairs = len(_within)  # the pairs inside clusters
    S = float(_within.sum())  # their distances, added up
    _all = np.concatenate([_within, _between])
    _all.sort()
    S_min = float(_all[:pairs].sum())  # as many of the shortest distances, in any clusters
    S_max = float(_all[-pairs:].sum())  # as many of the longest
    if math.isclose(S_min, S_max, rel_tol=1e-12):
        return undefined(_ALL_EQUAL)
    return float(np.clip((S - S_min) / (S_max - S_min), 0, 1))


def proximity_matrix_correlation(X: ArrayLike, labels: ArrayLike) -> float:
    """The correlation, over pairs, between distance and "in different clusters" (1 or 0).

    Pearson's correlation with a 0/1 variable is a scaled difference of two means.

    >>> round(proximity_matrix_correlation([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.8126
    """
    _data = group(X, labels)
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    clusters, size = _data.listing
    pairs, inside, across = pair_sums(_data)
    pairs_inside = int(pairs.sum())
    pairs_across = math.comb(len(_data.points), 2) - pairs_inside  # all the other pairs
    mean_inside = float(np.sum(inside) / pairs_inside)
    mean_across = float(np.sum(across) / (2 * pairs_across))  # each was counted from both ends
    p = pairs_inside / (pairs_inside + pairs_across)
    sigma = distance_deviation(_data.points, p * mean_inside + (1 - p) * mean_across)
    lead = mean_across - mean_inside
    return float(np.clip(divide(lead * math.sqrt(p * (1 - p)), sigma, _ALL_EQUAL), -1, 1))


def split_distances(data: Grouped) -> tuple[Floats, Floats]:
    """The distances within clusters and those between clusters, each sorted."""
    from scipy.spatial.distance import pdist

    n = len(data.points)
    limit_points(n, MAX_HELD)
    distance = pdist(data.points)
    # pdist lists each point's distances to the later ones: first its cluster's, then the rest.
    end = (data.starts + data.size)[data.code]
    runs = np.column_stack([end - np.arange(n) - 1, n - end]).ravel()
    same = np.repeat(np.tile([True, False], n), runs)
    within, between = distance[same], distance[~same]
    within.sort()
    between.sort()
    return within, between


def compare_all(within: Floats, between: Floats) -> tuple[int, int]:
    """Set each pair inside against each pair across, and count when it is shorter or longer."""
    not_shorter = int(np.searchsorted(between, within, "right").sum())
    longer = int(np.searchsorted(between, within, "left").sum())
    return len(within) * len(between) - not_shorter, longer


def pair_sums(data: Grouped) -> tuple[Ints, Floats, Floats]:
    """The pairs inside each cluster, their total distance, and its total distance to outsiders."""
    inside, across = np.empty((2, len(data.points)))
    for rows, sums in point_to_cluster(data, np.add):
        inside[rows] = sums[own_entries(data, rows)]
        across[rows] = sums.sum(axis=1) - inside[rows]
    return data.size * (data.size - 1) // 2, data.sum(inside) / 2, data.sum(across)
