"""Lesson 09: which scores can be raised by splitting or merging clusters?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval._shared.arithmetic import Ints
from bmeg_eval.datasets import load_blood_cells
from bmeg_eval.metrics.clustering import (
    adjusted_mutual_information,
    adjusted_rand_index,
    contingency_table,
    normalized_mutual_information,
    pair_counts,
    purity,
    rand_index,
)
from bmeg_eval.plots.confusion import fill_scores, score_axes
from bmeg_eval.widgets.panel import Panel

__all__ = ["SplitMergeShuffle"]

_MOST_RULED = 60  # with more clusters, lines between them would hide the shades
_METRICS = {
    "purity": purity,
    "Rand": rand_index,
    "NMI": normalized_mutual_information,
    "ARI": adjusted_rand_index,
    "AMI": adjusted_mutual_information,
}
_PRESETS = {
    "Perfect": {"split": 1},
    "Crumbs": {"split": 20},
    "One lump": {"split": 1, "merge": 1},
    "Random": {"split": 1, "shuffle": 100},
    "Random crumbs": {"split": 20, "shuffle": 100},
}


class SplitMergeShuffle(Panel):
    """The true types of 700 blood cells against a spoilt copy, with bars for five scores."""

    def __init__(self) -> None:
        cell_type = load_blood_cells().cell_type
        self.types = (
            cell_type.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        )
        self.truth: Ints = np.repeat(np.arange(len(self.types)), self.types)
        rng = np.random.RandomState(0)  # its stream is the same in every NumPy version
        self._turn, self._seat = rng.permutation(len(cell_type)), rng.permutation(len(cell_type))
        most = len(self.types)
        controls = {
            "merge": widgets.IntSlider(most, 1, most, description="Merge down to"),
            "shuffle": widgets.IntSlider(0, step=5, description="Shuffle (% of cells)"),
            "split": widgets.IntSlider(2, 1, 20, description="Split each into"),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 3.1))

    def clusters(self, merge: int, shuffle: int, split: int) -> Ints:
        """Merge the rarest types, shuffle some cells' labels, and deal each cluster into parts."""
        labels = np.minimum(self.truth, merge - 1)
        moved = self._turn[: len(labels) * shuffle // 100]
        labels[np.sort(moved)] = labels[moved[np.argsort(self._seat[: len(moved)])]]
        order = np.lexsort((self._seat, labels))
        labels[order] = labels[order] * split + np.arange(len(labels)) % split
        return labels

    def build(self, figure: Figure) -> None:
        self.table, self.bars = figure.subplots(1, 2, width_ratios=[3, 2])
        self.table.set(xlim=(0, 1), ylim=(len(self.types) - 0.5, -0.5), xticks=[])
        self.table.set_yticks(range(len(self.types)), self.types.index)
        self.table.set_xlabel("Clusters (darker: more of the type)")
        score_axes(self.bars, list(_METRICS))

    def draw(self, merge: int, shuffle: int, split: int) -> str:
        found = self.clusters(merge, shuffle, split)
        table = contingency_table(self.truth, found)
        shade = np.sqrt(table / table.sum(axis=1, keepdims=True))  # so that crumbs stay visible
        extent = (*self.table.get_xlim(), *self.table.get_ylim())
        self.table.imshow(
            shade, "Blues", vmin=0, vmax=1, extent=extent, aspect="auto", interpolation="nearest"
        )
        if table.shape[1] <= _MOST_RULED:
            borders = np.linspace(0, 1, table.shape[1] + 1)
            self.table.vlines(borders, *extent[2:], color="silver", linewidth=1)
        scores = [round(metric(self.truth, found), 12) + 0.0 for metric in _METRICS.values()]
        fill_scores(self.bars, scores)
        _, torn, joined, _ = pair_counts(self.truth, found)
        return (
            f"Clusters: {table.shape[1]}. Purity = {table.max(axis=0).sum()} / {len(found)} = "
            f"{scores[0]:.3f}\nPairs wrongly parted: {torn:,}. Pairs wrongly joined: {joined:,}."
        )
