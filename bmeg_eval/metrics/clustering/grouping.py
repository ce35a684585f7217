"""Points gathered by cluster, and their centroids."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints, listed
from bmeg_eval._shared.inputs import as_points, check_paired
from bmeg_eval._shared.labels import code_labels

MAX_CLUSTERS = 5_000  # for indices that compare every cluster with every other
ONE_CLUSTER = "there is only one cluster, and nothing to compare it with"
ALL_ALONE = "every point is alone in its cluster"
NO_SPREAD = "the points of every cluster coincide, or are alone"
ROUNDING = 1e-13  # a gap this small, next to the clusters' own width, is no gap


@dataclass(frozen=True, eq=False)
class Grouped:
    """The points, reordered so that each cluster's rows are consecutive."""

    clusters: list[Any]  # the labels, sorted
    size: Ints
    points: Floats
    code: Ints  # each point's cluster, as a position in `clusters`
    order: Ints  # each point's row in the user's X

    @property
    def listing(self) -> tuple[list[Any], Ints]:
        """The clusters and their sizes, which head the tables that `explain` shows."""
        return self.clusters, self.size

    @property
    def dimensions(self) -> tuple[int, int, int]:
        """n points, D features and K clusters."""
        return len(self.points), self.points.shape[1], len(self.size)

    @property
    def why_trivial(self) -> str:
        """The cause if there are no pairs inside clusters, or none across; otherwise empty."""
        if len(self.size) == 1:
            return ONE_CLUSTER
        return ALL_ALONE if self.size.max() == 1 else ""

    @cached_property
    def starts(self) -> Ints:
        """The first row of each cluster."""
        return np.cumsum(self.size) - self.size

    def sum(self, values: Floats) -> Floats:
        """Add up one value per point within each cluster."""
        return np.add.reduceat(values, self.starts)

    def mean(self, values: Floats) -> Floats:
        """Average one value per point within each cluster."""
        return (self.sum(values).T / self.size).T

    def max(self, values: Floats) -> Floats:
        """The largest of one value per point within each cluster."""
        return np.maximum.reduceat(values, self.starts)

    def min(self, values: Floats) -> Floats:
        """The smallest of one value per point within each cluster."""
        return np.minimum.reduceat(values, self.starts)

    def split(self, values: Floats) -> list[Floats]:
        """Each cluster's rows."""
        return np.split(values, self.starts[1:])

    def as_given(self, values: NDArray[Any]) -> NDArray[Any]:
        """One value per point, put back in the order of the user's X."""
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored

    # Positions are measured from a point of the data, not from 0. A large offset then costs no
    # precision, and a cluster of identical points has a spread of exactly 0.
    @cached_property
    def residuals(self) -> Floats:
        """Each point minus its centroid."""
        local = self.points - self.points[self.starts][self.code]
        return local - self.mean(local)[self.code]

    @cached_property
    def centroids(self) -> Floats:
        """The mean of each cluster, measured from the first point."""
        return self.points[self.starts] - self.points[0] - self.residuals[self.starts]

    @cached_property
    def to_centroid(self) -> Floats:
        """Each point's distance from its own centroid."""
        return np.sqrt(np.einsum("ij,ij->i", self.residuals, self.residuals))

    @cached_property
    def to_middle(self) -> Floats:
        """Each centroid's distance from the mean of all the points."""
        middle = np.average(self.centroids, axis=0, weights=self.size)
        distance = np.linalg.norm(self.centroids - middle, axis=1)
        return np.where(distance > ROUNDING * self.max(self.to_centroid), distance, 0.0)

    @cached_property
    def centroid_gaps(self) -> Floats:
        """The distance between every two centroids; infinite from a cluster to itself."""
        return gaps_between(self.centroids, self.max(self.to_centroid))


def worst_rivals(spread: Floats, data: Grouped) -> tuple[NDArray[Any], Floats, Floats]:
    """A cluster's rival is the other cluster that makes R largest; gap is between centroids."""
    ratios = np.add.outer(spread, spread) / data.centroid_gaps
    np.fill_diagonal(ratios, -1)
    worst = ratios.argmax(axis=1)
    gap = data.centroid_gaps[np.arange(len(spread)), worst]
    return np.fromiter(data.clusters, object)[worst], spread[worst], gap


def same_centroid(clusters: list[Any], gaps: Floats) -> str:
    """The cause, for a warning, when some gap between centroids is 0."""
    first, second = np.unravel_index(np.argmin(gaps), gaps.shape)
    return f"clusters {listed([clusters[first]])} and {listed([clusters[second]])} share a centroid"


def read_points(X: ArrayLike) -> Floats:
    """The table of points, checked."""
    points = as_points(X)
    largest = max(points.max(), -points.min())
    if largest > 1e60 or 0 < largest < 1e-60:
        raise ValueError(
            f"X has values of size {largest:.0e}, whose squares a computer cannot work with. "
            "Change its units, to sizes from 1e-60 to 1e60."
        )
    if _looks_like_distances(points, largest):
        raise ValueError(
            "X is square and symmetric, with 0 on its diagonal, as a matrix of distances is. "
            "Pass the points themselves: one row per sample and one column per feature."
        )
    return points


def _looks_like_distances(table: Floats, largest: float) -> bool:
    rounding = 1e-6 * largest
    if not table.shape[0] == table.shape[1] > 2 or not np.all(abs(table.diagonal()) < rounding):
        return False
    return bool(table.min() > -rounding and np.all(abs(table - table.T) < rounding))


def group(X: ArrayLike, labels: ArrayLike) -> Grouped:
    """Gather the points of each cluster."""
    points = read_points(X)
    clusters, code = code_labels(labels, "labels")
    check_paired(X=X, labels=labels)
    order = np.argsort(code, kind="stable")
    return Grouped(clusters, np.bincount(code), points[order], code[order], order)


def gaps_between(centroids: Floats, radius: Floats) -> Floats:
    """The distance between every two centroids; infinite from a cluster to itself."""
    from scipy.spatial.distance import cdist

    limit_clusters(len(centroids))
    gaps = cdist(centroids, centroids)
    gaps[gaps <= ROUNDING * np.maximum.outer(radius, radius)] = 0
    np.fill_diagonal(gaps, np.inf)
    return gaps


def limit_clusters(count: int) -> None:
    """Refuse to build a table of every cluster against every other when it would be huge."""
    if count > MAX_CLUSTERS:
        raise ValueError(
            f"labels has {count:,} clusters, and this index compares every two, so it takes at "
            f"most {MAX_CLUSTERS:,}. Check that labels holds clusters and not sample names, or "
            "use calinski_harabasz or sampled_silhouette, which have no such limit."
        )
