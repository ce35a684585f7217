"""Counting voxels: the four counts of two masks, and the overlaps of two label maps."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval._shared.inputs import as_weights, one_of
from bmeg_eval._shared.labels import code_labels, positions
from bmeg_eval.metrics.clustering.counting import overlaps
from bmeg_eval.metrics.segmentation.layouts import (
    refuse_class_layers,
    refuse_other_white,
    refuse_void,
)
from bmeg_eval.metrics.segmentation.masks import (
    Image,
    as_label_map,
    as_layers,
    as_mask,
    paired,
    region_maps,
)


class VoxelCounts(NamedTuple):
    """Whole numbers for crisp masks; sums of memberships for fuzzy ones."""

    tp: float
    fn: float
    fp: float
    tn: float


class Regions(NamedTuple):
    """The regions of two label maps, and one entry for each pair of regions that meet."""

    true_labels: list[Any]
    predicted_labels: list[Any]
    true_sizes: Ints
    predicted_sizes: Ints
    true: Ints  # the pair's position in true_labels
    predicted: Ints  # the pair's position in predicted_labels
    shared: Ints  # voxels in both


def confusion_counts(truth: ArrayLike, prediction: ArrayLike) -> VoxelCounts:
    """How many voxels are in both masks (TP), one only (FN, FP), or neither (TN).

    A fuzzy voxel is shared out: with 0.75 in the truth and 0.25 in the prediction it adds 0.25 to
    TP, 0.5 to FN and 0.25 to TN.

    >>> confusion_counts([1, 1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 1, 1, 0, 0])
    VoxelCounts(tp=3, fn=1, fp=2, tn=2)
    """
    tp, fn, fp, tn = count_voxels(*paired(as_mask, truth, prediction))
    return VoxelCounts(tp, fn, fp, tn)


def count_voxels(g: Image, t: Image) -> VoxelCounts:
    """Voxels in both masks (TP), the truth only (FN), the prediction only (FP), neither (TN)."""
    if g.dtype == t.dtype == bool:
        tp, true, predicted = (int(np.count_nonzero(mask)) for mask in (g & t, g, t))
        return VoxelCounts(tp, true - tp, predicted - tp, g.size - true - predicted + tp)
    both = np.minimum(g, t)
    return VoxelCounts(
        tp=float(np.sum(both)),
        fn=float(np.sum(g - both)),
        fp=float(np.sum(t - both)),
        tn=float(np.sum(1 - np.maximum(g, t))),
    )


def region_overlaps(truth: ArrayLike, prediction: ArrayLike, background: int | None) -> Regions:
    """Find which regions meet, leaving out any that has the label `background`."""
    return _regions(*region_maps(truth, prediction, background), background)


def _regions(first: Image, second: Image, background: int | None) -> Regions:
    true_labels, predicted_labels, true, predicted, shared, true_sizes, predicted_sizes = overlaps(
        first.ravel(), second.ravel()
    )
    is_true = np.array([label != background for label in true_labels])
    is_predicted = np.array([label != background for label in predicted_labels])
    kept = is_true[true] & is_predicted[predicted]
    return Regions(
        np.compress(is_true, true_labels).tolist(),
        np.compress(is_predicted, predicted_labels).tolist(),
        true_sizes[is_true],
        predicted_sizes[is_predicted],
        (np.cumsum(is_true) - 1)[true[kept]],
        (np.cumsum(is_predicted) - 1)[predicted[kept]],
        shared[kept],
    )


def label_overlaps(
    truth: ArrayLike,
    prediction: ArrayLike,
    labels: ArrayLike | None,
    weights: ArrayLike | None,
    fuzzy: bool,
) -> tuple[list[Any], Floats, Floats, Floats]:
    """For each label, the voxels that have it in both maps, and in either."""
    one_of("fuzzy", fuzzy, [False, True])
    chosen = []
    if labels is not None:
        names, codes = code_labels(labels, "labels")
        chosen = [names[code] for code in codes]
        if len(names) < len(chosen) or not isinstance(names[0], int):
            raise ValueError("labels must be whole numbers, each listed once, such as [1, 2].")
    found, both, either = (
        _by_layer(truth, prediction) if fuzzy else _by_label(truth, prediction, chosen)
    )
    if fuzzy and not set(chosen) <= set(found):
        raise ValueError(f"labels names a missing layer. Use 0 to {len(found) - 1}.")
    chosen = chosen or [label for label in found if fuzzy or label != 0]
    alpha = np.ones(len(chosen)) if weights is None else as_weights(weights, "weights")
    if len(alpha) != len(chosen):
        raise ValueError(
            f"weights has {len(alpha)} entries for {len(chosen)} labels. "
            "Give one for each, and fix their order with labels=[...]."
        )
    at = positions(chosen, found)  # An absent label gets -1, and so the appended 0.
    return chosen, np.append(both, 0.0)[at], np.append(either, 0.0)[at], alpha


def _by_layer(truth: ArrayLike, prediction: ArrayLike) -> tuple[list[Any], Floats, Floats]:
    first, second = paired(as_layers, truth, prediction)
    voxels = tuple(range(1, first.ndim))
    both, either = np.minimum(first, second).sum(voxels), np.maximum(first, second).sum(voxels)
    return list(range(len(first))), both, either


def _by_label(
    truth: ArrayLike, prediction: ArrayLike, declared: list[Any]
) -> tuple[list[Any], Floats, Floats]:
    first, second = paired(as_label_map, truth, prediction)
    refuse_class_layers(first, "truth")
    if second.any() or not np.isin(first, (0, 255)).all():  # else one object was missed
        refuse_void(first, second, declared)
    refuse_other_white(first, second)
    regions = _regions(first, second, None)
    found = sorted(map(int, {*regions.true_labels, *regions.predicted_labels}))
    true, predicted = (positions(names, found) for names in regions[:2])
    agree = true[regions.true] == predicted[regions.predicted]
    both, either = np.zeros((2, len(found)))
    both[true[regions.true[agree]]] = regions.shared[agree]
    either[true] += regions.true_sizes
    either[predicted] += regions.predicted_sizes
    return found, both, either - both
