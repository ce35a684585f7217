"""Counting how two labellings of the same samples overlap."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval._shared.inputs import check_paired, one_of
from bmeg_eval._shared.labels import Coded, code_labels

Counts = NDArray[np.int64]  # wide enough to count pairs, even on a 32-bit machine

MAX_CELLS = 50_000_000  # of a full contingency table; the indices never build one this large


class Overlaps(NamedTuple):
    """The non-empty cells of a contingency table, row by row, and its margins."""

    classes: list[Any]
    clusters: list[Any]
    row: Ints
    column: Ints
    shared: Counts
    class_sizes: Counts
    cluster_sizes: Counts

    @property
    def rows(self) -> tuple[list[Any], Counts]:
        """The classes and their sizes."""
        return self.classes, self.class_sizes

    @property
    def columns(self) -> tuple[list[Any], Counts]:
        """The clusters and their sizes."""
        return self.clusters, self.cluster_sizes


def two_labellings(labels_true: ArrayLike, labels_pred: ArrayLike) -> tuple[Coded, Coded]:
    """Both labellings, checked. Their names need not have anything in common."""
    both = code_labels(labels_true, "labels_true"), code_labels(labels_pred, "labels_pred")
    check_paired(labels_true=labels_true, labels_pred=labels_pred)
    return both


def overlaps(labels_true: ArrayLike, labels_pred: ArrayLike) -> Overlaps:
    """Count the samples that each true class shares with each predicted cluster."""
    return overlaps_of(*two_labellings(labels_true, labels_pred))


def overlaps_of(real: Coded, predicted: Coded) -> Overlaps:
    """The same, from labels that have been checked."""
    (classes, true), (clusters, pred) = real, predicted
    cell = np.multiply(true, len(clusters), dtype=np.int64)
    cell += pred
    if len(classes) * len(clusters) <= len(cell):
        count = np.bincount(cell.astype(np.intp, copy=False))
        filled = np.flatnonzero(count)
        count = count[filled]
    else:
        filled, count = np.unique(cell, return_counts=True)
    row, column = (at.astype(np.intp) for at in np.divmod(filled, len(clusters)))
    margins = (np.bincount(at, count).astype(np.int64) for at in (row, column))
    return Overlaps(classes, clusters, row, column, count.astype(np.int64), *margins)


def cells(table: Overlaps) -> tuple[NDArray[Any], NDArray[Any], Floats, Floats, Floats]:
    """One row for each cell of the contingency table that is not empty."""
    return (
        np.fromiter(table.classes, object)[table.row],
        np.fromiter(table.clusters, object)[table.column],
        table.shared.astype(float),
        table.class_sizes[table.row].astype(float),
        table.cluster_sizes[table.column].astype(float),
    )


def largest_in_each(group: Ints, values: NDArray[Any]) -> Floats:
    """The largest of the non-negative values in group 0, in group 1, and so on."""
    largest = np.zeros(group.max() + 1)
    np.maximum.at(largest, group, values.astype(float))
    return largest


def contingency_table(
    labels_true: ArrayLike,
    labels_pred: ArrayLike,
    *,
    normalize: Literal["true", "pred"] | None = None,
) -> NDArray[Any]:
    """How many samples of each true class (row) are in each predicted cluster (column).

    Labels are in sorted order. `normalize="true"` divides by the row sums, which gives recalls,
    and `"pred"` by the column sums, which gives precisions.

    >>> contingency_table([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]).tolist()
    [[2, 1], [0, 2]]
    """
    one_of("normalize", normalize, [None, "true", "pred"])
    _table = overlaps(labels_true, labels_pred)
    _counts = _in_full(_table)
    if normalize is None:
        return _counts  # the same counts, with rows and columns numbered by position
    if normalize == "true":
        return _counts / _counts.sum(axis=1, keepdims=True)  # each count over its row's total
    return _counts / _counts.sum(axis=0)  # each count over its column's total


def _in_full(table: Overlaps) -> Ints:
    height, width = len(table.classes), len(table.clusters)
    if height * width > MAX_CELLS:
        raise ValueError(
            f"labels_true and labels_pred have {height:,} and {width:,} different labels, so the "
            f"table would pass the limit of {MAX_CELLS:,} cells. Indices such as "
            "adjusted_rand_index need no full table: call them directly."
        )
    counts = np.zeros((height, width), dtype=np.intp)
    counts[table.row, table.column] = table.shared
    return counts
