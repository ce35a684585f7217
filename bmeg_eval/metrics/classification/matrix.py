"""The confusion matrix, and its four cells when there are two classes."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Ints, warn
from bmeg_eval._shared.inputs import InputWarning, sample_weights
from bmeg_eval._shared.labels import chosen_labels, code_together, positions, positive_class

MAX_MATRIX_CLASSES = 10_000  # the matrix then takes 800 MB


class BinaryCounts(NamedTuple):
    """The lecture's a, b, c and d."""

    tp: int
    fn: int
    fp: int
    tn: int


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
    classes, _actual, _predicted, _weight = _cells(y_true, y_pred, labels, sample_weight)
    _counts = np.zeros((len(classes), len(classes)), _weight.dtype)
    np.add.at(_counts, (_actual, _predicted), _weight)  # each sample adds 1 to its cell
    return _counts  # actual classes down the side, predicted classes along the top


def _cells(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None, sample_weight: ArrayLike | None
) -> tuple[list[Any], Ints, Ints, NDArray[Any]]:
    """Each sample is counted in the row of its actual class and the column of its predicted one."""
    classes, row, column = code_together(y_true=y_true, y_pred=y_pred)
    unweighted = sample_weight is None
    weights = np.ones(len(row), int) if unweighted else sample_weights(y_true, sample_weight)
    if labels is not None:
        chosen = chosen_labels(labels, classes)
        place = positions(classes, chosen)
        kept = (place[row] >= 0) & (place[column] >= 0)
        classes, row, column = chosen, place[row[kept]], place[column[kept]]
        weights = weights[kept]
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


def binary_counts(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = None
) -> BinaryCounts:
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
    at = positions([positive_class(pos_label, classes)], classes)
    return [true == at, pred == at]
