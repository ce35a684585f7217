"""Scores built on the four voxel counts. Masks may be crisp (0 or 1) or fuzzy (0 to 1)."""

from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.segmentation.counting import confusion_counts


def dice(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The overlap of two masks divided by their mean size. It is F1, counted over voxels.

    >>> dice([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.6666666666666666
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(2 * tp, 2 * tp + fp + fn, "both masks are empty")


def jaccard(truth: ArrayLike, prediction: ArrayLike) -> float:
    """Intersection over union (IoU): of the voxels in either mask, the fraction in both.

    >>> jaccard([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.5
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(tp, tp + fp + fn, "both masks are empty")


def sensitivity(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the true object that the prediction covers.

    >>> sensitivity([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.75
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(tp, tp + fn, "truth is empty")


def specificity(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the true background that the prediction leaves out.

    >>> specificity([1, 1, 1, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 0, 0, 0])
    0.6
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(tn, tn + fp, "truth has no background")


def false_positive_rate(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the true background that the prediction takes in.

    >>> false_positive_rate([1, 1, 1, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 0, 0, 0])
    0.4
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(fp, fp + tn, "truth has no background")


def false_negative_rate(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the true object that the prediction misses.

    >>> false_negative_rate([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.25
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(fn, fn + tp, "truth is empty")


def precision(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of the prediction that lies inside the true object.

    >>> precision([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.6
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return divide(tp, tp + fp, "prediction is empty")


def f_measure(truth: ArrayLike, prediction: ArrayLike, *, beta: float = 1.0) -> float:
    """Dice, with a missed voxel weighing beta squared times as much as an extra one.

    >>> round(f_measure([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0], beta=2), 4)
    0.7143
    """
    beta = real_number("beta", beta, 0, 1e100)
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    _cause = "both masks are empty" if beta else "prediction is empty"
    return divide((1 + beta**2) * tp, (1 + beta**2) * tp + beta**2 * fn + fp, _cause)


def volumetric_similarity(truth: ArrayLike, prediction: ArrayLike) -> float:
    """How alike the two volumes are in size, wherever they lie.

    >>> round(volumetric_similarity([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0]), 4)
    0.8889
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return 1 - divide(abs(fn - fp), 2 * tp + fp + fn, "both masks are empty")


def auc(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The area under a ROC curve with the mask as its one point: balanced accuracy.

    To sweep a threshold over a probability map, flatten it and use `classification.roc_auc`.

    >>> auc([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.625
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    fpr = divide(fp, fp + tn, "truth has no background")
    fnr = divide(fn, fn + tp, "truth is empty")
    return 1 - (fpr + fnr) / 2
