"""Lesson 03: hide one person's label, and let the others vote."""

import ipywidgets as widgets
from matplotlib.figure import Figure

from bmeg_eval.datasets import load_people
from bmeg_eval.metrics.classification import accuracy
from bmeg_eval.models import KNN
from bmeg_eval.models.search import nearest
from bmeg_eval.plots.neighbours import plot_people
from bmeg_eval.widgets.panel import Panel

__all__ = ["HideOne"]


class HideOne(Panel):
    """Four people with one label hidden, lines to those who vote, and the rounds so far."""

    def __init__(self) -> None:
        self.people = load_people().dropna()
        self.points = self.people[["height_m", "weight_kg"]].to_numpy()
        self.sex, self.names = self.people["sex"].tolist(), self.people.index.tolist()
        controls = {
            "step": widgets.IntSlider(1, min=1, max=len(self.names), description="Hide person"),
            "k": widgets.IntSlider(1, min=1, max=3, step=2, description="K"),
        }
        presets = {"Finish K = 1": {"step": 4}, "Finish K = 3": {"step": 4, "k": 3}}
        super().__init__(controls, presets=presets, size=(9.6, 3.0))

    def build(self, figure: Figure) -> None:
        self.chart, self.record = figure.subplots(1, 2, width_ratios=[3, 2])
        self.chart.set(xlim=(1.59, 1.95), ylim=(48, 83), xlabel="Height (m)", ylabel="Weight (kg)")
        self.record.set(xlim=(0, 4), ylim=(4.5, -0.7))
        self.record.axis("off")
        for column, title in enumerate(["hidden", "truth", "guess", "right?"]):
            self.record.text(column + 0.5, 0, title, ha="center", weight="bold")

    def _round(self, hidden: int, k: int) -> tuple[list[int], str]:
        """Who votes, and what they decide."""
        others = [row for row in range(len(self.sex)) if row != hidden]
        model = KNN(k).fit(self.points[others], [self.sex[row] for row in others])
        query = self.points[[hidden]]
        order = nearest(model.scaling_.apply(query), model.points_, k, "euclidean")[0][0]
        return [others[at] for at in order], str(model.predict(query)[0])

    def draw(self, step: int, k: int) -> str:
        rounds = [self._round(hidden, k) for hidden in range(step)]
        guesses, (voters, guess) = [guess for _, guess in rounds], rounds[-1]
        for voter in voters:
            self.chart.plot(*self.points[[step - 1, voter]].T, "k--", linewidth=1.3)
        in_view = self.people["sex"].drop(self.names[step - 1])
        plot_people(self.chart, self.people.assign(sex=in_view))
        for row, (name, truth, each) in enumerate(zip(self.names, self.sex, guesses, strict=False)):
            for column, text in enumerate([name, truth, each, "✓" if truth == each else "✗"]):
                self.record.text(column + 0.5, row + 1, text, ha="center")
        votes = ", ".join(f"{self.names[row]} ({self.sex[row]})" for row in voters)
        score = accuracy(self.sex[:step], guesses)
        return (
            f"Hide {self.names[step - 1]}. Nearest after scaling: {votes}. The guess is {guess}.\n"
            f"{'Final accuracy' if step == len(self.sex) else 'Accuracy so far'} with K = {k}: "
            f"{round(score * step)} / {step} = {score:.2f}"
        )
