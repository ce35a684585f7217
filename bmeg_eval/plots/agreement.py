"""Two measurements of the same subjects: against each other, and as differences."""

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bmeg_eval._shared.inputs import paired_numbers
from bmeg_eval.metrics.regression import limits_of_agreement
from bmeg_eval.plots.style import BLUE, GREY, as_text

__all__ = ["plot_bland_altman", "plot_pairs"]


def plot_pairs(ax: Axes, y_true: ArrayLike, y_pred: ArrayLike) -> Axes:
    """Draw one measurement against the other, with the line on which they would be equal."""
    reference, measured = paired_numbers(y_true=y_true, y_pred=y_pred)
    _dots(ax, reference, measured, len(reference))
    start = reference.mean()
    ax.axline((start, start), slope=1, color="black", linestyle="--", linewidth=1.2)
    return ax


def plot_bland_altman(ax: Axes, y_true: ArrayLike, y_pred: ArrayLike, *, unit: str = "") -> Axes:
    """Draw `y_pred - y_true` against the pair's mean, with the bias and the limits of agreement."""
    reference, measured = paired_numbers(y_true=y_true, y_pred=y_pred)
    in_unit = f" ({as_text(unit)})" if unit else ""
    ax.set(xlabel=f"Mean of the two{in_unit}", ylabel=f"Difference{in_unit}")
    _dots(ax, (reference + measured) / 2, measured - reference, len(reference))
    ax.axhline(0, color=GREY, linewidth=0.8)
    bias, low, high = limits_of_agreement(reference, measured)
    ax.axhline(bias, color="black", linewidth=1.8, label="bias")
    ax.axhline(low, color="black", linewidth=1.5, linestyle="--", label="limits of agreement")
    ax.axhline(high, color="black", linewidth=1.5, linestyle="--")
    return ax


def _dots(ax: Axes, x: ArrayLike, y: ArrayLike, n: int) -> None:
    """Large and solid for a few subjects, small and faint for a crowd."""
    size, alpha = (9, 1.0) if n <= 50 else (4, 0.5) if n <= 1000 else (3.5, 0.3)
    ax.plot(x, y, "o", color=BLUE, markersize=size, alpha=alpha, markeredgewidth=0)
