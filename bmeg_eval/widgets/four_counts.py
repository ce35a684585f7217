"""Lesson 01: what does each of the four counts do to each score?"""

import math
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from bmeg_eval.metrics.classification import accuracy, f1, from_counts, precision, recall
from bmeg_eval.plots.confusion import (
    LECTURE_NAMES,
    fill_matrix,
    fill_scores,
    matrix_axes,
    score_axes,
)
from bmeg_eval.widgets.panel import Panel

__all__ = ["FourCounts"]

_METRICS: dict[str, Any] = {
    "accuracy": accuracy,
    "precision": precision,
    "recall": recall,
    "F1": f1,
}
_PRESETS = {
    "Method 1": {"tp": 3, "fn": 0, "fp": 1, "tn": 0},
    "Method 2": {"tp": 2, "fn": 1, "fp": 0, "tn": 1},
    "Method 3": {"tp": 3, "fn": 0, "fp": 0, "tn": 1},
    "Always says no": {"tp": 0, "fn": 5, "fp": 0, "tn": 95},
}


class FourCounts(Panel):
    """A confusion matrix, beside bars for its accuracy, precision, recall and F1."""

    def __init__(self) -> None:
        controls = {
            name: widgets.IntSlider(count, max=100, description=name.upper())
            for name, count in _PRESETS["Method 2"].items()
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 2.7))

    def build(self, figure: Figure) -> None:
        self.matrix, self.bars = figure.subplots(1, 2, width_ratios=[2, 3])
        matrix_axes(self.matrix, ["Yes", "No"])
        score_axes(self.bars, list(_METRICS))

    def draw(self, tp: int, fn: int, fp: int, tn: int) -> str:
        fill_matrix(self.matrix, [[tp, fn], [fp, tn]], LECTURE_NAMES)
        if tp + fn + fp + tn == 0:
            fill_scores(self.bars, [math.nan] * len(_METRICS))
            return "All four scores are undefined: the table has nobody in it."
        table = from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
        scores = [float(metric(*table)) for metric in _METRICS.values()]
        fill_scores(self.bars, scores)
        lines = [
            ("(TP + TN) / all", f"({tp} + {tn}) / {tp + fn + fp + tn}", ""),
            ("TP / (TP + FP)", f"{tp} / ({tp} + {fp})", "nobody was called positive"),
            ("TP / (TP + FN)", f"{tp} / ({tp} + {fn})", "nobody is positive"),
            ("2TP / (2TP + FP + FN)", f"{2 * tp} / ({2 * tp} + {fp} + {fn})", "there are only TNs"),
        ]
        return "\n".join(
            f"{name:9} = {formula:21} = {numbers} "
            + (f"is undefined: {cause}" if math.isnan(score) else f"= {score:.3f}")
            for name, score, (formula, numbers, cause) in zip(_METRICS, scores, lines, strict=True)
        )
