"""How much two sets of items overlap. Repeats are ignored, and 0/1 masks are not sets."""

import math
from collections.abc import Hashable, Iterable

from bmeg_eval._shared.arithmetic import divide
from bmeg_eval.metrics.signals.inputs import as_sets


def set_sizes(p: Iterable[Hashable], q: Iterable[Hashable]) -> tuple[int, int, int]:
    """The number of distinct items in p, in q, and in both."""
    first, second = as_sets(p, q)
    return len(first), len(second), len(first & second)


def dice_coefficient(p: Iterable[Hashable], q: Iterable[Hashable]) -> float:
    """The shared items, as a fraction of the mean size of the two sets.

    >>> round(dice_coefficient([8, 10, 12], [10, 12, 20, 50]), 4)
    0.5714
    """
    in_p, in_q, in_both = set_sizes(p, q)
    return divide(2 * in_both, in_p + in_q, "both sets are empty")


def cosine_coefficient(p: Iterable[Hashable], q: Iterable[Hashable]) -> float:
    """The shared items, as a fraction of the geometric mean size of the two sets.

    >>> round(cosine_coefficient([8, 10, 12], [10, 12, 20, 50]), 4)
    0.5774
    """
    in_p, in_q, in_both = set_sizes(p, q)
    return divide(in_both, math.sqrt(in_p * in_q), "a set is empty")


def jaccard_coefficient(p: Iterable[Hashable], q: Iterable[Hashable]) -> float:
    """The shared items, as a fraction of the items in either set.

    >>> jaccard_coefficient([8, 10, 12], [10, 12, 20, 50])
    0.4
    """
    in_p, in_q, in_both = set_sizes(p, q)
    return divide(in_both, in_p + in_q - in_both, "both sets are empty")
