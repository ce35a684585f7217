"""Two masks as two raters of the same voxels. Masks may be crisp or fuzzy."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, undefined
from bmeg_eval.metrics.segmentation.counting import confusion_counts
from bmeg_eval.metrics.segmentation.masks import as_mask, paired


def memberships(truth: ArrayLike, prediction: ArrayLike) -> tuple[Floats, Floats]:
    """Each voxel's value in the truth (g) and in the prediction (t)."""
    g, t = paired(as_mask, truth, prediction)
    return np.ravel(g).astype(float, copy=False), np.ravel(t).astype(float, copy=False)


def cohen_kappa(truth: ArrayLike, prediction: ArrayLike) -> float:
    """Voxel agreement beyond what two masks of these sizes would reach by chance.

    >>> cohen_kappa([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    0.25
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    n = tp + fn + fp + tn
    agreed = tp + tn
    by_chance = ((tp + fn) * (tp + fp) + (tn + fp) * (tn + fn)) / n
    return divide(agreed - by_chance, n - by_chance, "both masks are empty, or both are full")


def intraclass_correlation(truth: ArrayLike, prediction: ArrayLike) -> float:
    """ICC(1,1): how much of the variation lies between voxels, and not between the two masks.

    >>> round(intraclass_correlation([1, 1, 0.5, 0], [1, 0.5, 0, 0]), 4)
    0.7391
    """
    g, t = memberships(truth, prediction)
    if len(g) < 2 or max(g.max(), t.max()) == min(g.min(), t.min()):
        return undefined("there is only one voxel, or all have the same value")
    m = (g + t) / 2
    n = len(m)  # voxels
    grand_mean = np.mean(m)
    msb = 2 * np.sum((m - grand_mean) ** 2) / (n - 1)  # mean square between voxels
    msw = np.sum((g - m) ** 2 + (t - m) ** 2) / n  # mean square within voxels
    return float((msb - msw) / (msb + msw))


def probabilistic_distance(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The total disagreement divided by twice the overlap. For crisp masks, 1 / Dice - 1.

    >>> round(probabilistic_distance([1, 1, 0.5, 0], [1, 0.5, 0, 0]), 4)
    0.3333
    """
    g, t = memberships(truth, prediction)
    return divide(np.sum(np.abs(g - t)), 2 * np.sum(g * t), "the masks do not overlap")
