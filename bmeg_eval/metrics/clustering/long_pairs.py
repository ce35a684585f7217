"""A fast path: a group of m samples holds m(m - 1)/2 pairs, so no pair has to be visited."""

import numpy as np

from bmeg_eval.metrics.clustering.counting import Counts, Overlaps

MANY = 100  # samples


def pairs_by_group(table: Overlaps) -> tuple[int, int, int, int]:
    """The lecture's a, b, c and d, from the contingency table."""
    a = pairs_within(table.shared)
    b = pairs_within(table.class_sizes) - a
    c = pairs_within(table.cluster_sizes) - a
    n = int(table.shared.sum())
    return a, b, c, n * (n - 1) // 2 - a - b - c


def pairs_within(sizes: Counts) -> int:
    """The number of pairs inside groups of these sizes, as a Python integer."""
    return int(np.sum(sizes * (sizes - 1) // 2))
