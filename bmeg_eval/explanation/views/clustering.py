"""The tables behind the clustering indices: pairs, overlaps and clusters."""

from typing import Any

import numpy as np

from bmeg_eval._display.blocks import MAX_ROWS, Block, Note, Table, number
from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, mean
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.explanation.views import View
from bmeg_eval.metrics.clustering import pair_counts, silhouette
from bmeg_eval.metrics.clustering.all_pairs import split_distances
from bmeg_eval.metrics.clustering.counting import Overlaps, overlaps
from bmeg_eval.metrics.clustering.grouping import Grouped
from bmeg_eval.metrics.clustering.long_pairs import MANY
from bmeg_eval.metrics.clustering.verdict import scores_and_ranks

_MAX_PAIRS = 15  # all the pairs of six samples
_MAX_COLUMNS = 12
_LETTERS = {(True, True): "a", (True, False): "b", (False, True): "c", (False, False): "d"}


def _pair_table(
    labels_true: Any,
    labels_pred: Any,
    first: Ints | None = None,
    second: Any = None,
    same_real: Any = None,
    same_predicted: Any = None,
    table: Overlaps | None = None,
) -> list[Block]:
    letters = Note(
        "a: same in both. b: split by the prediction. c: joined by it. d: different in both."
    )
    if first is None:
        assert table is not None
        counted = "There are too many pairs to list. A group of m samples holds m(m − 1)/2 of them."
        return [*_overlap_table(table), Note(counted), letters]
    indexes = [labels.index for labels in (labels_true, labels_pred) if hasattr(labels, "iloc")]
    names = indexes[0] if indexes else range(1, MANY + 1)
    rows = (
        [
            f"{number(names[i])}, {number(names[j])}",
            "Same" if real else "Different",
            "Same" if predicted else "Different",
            "✓" if real == predicted else "✗",
            _LETTERS[real, predicted],
        ]
        for i, j, real, predicted in zip(first, second, same_real, same_predicted, strict=True)
    )
    header = ["Pair", "Real", "Predicted", "Agree?", "Letter"]
    caption = "Is each pair in the same cluster, or in different ones?"
    most = _MAX_PAIRS if len(first) <= _MAX_PAIRS else 6
    return [Table.of(header, rows, len(first), caption, most), letters]


def _overlap_table(result: Overlaps) -> list[Block]:
    table = result
    height, width = len(table.classes), len(table.clusters)
    if width > _MAX_COLUMNS:
        return [Note(f"The contingency table has {height:,} classes and {width:,} clusters.")]
    top = table.row < MAX_ROWS
    counts = np.zeros((min(height, MAX_ROWS), width), dtype=int)
    counts[table.row[top], table.column[top]] = table.shared[top]
    rows = [
        [name, *shared, size]
        for name, shared, size in zip(table.classes, counts, table.class_sizes, strict=False)
    ]
    if height <= MAX_ROWS:
        rows.append(["total", *table.cluster_sizes, table.shared.sum()])
    caption = "Samples of each real class (row) in each predicted cluster (column)."
    lines = height + (height <= MAX_ROWS)
    return [Table.of(["", *table.clusters, "total"], rows, lines, caption, MAX_ROWS + 1)]


def _silhouette_by_cluster(labels: Any, s: Floats) -> list[Block]:
    if np.isnan(s).any():
        return []
    clusters, code = code_labels(labels, "labels")
    own = (s[code == at] for at in range(len(clusters)))
    rows = (
        [name, len(each), each.mean(), each.min()] for name, each in zip(clusters, own, strict=True)
    )
    caption = "In outline: the silhouettes s of each cluster's points."
    return [Table.of(["cluster", "size", "mean s", "lowest s"], rows, len(clusters), caption)]


def _distances_by_cluster(data: Grouped, distance: Floats, same: Bools) -> list[Block]:
    pairs = data.size * (data.size - 1) // 2
    inside = np.split(distance[same], np.cumsum(pairs)[:-1])
    rows = zip(data.clusters, data.size, pairs, map(mean, inside), strict=True)
    header = ["cluster", "size", "pairs inside", "their mean distance"]
    return [Table.of(header, rows, len(data.size))]


def _votes(indices: Any, result: tuple[Floats, Floats]) -> list[Block]:
    scores, ranks = result
    rows = (
        [at, *(f"{number(s)} ({number(r)})" for s, r in zip(*both, strict=True))]
        for at, both in enumerate(zip(scores, ranks, strict=True), 1)
    )
    caption = (
        "Each index's value for each candidate, and in brackets the rank it gives (1 is best)."
    )
    return [Table.of(["candidate", *indices], rows, len(scores), caption)]


VIEWS: dict[Any, View] = {
    pair_counts: _pair_table,
    overlaps: _overlap_table,
    silhouette: _silhouette_by_cluster,
    split_distances: _distances_by_cluster,
    scores_and_ranks: _votes,
}
