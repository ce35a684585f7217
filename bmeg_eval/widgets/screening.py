"""Lesson 02: what do the threshold and the prevalence do to a screening test?"""

import math
from statistics import NormalDist
from typing import NamedTuple

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval._shared.arithmetic import Floats, divide
from bmeg_eval.datasets import load_nhanes
from bmeg_eval.metrics.classification import accuracy, balanced_accuracy, from_counts
from bmeg_eval.plots.confusion import fill_matrix, matrix_axes
from bmeg_eval.plots.curves import guessing_precision, precision_recall_axes, roc_axes
from bmeg_eval.plots.style import BLUE, RED
from bmeg_eval.widgets.panel import Panel

__all__ = ["Screening"]

_LECTURE = "Lecture's (simulated)"
_AGES = {"HbA1c, under 40": "age < 40", "HbA1c, 60 and over": "age >= 60"}
_THRESHOLDS = np.arange(30, 171) / 10  # covers every score, in the steps that HbA1c is read in


class _Test(NamedTuple):
    """The share of the ill and of the healthy who are flagged at each threshold."""

    recall: Floats
    false_positive_rate: Floats
    people: int
    ill: int


def _test(ill: Floats, healthy: Floats, people: int, cases: int) -> _Test:
    flagged = [np.mean(scores[:, None] >= _THRESHOLDS, axis=0) for scores in (ill, healthy)]
    return _Test(flagged[0], flagged[1], people, cases)


def _bell(mean: float, spread: float) -> Floats:
    """Evenly spaced quantiles, so that exactly half lie above the mean."""
    return np.array([NormalDist(mean, spread).inv_cdf((at + 0.5) / 100) for at in range(100)])


class Screening(Panel):
    """A test's confusion matrix and both its curves, at any threshold and prevalence."""

    def __init__(self) -> None:
        adults = load_nhanes().query("diabetes in ['Yes', 'No']").dropna(subset="hba1c")
        self.tests = {_LECTURE: _test(_bell(6.8, 0.5), _bell(5.5, 0.6), people=102, cases=2)}
        presets: dict[str, dict[str, object]] = {}
        for name, ages in _AGES.items():
            group = adults.query(ages)
            scores, ill = group["hba1c"].to_numpy(), (group["diabetes"] == "Yes").to_numpy()
            self.tests[name] = _test(scores[ill], scores[~ill], len(group), int(ill.sum()))
            presets[name] = {
                "test": name,
                "threshold": 5.7,
                "prevalence": round(100 * ill.mean(), 1),
            }
        presets["Flag everyone"] = {"threshold": _THRESHOLDS[0]}
        tenths = {"step": 0.1, "readout_format": ".1f"}
        controls = {
            "test": widgets.Dropdown(options=list(self.tests), description="Test"),
            "threshold": widgets.FloatSlider(
                5.5, min=_THRESHOLDS[0], max=10, description="Threshold", **tenths
            ),
            "prevalence": widgets.FloatSlider(2, min=1, max=50, description="Sick, %", **tenths),
        }
        super().__init__(controls, presets=presets, size=(9.6, 2.7), keep=["test", "prevalence"])

    def build(self, figure: Figure) -> None:
        self.matrix, self.roc, self.pr = figure.subplots(1, 3)
        matrix_axes(self.matrix, ["Sick", "Well"])
        roc_axes(self.roc)
        precision_recall_axes(self.pr)

    def draw(self, test: str, threshold: float, prevalence: float) -> str:
        recalls, alarm_rates, people, ill = self.tests[test]
        if round(prevalence, 1) != round(100 * ill / people, 1):  # or else the real number stands
            ill = round(people * prevalence / 100)
        healthy = people - ill
        tps, fps = np.rint(recalls * ill), np.rint(alarm_rates * healthy)  # whole people
        precisions = divide(tps, tps + fps)
        at = int(np.argmin(np.abs(_THRESHOLDS - threshold)))
        tp, fp = int(tps[at]), int(fps[at])
        fn, tn = ill - tp, healthy - fp

        fill_matrix(self.matrix, [[tp, fn], [fp, tn]], [["TP", "FN"], ["FP", "TN"]])
        for ax, x, y in ((self.roc, fps / healthy, tps / ill), (self.pr, tps / ill, precisions)):
            ax.plot(x, y, color=BLUE)
            ax.plot(x[at], y[at], "o", color=RED, markersize=11, markeredgecolor="black")
        guessing_precision(self.pr, ill / people)

        table = from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
        believed = (
            "is undefined: nobody is flagged"
            if math.isnan(precisions[at])
            else f"= {precisions[at]:.4f}"
        )
        return (
            f"Of {people:,} people, {ill:,} {'is' if ill == 1 else 'are'} sick. "
            f"The dot is at score ≥ {threshold:.1f}.\n"
            f"recall      = {tp} / {ill} = {tp / ill:.4f}\n"
            f"specificity = {tn} / {healthy} = {tn / healthy:.4f}\n"
            f"precision   = {tp} / {tp + fp} {believed}\n"
            f"accuracy    = {accuracy(*table):.4f}, balanced {balanced_accuracy(*table):.4f}"
        )
