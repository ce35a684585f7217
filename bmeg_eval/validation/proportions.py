"""An interval and a test that need nothing but counts of right and wrong answers."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Bools, undefined
from bmeg_eval._shared.codings import refuse_recoded
from bmeg_eval._shared.inputs import whole_number
from bmeg_eval._shared.labels import code_together
from bmeg_eval.validation._checks import confidence_level
from bmeg_eval.validation.intervals.shares import even_split, wilson


class Interval(NamedTuple):
    """The limits of a confidence interval."""

    low: float
    high: float


@dataclass(frozen=True)
class McNemarResult:
    """The samples on which exactly one model is right, and how surprising their split is."""

    only_a_right: int
    only_b_right: int
    p_value: float


def wilson_interval(successes: int, n: int, *, confidence: float = 0.95) -> Interval:
    """The true proportions that could plausibly give `successes` out of `n`.

    For recall pass TP and TP + FN. Unlike the percentile bootstrap, it has a width at 100%.

    >>> low, high = wilson_interval(2, 2)
    >>> round(low, 2), high
    (0.34, 1.0)
    """
    successes, n = whole_number("successes", successes, 0), whole_number("n", n, 0)
    z = NormalDist().inv_cdf((1 + confidence_level(confidence)) / 2)
    if successes > n:
        raise ValueError(f"successes is {successes} but n is {n}. Pass the total as n.")
    if n == 0:
        return Interval(undefined("n is 0"), math.nan)
    return Interval(*wilson(successes / n, n, z))


def mcnemar(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> McNemarResult:
    """McNemar's exact test of whether two models have the same accuracy on the same samples.

    If they do, each sample that just one of them gets right is a toss of a fair coin. The p-value
    is two-sided. The samples must be independent: for several per patient, use
    `paired_bootstrap` with `groups`.

    >>> mcnemar([1, 1, 1, 0, 0, 0], [1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 0])
    McNemarResult(only_a_right=5, only_b_right=0, p_value=0.0625)
    """
    a_right, b_right = _right(y_true=y_true, pred_a=pred_a), _right(y_true=y_true, pred_b=pred_b)
    refuse_recoded(y_true, pred_a=pred_a, pred_b=pred_b)
    only_a = int(np.count_nonzero(a_right & ~b_right))
    only_b = int(np.count_nonzero(b_right & ~a_right))
    return McNemarResult(only_a, only_b, even_split(only_a, only_b))


def _right(**pair: ArrayLike) -> Bools:
    _, true, pred = code_together(**pair)
    right: Bools = true == pred
    return right
