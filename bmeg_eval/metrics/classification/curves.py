"""Judging a score at every threshold at once: ROC and precision-recall curves and their areas.

A larger `y_score` means more like `pos_label`; every other label is negative.
"""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, total, undefined
from bmeg_eval._shared.inputs import as_numbers, check_paired
from bmeg_eval._shared.labels import is_positive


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


def sorted_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable
) -> tuple[Floats, Floats]:
    """The scores of the positives and of the negatives, each in rising order."""
    positive, scores = is_positive(y_true, pos_label), as_numbers(y_score, "y_score")
    check_paired(y_true=y_true, y_score=y_score)
    positives, negatives = scores.compress(positive), scores.compress(~positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def threshold_counts(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable
) -> tuple[Floats, Floats, Floats]:
    """Lower the threshold one score at a time, and count the samples at or above it."""
    positives, negatives = sorted_scores(y_true, y_score, pos_label)
    thresholds = np.unique(np.concatenate([positives, negatives]))
    tp = len(positives) - np.searchsorted(positives, thresholds)
    fp = len(negatives) - np.searchsorted(negatives, thresholds)
    return thresholds[::-1], tp[::-1].astype(float), fp[::-1].astype(float)


def ranked_pairs(y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable) -> tuple[int, ...]:
    """Pair every positive with every negative. The positive wins if it has the higher score."""
    positives, negatives = sorted_scores(y_true, y_score, pos_label)
    below = np.searchsorted(negatives, positives)
    # Only a positive whose next negative has the same score can be tied.
    tied = negatives.take(below, mode="clip") == positives if negatives.size else below < 0
    ties = np.searchsorted(negatives, positives[tied], side="right") - below[tied]
    return len(positives), len(negatives), int(below.sum()), int(ties.sum())


def roc_curve(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1) -> RocCurve:
    """False positive rate and recall at every threshold, starting from (0, 0).

    >>> roc_curve([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).recall.tolist()
    [0.0, 0.5, 0.5, 1.0, 1.0]
    """
    threshold, tp, fp = threshold_counts(y_true, y_score, pos_label)
    positives, negatives = tp[-1], fp[-1]  # the lowest threshold lets everyone through
    fpr = divide(fp, negatives, f"every label in y_true is {pos_label!r}")
    recall = divide(tp, positives, f"no label in y_true is {pos_label!r}")
    return RocCurve(np.r_[0.0, fpr], np.r_[0.0, recall], np.r_[np.inf, threshold])


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1
) -> PrecisionRecallCurve:
    """Precision and recall at every threshold, starting from recall 0 and precision 1.

    scikit-learn lists the same points in the opposite order.

    >>> precision_recall_curve([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).precision.round(2).tolist()
    [1.0, 1.0, 0.5, 0.67, 0.5]
    """
    threshold, tp, fp = threshold_counts(y_true, y_score, pos_label)
    positives = tp[-1]  # the lowest threshold lets everyone through
    precision = divide(tp, tp + fp)
    recall = divide(tp, positives, f"no label in y_true is {pos_label!r}")
    return PrecisionRecallCurve(np.r_[1.0, precision], np.r_[0.0, recall], np.r_[np.inf, threshold])


def roc_auc(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1) -> float:
    """The area under the ROC curve: how often a positive scores higher than a negative.

    >>> roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
    0.75
    """
    positives, negatives, wins, ties = ranked_pairs(y_true, y_score, pos_label)
    if not positives or not negatives:
        return undefined(f"{'every' if positives else 'no'} label in y_true is {pos_label!r}")
    return (wins + ties / 2) / (positives * negatives)  # a tie is half a win


def pr_auc(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1) -> float:
    """The area under the precision-recall curve, joining its points by straight lines.

    >>> round(pr_auc([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]), 4)
    0.7917
    """
    _precision, _recall, _ = precision_recall_curve(y_true, y_score, pos_label=pos_label)
    width = np.diff(_recall)  # the recall gained at this threshold
    height = (_precision[1:] + _precision[:-1]) / 2  # mean of this precision and the one before
    return total(width * height)


def average_precision(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1) -> float:
    """The area under the precision-recall curve, drawn as steps.

    Unlike `pr_auc` it claims no precision between thresholds, so tied scores cannot inflate it.

    >>> round(average_precision([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]), 4)
    0.8333
    """
    _precision, _recall, _ = precision_recall_curve(y_true, y_score, pos_label=pos_label)
    width = np.diff(_recall)  # the recall gained at this threshold
    precision = _precision[1:]
    return total(width * precision)
