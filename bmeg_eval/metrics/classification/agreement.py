"""Agreement between truth and prediction, beyond what guessing would achieve."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Ints, divide, listed, total, undefined, warn
from bmeg_eval._shared.inputs import InputWarning, one_of
from bmeg_eval._shared.labels import chosen_labels, code_together
from bmeg_eval.metrics.classification.counting import class_totals, tally, two_by_two
from bmeg_eval.metrics.classification.matrix import confusion_matrix
from bmeg_eval.metrics.classification.overall import accuracy

Weights = Literal["linear", "quadratic"] | None

_ONE_CLASS = "y_true and y_pred hold one and the same class"


def chance_agreement(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The accuracy to expect if the same predictions were dealt out to the samples at random.

    >>> chance_agreement([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0])
    0.5625
    """
    classes, correct, actual, predicted = class_totals(y_true, y_pred)
    n = total(actual)
    return divide(total(actual * predicted), n**2)


def cohen_kappa(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    weights: Weights = None,
    labels: ArrayLike | None = None,
) -> float:
    """How far accuracy has come from chance (0) towards perfect agreement (1).

    For ordered grades, `weights="linear"` or "quadratic" charges a disagreement by how many
    steps apart the two grades are in `labels`, which lists the whole scale in order. Samples
    with a grade outside `labels` are left out.

    >>> round(cohen_kappa([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0]), 4)
    0.7143
    """
    if weights is None and labels is None:
        observed = accuracy(y_true, y_pred)
        chance = chance_agreement(y_true, y_pred)
        return divide(observed - chance, 1 - chance, _ONE_CLASS)
    classes, counts = _grade_counts(y_true, y_pred, labels)
    cost = _costs(len(classes), weights)
    if not counts.any():
        return undefined("no sample has both of its grades in labels")
    # what chance would put in each cell, row total * column total / n
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / counts.sum())
    disagreement = float(np.vdot(cost, counts))  # cost times count, summed over the cells
    by_chance = float(np.vdot(cost, expected))  # the same, with the expected counts
    return 1 - divide(disagreement, by_chance, _ONE_CLASS)


def _grade_counts(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None
) -> tuple[list[Any], NDArray[Any]]:
    """The grades of y_true run down the side, and those of y_pred along the top."""
    found, _, _ = code_together(y_true=y_true, y_pred=y_pred)
    labels = _scale_of(y_true, y_pred) if labels is None else labels
    if labels is None and isinstance(found[0], str | bytes):
        raise ValueError(
            f"weights needs the order of the grades, and the alphabet ({listed(found)}) is no "
            "scale. List them from lowest to highest with labels=[...]."
        )
    classes = found if labels is None else chosen_labels(labels, found)
    counts = confusion_matrix(y_true, y_pred, labels=classes)
    if outside := [grade for grade in found if grade not in classes]:
        warn(f"labels lacks {listed(outside)}, so those samples are left out.", InputWarning)
    return classes, counts


def _scale_of(*columns: ArrayLike) -> list[Any] | None:
    """The grades of an ordered pandas Categorical, which says itself which is the lowest."""
    kinds: list[Any] = [getattr(column, "dtype", None) for column in columns]
    scales = {tuple(kind.categories) for kind in kinds if getattr(kind, "ordered", False)}
    return list(scales.pop()) if len(scales) == 1 else None


def _costs(grades: int, weights: Weights) -> Ints:
    """What a sample in each cell is charged."""
    one_of("weights", weights, (None, "linear", "quadratic"))
    steps: Ints = np.abs(np.subtract.outer(range(grades), range(grades)))
    return np.sign(steps) if weights is None else steps if weights == "linear" else steps**2


def matthews_correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The correlation between truth and prediction: 1 is perfect, 0 is chance, -1 is reversed.

    >>> round(matthews_correlation([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0]), 4)
    0.7454
    """
    _counts = tally(y_true, y_pred)
    _constant = "y_true" if np.count_nonzero(_counts.tp + _counts.fn) == 1 else "y_pred"
    _cause = f"{_constant} holds only one class"
    if len(_counts.classes) <= 2:
        positive_class, tp, fn, fp, tn = two_by_two(_counts)
        return divide(
            tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)), _cause
        )
    classes, correct, _fn, _fp, _ = _counts  # the samples labelled correctly
    actual, predicted = correct + _fn, correct + _fp  # those in the class, and those put in it
    n = total(actual)
    covariance = n * total(correct) - total(actual * predicted)
    actual_spread = n**2 - total(actual**2)  # 0 if there is only one class
    predicted_spread = n**2 - total(predicted**2)
    return divide(covariance, np.sqrt(actual_spread * predicted_spread), _cause)
