"""Reading predicted probabilities, and finding the true class among a model's scores."""

from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, listed, warn
from bmeg_eval._shared.inputs import InputWarning, as_floats, as_numbers, as_weights, check_paired
from bmeg_eval._shared.labels import (
    chosen_labels,
    code_labels,
    positions,
    positive_position,
    unknown_positive,
)

_ROUNDING = 0.02  # how far from 1 a row of rounded probabilities may add up


def outcomes(y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable) -> tuple[Floats, Floats]:
    """For each sample, y is 1 if it is positive, and p is the probability given to that."""
    classes, codes = code_labels(y_true, "y_true")
    at = positive_position(pos_label, classes)
    if at < 0 and len(classes) > 1:
        warn(f"{unknown_positive(pos_label, classes)} Every sample is negative.", InputWarning)
    if getattr(y_score, "shape", ())[1:] == (2,):
        raise ValueError("y_score has two columns. Pass the positive class's, as y_score[:, 1].")
    p = as_numbers(y_score, "y_score")
    check_paired(y_true=y_true, y_score=y_score)
    _check_probabilities(p)
    return (codes == at).astype(float), p


def true_class_probability(
    y_true: ArrayLike,
    y_score: ArrayLike,
    labels: ArrayLike | None,
    class_weight: ArrayLike | None = None,
) -> tuple[Floats, Floats]:
    """For each sample, p is the probability given to its true class."""
    scores, column = _score_table(y_true, y_score, labels)
    _check_probabilities(scores)
    sums = scores.sum(axis=1)
    if abs(sums[worst := np.abs(sums - 1).argmax()] - 1) > _ROUNDING:
        warn(
            f"Row {worst} of y_score adds up to {sums[worst]:g}, not 1. "
            "If these are not probabilities, divide each row by its sum.",
            InputWarning,
        )
    return scores[np.arange(len(column)), column], _weights(class_weight, scores.shape[1])[column]


def true_class_rank(y_true: ArrayLike, y_score: ArrayLike, labels: ArrayLike | None) -> Ints:
    """Where each sample's true class comes when the classes are sorted by falling score."""
    scores, column = _score_table(y_true, y_score, labels)
    own = np.take_along_axis(scores, column[:, None], axis=1)
    later = np.arange(scores.shape[1]) > column[:, None]
    rank: Ints = 1 + np.count_nonzero((scores > own) | ((scores == own) & later), axis=1)
    return rank


def _score_table(
    y_true: ArrayLike, y_score: ArrayLike, labels: ArrayLike | None
) -> tuple[Floats, Ints]:
    """The scores, and for each sample the column of its true class."""
    found, codes = code_labels(y_true, "y_true")
    classes = found if labels is None else chosen_labels(labels, found)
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
    headings = list(getattr(y_score, "columns", classes))
    if headings != classes and set(headings) == set(classes):
        warn(
            f"The columns of y_score are headed {listed(headings)} but are read as "
            f"{listed(classes)}. To follow the headings, pass labels=y_score.columns.",
            InputWarning,
        )
    return scores, column[codes]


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
