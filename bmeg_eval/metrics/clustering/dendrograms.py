"""How faithfully a dendrogram keeps the distances between the points it was built from.

The cophenetic distance of two points is the height of the merge that first joins them.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, divide, total, undefined
from bmeg_eval._shared.inputs import as_floats
from bmeg_eval.metrics.clustering.distances import distance_deviation, in_bands, limit_points
from bmeg_eval.metrics.clustering.grouping import read_points
from bmeg_eval.metrics.clustering.long_pairs import pairs_within

MAX_RANKED = 5_000  # points whose distances can all be ranked, in about a gigabyte
_CONSTANT = "all the merges have one height, or all pairs of points are equally far apart"


class Tree(NamedTuple):
    """Merge r joins the `left[r]` points from row `start[r]` on with the next `right[r]`."""

    points: Floats
    start: Ints
    left: Ints
    right: Ints
    height: Floats


def cophenetic_correlation(X: ArrayLike, linkage: ArrayLike) -> float:
    """The correlation, over pairs of points, between their distance and the height they join at.

    `linkage` is what `scipy.cluster.hierarchy.linkage(X)` returns.

    >>> round(cophenetic_correlation([0, 1, 4, 9], [[0, 1, 1, 2], [2, 4, 3, 3], [3, 5, 5, 4]]), 4)
    0.8883
    """
    _tree = read_tree(X, linkage)
    height, pairs, distance = merge_means(_tree)
    if height.min() == height.max():
        return undefined(_CONSTANT)
    p = pairs / total(pairs)  # each merge's share of the pairs
    mean_height = total(p * height)
    mean_distance = total(p * distance)
    covariance = total(p * (height - mean_height) * (distance - mean_distance))
    height_sd = math.sqrt(total(p * (height - mean_height) ** 2))
    distance_sd = distance_deviation(_tree.points, mean_distance)
    return float(np.clip(divide(covariance, height_sd * distance_sd, _CONSTANT), -1, 1))


def cophenetic_gamma(X: ArrayLike, linkage: ArrayLike) -> float:
    """How reliably the closer of two pairs of points is also the one that joins lower down.

    >>> round(cophenetic_gamma([0, 2, 5, 9], [[0, 1, 2, 2], [2, 4, 3, 3], [3, 5, 4, 4]]), 4)
    0.8182
    """
    _tree = read_tree(X, linkage)
    distance, height = every_pair(_tree)
    same_order, opposite_order = count_orders(distance, height)
    return divide(same_order - opposite_order, same_order + opposite_order, _CONSTANT)


def read_tree(X: ArrayLike, linkage: ArrayLike) -> Tree:
    """Check the merges, and put the points in the order of the dendrogram's leaves."""
    points, merges = read_points(X), as_floats(linkage, "linkage")
    n = len(points)
    limit_points(n)
    fix = "Pass the result of scipy.cluster.hierarchy.linkage for the same X."
    if merges.shape != (n - 1, 4) or n == 1:
        raise ValueError(
            f"linkage has shape {merges.shape}, but X has {n:,} rows. A dendrogram needs two "
            f"points or more, and has one row of 4 numbers for each point but one. {fix}"
        )
    each_once = np.array_equal(np.sort(merges[:, :2], axis=None), np.arange(2 * n - 2))
    too_early = merges[:, :2].max(axis=1) >= n + np.arange(n - 1)
    if not each_once or too_early.any() or merges[:, 2].min() < 0:
        raise ValueError(
            "linkage is not a tree: each point and each earlier merge must be joined exactly once, "
            f"at a height of 0 or more. {fix}"
        )
    children = merges[:, :2].astype(np.intp)
    size, start = np.ones(2 * n - 1, np.intp), np.zeros(2 * n - 1, np.intp)
    for node, (left, right) in enumerate(children.tolist(), n):
        size[node] = size[left] + size[right]
    for node, (left, right) in reversed(list(enumerate(children.tolist(), n))):
        start[left], start[right] = start[node], start[node] + size[left]
    leaves = points[np.argsort(start[:n])]
    return Tree(leaves, start[n:], size[children[:, 0]], size[children[:, 1]], merges[:, 2])


def merge_means(tree: Tree) -> tuple[Floats, Ints, Floats]:
    """One row per merge: its height, the pairs of points it joins, and their mean distance."""
    pairs = tree.left * tree.right
    sums = [sum(band.sum() for band in _joined(tree, merge)) for merge in range(len(pairs))]
    return tree.height, pairs, np.array(sums) / pairs


def every_pair(tree: Tree) -> tuple[Floats, Floats]:
    """One row per pair of points: how far apart they are, and the height at which they join."""
    limit_points(len(tree.points), MAX_RANKED)
    bands = [band.ravel() for merge in range(len(tree.height)) for band in _joined(tree, merge)]
    return np.concatenate(bands), np.repeat(tree.height, tree.left * tree.right)


def count_orders(first: Floats, second: Floats) -> tuple[int, int]:
    """Take every two rows: do both columns rank them alike? A tie counts as neither."""
    from scipy.stats import kendalltau

    every = math.comb(len(first), 2)
    (_, x, x_ties), (_, y, y_ties) = (
        np.unique(column, return_inverse=True, return_counts=True) for column in (first, second)
    )
    untied_x, untied_y = every - pairs_within(x_ties), every - pairs_within(y_ties)
    if not untied_x or not untied_y:
        return 0, 0
    tied_in_both = pairs_within(np.unique(x * len(y_ties) + y, return_counts=True)[1])
    either = untied_x + untied_y - every + tied_in_both
    # Kendall's tau-b is (same - opposite) / sqrt(untied_x untied_y), and SciPy finds it by sorting.
    tau = kendalltau(x, y, method="asymptotic").statistic
    lead = round(float(tau) * math.sqrt(untied_x * untied_y))
    return (either + lead) // 2, (either - lead) // 2


def _joined(tree: Tree, merge: int) -> Iterator[Floats]:
    """The distances across one merge, a band at a time."""
    from scipy.spatial.distance import cdist

    middle = tree.start[merge] + tree.left[merge]
    left = tree.points[tree.start[merge] : middle]
    right = tree.points[middle : middle + tree.right[merge]]
    return (cdist(left[rows], right) for rows in in_bands(len(left), len(right)))
