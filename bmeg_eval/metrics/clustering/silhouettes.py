"""The silhouette, and two quicker stand-ins for large data."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, mean, undefined
from bmeg_eval._shared.inputs import check_paired, whole_number
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.metrics.clustering.distances import in_bands, mean_distances
from bmeg_eval.metrics.clustering.grouping import Grouped, group, read_points
from bmeg_eval.metrics.clustering.validity_formulas import silhouette_widths


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Floats:
    """How much nearer each point is to its own cluster than to the next: (b - a) / max(a, b).

    a is its mean distance to the other points of its cluster, and b its mean distance to the
    points of the nearest other cluster. A point alone in its cluster scores 0.

    >>> silhouette_samples([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]).round(2).tolist()
    [0.75, 0.67, 0.4, 0.71, 0.67]
    """
    _data = group(X, labels)
    if _data.why_trivial:
        return np.full(len(_data.points), undefined(_data.why_trivial))
    a, b = mean_distances(_data)
    return silhouette_widths(a, b, _data)


def silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean over all points of (b - a) / max(a, b); see `silhouette_samples`.

    >>> round(silhouette([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.6395
    """
    s = silhouette_samples(X, labels)
    return mean(s)


def simplified_silhouette(X: ArrayLike, labels: ArrayLike) -> float:
    """The silhouette with distances to centroids in place of mean distances to points.

    Its time grows with points times clusters, not points squared. It usually reads higher.

    >>> round(simplified_silhouette([0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]), 4)
    0.8172
    """
    _data = group(X, labels)
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    a, b = centroid_distances(_data)
    s = silhouette_widths(a, b, _data)
    return mean(s)


def sampled_silhouette(
    X: ArrayLike, labels: ArrayLike, *, sample_size: int = 1000, random_state: int = 0
) -> float:
    """The silhouette of a random sample of the rows, the same rows that scikit-learn would draw.

    >>> X, labels = [0, 2, 6, 8, 10], ["A", "A", "B", "B", "B"]
    >>> round(sampled_silhouette(X, labels, sample_size=4), 4)
    0.6571
    """
    _points, (_names, _code) = read_points(X), code_labels(labels, "labels")
    check_paired(X=X, labels=labels)
    _random = np.random.RandomState(whole_number("random_state", random_state, 0))
    # the rows of X that were drawn, counting from 0
    drawn = _random.permutation(len(_points))[: whole_number("sample_size", sample_size, 2)]
    return silhouette(_points[drawn], np.fromiter(_names, object)[_code[drawn]])


def centroid_distances(data: Grouped) -> tuple[Floats, Floats]:
    """Distance to the point's own centroid (a) and to the nearest other centroid (b)."""
    from scipy.spatial.distance import cdist

    b = np.empty(len(data.points))
    for rows in in_bands(len(b), len(data.size)):
        distance = cdist(data.points[rows] - data.points[0], data.centroids)
        distance[np.arange(len(distance)), data.code[rows]] = np.inf
        b[rows] = distance.min(axis=1)
    return data.as_given(data.to_centroid), data.as_given(b)
