"""A fast path: the nearest points of large data, in the order that a full sort would give."""

from typing import Any

import numpy as np
from scipy.spatial import KDTree

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints
from bmeg_eval.models.distances import Distance, directions, distances

MANY = 20_000  # distances; up to here, sorting them all takes no time
_BLOCK = 2**20  # distances held in memory at once
_CLOSE_CALL = 1e-9  # squared distances nearer than this, relative to their size, may be a tie


def nearest(queries: Floats, points: Floats, k: int, distance: Distance) -> tuple[Ints, Floats]:
    """Each query's k nearest points, nearest first, and their distances.

    Of equally distant points the earlier row comes first.
    """
    k = min(k, len(points))
    if len(queries) * len(points) <= MANY or k == len(points) or len(queries) < 20:
        return _by_sorting(queries, points, k, distance)
    order, apart, unsure = _by_library(queries, points, k, distance)
    if unsure.any():
        order[unsure], apart[unsure] = _by_sorting(queries[unsure], points, k, distance)
    return order, apart


def _by_library(
    queries: Floats, points: Floats, k: int, distance: Distance
) -> tuple[Ints, Floats, Bools]:
    """A library finds the neighbours, but settles no ties: those queries are marked unsure."""
    from sklearn.neighbors import NearestNeighbors

    angular, p = distance in ("cosine", "correlation"), 1 if distance == "manhattan" else 2
    if angular:  # between rows of length 1, the squared distance is twice the cosine distance
        queries, points = directions(queries, distance), directions(points, distance)
    lost = angular & (~queries.any(axis=1) | (not points.any(axis=1).all()))  # no direction
    queries, points = queries - points[0], points - points[0]  # an offset would cost precision
    found: Any
    if points.shape[1] <= 10:  # with few features, a tree need not visit every point
        found = KDTree(points, balanced_tree=False).query(queries, k + 1, p=p)
    else:
        found = NearestNeighbors(algorithm="brute", p=p).fit(points).kneighbors(queries, k + 1)
    apart, order = found
    size = np.einsum("ij,ij->i", queries, queries) + apart[:, -1] ** 2 + angular
    close = np.diff(apart**2, axis=1).min(axis=1) <= _CLOSE_CALL * size
    return order[:, :k], apart[:, :k] ** 2 / 2 if angular else apart[:, :k], close | lost


def _by_sorting(queries: Floats, points: Floats, k: int, distance: Distance) -> tuple[Ints, Floats]:
    order, apart = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    step = max(1, _BLOCK // len(points))
    for start in range(0, len(queries), step):
        block = slice(start, start + step)
        table = distances(queries[block], points, distance)
        kth = np.partition(table, k - 1, axis=1)[:, k - 1 : k]
        query, point = np.nonzero(table <= kth)  # only these can be among the k nearest
        ranked = point[np.lexsort((table[query, point], query))]
        rows = np.arange(len(table))[:, None]
        order[block] = ranked[np.searchsorted(query, rows) + np.arange(k)]
        apart[block] = table[rows, order[block]]
    return order, apart
