"""Overlap of label maps with several structures, such as liver, kidney and spleen.

labels
    The labels to score, in order. By default, all that occur except 0. A label such as 255 or -1
    often means unlabelled: if only the truth has it, list it here or remove its pixels.
weights
    How much each label counts, in the same order.
average
    "micro" adds up all the labels' voxels and then divides, so large structures decide it.
    "macro" is the mean of the labels' scores. None gives one score per label.
fuzzy
    If True, each argument is a stack with one mask of memberships per label: 0, 1, 2, ...
"""

from typing import Literal

from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, total
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.segmentation.counting import label_overlaps

_ABSENT = "one of the labels occurs in neither map"
_NOTHING = "no label with a weight above 0 occurs in either map"


def multilabel_jaccard(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    average: Literal["micro", "macro"] | None = "micro",
    fuzzy: bool = False,
) -> float | Floats:
    """Intersection over union across labels. `average="macro"` gives the mean IoU.

    >>> multilabel_jaccard([1, 1, 1, 1, 0, 2, 2, 0], [1, 1, 1, 0, 0, 0, 2, 2])
    0.5714285714285714
    """
    one_of("average", average, ["micro", "macro", None])
    classes, both, either, weight = label_overlaps(truth, prediction, labels, weights, fuzzy)
    if average == "micro":
        return divide(total(weight * both), total(weight * either), _NOTHING)
    iou = divide(both, either, _ABSENT)
    return iou if average is None else divide(total(weight * iou), total(weight), _NOTHING)


def multilabel_dice(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    average: Literal["micro", "macro"] | None = "micro",
    fuzzy: bool = False,
) -> float | Floats:
    """Dice across labels. `average="macro"` lets a small structure count as much as a large one.

    >>> multilabel_dice([1, 1, 1, 1, 0, 2, 2, 0], [1, 1, 1, 0, 0, 0, 2, 2])
    0.7272727272727273
    """
    one_of("average", average, ["micro", "macro", None])
    classes, both, either, weight = label_overlaps(truth, prediction, labels, weights, fuzzy)
    if average == "micro":
        return divide(2 * total(weight * both), total(weight * (both + either)), _NOTHING)
    dice = divide(2 * both, both + either, _ABSENT)
    return dice if average is None else divide(total(weight * dice), total(weight), _NOTHING)
