"""Metrics of predicted probabilities: the cross-entropies, and top-K accuracy.

The cross-entropies use natural logarithms and never clip, so a probability of 0 for what then
happens costs infinity. With a column per class, the columns follow their headings if those are
the classes, or else `labels`, or else the sorted classes of `y_true`, as `predict_proba` does.
"""

from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, warn
from bmeg_eval._shared.inputs import real_number, whole_number
from bmeg_eval.metrics.classification.score_tables import (
    outcomes,
    true_class_probability,
    true_class_rank,
)


def xlogy(x: Floats | float, y: Floats) -> Floats:
    """x * ln(y), where 0 * ln(0) counts as 0."""
    with np.errstate(divide="ignore"):
        logarithm = np.log(np.where(x == 0, 1.0, y))
    if np.isinf(logarithm).any():
        warn(
            f"The result is infinite because y_score gives probability 0 to the true class at "
            f"position {logarithm.argmin()}. If y_score holds labels, pass probabilities instead; "
            "np.clip(y_score, 1e-6, 1 - 1e-6) limits what one sample can cost."
        )
    return np.multiply(x, logarithm)


def binary_cross_entropy(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """Log loss: the mean of -ln(the probability given to what really happened).

    `y_score` is the probability of `pos_label`.

    >>> round(binary_cross_entropy([1, 0, 1], [0.9, 0.2, 0.4]), 4)
    0.4149
    """
    y, p = outcomes(y_true, y_score, pos_label)
    loss = -(xlogy(y, p) + xlogy(1 - y, 1 - p))
    return float(np.mean(loss))


def weighted_binary_cross_entropy(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_weight: float = 1.0, pos_label: Hashable = None
) -> float:
    """Log loss in which each positive's term is multiplied by `pos_weight`.

    >>> round(weighted_binary_cross_entropy([1, 0, 1], [0.9, 0.2, 0.4], pos_weight=3), 4)
    1.096
    """
    pos_weight = real_number("pos_weight", pos_weight, low=0)
    y, p = outcomes(y_true, y_score, pos_label)
    loss = -(xlogy(pos_weight * y, p) + xlogy(1 - y, 1 - p))
    return float(np.mean(loss))


def real_world_weight_cross_entropy(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    fn_cost: float = 1.0,
    fp_cost: float = 1.0,
    pos_label: Hashable = None,
) -> float:
    """Log loss weighted by what a missed case (`fn_cost`) and a false alarm (`fp_cost`) cost.

    >>> y_true, y_score = [1, 0, 1], [0.9, 0.2, 0.4]
    >>> round(real_world_weight_cross_entropy(y_true, y_score, fn_cost=10, fp_cost=2), 4)
    3.5543
    """
    fn_cost, fp_cost = real_number("fn_cost", fn_cost, 0), real_number("fp_cost", fp_cost, 0)
    y, p = outcomes(y_true, y_score, pos_label)
    loss = -(xlogy(fn_cost * y, p) + xlogy(fp_cost * (1 - y), 1 - p))
    return float(np.mean(loss))


def categorical_cross_entropy(
    y_true: ArrayLike, y_score: ArrayLike, *, labels: ArrayLike | None = None
) -> float:
    """Log loss for any number of classes. `y_score` has a column of probabilities per class.

    >>> y_score = [[0.7, 0.2, 0.1], [0.3, 0.5, 0.2], [0.6, 0.3, 0.1]]
    >>> round(categorical_cross_entropy(["B", "NK", "T"], y_score), 4)
    1.1175
    """
    p, _ = true_class_probability(y_true, y_score, labels)
    loss = -xlogy(1, p)
    return float(np.mean(loss))


def weighted_categorical_cross_entropy(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    class_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> float:
    """Log loss in which each sample's term is multiplied by the weight of its true class.

    `class_weight` has one weight per column. The sum is divided by the number of samples;
    scikit-learn and PyTorch divide by the sum of the weights.

    >>> y_true, y_score = ["B", "NK", "T"], [[0.7, 0.2, 0.1], [0.3, 0.5, 0.2], [0.6, 0.3, 0.1]]
    >>> round(weighted_categorical_cross_entropy(y_true, y_score, class_weight=[1, 4, 2]), 4)
    2.5781
    """
    p, weight = true_class_probability(y_true, y_score, labels, class_weight)
    loss = -xlogy(weight, p)
    return float(np.mean(loss))


def top_k_accuracy(
    y_true: ArrayLike, y_score: ArrayLike, *, k: int = 2, labels: ArrayLike | None = None
) -> float:
    """The fraction of samples whose true class is among the `k` with the highest scores.

    Of tied classes the later column ranks higher, as in scikit-learn.

    >>> y_score = [[0.7, 0.2, 0.1], [0.5, 0.3, 0.2], [0.6, 0.3, 0.1]]
    >>> round(top_k_accuracy(["B", "NK", "T"], y_score, k=2), 4)
    0.6667
    """
    k = whole_number("k", k)
    rank = true_class_rank(y_true, y_score, labels)
    hit = (rank <= k).astype(int)  # 1 if that rank is k or better
    return float(np.mean(hit))
