"""Indices that match each cluster with a class, or each class with a cluster."""

from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import total
from bmeg_eval.metrics.clustering.counting import cells, largest_in_each, overlaps


def purity(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The fraction of samples that belong to the commonest class of their cluster.

    >>> purity([0, 0, 0, 1, 1], [0, 0, 1, 1, 1])
    0.8
    """
    _table = overlaps(labels_true, labels_pred)
    clusters, size = _table.columns
    majority = largest_in_each(_table.column, _table.shared)  # samples of its commonest class
    return total(majority) / total(size)


def matching_f_measure(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Each class takes the F1 of the cluster that fits it best; larger classes count for more.

    >>> matching_f_measure([0, 0, 0, 1, 1], [0, 0, 1, 1, 1])
    0.8
    """
    _table = overlaps(labels_true, labels_pred)
    real, predicted, shared, class_size, cluster_size = cells(_table)
    f1 = 2 * shared / (class_size + cluster_size)
    classes, size = _table.rows
    best_f1 = largest_in_each(_table.row, f1)  # the highest among the cells of this class
    return total(size * best_f1) / total(size)
