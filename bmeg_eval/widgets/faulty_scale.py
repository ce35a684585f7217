"""Lesson 19: which faults of a measurement does each score of agreement notice?"""

import ipywidgets as widgets
from matplotlib.figure import Figure

from bmeg_eval.datasets import load_nhanes
from bmeg_eval.metrics.regression import concordance_correlation, limits_of_agreement
from bmeg_eval.metrics.signals import pearson_correlation
from bmeg_eval.plots.agreement import plot_bland_altman, plot_pairs
from bmeg_eval.widgets.panel import Panel

__all__ = ["FaultyScale"]

# The measured weights of the people taken, in kilograms.
_PEOPLE = {"Everyone": (0, 300), "60 to 90 kg": (60, 90), "70 to 80 kg": (70, 80)}


class FaultyScale(Panel):
    """Reported against measured weight, and their Bland-Altman plot, as reports are distorted."""

    def __init__(self) -> None:
        self.adults = load_nhanes().dropna(subset="reported_weight_kg")
        controls = {
            "factor": widgets.FloatSlider(1, min=0.7, max=1.3, step=0.05, description="Multiply"),
            "offset": widgets.IntSlider(0, min=-20, max=20, description="Add kg"),
            "people": widgets.Dropdown(options=list(_PEOPLE), description="People"),
        }
        presets = {
            "15 kg too heavy": {"offset": 15},
            "A quarter too light": {"factor": 0.75},
            "Similar people": {"people": "70 to 80 kg"},
        }
        super().__init__(controls, presets=presets, size=(9.6, 2.9))

    def build(self, figure: Figure) -> None:
        self.pairs, self.differences = figure.subplots(1, 2, width_ratios=[2, 3])
        self.pairs.set(
            xlabel="On the scale (kg)", ylabel="Reported (kg)", xlim=(0, 250), ylim=(0, 250)
        )
        self.differences.set(xlim=(20, 220), ylim=(-80, 80))

    def draw(self, factor: float, offset: int, people: str) -> str:
        chosen = self.adults[self.adults["weight_kg"].between(*_PEOPLE[people])]
        measured = chosen["weight_kg"].to_numpy()
        reported = factor * chosen["reported_weight_kg"].to_numpy() + offset
        plot_pairs(self.pairs, measured, reported)
        plot_bland_altman(self.differences, measured, reported, unit="kg")
        bias, low, high = limits_of_agreement(measured, reported)
        return (
            f"{len(chosen):,} people   correlation {pearson_correlation(measured, reported):.3f}   "
            f"concordance {concordance_correlation(measured, reported):.3f}\n"
            f"bias {bias:z.1f} kg (solid)   limits {low:z.1f} to {high:z.1f} kg (dashed)"
        )
