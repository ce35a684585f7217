"""Lesson 03: what does K do to the line between the classes?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from bmeg_eval.datasets import load_nhanes
from bmeg_eval.models.scaling import Scale, learn_scaling
from bmeg_eval.models.search import nearest
from bmeg_eval.plots.neighbours import plot_people
from bmeg_eval.plots.style import BLUE, GREY, RED
from bmeg_eval.validation import choose_k
from bmeg_eval.widgets.panel import Panel

__all__ = ["Boundary"]

_KS = (1, 3, 5, 9, 15, 25, 45, 75, 151, 299)
_SCALES: dict[bool, Scale] = {True: "standard", False: "none"}


class Boundary(Panel):
    """The decision boundary of KNN on 300 real adults, and its accuracy for every K."""

    def __init__(self) -> None:
        self.adults = load_nhanes().head(300).assign(height_m=lambda t: t["height_cm"] / 100)
        points = self.adults[["height_m", "weight_kg"]].to_numpy()
        male = (self.adults["sex"] == "M").to_numpy()
        self.grid = np.meshgrid(np.linspace(1.38, 2.0, 63), np.linspace(30, 190, 65))
        queries = np.r_[np.column_stack([axis.ravel() for axis in self.grid]), points]
        self.regions, self.seen, self.hidden = {}, {}, {}
        for scaled, scale in _SCALES.items():  # all K at once, so that the slider only draws
            apply = learn_scaling(points, scale).apply
            order, _ = nearest(apply(queries), apply(points), max(_KS), "euclidean")
            says_male = male[order].cumsum(axis=1)[:, np.subtract(_KS, 1)] > np.divide(_KS, 2)
            self.regions[scaled] = says_male[: -len(male)].T.reshape(-1, *self.grid[0].shape)
            self.seen[scaled] = (male == says_male[-len(male) :].T).mean(axis=1)
            self.hidden[scaled] = choose_k(points, male, _KS, cv="loo", scale=scale).scores
        controls = {
            "k": widgets.SelectionSlider(options=_KS, description="K"),
            "scaled": widgets.Checkbox(True, description="Normalise"),
        }
        presets = {
            "K = 25": {"k": 25},
            "Almost everyone votes": {"k": 299},
            "K = 25, not normalised": {"k": 25, "scaled": False},
        }
        super().__init__(controls, presets=presets, size=(9.6, 3.3))

    def build(self, figure: Figure) -> None:
        self.chart, self.curve = figure.subplots(1, 2, width_ratios=[5, 4])
        plot_people(self.chart, self.adults).set(xlim=(1.38, 2.0), ylim=(30, 190))
        self.chart.legend(loc="upper left", markerscale=2, handletextpad=0)
        self.chart.set_title("Shaded: predicted M")
        self.curve.set(xlim=(-0.4, len(_KS) - 0.6), ylim=(0.45, 1.03), xlabel="K", title="Accuracy")
        self.curve.set_xticks(range(len(_KS)), map(str, _KS), rotation=45)
        self.curve.plot([], "--", color=GREY, label="label in view")
        self.curve.plot([], color=RED, label="label hidden")
        self.curve.legend(loc="upper right")

    def draw(self, k: int, scaled: bool) -> str:
        at, seen, hidden = _KS.index(k), self.seen[scaled], self.hidden[scaled]
        region = self.regions[scaled][at].astype(float)
        shade = self.chart.contourf(*self.grid, region, [0.5, 1.5], colors=[to_rgba(BLUE, 0.15)])
        shade.set(edgecolor="black", linewidth=1.2, antialiased=True)
        self.curve.plot(seen, "--", color=GREY)
        self.curve.plot(hidden, color=RED)
        self.curve.plot([at, at], [seen[at], hidden[at]], "ko:", linewidth=1)
        count = len(self.adults)
        return "\n".join(
            f"K = {k}, each person's own label {how} {round(score * count)} / {count} = {score:.3f}"
            for how, score in (("in view:", seen[at]), ("hidden: ", hidden[at]))
        )
