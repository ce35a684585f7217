"""Scores that fall when one class is served well at the expense of another."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import ZeroDivision, divide
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.classification.counting import found_and_missed, tally, two_class_counts
from bmeg_eval.metrics.classification.rates import precision, recall


def geometric_mean(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The geometric mean of the recalls of the classes in `y_true`: 0 if any class is missed.

    For two classes it is sqrt(sensitivity * specificity).

    >>> geometric_mean([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0, 0, 1])
    0.5
    """
    classes, tp, fn = found_and_missed(tally(y_true, y_pred))
    recall = tp / (tp + fn)
    return float(np.prod(recall ** (1 / len(classes))))  # a power of 1/2 is a square root


def optimized_precision(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """Accuracy, less a penalty for the gap between sensitivity and specificity. Two classes only.

    Despite its name, precision plays no part in it.

    >>> round(optimized_precision([1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1]), 4)
    0.4667
    """
    tp, fn, fp, tn = two_class_counts(y_true, y_pred, pos_label)
    accuracy = (tp + tn) / (tp + fn + fp + tn)
    sensitivity = divide(tp, tp + fn, "y_true has no positives")
    specificity = divide(tn, tn + fp, "y_true has no negatives")
    penalty = divide(abs(specificity - sensitivity), specificity + sensitivity, "nothing is right")
    return accuracy - penalty


def optimized_accuracy_recall_precision(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = None, scale: float = 0.1
) -> float:
    """Accuracy, less a penalty for gaps between one class's precision and the other's recall.

    Two classes only. This form, and the default `scale`, have not been checked against the paper.

    >>> round(optimized_accuracy_recall_precision([1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1]), 4)
    0.6467
    """
    scale = real_number("scale", scale, low=0)
    tp, fn, fp, tn = two_class_counts(y_true, y_pred, pos_label)
    accuracy = (tp + tn) / (tp + fn + fp + tn)
    precision = divide(tp, tp + fp, "y_pred has no positives")
    recall = divide(tp, tp + fn, "y_true has no positives")
    npv = divide(tn, tn + fn, "y_pred has no negatives")  # the precision of the negative class
    specificity = divide(tn, tn + fp, "y_true has no negatives")  # and its recall
    ri1 = divide(abs(precision - specificity), precision + specificity, "nothing is right")
    ri2 = divide(abs(npv - recall), npv + recall)
    return accuracy - scale * (ri1 + ri2) / 2


def f1_of_macro_averages(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The harmonic mean of macro precision and macro recall.

    "Macro F1" usually means the mean of the classes' own F1 scores, `f1(average="macro")`.

    >>> round(f1_of_macro_averages([1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0]), 4)
    0.8537
    """
    p = precision(y_true, y_pred, average="macro", labels=labels, zero_division=zero_division)
    r = recall(y_true, y_pred, average="macro", labels=labels, zero_division=zero_division)
    if p + r == 0:
        return 0.0  # nothing is right
    return float(2 * p * r / (p + r))
