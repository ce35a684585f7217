"""Confusion matrices, and bars of the scores that come from them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from bmeg_eval.plots.style import BLUE, GREY, as_text, fit_fonts

__all__ = ["plot_confusion_matrix", "plot_scores"]

LECTURE_NAMES = (("TP (a)", "FN (b)"), ("FP (c)", "TN (d)"))
_RIGHT, _WRONG = (0.0, 0.45, 0.70), (0.90, 0.62, 0.0)


def plot_confusion_matrix(
    ax: Axes,
    matrix: ArrayLike,
    labels: Sequence[object],
    *,
    cell_names: Sequence[Sequence[str]] | None = None,
) -> Axes:
    """Draw the counts, actual classes as rows. Correct cells, the diagonal, are boxed."""
    matrix_axes(ax, labels)
    fill_matrix(ax, matrix, cell_names)
    fit_fonts(ax)
    return ax


def matrix_axes(ax: Axes, labels: Sequence[object]) -> None:
    """The empty table."""
    names, end = [as_text(label) for label in labels], len(labels) - 0.5
    slanted = len(names) > 2 and max(map(len, names)) > 3
    ax.set(xlim=(-0.52, end + 0.02), ylim=(end + 0.02, -0.52), xlabel="Predicted", ylabel="Actual")
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    slant = {"rotation": 40, "ha": "left", "rotation_mode": "anchor"} if slanted else {}
    ax.set_xticks(range(len(names)), names, minor=False, **slant)
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def fill_matrix(ax: Axes, matrix: ArrayLike, cell_names: Sequence[Sequence[str]] | None) -> None:
    """The counts, each shaded by its share of its row."""
    counts = np.asarray(matrix)
    for (row, column), count in np.ndenumerate(counts):
        right = row == column
        share = count / counts[row].sum() if count else 0.0
        shade = (*(_RIGHT if right else _WRONG), 0.1 + 0.35 * share if count else 0.0)
        edge: Any = {
            "edgecolor": "black" if right else "#cccccc",
            "linewidth": 1.5 if right else 0.8,
        }
        corner = (column - 0.5, row - 0.5)
        ax.add_artist(Rectangle(corner, 1, 1, facecolor=shade, zorder=1 + right, **edge))
        text = f"{cell_names[row][column]}\n{count:,}" if cell_names else f"{count:,}"
        size = 16 if len(counts) <= 3 else 13
        ink = "black" if count or cell_names else GREY
        ax.text(column, row, text, ha="center", va="center", size=size, color=ink)


def plot_scores(ax: Axes, scores: Mapping[str, float]) -> Axes:
    """Draw one labelled bar for each score between 0 and 1."""
    score_axes(ax, list(scores))
    fill_scores(ax, list(scores.values()))
    fit_fonts(ax)
    return ax


def score_axes(ax: Axes, names: Sequence[str]) -> None:
    """The scale, with room for a label beside a full bar."""
    ax.set(xlim=(0, 1.18), ylim=(len(names) - 0.5, -0.5), xticks=[0, 0.5, 1])
    ax.set_yticks(range(len(names)), [as_text(name) for name in names])
    ax.spines["bottom"].set_bounds(0, 1)


def fill_scores(ax: Axes, scores: Sequence[float]) -> None:
    """The bars. An undefined score has none, and says so."""
    for row, score in enumerate(scores):
        length = 0.0 if math.isnan(score) else score
        ax.add_artist(Rectangle((0, row - 0.3), length, 0.6, facecolor=BLUE))
        text = "undefined (0/0)" if math.isnan(score) else f"{score:.3f}"
        ax.text(length + 0.02, row, text, va="center")
