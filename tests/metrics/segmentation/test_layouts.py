"""Batches, channels, colours and unlabelled pixels, for every metric of masks."""

import inspect
from functools import partial

import numpy as np
import pandas as pd
import pytest

from bmeg_eval.metrics import segmentation as seg

ORGANS = np.pad([[0, 1, 1, 2], [0, 1, 2, 2]], 3)
FOUND = np.pad([[0, 1, 2, 2], [0, 0, 2, 2]], 3)
METRICS = {
    name: partial(function, tolerance=1) if name == "surface_dice" else function
    for name in seg.__all__
    if "prediction" in inspect.signature(function := getattr(seg, name)).parameters
    and name not in ("box_iou", "mean_average_precision")
}
OF_LABELS = [name for name in METRICS if name.startswith(("multilabel", "region", "pixel"))]
OF_LABELS += [name for name in METRICS if "consistency" in name]
PALETTE = np.uint8([[0, 0, 0, 255], [255, 0, 0, 255], [0, 128, 0, 255]])
NOT_ONE_CASE = {
    "list": (lambda m: [m > 0, m > 1], "list of 2 masks"),
    "ragged": (lambda m: (m > 0, m[1:] > 0), "list of 2 masks"),
    "column": (lambda m: pd.Series([m > 0, m[1:] > 0]), "list of 2 masks"),
    "torch batch": (lambda m: np.stack([m > 0, m > 1])[:, None], "batch"),
    "keras batch": (lambda m: np.stack([m > 0, m > 1])[..., None], "batch"),
    "one-hot last": (lambda m: np.eye(3, dtype=int)[m], r"argmax\(axis=-1\)"),
    "one-hot first": (lambda m: np.stack([m == 0, m > 0]), r"argmax\(axis=0\)"),
    "one-hot, batch of one": (lambda m: np.stack([m == 0, m > 0])[None], r"argmax\(axis=1\)"),
    "softmax": (lambda m: np.eye(3)[m] * 0.7 + 0.1, "argmax"),
    "rgb": (lambda m: PALETTE[m, :3], "colour"),
    "rgba": (lambda m: PALETTE[m], "colour"),
    "rgb first": (lambda m: np.moveaxis(PALETTE[m, :3], -1, 0), "colour"),
    "rgb as floats": (lambda m: np.float32(PALETTE[m, :3] > 0), "colour"),
    "rgba thresholded": (lambda m: PALETTE[m] > 0, "colour"),
}


@pytest.mark.parametrize("form", NOT_ONE_CASE)
def test_what_is_not_one_case_is_refused_by_every_metric(form):
    change, message = NOT_ONE_CASE[form]
    for metric in METRICS.values():
        with pytest.raises(ValueError, match=message):
            metric(change(ORGANS), change(FOUND))


@pytest.mark.parametrize("axes", [0, 1, 2, (0, 1), (0, 3)], ids=str)
def test_an_axis_of_length_one_changes_nothing(axes):
    truth, found = np.zeros((2, 20, 20), bool)
    truth[2:18, 2:18] = found[4:16, 3:12] = True
    wrapped = np.expand_dims(truth, axes), np.expand_dims(found, axes)
    assert seg.hausdorff_distance_95(*wrapped) == 6  # MedPy 0.5.2, on the flat masks
    for name, metric in METRICS.items():
        assert metric(*wrapped) == pytest.approx(metric(truth, found)), name


def test_an_object_in_one_slice_of_a_volume_is_all_surface():
    truth, found = np.zeros((2, 5, 9, 9), bool)
    truth[2, 2:7, 2:7] = found[2, 4, 4] = True
    assert seg.hausdorff_distance_95(truth, found, percentile=0) == 0


@pytest.mark.parametrize("axis", [0, -1])
def test_a_thin_volume_is_a_volume(axis):
    truth, found = (np.stack([m, m, 0 * m], axis) for m in (ORGANS, FOUND))
    assert seg.multilabel_dice(truth, found, average=None) == pytest.approx([2 / 4, 6 / 7])
    assert seg.dice(truth == 1, found == 1) == 2 / 4


def test_layers_of_classes_are_scored_only_as_layers():
    truth, found = (np.stack([m == 1, m == 2]) for m in (ORGANS, FOUND))
    with pytest.raises(ValueError, match="fuzzy=True"):
        seg.multilabel_dice(truth, found)
    scores = seg.multilabel_dice(list(truth), list(found), fuzzy=True, average=None)
    assert scores == pytest.approx([2 / 4, 6 / 7])
    with pytest.raises(ValueError, match="needs them first"):
        seg.multilabel_dice(np.eye(3)[ORGANS], np.eye(3)[FOUND], fuzzy=True)


@pytest.mark.parametrize("void", [255, -1, -100, 65_535])
def test_unlabelled_pixels_are_not_an_organ(void):
    truth, found = ORGANS.copy(), FOUND.copy()
    truth[0], found[0, :4] = void, 1
    for name in OF_LABELS:
        with pytest.raises(ValueError, match=f"keep = truth != {void}"):
            METRICS[name](truth, found)
    keep = truth != void
    assert seg.multilabel_jaccard(truth[keep], found[keep], average=None).tolist() == [1 / 3, 3 / 4]
    assert seg.multilabel_jaccard(truth, found, labels=[2, void], average=None).tolist() == [
        0.75,
        0,
    ]


def test_255_may_be_an_object():
    truth, found = 255 * (ORGANS == 1), 255 * (FOUND == 1)
    assert seg.multilabel_dice(truth, found) == 2 / 4
    assert seg.multilabel_dice(truth, 0 * found) == 0
    assert seg.region_areas(truth, FOUND == 1).missed == 2
    assert seg.region_error_counts(np.arange(256), np.arange(256) % 255).missed == 1
