"""Indices that measure a cluster by the longest edge of a graph joining its points.

A long, thin or curved cluster has a large diameter but only short edges.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Bools, Floats, divide, undefined
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.clustering.distances import in_bands, limit_points, nearest_outsider
from bmeg_eval.metrics.clustering.grouping import NO_SPREAD, Grouped, group
from bmeg_eval.metrics.clustering.validity_formulas import mean_worst_ratio

Graph = Literal["mst", "rng", "gabriel"]
MAX_IN_CLUSTER = 10_000  # a cluster's distances are all kept in memory
_NEIGHBOURS = 12  # tried first, since a near neighbour rules out nearly every long edge


def graph_dunn(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    graph: Graph = "mst",
    separation: Literal["nearest", "centroid"] = "nearest",
) -> float:
    """The smallest gap between clusters, over the longest edge within any cluster.

    `graph` is the minimum spanning tree, the relative neighbourhood graph or the Gabriel graph.
    `separation` measures gaps between the nearest points, or between centroids.

    >>> graph_dunn([0, 1, 6, 8, 10], ["A", "A", "B", "B", "B"])
    2.5
    """
    one_of("graph", graph, ["mst", "rng", "gabriel"])
    one_of("separation", separation, ["nearest", "centroid"])
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    longest_edge = longest_edges(_data, graph)
    if separation == "nearest":
        gap = nearest_outsider(_data, np.minimum)  # the shortest step to a point of another cluster
    else:
        gap = _data.centroid_gaps.min(axis=1)  # the distance to the nearest other centroid
    return divide(np.min(gap), np.max(longest_edge), NO_SPREAD)


def graph_davies_bouldin(X: ArrayLike, labels: ArrayLike, *, graph: Graph = "mst") -> float:
    """Davies-Bouldin with each cluster's longest edge as its spread; see `graph_dunn`.

    >>> graph_davies_bouldin([0, 1, 6, 8, 10], ["A", "A", "B", "B", "B"])
    0.4
    """
    one_of("graph", graph, ["mst", "rng", "gabriel"])
    _data = group(X, labels)
    clusters, size = _data.listing
    if _data.why_trivial:
        return undefined(_data.why_trivial)
    spread = longest_edges(_data, graph)
    return mean_worst_ratio(spread, _data)


def longest_edges(data: Grouped, graph: Graph) -> Floats:
    """the longest step in the graph that joins the cluster's own points"""
    limit_points(int(data.size.max()), MAX_IN_CLUSTER, "The largest cluster of X")
    parts = data.split(data.points)
    return np.array([_longest_edge(np.unique(part, axis=0), graph) for part in parts])


def _longest_edge(points: Floats, graph: Graph) -> float:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import cdist, pdist

    if len(points) == 1:
        return 0.0
    # Single linkage merges along the edges of the minimum spanning tree.
    longest = float(linkage(pdist(points), "single")[:, 2].max())
    if graph == "mst":
        return longest
    squared = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(squared, np.inf)  # neither end of an edge can block it
    best = longest**2  # both graphs contain the tree, so only longer edges matter
    for rows in in_bands(len(points), len(points)):
        best = _longest_from(squared, rows, graph, best)
    return float(np.sqrt(best))


def _longest_from(squared: Floats, rows: slice, graph: Graph, best: float) -> float:
    """The longest squared edge that starts in these rows, if it beats `best`."""
    xy = squared[rows]
    possible = (xy > best) & (xy < np.inf)
    few = min(_NEIGHBOURS, len(squared) - 1)
    for z in np.argpartition(xy, few, axis=1)[:, :few].T:
        possible &= ~_blocks(xy, np.take_along_axis(xy, z[:, None], 1), squared[z], graph)
    x, y = np.nonzero(possible)
    longest_first = np.argsort(-xy[x, y])
    for batch in in_bands(len(x), len(squared)):
        i, j = x[longest_first[batch]], y[longest_first[batch]]
        is_edge = ~_blocks(xy[i, j][:, None], xy[i], squared[j], graph).any(axis=1)
        if is_edge.any():
            return float(xy[i, j][is_edge][0])
    return best


def _blocks(xy: Floats, xz: Floats, yz: Floats, graph: Graph) -> Bools:
    """Whether z stands in the way of the edge from x to y, given their squared distances."""
    if graph == "rng":
        return np.maximum(xz, yz) < xy * (1 - 2e-12)
    return xz + yz <= xy * (1 + 1e-12)
