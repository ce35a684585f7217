"""ROC and precision-recall curves, each with the line that guessing would give."""

from collections.abc import Hashable

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bmeg_eval.metrics.classification import precision_recall_curve, roc_curve
from bmeg_eval.plots.style import BLUE, GREY

__all__ = ["plot_precision_recall", "plot_roc"]

_UNIT = {"xlim": (-0.03, 1.03), "ylim": (-0.03, 1.05), "xticks": [0, 0.5, 1], "yticks": [0, 0.5, 1]}


def plot_roc(ax: Axes, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1) -> Axes:
    """Draw recall against the false positive rate."""
    curve = roc_curve(y_true, y_score, pos_label=pos_label)
    roc_axes(ax)
    ax.plot(curve.false_positive_rate, curve.recall, color=BLUE)
    return ax


def plot_precision_recall(
    ax: Axes, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = 1
) -> Axes:
    """Draw precision against recall, as the steps whose area is the average precision."""
    curve = precision_recall_curve(y_true, y_score, pos_label=pos_label)
    precision_recall_axes(ax)
    guessing_precision(ax, curve.precision[-1])  # with everyone flagged, it is the prevalence
    ax.plot(curve.recall, curve.precision, color=BLUE, drawstyle="steps-pre")
    return ax


def roc_axes(ax: Axes) -> None:
    """The unit square and its diagonal."""
    ax.set(xlabel="False positive rate", ylabel="Recall", **_UNIT)
    ax.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.2)
    ax.text(0.52, 0.46, "guessing", color=GREY, va="top")


def precision_recall_axes(ax: Axes) -> None:
    """The unit square."""
    ax.set(xlabel="Recall", ylabel="Precision", **_UNIT)


def guessing_precision(ax: Axes, prevalence: float) -> None:
    """Flagging people at random gives a precision equal to the prevalence."""
    ax.plot([0, 1], [prevalence] * 2, "--", color=GREY, linewidth=1.2)
    ax.text(0.02, prevalence + 0.03, "guessing", color=GREY)
