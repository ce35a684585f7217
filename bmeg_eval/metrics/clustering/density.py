"""Indices that look at how points are packed: between clusters, in overlaps, or in bell shapes."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, divide, listed, mean, total, undefined
from bmeg_eval.metrics.clustering.centroids import border_distance
from bmeg_eval.metrics.clustering.distances import in_bands, limit_points
from bmeg_eval.metrics.clustering.grouping import (
    NO_SPREAD,
    Grouped,
    group,
    limit_clusters,
)


def s_dbw(X: ArrayLike, labels: ArrayLike) -> float:
    """The scatter within clusters, plus the density of points midway between them.

    >>> round(s_dbw([0, 2, 3, 4, 5, 7, 8, 9, 11], list("AAAABBBBB")), 4)
    0.9391
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    # the length of the vector of its features' variances
    variance = np.linalg.norm(_data.mean(_data.residuals**2), axis=1)
    # the same for all points together
    overall_variance = float(np.linalg.norm((_data.points - _data.points[0]).var(axis=0)))
    scatter = divide(mean(variance), overall_variance, "all the points coincide")
    radius = math.sqrt(total(variance)) / len(clusters)
    # for each two clusters: points within the radius of their midpoint, and of the busier centroid
    midway, central = _densities(_data, radius)
    if not central.all():
        return undefined("two clusters have no point near their centroids, as in many dimensions")
    density = mean(midway / central)
    return scatter + density


def os_index(X: ArrayLike, labels: ArrayLike) -> float:
    """How much the clusters overlap, over how far out their borders lie.

    A point overlaps by a / b if (b - a) / (b + a) < 0.4. a is its mean distance to its own cluster,
    itself included, and b its mean distance to as many of the nearest outside points.

    >>> round(os_index([0, 2, 5, 6, 8, 10], list("AAABBB")), 4)
    0.3074
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    _a, _b = _own_and_outside(_data)
    _ratio = divide(_a, _b, "a point lies on top of all its nearest outside points")
    _apart = divide(_b - _a, _b + _a) >= 0.4
    # mean distance to own points over that to the nearest outsiders, summed where it exceeds 3/7
    overlap = _data.sum(np.where(_apart, 0, _ratio))
    border = border_distance(_data)
    return divide(total(overlap), total(border), NO_SPREAD)


def negentropy_increment(X: ArrayLike, labels: ArrayLike) -> float:
    """How much less bell-shaped the clusters are than the whole; below 0 beats no clustering.

    >>> round(negentropy_increment([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    -0.1949
    """
    _data = group(X, labels)
    clusters, size = _data.listing
    p = size / total(size)
    # ln det of its covariance matrix, which grows with the volume it fills
    log_det = np.array([_log_determinant(part) for part in _data.split(_data.points)])
    if np.isnan(log_det).any():
        _flat = listed([clusters[k] for k in np.flatnonzero(np.isnan(log_det))])
        return undefined(
            f"cluster {_flat} is flat: it has no more points than features, or a feature that is "
            "constant or follows from the others"
        )
    overall_log_det = _log_determinant(_data.points)  # the same for all points together
    if math.isnan(overall_log_det):
        return undefined("the points as a whole are flat: a feature follows from the others")
    return total(p * log_det) / 2 - overall_log_det / 2 - total(p * np.log(p))


def _log_determinant(points: Floats) -> float:
    """ln det of the sample covariance, or NaN if its rank is short, in any units."""
    n, D = points.shape
    centred = points - points[0]
    centred -= centred.mean(axis=0)
    length = np.linalg.norm(centred, axis=0)
    if n <= D or not length.all():
        return math.nan
    singular = np.linalg.svd(centred / length, compute_uv=False)
    if singular[-1] < 1e-8 * singular[0]:
        return math.nan
    return float(2 * np.log(singular * length).sum() - D * math.log(n - 1))


def _densities(data: Grouped, radius: float) -> tuple[Ints, Ints]:
    from scipy.spatial.distance import cdist

    K = len(data.size)
    limit_clusters(K)
    # x is half as far from the midpoint of c_k and c_l as 2x - c_k is from c_l.
    doubled = 2 * data.residuals + data.centroids[data.code]
    counts = np.zeros((K, K), dtype=np.intp)
    for rows in in_bands(len(doubled), K):
        near = cdist(doubled[rows], data.centroids) <= 2 * radius * (1 + 1e-12)
        present, cuts = np.unique(data.code[rows], return_index=True)
        counts[present] += np.add.reduceat(near, cuts, dtype=np.intp)
    pairs = np.triu_indices(K, 1)
    return (counts + counts.T)[pairs], np.maximum.outer(counts.diagonal(), counts.diagonal())[pairs]


def _own_and_outside(data: Grouped) -> tuple[Floats, Floats]:
    from scipy.spatial.distance import cdist

    n = len(data.points)
    limit_points(n)
    a, b = [], []
    for start, size in zip(data.starts, data.size, strict=True):
        own, nearest = slice(start, start + size), min(size, n - size)
        for rows in in_bands(size, n):
            distance = cdist(data.points[own][rows], data.points)
            a.append(distance[:, own].mean(axis=1))
            distance[:, own] = np.inf
            distance.partition(nearest - 1, axis=1)
            b.append(distance[:, :nearest].mean(axis=1))
    return np.concatenate(a), np.concatenate(b)
