"""Reading boxes, and matching detections to true boxes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, divide
from bmeg_eval._shared.inputs import as_array, as_floats
from bmeg_eval._shared.labels import code_labels

CORNERS = ("x1", "y1", "x2", "y2")
_HEADINGS = {
    heading: meaning
    for meaning, headings in {
        "x1": "xmin left",
        "y1": "ymin",
        "x2": "x2 xmax right",
        "y2": "y2 ymax",
        "size": "w h width height",
        "class": "class label category categoryid",
        "confidence": "confidence conf score",
    }.items()
    for heading in headings.split()
}
_BLOCK = 200_000  # pairs of boxes compared at a time


class Detections(NamedTuple):
    """The detections, class by class and most confident first, and which of them are right."""

    classes: list[Any]
    true_boxes: Ints  # per class
    starts: Ints  # where each class's detections begin, and where the last one's end
    confidence: Floats
    thresholds: Floats
    hits: Bools  # one row per threshold


def _as_rows(values: ArrayLike, name: str, columns: tuple[str, ...]) -> NDArray[Any]:
    rows, wanted = as_array(values, name), f"[[{', '.join(columns)}], ...]"
    if len(rows) and rows.shape[1:] != (len(columns),):
        raise ValueError(f"{name} has shape {rows.shape}. Pass one row per box: {wanted}.")
    for heading, column in zip(getattr(values, "columns", ()), columns, strict=False):
        meaning = _HEADINGS.get(str(heading).lower().replace("_", ""), column)
        if meaning != column:
            raise ValueError(
                f"{name} has the column {heading!r} where {column} belongs. Pass {wanted}, "
                "in that order; x2 is x + width, and y2 is y + height."
            )
    return rows.reshape(len(rows), len(columns))


def as_boxes(values: ArrayLike, name: str) -> Floats:
    """One row of corners per box."""
    boxes = as_floats(_as_rows(values, name, CORNERS), name)
    backwards = (boxes[:, 2:] < boxes[:, :2]).any(axis=1)
    if backwards.any():
        raise ValueError(
            f"{name} has a box with x2 < x1 or y2 < y1 in row {np.argmax(backwards)}. Give two "
            "corners; from [x, y, width, height], x2 is x + width and y2 is y + height."
        )
    return boxes


def box_areas(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The area that two boxes share, and the area that they cover together."""
    (ax1, ay1, ax2, ay2), (bx1, by1, bx2, by2) = (np.moveaxis(b, -1, 0) for b in (first, second))
    width = np.maximum(np.minimum(ax2, bx2) - np.maximum(ax1, bx1), 0)
    height = np.maximum(np.minimum(ay2, by2) - np.maximum(ay1, by1), 0)
    shared = width * height
    return shared, (ax2 - ax1) * (ay2 - ay1) + (bx2 - bx1) * (by2 - by1) - shared


def match_detections(truth: ArrayLike, prediction: ArrayLike, thresholds: ArrayLike) -> Detections:
    """Let each detection, most confident first, claim the free true box that it fits best."""
    levels = as_floats(np.ravel(np.array(thresholds, dtype=object)), "iou_thresholds")
    if not levels.size or levels.min() < 0 or levels.max() > 1:
        raise ValueError(f"iou_thresholds is {thresholds!r}. Use one or more numbers from 0 to 1.")
    true = _as_rows(truth, "truth", ("image", "class", *CORNERS))
    found = _as_rows(prediction, "prediction", ("image", "class", *CORNERS, "confidence"))
    true_boxes, boxes = as_boxes(true[:, 2:], "truth"), as_boxes(found[:, 2:6], "prediction")
    confidence = as_floats(found[:, 6], "the confidence in prediction")
    (images, image), (classes, kind) = (
        code_labels(
            true[:, at].tolist() + found[:, at].tolist(),
            f"the {name} column of truth and prediction",
            allow_empty=True,
        )
        for at, name in enumerate(["image", "class"])
    )
    n, group = len(true), kind * len(images) + image
    order = np.lexsort((image[n:], -confidence, kind[n:]))
    detection, box, iou = _candidates(
        true_boxes, group[:n], boxes[order], group[n:][order], levels.min()
    )
    hits = np.zeros((len(levels), len(found)), dtype=bool)
    for hit, level in zip(hits, levels, strict=True):
        _claim(hit, detection[iou >= level], box[iou >= level])
    starts = np.searchsorted(kind[n:][order], np.arange(len(classes) + 1))
    counts = np.bincount(kind[:n], minlength=len(classes))
    return Detections(classes, counts, starts, confidence[order], levels, hits)


def _candidates(
    true_boxes: Floats, true_group: Ints, boxes: Floats, group: Ints, least: float
) -> tuple[Ints, Ints, Floats]:
    """The pairs of one image and class that overlap enough, in the order that claims are made."""
    by_group = np.argsort(true_group, kind="stable")
    first = np.searchsorted(true_group[by_group], group)
    count = np.searchsorted(true_group[by_group], group, side="right") - first
    cuts = np.flatnonzero(np.diff(np.cumsum(count) // _BLOCK)) + 1
    kept = []
    for block in np.split(np.arange(len(boxes)), cuts):
        detection = np.repeat(block, count[block])
        within = np.arange(len(detection)) - np.searchsorted(detection, detection)
        box = by_group[first[detection] + within]
        iou = divide(*box_areas(true_boxes[box], boxes[detection]))
        kept.append([column[iou >= least] for column in (detection, box, iou)])
    detection, box, iou = map(np.concatenate, zip(*kept, strict=True))
    order = np.lexsort((-box, -iou, detection))
    return detection[order], box[order], iou[order]


def _claim(hit: Bools, detection: Ints, box: Ints) -> None:
    """Mark the detections that get a box, granting at once every claim with none ahead of it."""
    while len(detection):
        first_for_box = np.unique(box, return_index=True)[1]
        first_for_detection = np.diff(detection, prepend=-1) > 0
        granted = first_for_box[first_for_detection[first_for_box]]
        hit[detection[granted]] = True
        still_open = ~hit[detection] & ~np.isin(box, box[granted])
        detection, box = detection[still_open], box[still_open]
