"""The tables behind the clustering indices: pairs, overlaps and clusters."""

from itertools import combinations
from typing import Any

import numpy as np

from bmeg_eval._display.blocks import MAX_ROWS, Block, Note, Table, number
from bmeg_eval._shared.arithmetic import divide
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.explanation.views import View
from bmeg_eval.metrics.clustering import pair_counts, silhouette, silhouette_samples
from bmeg_eval.metrics.clustering.all_pairs import pair_sums, split_distances
from bmeg_eval.metrics.clustering.counting import overlaps
from bmeg_eval.metrics.clustering.grouping import Grouped, group
from bmeg_eval.metrics.clustering.verdict import scores_and_ranks

_MAX_PAIRS = 15  # all the pairs of six samples
_MAX_COLUMNS = 12
_LETTERS = {(True, True): "a", (True, False): "b", (False, True): "c", (False, False): "d"}


def _pair_table(labels_true: Any, labels_pred: Any) -> list[Block]:
    true = code_labels(labels_true, "labels_true").codes
    pred = code_labels(labels_pred, "labels_pred").codes
    n = len(true)
    indexes = [labels.index for labels in (labels_true, labels_pred) if hasattr(labels, "iloc")]
    names = indexes[0] if indexes else range(1, n + 1)

    def row(i: int, j: int) -> list[str]:
        real, predicted = bool(true[i] == true[j]), bool(pred[i] == pred[j])
        return [
            f"{number(names[i])}, {number(names[j])}",
            "Same" if real else "Different",
            "Same" if predicted else "Different",
            "✓" if real == predicted else "✗",
            _LETTERS[real, predicted],
        ]

    pairs = n * (n - 1) // 2
    rows = (row(i, j) for i, j in combinations(range(min(n, _MAX_PAIRS + 1)), 2))
    header = ["Pair", "Real", "Predicted", "Agree?", "Letter"]
    caption = "Is each pair in the same cluster, or in different ones?"
    return [
        Table.of(header, rows, pairs, caption, _MAX_PAIRS if pairs <= _MAX_PAIRS else 6),
        Note("a: same in both. b: split by the prediction. c: joined by it. d: different in both."),
    ]


def _overlap_table(labels_true: Any, labels_pred: Any) -> list[Block]:
    table = overlaps(labels_true, labels_pred)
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


def _silhouette_by_cluster(X: Any, labels: Any) -> list[Block]:
    data = group(X, labels)
    s = silhouette_samples(X, labels)[data.order]
    if np.isnan(s).any():
        return []
    rows = zip(data.clusters, data.size, data.mean(s), data.min(s), strict=True)
    caption = "In outline: the silhouettes s of each cluster's points."
    return [Table.of(["cluster", "size", "mean s", "lowest s"], rows, len(data.size), caption)]


def _distances_by_cluster(data: Grouped) -> list[Block]:
    pairs, inside, _ = pair_sums(data)
    rows = zip(data.clusters, data.size, pairs, divide(inside, pairs), strict=True)
    header = ["cluster", "size", "pairs inside", "their mean distance"]
    return [Table.of(header, rows, len(data.size))]


def _votes(X: Any, candidates: Any, indices: Any) -> list[Block]:
    scores, ranks = scores_and_ranks(X, candidates, indices)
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
