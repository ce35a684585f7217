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
from bmeg_eval._shared.labels import code_labels, code_together, is_positive
from bmeg_eval.catalogue.entry import entry_of
from bmeg_eval.metrics.classification import roc_auc
from bmeg_eval.metrics.classification.counting import Tally
from bmeg_eval.metrics.clustering.counting import Overlaps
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
    if entry.family == "classification" and entry.inputs.endswith("labels"):
        return by_tallies(metric, y_true, predictions, options)
    if entry.inputs == "partitions":
        return by_overlaps(metric, y_true, predictions, options)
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


def by_tallies(metric: Metric, y_true: Any, predictions: list[Any], options: Options) -> Route:
    """The cells are those of the confusion matrix, split further if there are two models."""
    coded = [code_together(y_true=y_true, y_pred=y_pred) for y_pred in predictions]
    cell, member = find_cells(coded[0][1], *(pred for _, _, pred in coded))
    return cell, [
        partial(_score_tallies, metric, options, classes, true[member], pred[member])
        for classes, true, pred in coded
    ]


def _score_tallies(
    metric: Metric, options: Options, classes: list[Any], true: Ints, pred: Ints, counts: Ints
) -> Floats:
    right = counts * (true == pred)
    tp = _add_up(right, true, len(classes))
    fn, fp = (_add_up(counts - right, side, len(classes)) for side in (true, pred))
    present = tp + fn + fp > 0
    if present.all():
        return np.asarray(metric(Tally(classes, tp, fn, fp), None, **options), dtype=float)
    # A resample that lacks a class is scored without it, as it would be from its labels.
    scores = np.empty(len(counts))
    patterns, pattern_of = np.unique(present, axis=0, return_inverse=True)
    for at, kept in enumerate(patterns):
        rows = pattern_of.ravel() == at
        names = [classes[i] for i in np.flatnonzero(kept).tolist()]
        tally = Tally(names, *(part[rows][:, kept] for part in (tp, fn, fp)))
        scores[rows] = _or_nan(metric, tally, None, **options)
    return scores


def _add_up(counts: Ints, into: Ints, size: int) -> Floats:
    """For each resample, the cells' counts summed by class."""
    place = np.arange(len(counts))[:, None] * size + into
    sums = np.bincount(place.ravel(), counts.ravel(), len(counts) * size)
    return sums.reshape(-1, size).astype(float, copy=False)


def by_overlaps(metric: Metric, y_true: Any, predictions: list[Any], options: Options) -> Route:
    """The cells are those of the contingency table of classes and clusters."""
    true, *preds = (code_labels(each, "labels")[1] for each in (y_true, *predictions))
    cell, member = find_cells(true, *preds)
    return cell, [
        partial(_score_overlaps, metric, options, true[member], pred[member]) for pred in preds
    ]


def _score_overlaps(
    metric: Metric, options: Options, true: Ints, pred: Ints, counts: Ints
) -> Floats:
    place, member = find_cells(true, pred)
    scores = []
    for shared in _add_up(counts, place, len(member)).astype(np.intp):
        filled = member[shared > 0]
        (classes, row), (clusters, column) = (
            np.unique(side[filled], return_inverse=True) for side in (true, pred)
        )
        table = Overlaps.of(classes.tolist(), clusters.tolist(), row, column, shared[shared > 0])
        scores.append(_or_nan(metric, table, None, **options))
    return np.array(scores, dtype=float)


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
