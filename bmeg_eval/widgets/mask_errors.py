"""Lesson 10: which mistakes does Dice notice, and which does the Hausdorff distance?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from scipy import ndimage

from bmeg_eval._shared.arithmetic import Bools
from bmeg_eval.datasets import load_nodules
from bmeg_eval.metrics.segmentation import (
    confusion_counts,
    dice,
    hausdorff_distance,
    hausdorff_distance_95,
    jaccard,
)
from bmeg_eval.metrics.segmentation.geometry import distances_to
from bmeg_eval.plots.confusion import fill_scores, score_axes
from bmeg_eval.plots.masks import mask_legend, plot_masks
from bmeg_eval.plots.style import GREY, ORANGE
from bmeg_eval.widgets.panel import Panel

__all__ = ["MaskErrors"]

_SIDE = 76  # pixels: room for the largest shift and growth together
_MOST_SPECKS = 20
_ANGLES = 3.9 + 2.4 * np.arange(_MOST_SPECKS)  # the golden angle spreads them round a ring
_SPECKS = _SIDE // 2 + np.rint(34 * np.array([np.sin(_ANGLES), np.cos(_ANGLES)])).astype(int)
_PRESETS = {
    "Small nodule, same shift": {"nodule": "small"},
    "One speck": {"shift": 0, "specks": 1},
    "Many specks": {"shift": 0, "specks": _MOST_SPECKS},
    "Too generous": {"shift": 0, "grow": 3},
    "Lost": {"nodule": "small", "shift": 0, "grow": -5},
}


def _widest_slice(mask: Bools) -> Bools:
    """The slice with the largest area, in the middle of a square field."""
    voxels = np.argwhere(mask[mask.sum(axis=(1, 2)).argmax()])
    field = np.zeros((_SIDE, _SIDE), dtype=bool)
    field[tuple((voxels - voxels.mean(axis=0).astype(int) + _SIDE // 2).T)] = True
    return field


def _spoil(truth: Bools, shift: int, grow: int, specks: int) -> Bools:
    if grow > 0:
        truth = ndimage.distance_transform_edt(~truth) <= grow
    elif grow < 0:
        truth = ndimage.distance_transform_edt(truth) > -grow
    prediction = np.roll(truth, shift, axis=1)
    prediction[tuple(_SPECKS[:, :specks])] = True
    return prediction


class MaskErrors(Panel):
    """A radiologist's outline and a spoilt copy, with their overlap and distance scores."""

    def __init__(self) -> None:
        nodules = load_nodules()
        self.slices = {
            name: (_widest_slice(nodules[name].masks[0]), nodules[name].spacing[-1])
            for name in ("large", "small")
        }
        controls = {
            "nodule": widgets.Dropdown(options=list(self.slices), description="Nodule"),
            "shift": widgets.IntSlider(2, max=10, description="Shift (pixels)"),
            "grow": widgets.IntSlider(0, min=-5, max=5, description="Grow (pixels)"),
            "specks": widgets.IntSlider(0, max=_MOST_SPECKS, description="Specks"),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 3.1))

    def build(self, figure: Figure) -> None:
        self.image = figure.add_axes((0.005, 0.02, 0.31, 0.96), xticks=[], yticks=[])
        self.image.set(xlim=(0, _SIDE), ylim=(_SIDE, 0), aspect="equal")
        self.image.spines[:].set(visible=True, color=GREY, position=("outward", 1))
        worst = Line2D([], [], color="black", marker="o", ls=":", mfc="none", label="worst gap")
        figure.legend(
            handles=[*mask_legend(), worst], loc="center left", bbox_to_anchor=(0.315, 0.5)
        )
        self.overlap = figure.add_axes((0.63, 0.63, 0.36, 0.25))
        score_axes(self.overlap, ["Dice", "IoU"])
        self.distance = figure.add_axes((0.63, 0.11, 0.36, 0.25), xlim=(0, 36), ylim=(1.5, -0.5))
        self.distance.set(xticks=[0, 10, 20, 30], yticks=[0, 1], yticklabels=["Hausdorff", "HD95"])
        figure.text(0.63, 0.9, "Overlap: higher is better")
        figure.text(0.63, 0.38, "Distance in mm: lower is better")

    def draw(self, nodule: str, shift: int, grow: int, specks: int) -> str:
        truth, pixel = self.slices[nodule]
        prediction, spacing = _spoil(truth, shift, grow, specks), (pixel, pixel)
        plot_masks(self.image, truth, prediction)
        rows, columns = _SPECKS[:, :specks] + 0.5
        self.image.plot(columns, rows, "s", color=ORANGE, ms=5)  # larger than life, to be seen
        overlap = dice(truth, prediction)
        fill_scores(self.overlap, [overlap, jaccard(truth, prediction)])
        worst = hausdorff_distance(truth, prediction, spacing=spacing)
        for row, gap in enumerate(
            [worst, hausdorff_distance_95(truth, prediction, spacing=spacing)]
        ):
            length, text = (gap, f"{gap:.1f}") if prediction.any() else (0, "infinite")
            self.distance.add_artist(Rectangle((0, row - 0.3), length, 0.6, facecolor=GREY))
            self.distance.text(length + 0.6, row, text, va="center")
        tp, fn, fp, _ = confusion_counts(truth, prediction)
        working = (
            f"Dice = 2TP / (2TP + FP + FN) = {2 * tp} / ({2 * tp} + {fp} + {fn}) = {overlap:.3f}"
        )
        if not prediction.any():
            return f"{working}\nHausdorff is infinite: the prediction has no pixel to measure to."
        self._mark_worst_gap(truth, prediction)
        return (
            f"{working}\nHausdorff = {worst / pixel:.2f} pixels × {pixel:.3f} mm = {worst:.1f} mm"
        )

    def _mark_worst_gap(self, truth: Bools, prediction: Bools) -> None:
        ways = [(truth, prediction), (prediction, truth)]
        gaps = [distances_to(target, source, np.ones(2)) for source, target in ways]
        way = int(gaps[1].max() > gaps[0].max())
        if gaps[way].max() > 0:
            sources, targets = map(np.argwhere, ways[way])
            start = sources[gaps[way].argmax()]
            end = targets[np.linalg.norm(targets - start, axis=1).argmin()]
            rows, columns = np.transpose([start, end]) + 0.5
            self.image.plot(columns, rows, "o:", color="black", markerfacecolor="none", ms=9)
