"""Indices that compare two clusterings by asking, of each pair of samples, "together or apart?"."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide
from bmeg_eval._shared.inputs import one_of, real_number
from bmeg_eval.metrics.clustering.counting import overlaps_of, two_labellings
from bmeg_eval.metrics.clustering.long_pairs import MANY, pairs_by_group

_ALL_APART = "neither labelling puts any two samples together"
_NO_PAIRS = "there are fewer than two samples, and so no pairs"


class PairCounts(NamedTuple):
    """How many pairs of samples are of each kind."""

    a: int  # together in both
    b: int  # together in the truth, apart in the prediction
    c: int  # apart in the truth, together in the prediction
    d: int  # apart in both


def pair_counts(labels_true: ArrayLike, labels_pred: ArrayLike) -> PairCounts:
    """Sort the n(n - 1)/2 pairs of samples into the lecture's four kinds, a, b, c and d.

    >>> pair_counts([0, 0, 0, 1, 1], [0, 0, 1, 1, 1])
    PairCounts(a=2, b=2, c=2, d=4)
    """
    real, predicted = two_labellings(labels_true, labels_pred)
    if len(real.codes) > MANY:
        table = overlaps_of(real, predicted)
        return PairCounts(*pairs_by_group(table))
    first, second = np.triu_indices(len(real.codes), 1)  # every pair of samples, once
    same_real = real.codes[first] == real.codes[second]
    same_predicted = predicted.codes[first] == predicted.codes[second]
    a = np.sum(same_real & same_predicted)
    b = np.sum(same_real & ~same_predicted)
    c = np.sum(~same_real & same_predicted)
    d = np.sum(~same_real & ~same_predicted)
    return PairCounts(int(a), int(b), int(c), int(d))


def rand_index(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The fraction of pairs on which two clusterings agree.

    a pairs are together in both and d are apart in both; b and c are the disagreements.

    >>> rand_index([0, 0, 0, 1, 1], [0, 0, 1, 1, 1])
    0.6
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    return divide(a + d, a + b + c + d, _NO_PAIRS)


def adjusted_rand_index(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The Rand index corrected for chance.

    It is 1 for the same partition and about 0 for shuffled labels.

    >>> round(adjusted_rand_index([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.1667
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    return divide(
        2 * (a * d - b * c),
        (a + b) * (b + d) + (a + c) * (c + d),
        "both labellings put all samples together, or both keep all apart, so they must agree",
    )


def pair_precision(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Of the pairs that were put together, the fraction that belong together.

    >>> pair_precision([0, 0, 0, 1, 1], [0, 0, 1, 2, 2])
    1.0
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    return divide(a, a + c, "labels_pred puts no two samples together")


def pair_recall(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Of the pairs that belong together, the fraction that were put together.

    >>> pair_recall([0, 0, 0, 1, 1], [0, 0, 1, 2, 2])
    0.5
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    return divide(a, a + b, "labels_true puts no two samples together")


def pair_f_measure(labels_true: ArrayLike, labels_pred: ArrayLike, *, beta: float = 1.0) -> float:
    """The harmonic mean of pair precision and pair recall; `beta` above 1 favours recall.

    >>> round(pair_f_measure([0, 0, 0, 1, 1], [0, 0, 1, 2, 2]), 4)
    0.6667
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    beta = real_number("beta", beta, 0, 1e100)
    _cause = _ALL_APART if beta else "labels_pred puts no two samples together"
    return divide((1 + beta**2) * a, (1 + beta**2) * a + beta**2 * b + c, _cause)


def pair_jaccard(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Of the pairs that are together in either labelling, the fraction together in both.

    >>> round(pair_jaccard([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.3333
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    return divide(a, a + b + c, _ALL_APART)


def fowlkes_mallows(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The geometric mean of pair precision and pair recall.

    >>> round(fowlkes_mallows([0, 0, 0, 1, 1], [0, 0, 1, 2, 2]), 4)
    0.7071
    """
    a, b, c, d = pair_counts(labels_true, labels_pred)
    return divide(a, math.sqrt((a + b) * (a + c)), "one labelling puts no two samples together")


def hubert_gamma(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, normalized: bool = True
) -> float:
    """The correlation, over pairs, between "together in truth" and "together in the prediction".

    With `normalized=False` it is the fraction of pairs that are together in both.

    >>> round(hubert_gamma([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]), 4)
    0.1667
    """
    one_of("normalized", normalized, [True, False])
    a, b, c, d = pair_counts(labels_true, labels_pred)
    if not normalized:
        return divide(a, a + b + c + d, _NO_PAIRS)
    return divide(
        a * d - b * c,
        math.sqrt((a + b) * (a + c) * (b + d) * (c + d)),
        "one labelling puts all samples together, or keeps all apart",
    )
