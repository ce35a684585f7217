"""A mask as a partition of the voxels into object and background: pairs and information.

These do not know which side is the object, so an inverted mask scores perfectly. For maps with
more labels, pass the flattened arrays to `bmeg_eval.metrics.clustering`.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import divide, total, undefined
from bmeg_eval.metrics.segmentation.counting import confusion_counts
from bmeg_eval.metrics.segmentation.masks import as_mask
from bmeg_eval.metrics.signals.inputs import as_base


class VoxelPairs(NamedTuple):
    """Pairs together in both masks, in the truth only, in the prediction only, and in neither."""

    a: float
    b: float
    c: float
    d: float


def pair_counts(truth: ArrayLike, prediction: ArrayLike) -> VoxelPairs:
    """Sort every pair of voxels by whether each mask puts the two on the same side.

    >>> pair_counts([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 0, 0])
    VoxelPairs(a=9.0, b=3.0, c=4.0, d=12.0)
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    n = tp + fn + fp + tn
    a = (tp**2 + fn**2 + fp**2 + tn**2 - n) / 2  # together in both
    b = tp * fn + fp * tn  # together in the truth only
    c = tp * fp + fn * tn  # together in the prediction only
    d = tp * tn + fn * fp  # apart in both
    return VoxelPairs(a, float(b), float(c), float(d))


def rand_index(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The fraction of voxel pairs that both masks keep together or both keep apart.

    >>> rand_index([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 0, 0])
    0.75
    """
    a, b, c, d = pair_counts(truth, prediction)
    if round(a + b + c + d) == 0:  # Fuzzy counts may miss 0 by rounding.
        return undefined("one voxel makes no pair")
    return (a + d) / (a + b + c + d)


def adjusted_rand_index(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The Rand index of two masks, rescaled so that chance scores 0.

    >>> round(adjusted_rand_index([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 0, 0]), 4)
    0.4948
    """
    a, b, c, d = pair_counts(truth, prediction)
    return divide(
        2 * (a * d - b * c),
        (a + b) * (b + d) + (a + c) * (c + d),
        "each mask puts all voxels together, or both keep all apart, so they must agree",
    )


def entropy(mask: ArrayLike, *, base: float = 2) -> float:
    """The uncertainty about whether a random voxel is in the mask, by default in bits.

    >>> round(entropy([1, 1, 0, 0, 0, 0, 0, 0]), 4)
    0.8113
    """
    _mask = as_mask(mask, "mask")
    inside, outside = _mask.sum().item(), _mask.size - _mask.sum().item()
    return entropy_of(np.array([inside, outside]), base)


def joint_entropy(truth: ArrayLike, prediction: ArrayLike, *, base: float = 2) -> float:
    """The uncertainty about whether a random voxel is a TP, FN, FP or TN, by default in bits.

    >>> round(joint_entropy([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0]), 4)
    1.9056
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    return entropy_of(np.array([tp, fn, fp, tn]), base)


def mutual_information(truth: ArrayLike, prediction: ArrayLike, *, base: float = 2) -> float:
    """How much the prediction tells about whether a voxel is in the truth, by default in bits.

    >>> round(mutual_information([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 0, 0]), 4)
    0.5488
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    H_g = entropy_of(np.array([tp + fn, fp + tn]), base)  # of the truth
    H_t = entropy_of(np.array([tp + fp, fn + tn]), base)  # of the prediction
    H_joint = entropy_of(np.array([tp, fn, fp, tn]), base)
    return float(np.clip(H_g + H_t - H_joint, 0, None))


def variation_of_information(truth: ArrayLike, prediction: ArrayLike, *, base: float = 2) -> float:
    """The information that each mask holds and the other lacks, by default in bits.

    >>> round(variation_of_information([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 0, 0]), 4)
    0.8568
    """
    tp, fn, fp, tn = confusion_counts(truth, prediction)
    H_g = entropy_of(np.array([tp + fn, fp + tn]), base)  # of the truth
    H_t = entropy_of(np.array([tp + fp, fn + tn]), base)  # of the prediction
    H_joint = entropy_of(np.array([tp, fn, fp, tn]), base)
    mi = H_g + H_t - H_joint
    return float(np.clip(H_g + H_t - 2 * mi, 0, None))


def entropy_of(counts: NDArray[Any], base: float) -> float:
    """The sum of p log(1 / p) over the shares p. An empty group adds nothing."""
    _p = counts[counts > 0] / total(counts)
    if base == 2:
        return total(_p * np.log2(1 / _p))
    base = as_base(base)
    return total(_p * np.log(1 / _p)) / math.log(base)
