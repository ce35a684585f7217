"""Counting how the positives rank against the negatives. The curves do arithmetic on this."""

from collections.abc import Hashable
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, listed, undefined
from bmeg_eval._shared.inputs import as_array, as_numbers, check_paired, one_of
from bmeg_eval._shared.labels import chosen_labels, code_labels, is_positive, positions
from bmeg_eval.metrics.classification.score_tables import score_table

MultiClass = Literal["ovr", "ovo"]
AucAverage = Literal["macro", "weighted"] | None


def sorted_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable
) -> tuple[Floats, Floats]:
    """The scores of the positives and of the negatives, each in rising order."""
    given = as_array(y_score, "y_score")
    if given.ndim == 2 and given.shape[1] > 1:
        raise ValueError(
            f"y_score has {given.shape[1]} columns. Pass the positive class's alone, such as "
            'y_score[:, 1]. To score every class, roc_auc takes multi_class="ovr" or "ovo".'
        )
    positive, scores = is_positive(y_true, pos_label), as_numbers(given, "y_score")
    check_paired(y_true=y_true, y_score=y_score)
    positives, negatives = scores.compress(positive), scores.compress(~positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def threshold_counts(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable
) -> tuple[Floats, Floats, Floats]:
    """Lower the threshold one score at a time, and count the samples at or above it."""
    positives, negatives = sorted_scores(y_true, y_score, pos_label)
    thresholds = np.unique(np.concatenate([positives, negatives]))
    tp = len(positives) - np.searchsorted(positives, thresholds)
    fp = len(negatives) - np.searchsorted(negatives, thresholds)
    return thresholds[::-1], tp[::-1].astype(float), fp[::-1].astype(float)


def ranked_pairs(y_true: ArrayLike, y_score: ArrayLike, pos_label: Hashable) -> tuple[int, ...]:
    """Pair every positive with every negative. The positive wins if it has the higher score."""
    positives, negatives = sorted_scores(y_true, y_score, pos_label)
    return len(positives), len(negatives), *_wins_and_ties(positives, negatives)


def _wins_and_ties(positives: Floats, negatives: Floats) -> tuple[int, int]:
    below = np.searchsorted(negatives, positives)
    # Only a positive whose next negative has the same score can be tied.
    tied = negatives.take(below, mode="clip") == positives if negatives.size else below < 0
    ties = np.searchsorted(negatives, positives[tied], side="right") - below[tied]
    return int(below.sum(dtype=np.int64)), int(ties.sum(dtype=np.int64))


def class_aucs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    multi_class: MultiClass,
    average: AucAverage,
    labels: ArrayLike | None,
) -> tuple[list[Hashable], Floats, Floats]:
    """Each row is a two-class AUC: of a class against the rest, or of a pair taken both ways."""
    one_of("multi_class", multi_class, ("ovr", "ovo"))
    one_of("average", average, ("macro", "weighted", None)[: 3 if multi_class == "ovr" else 2])
    classes, scores, column = score_table(y_true, y_score, labels)
    if len(classes) < 2:
        raise ValueError("y_score has one column. Pass one per class, or leave out multi_class.")
    if hasattr(y_score, "columns"):  # its headings may stand in another order than the result's
        found = code_labels(y_true, "y_true").names
        wanted = found if labels is None else chosen_labels(labels, found)
        order = np.argsort(positions(classes, wanted) % (len(wanted) + 1), kind="stable")
        classes, scores = [classes[at] for at in order], scores[:, order]
        column = order.argsort()[column]
    size = np.bincount(column, minlength=len(classes)).astype(float)
    if not size.all():
        absent = [name for name, count in zip(classes, size, strict=True) if not count]
        undefined(f"no label in y_true is {listed(absent)}")
    if multi_class == "ovr":
        auc = [_auc(own[column == j], own[column != j]) for j, own in enumerate(scores.T)]
    else:
        of = [scores[column == j] for j in range(len(classes))]
        pairs = list(combinations(range(len(classes)), 2))
        auc = [
            (_auc(of[j][:, j], of[k][:, j]) + _auc(of[k][:, k], of[j][:, k])) / 2 for j, k in pairs
        ]
        size = np.array([size[j] + size[k] for j, k in pairs])
        classes = [f"{classes[j]} and {classes[k]}" for j, k in pairs]
    return classes, np.array(auc), size if average == "weighted" else np.ones(len(size))


def _auc(positives: Floats, negatives: Floats) -> float:
    wins, ties = _wins_and_ties(np.sort(positives), np.sort(negatives))
    return divide(wins + ties / 2, len(positives) * len(negatives))
