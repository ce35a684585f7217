"""Lesson 15: how often does a 95% interval hold the truth?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval.plots.style import BLUE, RED
from bmeg_eval.validation import wilson_interval
from bmeg_eval.validation.intervals.rows import percentiles
from bmeg_eval.widgets.panel import Panel

__all__ = ["ManyStudies"]

_STUDIES, _RESAMPLES = 40, 2000
_PRESETS: dict[str, dict[str, object]] = {
    "Two patients": {"n": 2, "truth": 0.5},
    "Bootstrap on five": {"n": 5, "truth": 0.9, "method": "Percentile"},
    "A large trial": {"n": 500},
}


class ManyStudies(Panel):
    """The intervals of 40 simulated studies of one test, around a line at its true recall."""

    def __init__(self) -> None:
        controls = {
            "n": widgets.SelectionSlider(
                options=[2, 5, 10, 20, 50, 100, 200, 500], value=20, description="Ill people"
            ),
            "truth": widgets.FloatSlider(
                0.8, min=0.05, max=0.95, step=0.05, description="True recall"
            ),
            "method": widgets.Dropdown(options=["Wilson", "Percentile"], description="Interval"),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 3.0))

    def build(self, figure: Figure) -> None:
        self.ax = ax = figure.subplots()
        ax.set(xlim=(0, _STUDIES + 1), ylim=(-0.05, 1.05), xlabel="Simulated study")
        ax.set(ylabel="Measured recall", xticks=[1, 10, 20, 30, 40])
        ax.plot([], [], "--", color="black", label="True recall")
        ax.plot([], [], "o", color=BLUE, label="Interval holds it")
        ax.plot([], [], "X", color=RED, markersize=10, label="Interval misses it")
        figure.legend(loc="outside upper center", ncols=3)

    def draw(self, n: int, truth: float, method: str) -> str:
        found = (np.random.default_rng(0).random((n, _STUDIES)) < truth).sum(axis=0)
        limits = {tp: _interval(tp, n, method) for tp in set(found.tolist())}
        low, high = np.transpose([limits[tp] for tp in found])
        holds = (low <= round(truth, 2)) & (round(truth, 2) <= high)
        study = np.arange(1, _STUDIES + 1)
        self.ax.vlines(study, low, high, colors=[BLUE if each else RED for each in holds])
        self.ax.plot(study[holds], found[holds] / n, "o", color=BLUE)
        self.ax.plot(study[~holds], found[~holds] / n, "X", color=RED, markersize=10)
        self.ax.axhline(truth, color="black", linestyle="--", linewidth=1.2)
        working = (
            f"Study 1 found {found[0]} of {n}: recall {found[0] / n:.2f}, "
            f"95% interval {low[0]:.2f} to {high[0]:.2f}.\n"
            f"{holds.sum()} of {_STUDIES} intervals hold the true recall. "
            f"Their mean width is {np.mean(high - low):.2f}."
        )
        if flat := np.count_nonzero(low == high):
            working += (
                f"\nNo width in {flat}: when all the answers are alike, so is every resample."
            )
        return working


def _interval(tp: int, n: int, method: str) -> tuple[float, float]:
    if method == "Wilson":
        return wilson_interval(tp, n)
    # The number found in a resample of these n people is binomial, which is quick to draw.
    recalls = np.random.default_rng(0).binomial(n, tp / n, _RESAMPLES) / n
    return percentiles(recalls, [0.025, 0.975])
