"""Scores of a classifier as a whole, and the lecture's two ways to average over classes."""

from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide, mean, total
from bmeg_eval._shared.inputs import as_numbers, as_weights, check_paired
from bmeg_eval.metrics.classification.counting import (
    class_counts,
    found_and_missed,
    tally,
    two_by_two,
)

_NO_WEIGHT = "sample_weight adds up to 0"


def accuracy(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The fraction of samples labelled correctly.

    >>> accuracy(["M", "F", "M", "M"], ["M", "M", "M", "M"])
    0.75
    """
    _counts = tally(y_true, y_pred, sample_weight)
    if len(_counts.classes) <= 2:
        positive_class, tp, fn, fp, tn = two_by_two(_counts)
        return divide(tp + tn, tp + tn + fp + fn, _NO_WEIGHT)
    # each sample is a TP or an FN of its own class
    classes, tp, fn, _, _ = _counts
    return divide(total(tp), total(tp + fn), _NO_WEIGHT)


def error_rate(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The fraction of samples labelled wrongly: 1 - accuracy.

    >>> error_rate(["M", "F", "M", "M"], ["M", "M", "M", "M"])
    0.25
    """
    _counts = tally(y_true, y_pred, sample_weight)
    if len(_counts.classes) <= 2:
        positive_class, tp, fn, fp, tn = two_by_two(_counts)
        return divide(fp + fn, tp + tn + fp + fn, _NO_WEIGHT)
    # each sample is a TP or an FN of its own class
    classes, tp, fn, _, _ = _counts
    return divide(total(fn), total(tp + fn), _NO_WEIGHT)


def average_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean over the classes of the accuracy of "this class or not". Not balanced accuracy.

    >>> round(average_accuracy(["B", "B", "NK", "T"], ["B", "B", "T", "NK"]), 4)
    0.6667
    """
    classes, tp, fn, fp, tn = class_counts(y_true, y_pred)
    accuracy = (tp + tn) / (tp + fn + fp + tn)
    return mean(accuracy)


def average_error_rate(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean over the classes of the error rate of "this class or not": 1 - average accuracy.

    >>> round(average_error_rate(["B", "B", "NK", "T"], ["B", "B", "T", "NK"]), 4)
    0.3333
    """
    classes, tp, fn, fp, tn = class_counts(y_true, y_pred)
    error_rate = (fp + fn) / (tp + fn + fp + tn)
    return mean(error_rate)


def balanced_accuracy(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The mean of the recalls of the classes in `y_true`, so a rare class counts in full.

    >>> balanced_accuracy(["M", "F", "M", "M"], ["M", "M", "M", "M"])
    0.5
    """
    _counts = tally(y_true, y_pred, sample_weight)
    if len(_counts.classes) == 2 and all(_counts.tp + _counts.fn):  # and y_true holds both
        positive_class, tp, fn, fp, tn = two_by_two(_counts)
        return 0.5 * (tp / (tp + fn) + tn / (tn + fp))
    classes, tp, fn = found_and_missed(_counts)
    recall = tp / (tp + fn)
    return divide(total(recall), len(classes), _NO_WEIGHT)


def macro_average(values: ArrayLike) -> float:
    """The plain mean of one score per class: every class counts once, however small.

    >>> macro_average([0.75, 0.25])
    0.5
    """
    score = as_numbers(values, "values")  # one score per class
    n = len(score)  # the number of classes
    return total(score) / n


def support_weighted_average(values: ArrayLike, supports: ArrayLike) -> float:
    """The mean of one score per class, weighted by class size: the lecture's "micro-average".

    It equals scikit-learn's "weighted" average always, and its "micro" average for recall.

    >>> support_weighted_average([0.75, 0.25], [30, 10])
    0.625
    """
    score, size = as_numbers(values, "values"), as_weights(supports, "supports")
    check_paired(values=values, supports=supports)
    return divide(total(score * size), total(size), "supports add up to 0")
