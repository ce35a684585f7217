"""Entropy and mutual information of labellings, in nats."""

import math

import numpy as np

from bmeg_eval._shared.arithmetic import Ints, total
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.metrics.clustering.counting import Overlaps, cells


def entropy(sizes: Ints) -> float:
    """How hard it is to guess the group of a random sample. No group may be empty."""
    _p = sizes / total(sizes)
    return total(_p * np.log(1 / _p))


def shared_information(table: Overlaps) -> float:
    """How much knowing the cluster tells about the class."""
    n = total(table.shared)
    real, predicted, shared, class_size, cluster_size = cells(table)
    term = shared / n * np.log(n * shared / (class_size * cluster_size))
    return float(np.clip(total(term), 0, None))


def mean_of_two(first: float, second: float, average_method: str) -> float:
    """The chosen kind of mean of two entropies."""
    one_of("average_method", average_method, ["arithmetic", "geometric", "min", "max"])
    if average_method == "arithmetic":
        return (first + second) / 2
    if average_method == "geometric":
        return math.sqrt(first * second)
    return min(first, second) if average_method == "min" else max(first, second)
