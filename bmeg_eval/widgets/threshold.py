"""Lesson 02: drag a threshold across the patients, and watch each one change cell."""

import math
from collections import Counter
from statistics import NormalDist

import ipywidgets as widgets

from bmeg_eval.datasets import load_nhanes
from bmeg_eval.metrics.classification import accuracy, binary_counts, precision, recall, specificity
from bmeg_eval.plots.style import BLUE, ORANGE
from bmeg_eval.widgets.handled import Handled
from bmeg_eval.widgets.scene import INK, PAPER, Box, Dot, Grip, Line, Text

__all__ = ["Threshold"]

_LECTURE, _REAL = "The lecture's 102 (simulated scores)", "60 real adults (HbA1c)"
_LOW, _HIGH = 3.5, 8.5
_LEFT, _PER_POINT, _BASES = 20, 100, {True: 126, False: 240}  # the chart of scores
_TABLE, _WIDE, _ROWS = 622, 168, {True: (30, 92), False: (122, 150)}  # a row's top and height
_LOOKS = {True: ("^", ORANGE), False: ("o", PAPER)}


def _patients() -> dict[str, list[tuple[bool, float]]]:
    """Whether each is ill, and their score."""
    # Evenly spaced quantiles, so that exactly 50 of the healthy reach 5.5.
    bell = [NormalDist(55, 6).inv_cdf((at + 0.5) / 100) for at in range(100)]
    adults = load_nhanes().query(f"hba1c < {_HIGH}")
    real = [
        (said == "Yes", float(score))
        for said, count in (("Yes", 20), ("No", 40))
        for score in adults["hba1c"][adults["diabetes"] == said].head(count)
    ]
    simulated = [(True, 6.4), (True, 7.1), *((False, math.floor(score) / 10) for score in bell)]
    return {_LECTURE: sorted(simulated), _REAL: sorted(real)}


def _x(score: float) -> float:
    return _LEFT + (score - _LOW) * _PER_POINT


class Threshold(Handled):
    """Patients by their score, a threshold to drag, and the same patients in the four cells."""

    def __init__(self) -> None:
        self.groups = _patients()
        controls = {
            "group": widgets.Dropdown(options=list(self.groups), description="Patients"),
            "threshold": widgets.FloatSlider(5.5, min=_LOW, max=_HIGH, step=0.1),
        }
        presets = {"Flag everyone": {"threshold": _LOW}, "Flag nobody": {"threshold": _HIGH}}
        super().__init__(
            controls, unseen=["threshold"], presets=presets, height=296, keep=["group"]
        )

    def drag(self, grip: str, x: float, y: float) -> None:
        self.controls["threshold"].value = round(_LOW + (x - _LEFT) / _PER_POINT, 1)

    def nudge(self, grip: str, right: int, up: int) -> None:
        threshold = self.controls["threshold"]
        threshold.value = round(threshold.value + (right + up) / 10, 1)

    def draw(self, group: str, threshold: float) -> str:
        threshold, patients = round(threshold, 1), self.groups[group]
        ill = [is_ill for is_ill, _ in patients]
        flagged = [score >= threshold for _, score in patients]
        tp, fn, fp, tn = binary_counts(ill, flagged)
        self._chart(patients, threshold)
        self._table(ill, flagged, {"TP": tp, "FN": fn, "FP": fp, "TN": tn})
        believed = (
            f"= {precision(ill, flagged):.3f}" if tp + fp else "is undefined: nobody is flagged"
        )
        return (
            f"recall      = TP / (TP + FN)  = {tp} / {tp + fn} = {recall(ill, flagged):.3f}\n"
            f"precision   = TP / (TP + FP)  = {tp} / {tp + fp} {believed}\n"
            f"specificity = TN / (TN + FP)  = {tn} / {tn + fp} = {specificity(ill, flagged):.3f}\n"
            f"accuracy    = (TP + TN) / all = {tp + tn} / {len(ill)} = {accuracy(ill, flagged):.3f}"
        )

    def _chart(self, patients: list[tuple[bool, float]], threshold: float) -> None:
        at, end = _x(threshold), _x(_HIGH)
        self.marks.append(Box(at, 30, end - at, 216, BLUE, edge=0))
        stacked = Counter[tuple[bool, float]]()
        for ill, score in patients:
            shape, colour = _LOOKS[ill]
            y = _BASES[ill] - 11 * stacked[ill, score]
            self.marks.append(Dot(_x(score + 0.05), y, shape, 6 if ill else 4.5, colour))
            stacked[ill, score] += 1
        for ill, name in ((True, "Sick"), (False, "Healthy")):
            floor = _BASES[ill] + 7
            self.marks.append(Line((_LEFT, floor), (end, floor)))
            self.marks.append(Text(_LEFT + 6, floor - 80, name, "start", bold=True))
        self.marks += [Text(_x(tick), 262, str(tick)) for tick in range(4, 9)]
        self.marks += [
            Text(_x(6), 285, "Score. Drag the line: everyone to its right is flagged."),
            Line((at, 30), (at, 247), width=3),
            Dot(at, 38, "D", 13, INK),
            Text(min(max(at, 85), end - 65), 12, f"◂ threshold {threshold:.1f} ▸", bold=True),
        ]
        span = (_LOW, threshold, _HIGH)
        self.grips.append(Grip("Threshold", at, 135, 56, 218, f"{threshold:.1f}", span))

    def _table(self, ill: list[bool], flagged: list[bool], counts: dict[str, int]) -> None:
        self.marks += [
            Text(_TABLE + _WIDE * (at + 0.5), 14, name)
            for at, name in enumerate(["Flagged", "Clear"])
        ]
        for at, (name, count) in enumerate(counts.items()):
            left, (top, height) = _TABLE + _WIDE * (at % 2), _ROWS[at < 2]
            right = name[0] == "T"
            self.marks += [
                Box(left, top, _WIDE, height, BLUE if right else ORANGE, edge=2 if right else 1),
                Text(left + 8, top + 17, f"{name} = {count}", "start", bold=True),
            ]
        for row, name in ((True, "Sick"), (False, "Healthy")):
            self.marks.append(Text(_TABLE - 8, _ROWS[row][0] + _ROWS[row][1] / 2, name, "end"))
        seated = Counter[bool]()  # each keeps one seat, in whichever cell of their row
        for is_ill, is_flagged in zip(ill, flagged, strict=True):
            gap, across = (15, 10) if is_ill else (12, 13)
            line, seat = divmod(seated[is_ill], across)
            x = _TABLE + _WIDE * (not is_flagged) + 12 + gap * seat
            y = _ROWS[is_ill][0] + 44 + (gap + 1) * line
            shape, colour = _LOOKS[is_ill]
            self.marks.append(Dot(x, y, shape, 6 if is_ill else 4.5, colour, glides=True))
            seated[is_ill] += 1
