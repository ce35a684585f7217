"""DeLong's test of the area under the ROC curve."""

import math
from collections.abc import Hashable
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, undefined
from bmeg_eval._shared.inputs import as_numbers, check_paired
from bmeg_eval._shared.labels import is_positive
from bmeg_eval.validation._checks import confidence_level
from bmeg_eval.validation.intervals.areas import Ranking


class DeLongResult(NamedTuple):
    """An AUC, or the difference of two, with its interval and a two-sided test."""

    value: float
    low: float = math.nan
    high: float = math.nan
    standard_error: float = math.nan
    statistic: float = math.nan
    p_value: float = math.nan

    def __repr__(self) -> str:
        return f"{self.value:#.3g} ({self.low:#.3g} to {self.high:#.3g}), p = {self.p_value:#.2g}"


def delong(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike | None = None,
    *,
    pos_label: Hashable = None,
    confidence: float = 0.95,
) -> DeLongResult:
    """DeLong's test of whether two scores have the same ROC AUC, or one has an AUC of 0.5.

    It needs independent samples, and 30 or more in each class. For fewer, for an AUC near 1 or
    for several samples per patient, use `bootstrap` or `paired_bootstrap` with `roc_auc`.

    >>> delong([1, 1, 1, 0, 0, 0], [6, 5, 2, 4, 3, 1], [6, 1, 2, 4, 3, 5])
    0.444 (-0.172 to 1.06), p = 0.16
    """
    _tail = (1 + confidence_level(confidence)) / 2
    _of_positives, _of_negatives = _placements(y_true, score_a, score_b, pos_label)
    v = _of_positives  # for each positive, the share of negatives that it outranks (a's minus b's)
    w = _of_negatives  # for each negative, the share of positives that outrank it
    m, n = len(v), len(w)  # positives and negatives
    if not m or not n:
        return DeLongResult(undefined("y_true needs both positives and negatives"))
    value = float(np.mean(v))  # the AUC, or the difference of two
    if m == 1 or n == 1:
        return DeLongResult(value, undefined("one sample of a class shows no variance"))
    variance_v = np.sum((v - value) ** 2) / (m - 1)
    variance_w = np.sum((w - value) ** 2) / (n - 1)
    standard_error = math.sqrt(variance_v / m + variance_w / n)
    if standard_error < 1e-12:
        return DeLongResult(value, value, value, 0.0, undefined("the standard error is 0"))
    z = NormalDist().inv_cdf(_tail)
    low = value - z * standard_error
    high = value + z * standard_error
    if score_b is None:
        low, high = max(low, 0.0), min(high, 1.0)  # an AUC lies from 0 to 1
    chance = 0.5 if score_b is None else 0.0
    statistic = (value - chance) / standard_error
    p_value = math.erfc(abs(statistic) / math.sqrt(2))  # both tails of the bell curve
    return DeLongResult(value, low, high, standard_error, statistic, p_value)


def _placements(
    y_true: ArrayLike, score_a: ArrayLike, score_b: ArrayLike | None, pos_label: Hashable
) -> tuple[Floats, Floats]:
    positive = is_positive(y_true, pos_label)
    given = {"score_a": score_a} | ({} if score_b is None else {"score_b": score_b})
    scores = [as_numbers(each, name) for name, each in given.items()]
    check_paired(y_true=y_true, **given)
    rankings = (Ranking(positive, each) for each in scores)
    a, *b = (ranking.of_rows(*ranking.placements()) for ranking in rankings)
    shares: Floats = a - sum(b)
    return shares[positive], shares[~positive]
