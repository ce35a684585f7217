"""Lesson 05: how much say does one class have in each average?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval.datasets import load_six_classes
from bmeg_eval.metrics.classification import macro_average, support_weighted_average
from bmeg_eval.plots.averages import average_axes, fill_average
from bmeg_eval.widgets.panel import Panel

__all__ = ["ClassAverages"]


class ClassAverages(Panel):
    """Six classes' recalls as bars, of equal width for macro and by size for the weighted mean."""

    def __init__(self) -> None:
        matrix = np.asarray(load_six_classes())
        *self.sizes, size = matrix.sum(axis=1).tolist()
        *self.recalls, recall = (matrix.diagonal() / matrix.sum(axis=1)).tolist()
        controls = {
            "size": widgets.IntSlider(
                size, min=10, max=600, step=10, description="Size of class 6"
            ),
            "recall": widgets.FloatSlider(recall, max=1, step=0.05, description="Its recall"),
        }
        presets = {
            "Class 6 is never found": {"recall": 0.0},
            "Class 6 is always found": {"recall": 1.0},
            "Class 6 is the largest": {"size": 500},
        }
        super().__init__(controls, presets=presets)

    def build(self, figure: Figure) -> None:
        self.macro, self.weighted = figure.subplots(1, 2, sharey=True)
        for ax in (self.macro, self.weighted):
            average_axes(ax)
        self.macro.set(title="Macro", ylabel="Recall", xlabel="Every class is equally wide")
        self.weighted.set(title="Weighted (the lecture's micro)", xlabel="Width is class size")

    def draw(self, size: int, recall: float) -> str:
        recalls, sizes = [*self.recalls, recall], [*self.sizes, size]
        fill_average(self.macro, recalls, [1] * len(recalls))
        fill_average(self.weighted, recalls, sizes)
        terms = " + ".join(f"{each:.2g}" for each in recalls)
        products = f"{recalls[0]:.2g}×{sizes[0]} + … + {recall:.2g}×{size}"
        return (
            f"macro    = ({terms}) / {len(recalls)} = {macro_average(recalls):.3f}\n"
            f"weighted = ({products}) / ({sizes[0]} + … + {size}) = "
            f"{support_weighted_average(recalls, sizes):.3f}\n"
            f"Class 6 has {1 / len(sizes):.0%} of the say in the macro average, "
            f"and {size / sum(sizes):.0%} in the weighted one."
        )
