"""Lesson 08: which number of clusters does each index vote for, and does the shape fool it?"""

from functools import cache
from typing import Any, Literal

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import fcluster, linkage

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.metrics.clustering.verdict import scores_and_ranks
from bmeg_eval.plots.clusters import plot_clusters
from bmeg_eval.plots.style import BLUE, GREY, ORANGE
from bmeg_eval.widgets.panel import Panel

__all__ = ["ClusterVotes", "simulated_shape"]

Method = Literal["ward", "single"]
_GROUPS = {"Three blobs": 3, "Two near, one far": 3, "Two rings": 2, "Two bands": 2, "No groups": 1}
_INDICES = {
    "silhouette": "silhouette",
    "calinski_harabasz": "Calinski-Harabasz",
    "davies_bouldin": "Davies-Bouldin",
    "dunn": "Dunn",
    "graph_dunn": "graph Dunn",
}
_KS = range(2, 9)
_POINTS = 150
_PRESETS = {
    "Groups within groups": {"shape": "Two near, one far"},
    "Rings, cut wrongly": {"shape": "Two rings", "k": 2},
    "Rings, cut rightly": {"shape": "Two rings", "method": "single", "k": 2},
    "Nothing to find": {"shape": "No groups", "k": 4},
}


def simulated_shape(shape: str) -> tuple[Floats, Any]:
    """Made-up points in the plane, and the group that each was drawn from.

    >>> X, group = simulated_shape("Two rings")
    >>> X.shape, np.bincount(group).tolist()
    ((150, 2), [50, 100])
    """
    if shape not in _GROUPS:
        raise ValueError(f"shape is {shape!r}. Use one of {', '.join(map(repr, _GROUPS))}.")
    random = np.random.RandomState(3)  # NumPy promises never to change this generator's numbers
    noise = random.normal(size=(_POINTS, 2))
    third = np.arange(_POINTS) * 3 // _POINTS
    if shape == "Three blobs":
        return np.array([[-3, -2], [3, -2], [0, 3]])[third] + 0.65 * noise, third
    if shape == "Two near, one far":
        return np.array([[-3.7, -1.5], [-3.7, 1.5], [3.7, 0]])[third] + 0.45 * noise, third
    if shape == "Two rings":
        outer = np.minimum(third, 1)
        angle = 2 * np.pi * np.arange(_POINTS) / np.where(outer, 100, 50)
        circle = np.column_stack([np.cos(angle), np.sin(angle)])
        return np.where(outer, 4.3, 1.7)[:, None] * circle + 0.17 * noise, outer
    if shape == "Two bands":
        upper = np.arange(_POINTS) % 2
        return np.c_[np.linspace(-4.6, 4.6, _POINTS), 2.2 * upper - 1.1] + 0.17 * noise, upper
    return random.uniform(-4.5, 4.5, (_POINTS, 2)), 0 * third


@cache
def _election(shape: str, method: Method) -> tuple[Floats, dict[int, Any], Floats, Floats]:
    """The points, their clusters for each K, and each index's values and ranks from K = 2 on."""
    X, _ = simulated_shape(shape)
    tree = linkage(X, method)
    cuts = {k: fcluster(tree, k, "maxclust") for k in (1, *_KS)}
    return X, cuts, *scores_and_ranks(X, [cuts[k] for k in _KS], list(_INDICES))


class ClusterVotes(Panel):
    """Simulated points in K clusters, and the K that each of five indices prefers."""

    def __init__(self) -> None:
        methods = [("Ward (compact)", "ward"), ("Single (chains)", "single")]
        controls = {
            "shape": widgets.Dropdown(options=list(_GROUPS), description="Shape"),
            "method": widgets.Dropdown(options=methods, description="Linkage"),
            "k": widgets.IntSlider(3, min=1, max=_KS[-1], description="K"),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 3.3))

    def build(self, figure: Figure) -> None:
        self.points, self.votes = figure.subplots(1, 2, width_ratios=[2, 3])
        self.points.set(xlim=(-5.3, 5.3), ylim=(-5.3, 5.3), xticks=[], yticks=[], aspect="equal")
        self.points.set_title("Simulated points")
        self.points.spines[:].set_visible(True)
        self.votes.set(xlim=(0.6, 8.4), ylim=(len(_INDICES) - 0.5, -0.5), xticks=[1, *_KS])
        self.votes.set_yticks(range(len(_INDICES)), list(_INDICES.values()))
        self.votes.set(xlabel="Number of clusters, K", title="Up is better; the star is the vote")
        self.votes.hlines(np.arange(len(_INDICES) - 1) + 0.5, 0, 9, color="0.85", linewidth=1)

    def draw(self, shape: str, method: Method, k: int) -> str:
        X, cuts, scores, ranks = _election(shape, method)
        plot_clusters(self.points, X, cuts[k])
        best = ranks.argmin(axis=0)
        winner, loser = (scores[at, range(len(_INDICES))] for at in (best, ranks.argmax(axis=0)))
        height = np.arange(len(_INDICES)) - 0.3 + 0.6 * (scores - winner) / (loser - winner)
        self.votes.plot(_KS, height, ".-", color=BLUE)
        self.votes.axvline(k, color=GREY, linestyle="--", zorder=1)
        votes = best + _KS[0]
        self.votes.plot(votes, height.min(axis=0), "*", color=ORANGE, mec="black", markersize=16)
        verdict = ranks.mean(axis=1).argmin() + _KS[0]
        closing = (
            f"Best mean rank over all five: K = {verdict}. Groups simulated: {_GROUPS[shape]}."
        )
        if k == 1:
            return (
                "With K = 1 all five are undefined: there is no other cluster to compare with.\n"
                f'So none of them can ever vote for "no groups".\n\n{closing}'
            )
        rows = [
            ("", list(_INDICES.values())),
            (f"at K = {k}", [f"{score:.2f}" for score in scores[k - _KS[0]]]),
            ("votes for", [f"K = {vote}" for vote in votes]),
        ]
        widths = [max(len(name), 6) + 3 for name in _INDICES.values()]
        lines = [f"{head:9}" + "".join(map(str.rjust, cells, widths)) for head, cells in rows]
        return "\n".join([*lines, closing])
