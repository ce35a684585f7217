"""How alike two signals are in shape, whatever their size."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import mean, total, undefined
from bmeg_eval._shared.inputs import paired_numbers


def cosine_similarity(p: ArrayLike, q: ArrayLike) -> float:
    """The cosine of the angle between two signals: blind to gain, but not to an offset.

    >>> cosine_similarity([3, 4, 0], [4, 3, 0])
    0.96
    """
    p, q = paired_numbers(p=p, q=q)
    if not p.any() or not q.any():
        return undefined("a signal is all zeros, and so has no direction")
    dot_product = total(p * q)
    length_of_p = math.sqrt(total(p**2))
    length_of_q = math.sqrt(total(q**2))
    return float(np.clip(dot_product / (length_of_p * length_of_q), -1, 1))


def angle(p: ArrayLike, q: ArrayLike) -> float:
    """The angle between two signals, in radians from 0 to pi.

    >>> round(angle([3, 4, 0], [4, 3, 0]), 4)
    0.2838
    """
    cosine = cosine_similarity(p, q)
    return math.acos(cosine)


def pearson_correlation(p: ArrayLike, q: ArrayLike) -> float:
    """The cosine similarity of two signals after each loses its mean: blind to gain and offset.

    >>> round(pearson_correlation([1, 2, 3, 6], [1, 5, 3, 7]), 4)
    0.8367
    """
    p, q = paired_numbers(p=p, q=q)
    if p.min() == p.max() or q.min() == q.max():
        return undefined("a signal is constant")
    mean_of_p = mean(p)
    mean_of_q = mean(q)
    centred_p = p - mean_of_p
    centred_q = q - mean_of_q
    return cosine_similarity(centred_p, centred_q)


def pearson_similarity(p: ArrayLike, q: ArrayLike) -> float:
    """The Pearson correlation without its sign, so an upside-down copy scores 1.

    >>> round(pearson_similarity([1, 2, 3, 6], [7, 3, 5, 1]), 4)
    0.8367
    """
    r = pearson_correlation(p, q)
    return abs(r)


def spearman_correlation(p: ArrayLike, q: ArrayLike) -> float:
    """The Pearson correlation of the ranks: 1 whenever the two signals rise and fall together.

    >>> round(spearman_correlation([1, 2, 3, 60], [1, 5, 3, 7]), 4)
    0.8
    """
    from scipy.stats import rankdata

    p, q = paired_numbers(p=p, q=q)
    rank_in_p, rank_in_q = rankdata(p), rankdata(q)  # tied values share their mean rank
    return pearson_correlation(rank_in_p, rank_in_q)
