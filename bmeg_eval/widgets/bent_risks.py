"""Lesson 18: what happens to a model whose risks are wrong but whose ranking is not?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.datasets import load_wilms
from bmeg_eval.metrics.classification import (
    binary_counts,
    calibration_intercept,
    calibration_slope,
    net_benefit,
    roc_auc,
)
from bmeg_eval.plots.risk import benefit_line, calibration_axes, calibration_points, decision_axes
from bmeg_eval.plots.style import BLUE, RED
from bmeg_eval.widgets.panel import Panel

__all__ = ["BentRisks"]

_THRESHOLDS = np.arange(1, 26) / 50


def _plain_model() -> tuple[Floats, Floats]:
    """The outcomes of study 4, and the log-odds of the lesson's plain model."""
    from sklearn.linear_model import LogisticRegression

    children = load_wilms().query("relapse == 1 or days_followed >= 730")
    relapsed = np.asarray(children["relapse"] * (children["days_followed"] <= 730), dtype=float)
    unfavourable = children["central_histology"] == "unfavourable"
    X = np.column_stack([unfavourable, children["stage"], children["age_months"] / 12])
    later = (children["study"] == 4).to_numpy()
    model = LogisticRegression().fit(X[~later], relapsed[~later])
    return relapsed[later], model.decision_function(X[later])


class BentRisks(Panel):
    """A model's calibration curve and decision curve, as its log-odds are shifted and stretched."""

    def __init__(self) -> None:
        self.relapsed, self.log_odds = _plain_model()
        tenths = {"step": 0.1, "readout_format": ".1f"}
        controls = {
            "shift": widgets.FloatSlider(0, min=-2, max=2, description="Shift", **tenths),
            "stretch": widgets.FloatSlider(1, min=0.2, max=3, description="Stretch", **tenths),
            "threshold": widgets.FloatSlider(
                0.2, min=0.02, max=0.5, step=0.02, description="Threshold"
            ),
        }
        presets = {  # a stretch moves the mean risk too, so those two shift it back
            "Too high": {"shift": 1.8},
            "Too low": {"shift": -2.0},
            "Too extreme": {"stretch": 2.5, "shift": -1.0},
            "Too timid": {"stretch": 0.3, "shift": 0.2},
        }
        super().__init__(controls, presets=presets, size=(9.6, 2.8))

    def build(self, figure: Figure) -> None:
        self.calibration, self.decision = figure.subplots(1, 2, width_ratios=[2, 3])
        calibration_axes(self.calibration)
        self.calibration.legend(loc="upper left")
        decision_axes(self.decision, self.relapsed, _THRESHOLDS, 1)
        self.decision.legend(loc="upper right")

    def draw(self, shift: float, stretch: float, threshold: float) -> str:
        y, threshold = self.relapsed, round(threshold, 2)
        middle = self.log_odds.mean()
        risk = 1 / (1 + np.exp(-(middle + stretch * (self.log_odds - middle) + shift)))
        calibration_points(self.calibration, y, risk, 5, 1, color=BLUE, marker="o")
        benefit_line(self.decision, y, risk, _THRESHOLDS, 1, color=BLUE)

        benefit = net_benefit(y, risk, threshold=threshold)
        floor = 0.92 * self.decision.get_ylim()[0]
        marker = "o" if benefit >= floor else "v"  # an arrow, where the curve has left the view
        self.decision.plot(
            threshold, max(benefit, floor), marker, color=RED, markersize=11, mec="k", clip_on=False
        )
        tp, _, fp, _ = binary_counts(y, risk >= threshold)
        return (
            f"AUC {roc_auc(y, risk):.3f}   intercept {calibration_intercept(y, risk):z.2f}   "
            f"slope {calibration_slope(y, risk):.2f}\n"
            f"Mean risk {risk.mean():.0%}; {y.mean():.0%} relapsed. "
            f"Treated: {tp} TP and {fp} FP.\n"
            f"net benefit = ({tp} - {fp} * {threshold:.2f} / {1 - threshold:.2f}) / {len(y)} "
            f"= {benefit:z.3f}"
        )
