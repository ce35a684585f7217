"""Object detection: boxes [x1, y1, x2, y2], whose area is (x2 - x1)(y2 - y1)."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Bools, Floats, divide, mean, undefined
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.segmentation.matching import (
    Detections,
    as_boxes,
    box_areas,
    match_detections,
)

MAX_BOX_PAIRS = 50_000_000
_RECALL_LEVELS = {"101_point": 101, "11_point": 11}


def box_iou(truth: ArrayLike, prediction: ArrayLike) -> Floats:
    """Intersection over union of each true box (row) with each predicted box (column).

    At most 50 million pairs.

    >>> box_iou([[0, 0, 4, 4]], [[0, 1, 4, 5], [3, 3, 4, 4]]).tolist()
    [[0.6, 0.0625]]
    """
    _true, _predicted = as_boxes(truth, "truth"), as_boxes(prediction, "prediction")
    if len(_true) * len(_predicted) > MAX_BOX_PAIRS:
        raise ValueError(
            f"truth and prediction make more than {MAX_BOX_PAIRS:,} pairs of boxes. "
            "Compare one image at a time, or use mean_average_precision."
        )
    # one row per true box, one column per predicted box
    intersection, union = box_areas(_true[:, None], _predicted[None, :])
    iou = divide(intersection, union, "two boxes have no area")  # intersection / union
    return iou


def running_scores(hit: Bools, true_boxes: int) -> tuple[Floats, Floats, Floats]:
    """Recall and precision after each detection, and the best precision from there on."""
    tp = np.cumsum(hit)
    precision = tp / np.arange(1, len(hit) + 1)
    return tp / true_boxes, precision, np.maximum.accumulate(precision[::-1])[::-1]


def _area(recall: Floats, best: Floats, interpolation: str) -> float:
    if interpolation == "all_points":
        return float(np.diff(recall, prepend=0) @ best)
    reached_at = np.searchsorted(recall, np.linspace(0, 1, _RECALL_LEVELS[interpolation]))
    return float(np.mean(np.append(best, 0)[reached_at]))  # 0 for a recall never reached


def class_precisions(found: Detections, interpolation: str) -> tuple[list[Any], Floats]:
    """AP: the best precision averaged over recalls from 0 to 1, and over the IoU thresholds."""
    curves = {
        at: [
            running_scores(hit, found.true_boxes[at])
            for hit in found.hits[:, found.starts[at] : found.starts[at + 1]]
        ]
        for at in np.flatnonzero(found.true_boxes).tolist()
    }
    areas = [[_area(r, best, interpolation) for r, _, best in each] for each in curves.values()]
    return [found.classes[at] for at in curves], np.mean(areas, axis=1)


def mean_average_precision(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    iou_thresholds: ArrayLike = 0.5,
    interpolation: Literal["101_point", "11_point", "all_points"] = "101_point",
) -> float:
    """mAP: the area under each class's precision-recall curve, averaged over the classes.

    Rows of `truth` are [image, class, x1, y1, x2, y2]; those of `prediction` end in a confidence.
    A detection is right if its IoU with a true box that is still unclaimed reaches the threshold.
    COCO averages over `iou_thresholds=np.linspace(0.5, 0.95, 10)`; its crowd regions, size ranges
    and cap on detections are not applied. Classes absent from `truth` are ignored.

    >>> true = [[1, "cell", 0, 0, 4, 4], [1, "cell", 6, 6, 9, 9]]
    >>> found = [[1, "cell", 0, 1, 4, 5, 0.9], [1, "cell", 0, 0, 4, 4, 0.8],
    ...          [1, "cell", 6, 6, 9, 9, 0.7]]
    >>> round(mean_average_precision(true, found), 4)
    0.835
    """
    one_of("interpolation", interpolation, [*_RECALL_LEVELS, "all_points"])
    _found = match_detections(truth, prediction, iou_thresholds)
    if not _found.true_boxes.any():
        return undefined("truth has no boxes")
    classes, ap = class_precisions(_found, interpolation)
    return mean(ap)
