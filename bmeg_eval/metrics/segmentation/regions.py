"""Errors between label maps, where each value marks one region, connected or not.

The numbers themselves do not matter. To give each separate blob of a mask its own number, use
`scipy.ndimage.label`. Where there is a `background` option, None makes every value a region, and
0 leaves out the region labelled 0, so that only objects are compared.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, divide, total, undefined
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.segmentation.counting import (
    Regions,
    confusion_counts,
    count_voxels,
    region_overlaps,
)
from bmeg_eval.metrics.segmentation.masks import region_maps


class RegionAreas(NamedTuple):
    """Pixels that are object in both maps, the truth only, the prediction only, and neither."""

    correct: int
    missed: int
    false_alarm: int
    background: int


class RegionErrors(NamedTuple):
    """How many groups of overlapping objects there are of each kind."""

    perfect: int
    partial: int
    missed: int
    false_alarm: int
    over_segmented: int
    under_segmented: int
    mixed: int


class PixelScores(NamedTuple):
    """Object against background, whatever the objects' labels."""

    precision: float
    recall: float
    f: float


def meeting_regions(
    truth: ArrayLike, prediction: ArrayLike, background: int | None
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """One row for each true region and predicted region that share pixels."""
    found = region_overlaps(truth, prediction, background)
    return (
        np.array(found.true_labels)[found.true],
        np.array(found.predicted_labels)[found.predicted],
        found.true_sizes[found.true],
        found.predicted_sizes[found.predicted],
        found.shared,
    )


def matched_iou(found: Regions, *, of_truth: bool) -> tuple[Ints, Ints, Floats]:
    """Each region's IoU with those that it meets in the other map, averaged by their sizes."""
    true = found.true_labels, found.true_sizes, found.true
    predicted = found.predicted_labels, found.predicted_sizes, found.predicted
    (labels, sizes, own), (_, other_sizes, other) = (true, predicted)[:: 1 if of_truth else -1]
    weight = other_sizes[other]
    iou = found.shared / (sizes[own] + weight - found.shared)
    weighted, weights = (np.bincount(own, w, len(sizes)) for w in (weight * iou, weight))
    return np.array(labels), sizes, weighted / np.maximum(weights, 1)  # 0 if it meets none


def object_groups(truth: ArrayLike, prediction: ArrayLike) -> tuple[Ints, Ints, Ints]:
    """Group objects that share pixels. Count each group's objects, and pixels in one map only."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    found = region_overlaps(truth, prediction, 0)
    sizes, first = np.r_[found.true_sizes, found.predicted_sizes], len(found.true_sizes)
    links = coo_array((found.shared, (found.true, first + found.predicted)), (len(sizes),) * 2)
    groups, group = connected_components(links, directed=False)
    shared = np.bincount(group[found.true], found.shared, groups)
    return (
        np.bincount(group[:first], minlength=groups),
        np.bincount(group[first:], minlength=groups),
        (np.bincount(group, sizes, groups) - 2 * shared).astype(int),
    )


def global_consistency_error(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    background: int | None = None,
    variant: Literal["martin", "taha"] = "martin",
) -> float:
    """GCE: how far the maps are from one being a finer division of the other.

    `variant="taha"` is the formula of Taha and Hanbury for two masks, which pymia uses. It is a
    different number, never smaller.

    >>> round(global_consistency_error([1, 1, 1, 1, 2, 2], [1, 1, 2, 3, 3, 3]), 4)
    0.2222
    """
    one_of("variant", variant, ["martin", "taha"])
    if variant == "taha":
        tp, fn, fp, tn = confusion_counts(truth, prediction)
        if not min(tp + fn, tn + fp, tp + fp, tn + fn):
            return undefined("a mask is empty or fills the image")
        p = fn * (fn + 2 * tp) / (tp + fn) + fp * (fp + 2 * tn) / (tn + fp)
        q = fp * (fp + 2 * tp) / (tp + fp) + fn * (fn + 2 * tn) / (tn + fn)
        return min(p, q) / (tp + fn + fp + tn)
    true, predicted, true_size, predicted_size, shared = meeting_regions(
        truth, prediction, background
    )
    P = shared * (1 - shared / true_size)  # 0 if the true region lies inside the predicted one
    Q = shared * (1 - shared / predicted_size)  # 0 if it is the other way round
    return divide(min(total(P), total(Q)), total(shared), "no two objects overlap")


def local_consistency_error(
    truth: ArrayLike, prediction: ArrayLike, *, background: int | None = None
) -> float:
    """LCE: like GCE, but either map may be the finer one in each part of the image.

    >>> round(local_consistency_error([1, 1, 1, 1, 2, 2], [1, 1, 2, 3, 3, 3]), 4)
    0.1111
    """
    true, predicted, true_size, predicted_size, shared = meeting_regions(
        truth, prediction, background
    )
    P = shared * (1 - shared / true_size)  # 0 if the true region lies inside the predicted one
    Q = shared * (1 - shared / predicted_size)  # 0 if it is the other way round
    return divide(total(np.minimum(P, Q)), total(shared), "no two objects overlap")


def object_consistency_error(
    truth: ArrayLike, prediction: ArrayLike, *, background: int | None = None
) -> float:
    """OCE: one minus the regions' mean IoU. Unlike GCE, it notices splits and merges.

    >>> round(object_consistency_error([1, 1, 1, 1, 2, 2], [1, 1, 2, 3, 3, 3]), 4)
    0.5833
    """
    _found = region_overlaps(truth, prediction, background)
    if not _found.true_labels or not _found.predicted_labels:
        return undefined("a map holds nothing but background")
    true_region, size, iou = matched_iou(_found, of_truth=True)
    from_truth = total(size * (1 - iou)) / total(size)
    predicted_region, size, iou = matched_iou(_found, of_truth=False)
    from_prediction = total(size * (1 - iou)) / total(size)
    return float(min(from_truth, from_prediction))


def region_areas(truth: ArrayLike, prediction: ArrayLike) -> RegionAreas:
    """Pixels correctly found (CR), missed (MD), falsely marked (FA) and background (BR).

    0 is background, and any other value is an object.

    >>> region_areas([1, 1, 1, 0, 2, 2, 0, 0], [1, 1, 0, 0, 1, 1, 3, 3])
    RegionAreas(correct=4, missed=1, false_alarm=2, background=1)
    """
    _true, _predicted = region_maps(truth, prediction)
    # object in both maps (CR), the truth only (MD), the prediction only (FA), neither (BR)
    cr, md, fa, br = map(int, count_voxels(_true != 0, _predicted != 0))
    return RegionAreas(cr, md, fa, br)


def pixel_precision_recall_f(truth: ArrayLike, prediction: ArrayLike) -> PixelScores:
    """Precision, recall and F of object against background. Splits and merges go unnoticed.

    >>> pixel_precision_recall_f([1, 1, 1, 0, 2, 2, 0, 0], [1, 1, 0, 0, 1, 1, 3, 3]).recall
    0.8
    """
    cr, md, fa, br = region_areas(truth, prediction)
    precision = divide(cr, cr + fa, "prediction has no object")
    recall = divide(cr, cr + md, "truth has no object")
    F = divide(2 * cr, 2 * cr + fa + md)
    return PixelScores(precision, recall, F)


def region_error_counts(truth: ArrayLike, prediction: ArrayLike) -> RegionErrors:
    """How many objects were found perfectly or in part, missed, invented, split or merged.

    0 is background. Objects that share a pixel form a group, and each group counts once.

    >>> region_error_counts([1, 1, 0, 2, 2, 0, 3], [1, 1, 0, 2, 3, 0, 0]).over_segmented
    1
    """
    true, predicted, unshared = object_groups(truth, prediction)
    _kinds = [
        (true == 1) & (predicted == 1) & (unshared == 0),
        (true == 1) & (predicted == 1) & (unshared > 0),
        (true == 1) & (predicted == 0),
        (true == 0) & (predicted == 1),
        (true == 1) & (predicted > 1),
        (true > 1) & (predicted == 1),
        (true > 1) & (predicted > 1),
    ]
    kind = np.select(_kinds, RegionErrors._fields, "")
    return RegionErrors(*(int(np.count_nonzero(kind == name)) for name in RegionErrors._fields))
