"""Scoring each label of each case."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Bools, listed
from bmeg_eval.metrics import segmentation
from bmeg_eval.reading.masks import label_name
from bmeg_eval.reading.options import option
from bmeg_eval.report.result import Overlay
from bmeg_eval.report.tasks.segmentation.looks import (
    ALL_ROUND,
    is_inverted,
    is_smoothed,
    share_of_rim,
)
from bmeg_eval.report.tasks.segmentation.pairing import Pair

MAX_LABELS, WORST = 250, 4
OVERLAPS = ("dice", "jaccard", "surface_dice")
DISTANCES = ("hausdorff_distance_95", "average_surface_distance")
_MARGIN = 3  # voxels of background around a label, so that its box is never a thin slab
_ON = ({1}, {255}, {65_535})  # ways to write a mask of one label
Box = tuple[slice, ...]


class Cases:
    """The scores, and of the masks only a few slices."""

    def __init__(self, pairs: Iterable[Pair], tolerance: float | None) -> None:
        self.tolerance = tolerance
        self.overlays: dict[str, list[Overlay]] = {}
        self.has_background = False
        self._rows: list[dict[str, Any]] = []
        self._grids: dict[tuple[int, bool], str] = {}  # a case for each (axes, has a spacing)
        self._pairs: dict[tuple[str, str], bool] = {}  # whether (model, case) has a file
        self._labels: dict[str, set[int]] = {}  # of each model's masks
        self._true_labels: set[int] = set()
        self._binary, self._recoded = True, ""
        self._rims: list[float] = []  # how much of each true mask's outer edge one label has
        self._inverted: Counter[str] = Counter()  # cases of each model
        for pair in pairs:
            self._add(pair)
        self._check_labels()
        [(self.axes, spaced)] = self._grids
        self.unit = "mm" if spaced else "voxels"
        self.table = self._table()

    def _add(self, pair: Pair) -> None:
        truth, spacing = pair.truth.labels, pair.truth.spacing
        self._check_grid(pair)
        prediction = np.zeros_like(truth) if pair.prediction is None else pair.prediction.labels
        true_boxes, boxes = _boxes(truth, pair.case), _boxes(prediction, pair.case)
        self._pairs[pair.model, pair.case] = pair.prediction is not None
        self.has_background = self.has_background or not truth.all()
        self._true_labels |= set(true_boxes)
        self._rims.append(share_of_rim(truth))
        self._inverted[pair.model] += is_inverted(truth, prediction)
        self._labels.setdefault(pair.model, set()).update(boxes)
        self._binary &= all(not each or set(each) in _ON for each in (true_boxes, boxes))
        written_as = {label: label for label in sorted({*true_boxes, *boxes})}
        if set(true_boxes) in _ON and set(boxes) in _ON and len(written_as) == 2:
            written_as, self._recoded = {min(true_boxes): min(boxes)}, pair.case
        for label, theirs in written_as.items():
            box = _around(true_boxes.get(label), boxes.get(theirs))
            true, predicted = (
                np.pad(mask, _MARGIN) for mask in (truth[box] == label, prediction[box] == theirs)
            )
            row = _scores(true, predicted, spacing, self.tolerance)
            self._rows.append({"model": pair.model, "case": pair.case, "label": label, **row})
            worst = self.overlays.setdefault(pair.model, [])
            bar = worst[-1].dice if len(worst) == WORST else 1
            if pair.prediction is not None and row["dice"] < bar:
                worst.append(_overlay(pair, label, row["dice"], true, predicted, box))
                worst[:] = sorted(worst, key=lambda each: each.dice)[:WORST]

    def _check_grid(self, pair: Pair) -> None:
        self._grids.setdefault((pair.truth.labels.ndim, bool(pair.truth.spacing)), pair.case)
        if len(self._grids) > 1:
            (first, a), (second, b) = self._grids.items()
            raise ValueError(
                f"Case {a!r} has {first[0]} axes, but {b!r} has {second[0]}. Score them apart."
                if first[0] != second[0]
                else f"Of the cases {a!r} and {b!r}, only one states its voxels' size, so their "
                f"distances cannot be averaged. Mend the header, or give {option('spacing')}."
            )

    def _check_labels(self) -> None:
        true, drawn = self._true_labels, set().union(*self._labels.values())
        if not true | drawn:
            raise ValueError(
                "Every mask is empty. Check that the labels were saved, and are not 0."
            )
        if (self.has_background or len(true) > 1) and np.mean(self._rims) > ALL_ROUND:
            raise ValueError(
                "A label of the true masks runs along their outer edge, like a white background. "
                "If it is one, save it as 0, or black; if it is a structure, add a margin of 0."
            )
        for model, count in self._inverted.items():
            if 2 * count > len(self._pairs) / len(self._inverted):
                raise ValueError(
                    f"The masks of {model!r} mark their outer edge and leave out the structure, "
                    "like black on white. Save the background as 0, or black."
                )
        if self._binary:
            return
        small = {label for label in true if 0 < label < 64}
        unmatched = true if drawn == {255} else true - drawn  # white alone is a model's "yes"
        if small and (void := [at for at in unmatched if at == 255 or at < 0]):
            raise ValueError(
                f"The truth has the label {void[0]} beside small ones, so it may mark unlabelled "
                f"voxels. Leave those out with {option('missing', str(void[0]))}, or renumber it."
            )
        for model, labels in self._labels.items():
            if true and labels and (labels.isdisjoint(true) or self._recoded):
                ours, theirs = ([label_name(at) for at in sorted(each)] for each in (true, labels))
                raise ValueError(
                    f"The truth has the labels {listed(ours)}, but {model!r} has {listed(theirs)}. "
                    "Write each structure with the same number or colour in every mask."
                )

    def _table(self) -> pd.DataFrame:
        """A row for every model, case and label, even where both masks lack the label."""
        rows = {(r["model"], r["case"], 1 if self._binary else r["label"]): r for r in self._rows}
        labels = sorted({label for _, _, label in rows})
        empty = {"outcome": "rightly empty", "true_size": 0.0, "predicted_size": 0.0}
        return pd.DataFrame(
            {"model": model, "case": case, "label": ""}
            | rows.get((model, case, label), empty)
            | {"label": label_name(label)}
            | ({} if has_file else {"outcome": "no file"})
            for (model, case), has_file in self._pairs.items()
            for label in labels
        )


def _boxes(labels: NDArray[Any], case: str) -> dict[int, Box]:
    """The smallest box around each label, so that the work grows with the structure's size."""
    from scipy.ndimage import find_objects

    flat = labels.ravel(order="K")
    present = np.unique(flat[flat != 0])
    if len(present) > MAX_LABELS or is_smoothed(labels, present):
        raise ValueError(
            f"A mask of case {case!r} has {len(present):,} different values, like a photograph or "
            "a mask with smoothed edges. Apply a threshold, and resize by nearest neighbour."
        )
    if not len(present):
        return {}
    marked = np.count_nonzero(flat) if len(present) == 1 and labels.ndim == 3 else 0
    for axis, size in enumerate(labels.shape):
        if size * marked == labels.size and labels.any(axis=axis).all():
            raise ValueError(f"A mask of case {case!r} is one-hot, with channels. Save its argmax.")
    numbers = present
    if present[0] < 0 or present[-1] > 65_535:
        labels = np.where(labels == 0, 0, np.searchsorted(present, labels) + 1)
        numbers = np.arange(1, len(present) + 1)
    turn = slice(None, None, -1 if np.isfortran(labels) else 1)  # read memory in its own order
    boxes = find_objects(labels.transpose(range(labels.ndim)[turn]), int(numbers[-1]))
    return {int(label): boxes[at - 1][turn] for label, at in zip(present, numbers, strict=True)}


def _around(*boxes: Box | None) -> Box:
    return tuple(
        slice(min(each.start for each in sides), max(each.stop for each in sides))
        for sides in zip(*filter(None, boxes), strict=True)
    )


def _scores(
    true: Bools, predicted: Bools, spacing: tuple[float, ...] | None, tolerance: float | None
) -> dict[str, Any]:
    sizes = np.count_nonzero(true), np.count_nonzero(predicted)
    row = {
        "outcome": "found" if all(sizes) else "missed" if sizes[0] else "false alarm",
        "dice": segmentation.dice(true, predicted),
        "jaccard": segmentation.jaccard(true, predicted),
        "hausdorff_distance_95": segmentation.hausdorff_distance_95(
            true, predicted, spacing=spacing
        ),
        "average_surface_distance": segmentation.average_hausdorff_distance(
            true, predicted, spacing=spacing, surface=True, combine="pooled"
        ),
        "true_size": float(sizes[0] * math.prod(spacing or [1])),
        "predicted_size": float(sizes[1] * math.prod(spacing or [1])),
    }
    if all(sizes) and not row["dice"]:
        row["outcome"] = "wrong place"
    if tolerance is not None:
        row["surface_dice"] = segmentation.surface_dice(
            true, predicted, tolerance=tolerance, spacing=spacing
        )
    return row


def _overlay(
    pair: Pair, label: int, dice: float, true: Bools, predicted: Bools, box: Box
) -> Overlay:
    sides, where = list(pair.truth.spacing or [1.0] * true.ndim), ""
    if true.ndim == 3:
        axis = int(np.argmax(sides))  # across the thick slices, as they were scanned
        wrong = (true != predicted).sum(axis=tuple({0, 1, 2} - {axis}))
        at = int(wrong.argmax())
        true, predicted = (np.moveaxis(mask, axis, 0)[at].copy() for mask in (true, predicted))
        where = f"slice {box[axis].start + at - _MARGIN} on axis {axis}"
        del sides[axis]
    return Overlay(pair.case, label_name(label), dice, true, predicted, sides[0] / sides[1], where)
