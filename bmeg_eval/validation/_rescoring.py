"""Scoring resamples that are given as cell counts.

`by_rows` rebuilds each resample and calls the metric, so it suits any metric. The other routes
give the same numbers from the counts alone.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, divide
from bmeg_eval._shared.inputs import as_numbers
from bmeg_eval._shared.labels import is_positive
from bmeg_eval.catalogue.entry import entry_of
from bmeg_eval.metrics.classification import roc_auc
from bmeg_eval.validation._resampling import find_cells

Metric = Callable[..., Any]
Options = dict[str, Any]
Rescorer = Callable[[Ints], Floats]
Route = tuple[Ints, list[Rescorer]]  # each sample's cell, and a rescorer for each model


def choose_route(metric: Metric, y_true: Any, predictions: list[Any], options: Options) -> Route:
    """The quickest route that this metric allows."""
    entry = entry_of(metric)
    if entry is None or options.get("sample_weight") is not None:
        return by_rows(metric, y_true, predictions, options)
    if metric is roc_auc:
        return by_ranks(y_true, predictions, **options)
    return by_rows(metric, y_true, predictions, options)


def _or_nan(metric: Metric, *arguments: Any, **options: Any) -> Any:
    """The metric took the full data, so a refusal means this resample has no value."""
    try:
        return metric(*arguments, **options)
    except (ValueError, ZeroDivisionError):
        return math.nan


def by_rows(metric: Metric, y_true: Any, predictions: list[Any], options: Options) -> Route:
    """Every sample is a cell of its own."""
    rescorers: list[Rescorer] = [
        partial(_score_rows, metric, y_true, y_pred, options) for y_pred in predictions
    ]
    return np.arange(len(y_true)), rescorers


def _score_rows(metric: Metric, y_true: Any, y_pred: Any, options: Options, counts: Ints) -> Floats:
    scores, weights = [], options.get("sample_weight")
    for times in counts:
        rows = np.repeat(np.arange(len(times)), times)
        if weights is not None:
            options = {**options, "sample_weight": take(weights, rows)}
        scores.append(_or_nan(metric, take(y_true, rows), take(y_pred, rows), **options))
    return np.array(scores, dtype=float)


def take(values: Any, rows: Ints) -> Any:
    """These rows, in the kind of container that the caller used."""
    if hasattr(values, "iloc"):
        return values.iloc[rows].reset_index(drop=True)
    if isinstance(values, Sequence):
        return list(map(values.__getitem__, rows.tolist()))
    return values[rows]


def by_ranks(y_true: Any, predictions: list[Any], pos_label: Any = 1) -> Route:
    """ROC AUC depends only on the order of the scores, so they are sorted once."""
    positive = is_positive(y_true, pos_label)
    ranks = [_rank_runs(as_numbers(scores, "y_score"), positive) for scores in predictions]
    cell, member = find_cells(positive.astype(np.intp), *ranks)
    rescorers: list[Rescorer] = []
    for rank in (rank[member] for rank in ranks):
        positives, negatives = np.flatnonzero(positive[member]), np.flatnonzero(~positive[member])
        negatives = negatives[np.argsort(rank[negatives])]
        below = np.searchsorted(rank[negatives], rank[positives], side="left")
        not_above = np.searchsorted(rank[negatives], rank[positives], side="right")
        rescorers.append(partial(_score_ranks, positives, negatives, below, not_above))
    return cell, rescorers


def _rank_runs(scores: Floats, positive: Bools) -> Ints:
    """Ranks, shared by neighbouring scores of one class: their order changes no pair."""
    level = np.unique(scores, return_inverse=True)[1]
    share = np.bincount(level, positive) / np.bincount(level)
    starts_run = (np.diff(share, prepend=-1) != 0) | (share % 1 != 0)
    ranks: Ints = np.cumsum(starts_run)[level]
    return ranks


def _score_ranks(
    positives: Ints, negatives: Ints, below: Ints, not_above: Ints, counts: Ints
) -> Floats:
    passed = np.zeros((len(counts), len(negatives) + 1), dtype=np.int64)
    np.cumsum(counts.take(negatives, axis=1), axis=1, out=passed[:, 1:])
    drawn = counts.take(positives, axis=1)
    half_wins = passed.take(below, axis=1) + passed.take(not_above, axis=1)
    wins: Floats = (drawn * half_wins).sum(axis=1) / 2
    pairs: Ints = drawn.sum(axis=1) * passed[:, -1]
    return divide(wins, pairs)
