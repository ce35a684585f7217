"""Counting right and wrong predictions. The metrics do arithmetic on these counts."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Average, Floats, listed
from bmeg_eval._shared.inputs import sample_weights
from bmeg_eval._shared.labels import chosen_labels, code_together, positions, positive_class
from bmeg_eval.metrics.classification.long_counts import MANY, filled_cells


class Tally(NamedTuple):
    """The four counts of each class, taking that class as positive and the rest as negative."""

    classes: list[Any]
    tp: NDArray[Any]
    fn: NDArray[Any]
    fp: NDArray[Any]
    tn: NDArray[Any]


def tally(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None = None) -> Tally:
    """Count each class against the rest."""
    classes, true, pred = code_together(y_true=y_true, y_pred=y_pred)
    if sample_weight is not None:
        weight = sample_weights(y_true, sample_weight)
    elif len(true) > MANY:
        true, pred, weight = filled_cells(true, pred, len(classes), None)
    else:
        weight = np.ones(len(true))
    right = weight * (true == pred)
    wrong = weight - right
    tp = np.bincount(true, right, len(classes))  # in the class, and put there
    fn = np.bincount(true, wrong, len(classes))  # in the class, but put elsewhere
    fp = np.bincount(pred, wrong, len(classes))  # put in the class, but from elsewhere
    actual = tp + fn
    tn = actual.sum() - actual - fp  # everyone else
    if sample_weight is not None:
        tn[tn < 1e-12 * actual.sum()] = 0  # rounding must not turn "none" into a tiny count
    return Tally(classes, tp, fn, fp, tn)


def class_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    average: Average = None,
    pos_label: Hashable = None,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> Tally:
    """Count true and false positives and negatives, taking the class in each row as positive."""
    if average not in ("binary", "micro", "macro", "weighted", None):
        raise ValueError(
            f'average is {average!r}. Use one of "binary", "micro", "macro", "weighted" or None.'
        )
    classes, *four = tally(y_true, y_pred, sample_weight)
    if average == "binary" and len(classes) > 2:
        raise ValueError(
            f"y_true and y_pred hold {len(classes):,} classes ({listed(classes)}), but a binary "
            'score needs two. If one is a misspelling, mend it; otherwise pass average="macro", '
            '"weighted", "micro" or None.'
        )
    if average == "binary":
        chosen = [positive_class(pos_label, classes)]
    else:
        chosen = classes if labels is None else chosen_labels(labels, classes)
    if chosen != classes:
        counts = np.array(four)  # a column for each class
        absent = [[0], [0], [0], [counts[:, 0].sum()]]  # to such a class, every sample is a TN
        four = list(np.hstack([counts, absent])[:, positions(chosen, classes)])
    if average == "micro":  # add up the counts of all the classes
        return Tally(["all, pooled"], *np.sum(four, axis=1, keepdims=True))
    return Tally(chosen, *four)


def two_by_two(counts: Tally) -> tuple[Any, ...]:
    """Count true and false positives and negatives. Either class may be taken as positive."""
    classes, tp, fn, fp, tn = counts
    return classes[-1], float(tp[-1]), float(fn[-1]), float(fp[-1]), float(tn[-1])


def found_and_missed(counts: Tally) -> tuple[list[Any], Floats, Floats]:
    """For each class in y_true: how many of its samples were found (TP) and missed (FN)."""
    present = np.flatnonzero(counts.tp + counts.fn)
    return [counts.classes[at] for at in present], counts.tp[present], counts.fn[present]


def class_totals(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[list[Any], Floats, Floats, Floats]:
    """For each class: how many samples were labelled correctly, are in it, and were put in it."""
    classes, tp, fn, fp, _ = tally(y_true, y_pred)
    return classes, tp, tp + fn, tp + fp


def two_class_counts(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Hashable
) -> tuple[float, ...]:
    """Count the true and false positives and negatives."""
    classes, *four = tally(y_true, y_pred)
    if len(classes) > 2:
        raise ValueError(
            f"y_true and y_pred hold {len(classes):,} classes ({listed(classes)}), but this metric "
            "needs two. If one is a misspelling, mend it; otherwise merge them into two."
        )
    positive = positive_class(pos_label, classes)
    if positive not in classes:
        return 0.0, 0.0, 0.0, float(np.sum(four))
    return tuple(float(count[classes.index(positive)]) for count in four)
