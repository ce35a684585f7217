"""Lesson 07: which of two models is better, according to which metric?"""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval.metrics import classification
from bmeg_eval.plots.style import BLUE, GREY, ORANGE
from bmeg_eval.widgets.panel import Panel

__all__ = ["TwoModels"]

_PEOPLE = 10_000
_CAUTIOUS = (72, 98)  # sensitivity and specificity of the local laboratories, in per cent
_METRICS: dict[str, Callable[..., Any]] = {
    "accuracy": classification.accuracy,
    "F1": classification.f1,
    "kappa": classification.cohen_kappa,
    "MCC": classification.matthews_correlation,
    "balanced accuracy": classification.balanced_accuracy,
    "G-mean": classification.geometric_mean,
    "optimised precision": classification.optimized_precision,
}
_PRESETS = {
    "Common disease": {"prevalence": 50},
    "B always says no": {"sensitivity": 0, "specificity": 100},
    "B tosses a coin": {"sensitivity": 50, "specificity": 50},
    "B is A with no false alarms": {"sensitivity": 72, "specificity": 100},
}
_LOOKS: dict[str, dict[str, Any]] = {
    "A": {"marker": "o", "color": BLUE, "markersize": 12, "linestyle": "none"},
    "B": {"marker": "D", "color": ORANGE, "markersize": 8, "linestyle": "none", "mec": "black"},
}


def _counts(prevalence: int, sensitivity: int, specificity: int) -> dict[str, int]:
    ill = _PEOPLE * prevalence // 100
    tp, tn = ill * sensitivity // 100, (_PEOPLE - ill) * specificity // 100
    return {"tp": tp, "fn": ill - tp, "fp": _PEOPLE - ill - tn, "tn": tn}


def _winner(a: float, b: float) -> str:
    if math.isnan(b):
        return "–"
    return "tie" if math.isclose(a, b, abs_tol=1e-12) else "A" if a > b else "B"


class TwoModels(Panel):
    """The scores of models A and B under seven metrics, and which model each metric picks."""

    def __init__(self) -> None:
        def slider(text: str, value: int, low: int, high: int) -> Any:
            return widgets.IntSlider(value, low, high, description=text)

        controls = {
            "prevalence": slider("Prevalence %", 11, 1, 99),
            "sensitivity": slider("B's sensitivity %", 92, 0, 100),
            "specificity": slider("B's specificity %", 88, 0, 100),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 3.1))

    def build(self, figure: Figure) -> None:
        self.scores, self.verdicts = figure.subplots(1, 2, width_ratios=[5, 2])
        rows = {"ylim": (len(_METRICS) - 0.5, -0.5)}
        self.scores.set(xlim=(-1.04, 1.04), xticks=[-1, -0.5, 0, 0.5, 1], **rows)
        self.scores.set_yticks(range(len(_METRICS)), list(_METRICS))
        self.scores.grid(color="0.9")
        for name, look in _LOOKS.items():
            self.scores.plot([], [], label=f"model {name}", **look)
        self.scores.legend(loc="lower left", bbox_to_anchor=(0, 0.97), ncols=2, borderaxespad=0)
        self.verdicts.set(xlim=(-0.5, 2.5), **rows)
        self.verdicts.set_axis_off()
        for at, heading in enumerate(["A", "B", "picks"]):
            self.verdicts.text(at, -0.9, heading, ha="center", weight="bold")

    def draw(self, prevalence: int, sensitivity: int, specificity: int) -> str:
        rates = {"A": _CAUTIOUS, "B": (sensitivity, specificity)}
        counts = {name: _counts(prevalence, *pair) for name, pair in rates.items()}
        tables = [classification.from_counts(**four) for four in counts.values()]
        a, b = ([metric(*table) for metric in _METRICS.values()] for table in tables)
        rows = np.arange(len(_METRICS))
        self.scores.hlines(rows, a, b, color=GREY, linewidth=1.5)
        for scores, look in zip((a, b), _LOOKS.values(), strict=True):
            self.scores.plot(scores, rows, **look)
        winners = list(map(_winner, a, b))
        for row, (*pair, winner) in enumerate(zip(a, b, winners, strict=True)):
            cells = ["0/0" if math.isnan(score) else f"{score:z.3f}" for score in pair]
            for at, cell in enumerate([*cells, winner]):
                self.verdicts.text(at, row, cell, ha="center", va="center")
        lines = [
            f"{name} (sensitivity {rates[name][0]}%, specificity {rates[name][1]}%) misses "
            f"{four['fn']:,} and raises {four['fp']:,} false alarms in {_PEOPLE:,} people."
            for name, four in counts.items()
        ]
        lines.append(f"Votes: {winners.count('A')} for A, {winners.count('B')} for B.")
        if math.isnan(b[list(_METRICS).index("MCC")]):
            lines[-1] += " B's MCC is undefined: it gives everyone the same answer."
        if sensitivity == specificity == 0:
            lines[-1] += " B's optimised precision is undefined: both its rates are 0."
        return "\n".join(lines)
