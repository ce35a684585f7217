"""Pictures of a clustering: its points, and their silhouettes."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bmeg_eval._shared.labels import code_labels
from bmeg_eval.metrics.clustering import silhouette_samples
from bmeg_eval.plots.style import COLOURS, MARKERS, as_text, fit_fonts

__all__ = ["plot_clusters", "plot_silhouettes"]


def plot_clusters(ax: Axes, X: ArrayLike, labels: ArrayLike, *, size: float = 5) -> Axes:
    """The first two columns of X, with a colour and a marker for each cluster (ten, then again)."""
    points, (names, codes) = np.asarray(X), code_labels(labels, "labels")
    for at, name in enumerate(names):
        ax.plot(
            *points[codes == at, :2].T,
            MARKERS[at % len(MARKERS)],
            color=COLOURS[at % len(COLOURS)],
            markersize=size,
            label=as_text(name),
        )
    fit_fonts(ax)
    return ax


def plot_silhouettes(ax: Axes, X: ArrayLike, labels: ArrayLike) -> Axes:
    """Every point's silhouette, sorted within its cluster, and a dashed line at the mean."""
    widths, (names, codes) = silhouette_samples(X, labels), code_labels(labels, "labels")
    top, middles = 0.0, []
    for at in range(len(names)):
        own = np.sort(widths[codes == at])[::-1]
        edges = top + np.arange(len(own) + 1)
        ax.stairs(own, edges, orientation="horizontal", fill=True, color=COLOURS[at % len(COLOURS)])
        middles.append(top + len(own) / 2)
        top += len(own) + 0.04 * len(widths)
    ax.axvline(widths.mean(), color="black", linestyle="--")
    ax.set_yticks(middles, [as_text(name) for name in names])
    ax.set(xlabel="Silhouette (dashed: the mean)", ylim=(top, -0.04 * len(widths)))
    fit_fonts(ax)
    return ax
