"""Reading predicted probabilities, and finding the true class among a model's scores."""

from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, listed
from bmeg_eval._shared.inputs import as_floats, as_numbers, as_weights, check_paired
from bmeg_eval._shared.labels import (
    chosen_labels,
    code_labels,
    is_positive,
    positions,
)
from bmeg_eval.metrics.classification.headings import in_column_order

_ROUNDING = 0.005  # how far a probability given to two decimals may be off


def outcomes(y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable) -> tuple[Floats, Floats]:
    """For each sample, y is 1 if it is positive, and p is the probability given to that."""
    positive = is_positive(y_true, pos_label)
    if getattr(y_score, "shape", ())[1:] == (2,):
        raise ValueError("y_score has two columns. Pass the positive class's, as y_score[:, 1].")
    p = as_numbers(y_score, "y_score")
    check_paired(y_true=y_true, y_score=y_score)
    _check_probabilities(p)
    return positive.astype(float), p


def true_class_probability(
    y_true: ArrayLike,
    y_score: ArrayLike,
    labels: ArrayLike | None,
    class_weight: ArrayLike | None = None,
) -> tuple[Floats, Floats]:
    """For each sample, p is the probability given to its true class."""
    _, scores, column = score_table(y_true, y_score, labels)
    _check_probabilities(scores)
    sums = scores.sum(axis=1)
    worst = np.abs(sums - 1).argmax()
    if abs(sums[worst] - 1) > _ROUNDING * max(scores.shape[1], 4):
        raise ValueError(
            f"Row {worst} of y_score adds up to {sums[worst]:g}, but the probabilities of all the "
            "classes add up to 1. Give every class a column, or divide each row by its sum."
        )
    return scores[np.arange(len(column)), column], _weights(class_weight, scores.shape[1])[column]


def true_class_rank(y_true: ArrayLike, y_score: ArrayLike, labels: ArrayLike | None) -> Ints:
    """Where each sample's true class comes when the classes are sorted by falling score."""
    _, scores, column = score_table(y_true, y_score, labels)
    own = np.take_along_axis(scores, column[:, None], axis=1)
    later = np.arange(scores.shape[1]) > column[:, None]
    rank: Ints = 1 + np.count_nonzero((scores > own) | ((scores == own) & later), axis=1)
    return rank


def score_table(
    y_true: ArrayLike, y_score: ArrayLike, labels: ArrayLike | None
) -> tuple[list[Hashable], Floats, Ints]:
    """The class of each column, the scores, and for each sample the column of its true class."""
    found, codes = code_labels(y_true, "y_true")
    classes = found if labels is None else chosen_labels(labels, found)
    classes = in_column_order(classes, list(getattr(y_score, "columns", [])), labels is not None)
    scores = as_floats(y_score, "y_score")
    if scores.ndim != 2 or scores.shape[1] != len(classes):
        raise ValueError(
            f"y_score has shape {scores.shape}, but needs a row per sample and a column for each "
            f"of {listed(classes)}. If a class is absent from y_true, name every column's class "
            "with labels=[...]."
        )
    check_paired(y_true=y_true, y_score=y_score)
    column = positions(found, classes)
    if column.min() < 0:
        raise ValueError(
            f"y_true holds {found[column.argmin()]!r}, which is not in labels. "
            "List the class of every column of y_score."
        )
    return classes, scores, column[codes]


def _weights(class_weight: ArrayLike | None, columns: int) -> Floats:
    if class_weight is None:
        return np.ones(columns)
    if not isinstance(class_weight, Mapping):
        weights = as_weights(class_weight, "class_weight")
        if len(weights) == columns:
            return weights
    raise ValueError(
        f"class_weight does not match y_score. Pass a list of {columns} weights, in column order."
    )


def _check_probabilities(p: Floats) -> None:
    outside = (p < 0) | (p > 1)
    if outside.any():
        first = np.unravel_index(outside.argmax(), p.shape)
        raise ValueError(
            f"y_score has {p[first]} at position {first[0]}, but a probability lies from 0 to 1. "
            "Pass the output of predict_proba, not logits or percentages."
        )
