"""Steps that several internal indices share."""

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, divide, mean, total, undefined
from bmeg_eval.metrics.clustering.grouping import Grouped, same_centroid, worst_rivals


def silhouette_widths(a: Floats, b: Floats, data: Grouped) -> Floats:
    """Each point's silhouette, from its distance to its own cluster and to the next."""
    s = divide(b - a, np.maximum(a, b))
    _no_verdict = np.isnan(s) | (data.as_given(data.size[data.code]) == 1)
    if _no_verdict.any():
        s = np.where(_no_verdict, 0.0, s)  # 0 for a point alone in its cluster, or if a = b = 0
    return s


def within_squares(data: Grouped) -> float:
    """SSE."""
    clusters, size = data.listing
    squares = data.sum(data.to_centroid**2)  # its points' squared distances from its centroid
    return total(squares)


def between_squares(data: Grouped) -> float:
    """SSB."""
    clusters, size = data.listing
    offset = data.to_middle  # the distance from its centroid to the mean of all points
    return total(size * offset**2)


def mean_worst_ratio(spread: Floats, data: Grouped) -> float:
    """The Davies-Bouldin formula, for any measure of each cluster's spread."""
    if not data.centroid_gaps.all():
        return undefined(same_centroid(data.clusters, data.centroid_gaps))
    rival, rival_spread, gap = worst_rivals(spread, data)
    R = (spread + rival_spread) / gap
    return mean(R)
