"""Inside the segmentation helpers: nearest distances, and detections in order of confidence."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._display.blocks import Block, Note, Table, number
from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.explanation.views import View
from bmeg_eval.metrics.segmentation.boxes import class_precisions
from bmeg_eval.metrics.segmentation.counting import VoxelCounts, count_voxels
from bmeg_eval.metrics.segmentation.geometry import (
    coordinates,
    nearest_distances,
    percentile_of,
    pooled_covariance,
)
from bmeg_eval.metrics.segmentation.masks import Image
from bmeg_eval.metrics.segmentation.matching import Detections

_EXAMPLES = 4
_CLASSES = 3


def _sizes(g: Image, t: Image, result: VoxelCounts, both: Image | None = None) -> list[Block]:
    tp, fn, fp, _ = result
    sizes = f"the truth fills {number(tp + fn)} and the prediction {number(tp + fp)}"
    blocks: list[Block] = [Note(f"Of {g.size:,} voxels, {sizes}.")]
    if both is not None:
        partly = np.flatnonzero((g % 1 > 0) | (t % 1 > 0))
        voxels = ([float(image.flat[at]) for image in (g, t, both)] for at in partly)
        rows = ([a, b, m, a - m, b - m, 1 - max(a, b)] for a, b, m in voxels)
        header = ["truth", "prediction", "TP", "FN", "FP", "TN"]
        caption = "Each fuzzy voxel is shared out, and TP gets the smaller membership."
        blocks.append(Table.of(header, rows, len(partly), caption, most=_EXAMPLES))
    return blocks


def _farthest_voxels(
    first: Image,
    second: Image,
    box: tuple[slice, ...],
    sizes: Floats,
    spacing: ArrayLike | None,
    surface: bool,
    result: tuple[Floats, Floats],
) -> list[Block]:
    if not first.any() or not second.any():
        return []
    rows = []
    for name, mask, distances in zip(["truth", "prediction"], (first, second), result, strict=True):
        farthest = np.argsort(-distances, kind="stable")[:_EXAMPLES]
        where = (coordinates(mask)[farthest[0]] + [side.start for side in box]).tolist()
        largest = ", ".join(map(number, distances[farthest]))
        largest += ", …" * (len(distances) > _EXAMPLES)
        rows.append([name, len(distances), largest, distances.sum(), where])
    kind = "surface voxel" if surface else "voxel"
    unit = "in voxels" if spacing is None else f"with voxels of {' by '.join(map(number, sizes))}"
    header = ["from", f"{kind}s", "distances, largest first", "sum", "farthest at"]
    caption = f"From each {kind} of one mask to the nearest of the other, {unit}."
    return [Table.of(header, rows, 2, caption)]


def _percentile(distances: Floats, percentile: float) -> list[Block]:
    if not np.isfinite(distances[0]):
        return []
    place = percentile / 100 * (len(distances) - 1)
    low, high = map(number, np.sort(distances)[[int(place), int(np.ceil(place))]])
    there = f"which is {low}" if low == high else f"between {low} and {high}"
    return [
        Note(
            f"With these {len(distances):,} distances in rising order, percentile "
            f"{number(percentile)} is number 1 + {number(percentile / 100)} × "
            f"{len(distances) - 1} = {number(1 + place)}, {there}."
        )
    ]


def _centres(first: Any, second: Any) -> list[Block]:
    rows = [
        [name, len(points), ", ".join(map(number, points.mean(axis=0)))]
        for name, points in (("truth", first), ("prediction", second))
    ]
    caption = "Coordinates start at the corner of the box that holds both masks."
    return [Table.of(["mask", "voxels", "centre"], rows, 2, caption)]


def _ranked_detections(found: Detections, curves: dict[int, list[Any]]) -> list[Block]:
    header = ["confidence", "claims a box", "recall", "precision", "best from here on"]
    blocks: list[Block] = []
    for at in list(curves)[:_CLASSES]:
        own = slice(found.starts[at], found.starts[at + 1])
        hit = found.hits[0, own]
        rows = zip(found.confidence[own], np.where(hit, "yes", "no"), *curves[at][0], strict=True)
        caption = (
            f"Class {number(found.classes[at])} (true boxes: {found.true_boxes[at]}), "
            f"where a claim needs an IoU of at least {number(found.thresholds[0])}."
        )
        blocks.append(
            Table.of(header, rows, len(hit), caption) if len(hit) else Note(f"{caption} None made.")
        )
    if len(curves) > _CLASSES or len(found.thresholds) > 1:
        blocks.append(Note("The other classes and thresholds are worked in the same way."))
    return blocks


VIEWS: dict[Any, View] = {
    count_voxels: _sizes,
    nearest_distances: _farthest_voxels,
    percentile_of: _percentile,
    pooled_covariance: _centres,
    class_precisions: _ranked_detections,
}
