"""Counting right and wrong predictions. The metrics do arithmetic on these counts."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Average, Floats, Ints, listed, plain, warn
from bmeg_eval._shared.inputs import InputWarning, as_weights, check_paired, one_of
from bmeg_eval._shared.labels import (
    chosen_labels,
    code_together,
    positions,
    positive_position,
    unknown_positive,
)

MAX_MATRIX_CLASSES = 10_000  # the matrix then takes 800 MB
_SMALL_MATRIX_CLASSES = 200


class BinaryCounts(NamedTuple):
    """The lecture's a, b, c and d."""

    tp: int
    fn: int
    fp: int
    tn: int


@dataclass(frozen=True)
class Tally:
    """TP, FN and FP of each class against the rest.

    The bootstrap passes one in place of `y_true`, with a row of counts for every resample.
    """

    classes: list[Any]
    tp: Floats
    fn: Floats
    fp: Floats


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> NDArray[Any]:
    """How often each actual class (row) was predicted as each class (column).

    Classes are sorted, as in scikit-learn. For the lecture's layout, with TP at the top left,
    pass `labels=[positive, negative]`. Samples with a class outside `labels` are left out.

    >>> confusion_matrix([1, 1, 0, 0, 0], [1, 1, 1, 0, 0], labels=[1, 0]).tolist()
    [[2, 0], [1, 2]]
    """
    classes, _row, _column, _weights = _cells(y_true, y_pred, labels, sample_weight)
    # actual classes down the side, predicted classes along the top
    counts = cross_count(_row, _column, (len(classes), len(classes)), _weights)
    return counts


def _cells(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[list[Any], Ints, Ints, Floats | None]:
    """Each sample is counted in the row of its actual class and the column of its predicted one."""
    classes, row, column = code_together(y_true=y_true, y_pred=y_pred)
    weights = _weights(y_true, sample_weight)
    if labels is not None:
        chosen = chosen_labels(labels, classes)
        place = positions(classes, chosen)
        kept = (place[row] >= 0) & (place[column] >= 0)
        classes, row, column = chosen, place[row[kept]], place[column[kept]]
        weights = None if weights is None else weights[kept]
    elif len(classes) == 1:
        warn(
            f"Only the class {classes[0]!r} occurs, so the matrix is 1 by 1. "
            "Pass labels=[...] with every class to get the full table.",
            InputWarning,
        )
    if len(classes) > MAX_MATRIX_CLASSES:
        raise ValueError(
            f"y_true and y_pred hold {len(classes):,} classes; a confusion matrix takes at most "
            f"{MAX_MATRIX_CLASSES:,}. Check that neither is an ID column, or pass labels=[...]."
        )
    return classes, row, column, weights


def _weights(y_true: ArrayLike, sample_weight: ArrayLike | None) -> Floats | None:
    if sample_weight is None:
        return None
    weights = as_weights(sample_weight, "sample_weight")
    check_paired(y_true=y_true, sample_weight=sample_weight)
    return weights


def cross_count(
    row: Ints, column: Ints, shape: tuple[int, int], weights: Floats | None = None
) -> NDArray[Any]:
    """The number of samples in each cell."""
    cell = row * shape[1]
    cell += column
    return np.bincount(cell, weights, shape[0] * shape[1]).reshape(shape)


def tally(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None = None) -> Tally:
    """Count each class against the rest."""
    if isinstance(y_true, Tally):
        return y_true
    classes, true, pred = code_together(y_true=y_true, y_pred=y_pred)
    weights, size = _weights(y_true, sample_weight), len(classes)
    if size <= _SMALL_MATRIX_CLASSES:
        errors = cross_count(true, pred, (size, size), weights).astype(float)
        tp = errors.diagonal().copy()
        errors.flat[:: size + 1] = 0
        return Tally(classes, tp, np.add.reduce(errors, 1), np.add.reduce(errors, 0))
    # With many classes the full matrix would be mostly zeros, and may not fit in memory.
    weights = np.ones(len(true)) if weights is None else weights
    right, wrong = weights * (true == pred), weights * (true != pred)
    parts = ((true, right), (true, wrong), (pred, wrong))
    return Tally(classes, *(np.bincount(at, each, size).astype(float) for at, each in parts))


def class_totals(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None = None
) -> tuple[list[Any], Floats, Floats, Floats]:
    """For each class: how many samples were labelled correctly, are in it, and were put in it."""
    counts = tally(y_true, y_pred, sample_weight)
    return counts.classes, counts.tp, counts.tp + counts.fn, counts.tp + counts.fp


def class_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    average: Average = None,
    pos_label: Hashable = 1,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[list[Any], Floats, Floats, Floats, Floats]:
    """Count true and false positives and negatives, taking the class in each row as positive."""
    one_of("average", average, ("binary", "micro", "macro", "weighted", None))
    counts = tally(y_true, y_pred, sample_weight)
    classes, tp, fn, fp = counts.classes, counts.tp, counts.fn, counts.fp
    n = np.add.reduce(tp + fn, axis=-1, keepdims=True)
    if average == "binary":
        chosen = [_only_positive(pos_label, classes)]
    else:
        chosen = classes if labels is None else chosen_labels(labels, classes)
    if chosen != classes:
        at = positions(chosen, classes)
        classes, (tp, fn, fp) = chosen, (part[..., at] * (at >= 0) for part in (tp, fn, fp))
    tn = n - tp - fn - fp
    if sample_weight is not None:
        tn[tn < 1e-14 * n] = 0  # rounding must not turn "no negatives" into a tiny count
    if average == "micro":
        classes = ["all, pooled"]
        tp, fn, fp, tn = (part.sum(axis=-1, keepdims=True) for part in (tp, fn, fp, tn))
    return classes, tp, fn, fp, tn


def two_class_counts(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Hashable
) -> tuple[float, ...]:
    """Count the true and false positives and negatives."""
    counts: Any = tally(y_true, y_pred)
    if len(counts.classes) > 2:
        raise ValueError(
            f"y_true and y_pred hold {len(counts.classes):,} classes ({listed(counts.classes)}), "
            "but this metric needs two. Merge them into two, or use geometric_mean."
        )
    _, *four = class_counts(counts, y_pred, "binary", pos_label)
    return tuple(plain(count[..., 0]) for count in four)


def _only_positive(pos_label: Hashable, classes: list[Any]) -> Hashable:
    if len(classes) > 2:
        raise ValueError(
            f"y_true and y_pred hold {len(classes):,} classes ({listed(classes)}), but a binary "
            'score needs two. If one is a misspelling, mend it; otherwise pass average="macro", '
            '"weighted", "micro" or None.'
        )
    if positive_position(pos_label, classes) < 0 and len(classes) == 2:
        raise unknown_positive(pos_label, classes)
    return pos_label


def binary_counts(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = 1) -> BinaryCounts:
    """The four counts TP, FN, FP and TN, which the lecture calls a, b, c and d.

    Every label other than `pos_label` is negative.

    >>> binary_counts([1, 1, 0, 0, 0], [1, 1, 1, 0, 0])
    BinaryCounts(tp=2, fn=0, fp=1, tn=2)
    """
    _actual, _called = _positives(y_true, y_pred, pos_label)
    tp = int(np.count_nonzero(_actual & _called))  # positive, and called positive
    fn = int(np.count_nonzero(_actual & ~_called))  # positive, but called negative
    fp = int(np.count_nonzero(~_actual & _called))  # negative, but called positive
    tn = int(np.count_nonzero(~_actual & ~_called))  # negative, and called negative
    return BinaryCounts(tp, fn, fp, tn)


def _positives(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Hashable) -> list[NDArray[Any]]:
    classes, true, pred = code_together(y_true=y_true, y_pred=y_pred)
    at = positive_position(pos_label, classes)
    if at < 0 and len(classes) > 1:
        warn(f"{unknown_positive(pos_label, classes)} Every sample counts as TN.", InputWarning)
    return [true == at, pred == at]
