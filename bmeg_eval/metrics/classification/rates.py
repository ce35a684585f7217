"""Scores of one class against the rest, and their averages over classes.

All of them take scikit-learn's options:

average
    "binary" scores `pos_label` alone. With more classes, None gives one value per class,
    "macro" their plain mean, and "weighted" their mean weighted by class size (which the lecture
    calls the micro-average). "micro" adds up the counts of all classes and then divides.
pos_label
    The class that is being looked for. It can be left out only if the classes are 0 and 1,
    -1 and 1, or False and True.
labels
    The classes to score, in order. By default, all that occur, sorted.
sample_weight
    How much each sample counts.
zero_division
    What 0/0 becomes. "warn" gives NaN, or 0 inside a mean so that a model gains nothing by
    ignoring a small class. 0 or 1 is used silently; np.nan leaves the class out of a mean.
"""

from collections.abc import Hashable

from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Average, Floats, ZeroDivision, combine, divide
from bmeg_eval.metrics.classification.counting import class_counts


def precision(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """Of the samples called positive, the fraction that really are.

    For more classes pass `average="macro"`, "weighted" (the lecture's micro), "micro" or None.

    >>> precision([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.6
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    precision = divide(tp, tp + fp)
    return combine(precision, classes, tp + fn, average, zero_division, "it was never predicted")


def recall(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """Of the samples that really are positive, the fraction that were found.

    For more classes pass `average="macro"`, "weighted" (the lecture's micro), "micro" or None.

    >>> recall([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.75
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    recall = divide(tp, tp + fn)
    return combine(recall, classes, tp + fn, average, zero_division, "no sample belongs to it")


def specificity(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """Of the samples that really are negative, the fraction that were cleared.

    For more classes pass `average="macro"`, "weighted" (the lecture's micro), "micro" or None.

    >>> specificity([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.5
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    specificity = divide(tn, tn + fp)
    return combine(
        specificity, classes, tp + fn, average, zero_division, "every sample belongs to it"
    )


def false_positive_rate(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """Of the samples that really are negative, the fraction that raised a false alarm.

    For more classes pass `average="macro"`, "weighted" (the lecture's micro), "micro" or None.

    >>> false_positive_rate([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.5
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    fpr = divide(fp, fp + tn)
    return combine(fpr, classes, tp + fn, average, zero_division, "every sample belongs to it")


def f1(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """The harmonic mean of precision and recall, 2PR / (P + R).

    Written in counts, it is 0 and not 0/0 when there is no true positive.
    For more classes pass `average="macro"`, "weighted" (the lecture's micro), "micro" or None.

    >>> f1([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.6666666666666666
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    f1 = divide(2 * tp, 2 * tp + fp + fn)
    return combine(f1, classes, tp + fn, average, zero_division, "it never occurs")


def jaccard(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    average: Average = "binary",
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> float | Floats:
    """Of the samples that are positive or were called positive, the fraction that are both.

    For more classes pass `average="macro"`, "weighted" (the lecture's micro), "micro" or None.

    >>> jaccard([1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0])
    0.5
    """
    classes, tp, fn, fp, tn = class_counts(
        y_true, y_pred, average, pos_label, labels, sample_weight
    )
    jaccard = divide(tp, tp + fp + fn)
    return combine(jaccard, classes, tp + fn, average, zero_division, "it never occurs")
