"""Judging a score at every threshold at once: ROC and precision-recall curves and their areas.

A larger `y_score` means more like `pos_label`; every other label is negative.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, total, undefined
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.classification.ranks import (
    AucAverage,
    MultiClass,
    class_aucs,
    ranked_pairs,
    threshold_counts,
)

_NO_POSITIVE = "y_true has no positive"
_NO_NEGATIVE = "y_true has no negative"


class RocCurve(NamedTuple):
    """One point per threshold, from the strictest to the most lenient."""

    false_positive_rate: Floats
    recall: Floats
    thresholds: Floats


class PrecisionRecallCurve(NamedTuple):
    """One point per threshold, from the strictest to the most lenient."""

    precision: Floats
    recall: Floats
    thresholds: Floats


def roc_curve(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None) -> RocCurve:
    """False positive rate and recall at every threshold, starting from (0, 0).

    >>> roc_curve([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).recall.tolist()
    [0.0, 0.5, 0.5, 1.0, 1.0]
    """
    threshold, tp, fp = threshold_counts(y_true, y_score, pos_label)
    positives, negatives = tp[-1], fp[-1]  # the lowest threshold lets everyone through
    fpr = divide(fp, negatives, _NO_NEGATIVE)
    recall = divide(tp, positives, _NO_POSITIVE)
    return RocCurve(np.r_[0.0, fpr], np.r_[0.0, recall], np.r_[np.inf, threshold])


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None
) -> PrecisionRecallCurve:
    """Precision and recall at every threshold, starting from recall 0 and precision 1.

    scikit-learn lists the same points in the opposite order.

    >>> precision_recall_curve([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).precision.round(2).tolist()
    [1.0, 1.0, 0.5, 0.67, 0.5]
    """
    threshold, tp, fp = threshold_counts(y_true, y_score, pos_label)
    positives = tp[-1]  # the lowest threshold lets everyone through
    precision = divide(tp, tp + fp)
    recall = divide(tp, positives, _NO_POSITIVE)
    return PrecisionRecallCurve(np.r_[1.0, precision], np.r_[0.0, recall], np.r_[np.inf, threshold])


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Hashable = None,
    multi_class: MultiClass | None = None,
    average: AucAverage = "macro",
    labels: ArrayLike | None = None,
) -> Any:
    """The area under the ROC curve: how often a positive scores higher than a negative.

    With a column of scores for each of `labels` (by default the sorted classes), pass
    `multi_class`: "ovr" sets each class against the rest, and "ovo" each pair against each other.
    `average` is then "macro", "weighted" by size or, for an array of the "ovr" areas, None.

    >>> roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
    0.75
    """
    if multi_class is None:
        positives, negatives, wins, ties = ranked_pairs(y_true, y_score, pos_label)
        if not positives or not negatives:
            return undefined(_NO_NEGATIVE if positives else _NO_POSITIVE)
        return (wins + ties / 2) / (positives * negatives)  # a tie is half a win
    classes, auc, weight = class_aucs(y_true, y_score, multi_class, average, labels)
    return auc if average is None else total(weight * auc) / total(weight)


def sensitivity_at_specificity(
    y_true: ArrayLike, y_score: ArrayLike, *, min_specificity: float, pos_label: Hashable = None
) -> float:
    """The highest sensitivity of any threshold whose specificity is at least `min_specificity`.

    Only real thresholds count: nothing is read off between two points of the ROC curve.

    >>> y_true, y_score = [1, 1, 0, 1, 0, 0, 1, 0], [9, 8, 7, 6, 5, 4, 3, 2]
    >>> sensitivity_at_specificity(y_true, y_score, min_specificity=0.75)
    0.75
    """
    _least = real_number("min_specificity", min_specificity, 0, 1) - 1e-12  # allows for rounding
    threshold, tp, fp = threshold_counts(y_true, y_score, pos_label)
    positives, negatives = tp[-1], fp[-1]  # the lowest threshold lets everyone through
    if not positives or not negatives:
        return undefined(_NO_NEGATIVE if positives else _NO_POSITIVE)
    specificity = (negatives - fp) / negatives
    found = tp[specificity >= _least].max(initial=0)  # the most TP with enough specificity
    return float(found / positives)


def pr_auc(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None) -> float:
    """The area under the precision-recall curve, joining its points by straight lines.

    >>> round(pr_auc([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]), 4)
    0.7917
    """
    _precision, _recall, _ = precision_recall_curve(y_true, y_score, pos_label=pos_label)
    width = np.diff(_recall)  # the recall gained at this threshold
    height = (_precision[1:] + _precision[:-1]) / 2  # mean of this precision and the one before
    return total(width * height)


def average_precision(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """The area under the precision-recall curve, drawn as steps.

    Unlike `pr_auc` it claims no precision between thresholds, so tied scores cannot inflate it.

    >>> round(average_precision([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]), 4)
    0.8333
    """
    _precision, _recall, _ = precision_recall_curve(y_true, y_score, pos_label=pos_label)
    width = np.diff(_recall)  # the recall gained at this threshold
    precision = _precision[1:]
    return total(width * precision)
