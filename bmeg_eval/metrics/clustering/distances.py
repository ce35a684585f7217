"""Distances between all pairs of points, a tile at a time so that memory stays small."""

from collections.abc import Iterator

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.metrics.clustering.grouping import Grouped, limit_clusters

TILE = 256  # rows and columns of distances worked out together; a tile fits the processor's cache
BAND = 1_000_000  # entries of the points-by-clusters table held at once
MAX_POINTS = 500_000  # past this, visiting every pair takes hours
MAX_HELD = 10_000  # for indices that keep all the distances, 400 MB of them, in memory


def limit_points(count: int, most: int = MAX_POINTS, what: str = "X") -> None:
    """Refuse at once a job that would take hours, or more memory than a laptop has."""
    if count > most:
        raise ValueError(
            f"{what} has {count:,} points, and this index needs every pair, so it takes at most "
            f"{most:,}. Pass a random sample of the rows, or use sampled_silhouette or "
            "simplified_silhouette, which have no such limit."
        )


def in_bands(length: int, width: int) -> list[slice]:
    """Runs of rows short enough that a table of this width stays small."""
    step = max(1, BAND // width)
    return [slice(at, min(at + step, length)) for at in range(0, length, step)]


class Tiles:
    """Euclidean distances between two runs of rows.

    |x - y|² = |x|² + |y|² - 2 x·y makes a tile one matrix product. That subtraction loses digits
    where x and y are very close, so those rows are done again the plain way.
    """

    def __init__(self, points: Floats) -> None:
        limit_points(len(points))
        centred = points - points.mean(axis=0)
        self.points = points
        self.norm = np.einsum("ij,ij->i", centred, centred)
        ones = np.ones(len(points))
        self.left = np.column_stack([centred, self.norm, ones])
        centred *= -2
        self.right = np.column_stack([centred, ones, self.norm])

    def between(self, rows: slice, columns: slice) -> Floats:
        """The distance from each of `rows` to each of `columns`."""
        from scipy.spatial.distance import cdist

        if self.points.shape[1] <= 3:
            return cdist(self.points[rows], self.points[columns])
        squared = self.left[rows] @ self.right[columns].T
        if rows == columns:
            np.fill_diagonal(squared, np.inf)
        doubtful = squared.min(axis=1) <= 1e-4 * self.norm[rows]
        if doubtful.any():
            close = self.points[rows][doubtful]
            squared[doubtful] = cdist(close, self.points[columns], "sqeuclidean")
        if rows == columns:
            np.fill_diagonal(squared, 0)
        return np.sqrt(squared, out=squared)


def point_to_cluster(
    data: Grouped, how: np.ufunc, *, own_only: bool = False
) -> Iterator[tuple[slice, Floats]]:
    """The sum, minimum or maximum of the distances from each point to each cluster's points.

    The table comes in bands of rows. With `own_only`, only each point's own column is right.
    """
    tiles, n, K = Tiles(data.points), len(data.points), len(data.size)
    runs = [slice(at, min(at + TILE, n)) for at in range(0, n, TILE)]
    cuts = [np.flatnonzero(np.diff(data.code[run], prepend=-1)) for run in runs]
    held = [slice(data.code[run.start], data.code[run.stop - 1] + 1) for run in runs]
    per_band = max(1, BAND // (K * TILE))
    for first in range(0, len(runs), per_band):
        band = range(first, min(first + per_band, len(runs)))
        rows = slice(runs[first].start, runs[band[-1]].stop)
        table = np.full((rows.stop - rows.start, K), np.inf if how is np.minimum else 0.0)
        parts = dict(zip(band, np.split(table, range(TILE, len(table), TILE)), strict=True))
        for i in band:
            for j in [*range(first), *range(i, len(runs))]:
                if own_only and held[min(i, j)].stop <= held[max(i, j)].start:
                    continue
                tile = tiles.between(runs[i], runs[j])
                _fold(how, parts[i][:, held[j]], tile, cuts[j])
                if j != i and j in band:  # the same distances, seen from the other end
                    _fold(how, parts[j][:, held[i]], tile.T, cuts[i])
        yield rows, table


def _fold(how: np.ufunc, into: Floats, tile: Floats, cuts: Ints) -> None:
    if len(cuts) > 1:
        reduced = how.reduceat(tile, cuts, axis=1)
    elif how is np.add:
        reduced = tile @ np.ones((tile.shape[1], 1))
    else:
        reduced = how.reduce(tile, axis=1, keepdims=True)
    how(into, reduced, out=into)


def own_entries(data: Grouped, rows: slice) -> tuple[Ints, Ints]:
    """Where each point's own cluster stands in a band of `point_to_cluster`."""
    return np.arange(rows.stop - rows.start), data.code[rows]


def mean_distances(data: Grouped) -> tuple[Floats, Floats]:
    """Mean distance to the rest of the point's own cluster (a) and to the nearest other (b)."""
    a, b = np.empty((2, len(data.points)))
    for rows, sums in point_to_cluster(data, np.add):
        own = own_entries(data, rows)
        a[rows] = sums[own] / np.maximum(data.size[data.code[rows]] - 1, 1)
        sums[own] = np.inf
        b[rows] = (sums / data.size).min(axis=1)
    return data.as_given(a), data.as_given(b)


def to_own_cluster(data: Grouped, how: np.ufunc) -> Floats:
    """The sum or maximum of each point's distances to the points of its own cluster."""
    bands = point_to_cluster(data, how, own_only=True)
    return np.concatenate([table[own_entries(data, rows)] for rows, table in bands])


def nearest_outsider(data: Grouped, how: np.ufunc) -> Floats:
    """For each cluster, the least that any outside point's minimum or maximum distance to it is."""
    least = np.full(len(data.size), np.inf)
    for rows, table in point_to_cluster(data, how):
        table[own_entries(data, rows)] = np.inf
        least = np.minimum(least, table.min(axis=0))
    return least


def cluster_to_cluster(data: Grouped) -> Floats:
    """The sum of the distances from every point of one cluster to every point of another."""
    limit_clusters(len(data.size))
    sums = np.zeros((len(data.size), len(data.size)))
    for rows, table in point_to_cluster(data, np.add):
        present, cuts = np.unique(data.code[rows], return_index=True)
        sums[present] += np.add.reduceat(table, cuts)
    return (sums + sums.T) / 2  # equal but for rounding


def distance_deviation(points: Floats, mean_distance: float) -> float:
    """the standard deviation of all the distances"""
    # The mean squared distance over all pairs is twice the total variance, so no pair is visited.
    mean_square = 2 * (points - points[0]).var(axis=0, ddof=1).sum()
    variance = mean_square - mean_distance**2
    return float(np.sqrt(variance)) if variance > 1e-12 * mean_square else 0.0
