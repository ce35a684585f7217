"""Indices that ask how much a sample's cluster tells about its class."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Ints, divide, total, undefined
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.clustering.counting import cells, overlaps
from bmeg_eval.metrics.clustering.information_formulas import (
    entropy,
    mean_of_two,
    shared_information,
)


def conditional_entropy(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, base: float = math.e
) -> float:
    """The doubt left about a sample's class once its cluster is known; `base=2` gives bits.

    >>> round(conditional_entropy([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.3819
    """
    _check_base(base)
    _table = overlaps(labels_true, labels_pred)
    n = total(_table.shared)
    real, predicted, shared, _, cluster_size = cells(_table)
    term = shared / n * np.log(cluster_size / shared)
    return total(term) if base == math.e else total(term) / math.log(base)


def mutual_information(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, base: float = math.e
) -> float:
    """How much knowing a sample's cluster tells about its class; `base=2` gives bits.

    It is the sum over the table's cells of (n_ij / n) log(n n_ij / (n_i n_j)).

    >>> round(mutual_information([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.2911
    """
    _check_base(base)
    _table = overlaps(labels_true, labels_pred)
    if base == math.e:
        return shared_information(_table)
    nats = shared_information(_table)
    return nats / math.log(base)


def normalized_mutual_information(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, average_method: str = "arithmetic"
) -> float:
    """Mutual information as a fraction of the mean entropy of the two labellings (NMI).

    `average_method` is "arithmetic", "geometric", "min" or "max".

    >>> round(normalized_mutual_information([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.4325
    """
    _table = overlaps(labels_true, labels_pred)
    mi = shared_information(_table)
    H_true = entropy(_table.class_sizes)  # p is each class's share of the samples
    H_pred = entropy(_table.cluster_sizes)  # p is each cluster's share
    H_mean = mean_of_two(H_true, H_pred, average_method)
    return float(np.clip(divide(mi, H_mean, "a labelling with one group has no entropy"), 0, 1))


def adjusted_mutual_information(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, average_method: str = "arithmetic"
) -> float:
    """NMI corrected for chance (AMI): 1 for the same partition, about 0 for shuffled labels.

    >>> round(adjusted_mutual_information([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.2513
    """
    _table = overlaps(labels_true, labels_pred)
    mi = shared_information(_table)
    H_true = entropy(_table.class_sizes)  # p is each class's share of the samples
    H_pred = entropy(_table.cluster_sizes)  # p is each cluster's share
    H_mean = mean_of_two(H_true, H_pred, average_method)
    emi = expected_information(_table.class_sizes, _table.cluster_sizes)
    if abs(H_mean - emi) <= 1e-12:
        return undefined("with groups of these sizes, every shuffle of the labels scores the same")
    return float(np.clip((mi - emi) / (H_mean - emi), None, 1))


def variation_of_information(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, base: float = math.e
) -> float:
    """The information that is in one labelling but not the other: H(true) + H(pred) - 2 MI.

    It is summed cell by cell, so that equal partitions give exactly 0.

    >>> round(variation_of_information([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.7638
    """
    _check_base(base)
    _table = overlaps(labels_true, labels_pred)
    n = total(_table.shared)
    real, predicted, shared, class_size, cluster_size = cells(_table)
    term = shared / n * (np.log(class_size / shared) + np.log(cluster_size / shared))
    return total(term) if base == math.e else total(term) / math.log(base)


def expected_information(class_sizes: Ints, cluster_sizes: Ints) -> float:
    """the mean MI over all shuffles of the labels

    After a shuffle, the number m of samples that a class shares with a cluster is hypergeometric.
    Groups of one size are worked out once, and values of m with no real chance are left out.
    """
    n = int(class_sizes.sum())
    n_j, clusters_of_size = np.unique(cluster_sizes, return_counts=True)
    expected = 0.0
    for n_i, classes_of_size in zip(*np.unique(class_sizes, return_counts=True), strict=True):
        usual = n_i * n_j / n
        reach = 10 * np.sqrt(usual) + 40  # beyond it the chance is below exp(-50) (Bernstein)
        low = np.maximum(np.maximum(n_i + n_j - n, 0), usual - reach).astype(np.intp)
        high = np.minimum(np.minimum(n_i, n_j), usual + reach).astype(np.intp)
        length = high - low + 1
        start = np.cumsum(length) - length
        j = np.repeat(np.arange(len(n_j)), length)
        m = np.arange(len(j)) - start[j] + low[j]
        step = (n_i - m + 1) * (n_j[j] - m + 1) / np.maximum(m * (n - n_i - n_j[j] + m), 1)
        step[start] = 1
        log_chance = np.cumsum(np.log(step))  # step is the chance of m over that of m - 1
        chance = np.exp(log_chance - np.maximum.reduceat(log_chance, start)[j])
        chance /= np.add.reduceat(chance, start)[j]
        information = m / n * np.log(np.maximum(m, 1) / usual[j])
        expected += classes_of_size * np.sum(clusters_of_size[j] * chance * information)
    return float(expected)


def _check_base(base: float) -> None:
    if real_number("base", base) <= 1:
        raise ValueError(f"base is {base!r}. Use a number above 1: 2 for bits, math.e for nats.")
