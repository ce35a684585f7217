"""Lesson 04: who is tested in which round, and what does each round score?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval.datasets import load_leukaemia
from bmeg_eval.models import KNN
from bmeg_eval.plots.folds import fill_folds, fold_axes
from bmeg_eval.plots.style import BLUE
from bmeg_eval.validation import cross_validate, n_fold, stratified_folds
from bmeg_eval.widgets.panel import Panel

__all__ = ["FoldMap"]

_GENES = 100  # the first ones in the file, so that no label had a say in choosing them


class FoldMap(Panel):
    """Which of 38 leukaemia samples each fold tests, with its mistakes and its accuracy."""

    def __init__(self) -> None:
        study = load_leukaemia()
        self.X = study.expression.iloc[:, :_GENES].to_numpy()
        self.y = np.array(study.diagnosis.tolist())
        controls = {
            "count": widgets.IntSlider(5, min=2, max=10, description="Folds"),
            "dealing": widgets.Dropdown(
                options=["at random", "stratified", "in file order"],
                description="Divide",
            ),
            "seed": widgets.IntSlider(0, max=20, description="Shuffle number"),
        }
        presets = {
            "Three folds in file order": {"count": 3, "dealing": "in file order"},
            "Three stratified folds": {"count": 3, "dealing": "stratified"},
        }
        super().__init__(controls, presets=presets, size=(9.6, 3.2))

    def build(self, figure: Figure) -> None:
        self.map, self.scores = figure.subplots(1, 2, width_ratios=[3, 1])
        fold_axes(self.map, len(self.y))
        self.map.set_xlabel("Dark: tested in this round.   ×: predicted wrongly.")
        edge = np.count_nonzero(self.y == "ALL") - 0.5
        self.map.set_xticks([edge / 2, (edge + len(self.y)) / 2], ["27 ALL", "11 AML"])
        self.map.xaxis.tick_top()
        self.map.tick_params(length=0)
        self.edge = edge
        self.scores.set(xlim=(-0.05, 1.55), ylim=(1, 0), yticks=[], xticks=[0, 0.5, 1])
        self.scores.set_xlabel("Accuracy (line: mean)")
        self.scores.spines["bottom"].set_bounds(0, 1)

    def draw(self, count: int, dealing: str, seed: int) -> str:
        divide = stratified_folds if dealing == "stratified" else n_fold
        folds = divide(self.y, count, shuffle=dealing != "in file order", random_state=seed)
        result = cross_validate(KNN(3), self.X, self.y, cv=folds)
        middles, wrong = fill_folds(self.map, folds), result.y_pred != self.y
        height = np.empty(len(self.y))
        shares = [f"{np.count_nonzero(~wrong[test])}/{len(test)}" for test in folds.tests]
        for middle, test, share in zip(middles, folds.tests, shares, strict=True):
            height[test] = middle
            self.scores.text(1.12, middle, share, va="center")
        self.map.plot(np.flatnonzero(wrong), height[wrong], "wx", markersize=7, markeredgewidth=2)
        self.map.plot([self.edge] * 2, [0, 1], "k", linewidth=1.5)
        self.scores.plot(result.scores, middles, "o", color=BLUE)
        self.scores.plot([result.mean] * 2, [0, 1], "k--", linewidth=1.2)
        self.controls["seed"].disabled = dealing == "in file order"
        rare = ", ".join(str(np.count_nonzero(self.y[test] == "AML")) for test in folds.tests)
        return (
            f"mean = ({' + '.join(shares)}) / {count} = {result.mean:.3f}\n"
            f"AML samples in each fold: {rare}"
        )
