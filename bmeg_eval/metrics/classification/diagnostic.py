"""What a test's result tells a clinician.

The likelihood ratios and Youden's index take every label other than `pos_label` as negative.
"""

from collections.abc import Hashable

from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Average, Floats, ZeroDivision, combine, divide
from bmeg_eval.metrics.classification.counting import class_counts
from bmeg_eval.metrics.classification.matrix import binary_counts

_NO_POSITIVE = "y_true has no positive"
_NO_NEGATIVE = "y_true has no negative"


def negative_predictive_value(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """NPV: of the samples called negative, the fraction that really are.

    The options are those of `precision`.

    >>> negative_predictive_value([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 1, 1, 0, 0, 0])
    0.75
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    npv = divide(tn, tn + fn)
    return combine(npv, classes, tp + fn, average, zero_division, "it was always predicted")


def positive_likelihood_ratio(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """LR+: the factor by which a positive result multiplies the odds of being positive.

    Without a false positive it is NaN, not infinite: a small sample proves no certainty.

    >>> positive_likelihood_ratio([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 0, 0, 0])
    3.0
    """
    tp, fn, fp, tn = binary_counts(y_true, y_pred, pos_label=pos_label)
    sensitivity = divide(tp, tp + fn, _NO_POSITIVE)
    fpr = divide(fp, fp + tn, _NO_NEGATIVE)  # 1 - specificity
    return divide(sensitivity, fpr, "there is no false positive")


def negative_likelihood_ratio(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """LR-: the factor by which a negative result multiplies the odds of being positive.

    Lower is better. Without a true negative it is NaN.

    >>> negative_likelihood_ratio([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.5
    """
    tp, fn, fp, tn = binary_counts(y_true, y_pred, pos_label=pos_label)
    fnr = divide(fn, tp + fn, _NO_POSITIVE)  # 1 - sensitivity
    specificity = divide(tn, tn + fp, _NO_NEGATIVE)
    return divide(fnr, specificity, "there is no true negative")


def youden_index(y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Hashable = None) -> float:
    """Youden's J: how much more often the positives are flagged than the negatives.

    It scores decisions already made, and does not search for a threshold.

    >>> youden_index([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.25
    """
    tp, fn, fp, tn = binary_counts(y_true, y_pred, pos_label=pos_label)
    sensitivity = divide(tp, tp + fn, _NO_POSITIVE)
    specificity = divide(tn, tn + fp, _NO_NEGATIVE)
    return sensitivity + specificity - 1
