"""Lesson 03: drag a new person among the lecture's four, and watch who votes."""

import ipywidgets as widgets
import numpy as np

from bmeg_eval.datasets import load_people
from bmeg_eval.models import KNN
from bmeg_eval.plots.style import BLUE, ORANGE
from bmeg_eval.widgets.handled import Handled
from bmeg_eval.widgets.scene import INK, Box, Dot, Grip, Line, Text

__all__ = ["NewPoint"]

_HEIGHTS, _WEIGHTS = (1.45, 2.05), (46, 86)
# A standard deviation is equally long both ways, so that what looks nearest is nearest.
_LEFT, _BOTTOM, _PER_METRE, _PER_KG = 60, 274, 716, 6.77
_COLUMNS = {"Who": 600, "Sex": 680, "Distance": 780, "Votes?": 895}
_LOOKS = {"M": ("s", BLUE), "F": ("o", ORANGE)}


def _place(height: float, weight: float) -> tuple[float, float]:
    return _LEFT + (height - _HEIGHTS[0]) * _PER_METRE, _BOTTOM - (weight - _WEIGHTS[0]) * _PER_KG


class NewPoint(Handled):
    """Four people by height and weight, a fifth to drag, and lines to the neighbours who vote."""

    def __init__(self) -> None:
        people = load_people()
        known, new = people.dropna(), people.loc["P5"]
        self.points = known[["height_m", "weight_kg"]].to_numpy()
        self.names, self.sex = known.index.tolist(), known["sex"].tolist()
        controls = {
            "k": widgets.Dropdown(options=[1, 3], value=3, description="K"),
            "scaled": widgets.Checkbox(True, description="Normalise", indent=False),
            "height": widgets.FloatSlider(
                new["height_m"], min=_HEIGHTS[0], max=_HEIGHTS[1], step=0.01
            ),
            "weight": widgets.IntSlider(new["weight_kg"], *_WEIGHTS),
        }
        presets = {
            "Short and light": {"height": 1.6, "weight": 52},
            "Tall and light": {"height": 1.9, "weight": 57},
        }
        super().__init__(
            controls, unseen=["height", "weight"], presets=presets, height=322, keep=["k", "scaled"]
        )

    def drag(self, grip: str, x: float, y: float) -> None:
        height = _HEIGHTS[0] + (x - _LEFT) / _PER_METRE
        self.set(height=round(height, 2), weight=round(_WEIGHTS[0] + (_BOTTOM - y) / _PER_KG))

    def nudge(self, grip: str, right: int, up: int) -> None:
        now = self.values()
        self.set(height=round(now["height"] + right / 100, 2), weight=now["weight"] + up)

    def draw(self, k: int, scaled: bool, height: float, weight: int) -> str:
        model = KNN(k, scale="standard" if scaled else "none", warn_ties=False)
        new = np.array([[height, weight]])
        guess = model.fit(self.points, self.sex).predict(new)[0]
        gaps = np.abs(model.points_ - model.scaling_.apply(new))
        distances = np.hypot(*gaps.T)
        order = np.argsort(distances.round(9), kind="stable").tolist()
        self._chart(height, weight, order[:k], guess)
        self.marks += [Text(x, 40, name, bold=True) for name, x in _COLUMNS.items()]
        for rank, row in enumerate(order):
            cells = (
                self.names[row],
                self.sex[row],
                f"{distances[row]:.2f}",
                "✓" if rank < k else "no",
            )
            self.marks += [
                Text(x, 82 + 40 * rank, text, bold=rank < k)
                for text, x in zip(cells, _COLUMNS.values(), strict=True)
            ]
        self.marks.append(Box(560, 62, 385, 40 * k, BLUE, edge=0))
        self.marks.append(Text(752, 262, "Drag P5, or use the arrow keys."))
        first = order[0]
        across, up = gaps[first].round(3)
        votes = [self.sex[row] for row in order[:k]]
        return (
            f"P5 is {height:.2f} m and {weight} kg. "
            f"Gaps are in {'standard deviations' if scaled else 'metres and kilograms'}.\n"
            f"Nearest is {self.names[first]}: √({across:g}² + {up:g}²) = {distances[first]:.2f}\n"
            f"Votes: {votes.count('M')} for M, {votes.count('F')} for F. The guess is {guess}."
        )

    def _chart(self, height: float, weight: int, voters: list[int], guess: str) -> None:
        here, (right, top) = _place(height, weight), _place(_HEIGHTS[1], _WEIGHTS[1])
        self.marks += [
            Line((_LEFT, top), (_LEFT, _BOTTOM)),
            Line((_LEFT, _BOTTOM), (right, _BOTTOM)),
            *(Text(_place(tick, 0)[0], 290, f"{tick}") for tick in (1.5, 1.6, 1.7, 1.8, 1.9, 2.0)),
            *(Text(_LEFT - 6, _place(0, kg)[1], f"{kg} kg", "end") for kg in (50, 60, 70, 80)),
            Text((_LEFT + right) / 2, 311, "Height (m)"),
            *(Line(here, _place(*self.points[row]), width=2, dashed=True) for row in voters),
        ]
        for name, sex, point in zip(self.names, self.sex, self.points, strict=True):
            (x, y), (shape, colour) = _place(*point), _LOOKS[sex]
            self.marks += [
                Dot(x, y, shape, 9, colour),
                Text(x + 13, y + 13, f"{name} ({sex})", "start"),
            ]
        x, y = here
        side, shift = ("end", -17) if height > 1.6 else ("start", 17)
        label = Text(x + shift, max(y - 12, 11), f"P5: {guess}?", side, bold=True)
        self.marks += [Dot(x, y, "D", 14, INK), label]
        spoken, span = (
            f"{height:.2f} metres, {weight} kilograms",
            (_HEIGHTS[0], height, _HEIGHTS[1]),
        )
        self.grips.append(Grip("P5", x, y, 56, 56, spoken, span))
