"""Whether predicted risks can be taken at their word, and what acting on them gains.

`y_score` is the probability of `pos_label`, from 0 to 1. Every other label is negative.
"""

from collections.abc import Hashable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, undefined
from bmeg_eval._shared.inputs import one_of, reaches, real_number, whole_number
from bmeg_eval.metrics.classification.recalibration import best_line, best_shift
from bmeg_eval.metrics.classification.score_tables import outcomes

Strategy = Literal["uniform", "quantile"]

MAX_BINS = 10_000
_CERTAIN = "y_score holds a risk of exactly 0 or 1, whose log-odds are infinite"


class CalibrationCurve(NamedTuple):
    """One point per bin that holds a sample, from the lowest risks to the highest."""

    observed: Floats
    predicted: Floats


def brier_score(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None) -> float:
    """The mean squared gap between the risk given and what happened (1 or 0).

    >>> round(brier_score([1, 0, 1, 0], [0.9, 0.2, 0.4, 0.1]), 4)
    0.105
    """
    y, p = outcomes(y_true, y_score, pos_label)
    return float(np.mean((p - y) ** 2))


def calibration_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    n_bins: int = 5,
    strategy: Strategy = "uniform",
    pos_label: Hashable = None,
) -> CalibrationCurve:
    """Among samples given a similar risk: the fraction that were positive, and their mean risk.

    "uniform" bins are equally wide, and "quantile" bins about equally full. A risk on an edge
    goes to the lower bin, and empty bins are left out.

    >>> calibration_curve([0, 1, 0, 1, 0, 1], [0.1, 0.2, 0.3, 0.4, 0.7, 0.9], n_bins=2)
    CalibrationCurve(observed=array([0.5, 0.5]), predicted=array([0.25, 0.8 ]))
    """
    samples, positives, total_risk = risk_bins(y_true, y_score, n_bins, strategy, pos_label)
    observed = positives / samples
    predicted = total_risk / samples
    return CalibrationCurve(observed, predicted)


def calibration_intercept(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """What must be added to all the log-odds for the risks to be right on average.

    0 is ideal. Below 0 the risks are too high, and above 0 too low. The slope is held at 1.

    >>> round(calibration_intercept([0, 0, 0, 1, 0, 1], [0.2, 0.4, 0.5, 0.6, 0.8, 0.9]), 4)
    -1.2549
    """
    y, p = outcomes(y_true, y_score, pos_label)
    if p.min() == 0 or p.max() == 1:
        return undefined(_CERTAIN)
    log_odds = np.log(p / (1 - p))
    return best_shift(y, log_odds)  # the shift at which the risks add up to the positives


def calibration_slope(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Hashable = None
) -> float:
    """What the log-odds must be multiplied by to fit the outcomes best.

    1 is ideal. Below 1 the risks are too extreme, above 1 too timid, and below 0 reversed.

    >>> round(calibration_slope([0, 0, 0, 1, 0, 1], [0.2, 0.4, 0.5, 0.6, 0.8, 0.9]), 4)
    1.3329
    """
    y, p = outcomes(y_true, y_score, pos_label)
    if p.min() == 0 or p.max() == 1:
        return undefined(_CERTAIN)
    log_odds = np.log(p / (1 - p))
    a, b = best_line(y, log_odds)
    return b


def net_benefit(
    y_true: ArrayLike, y_score: ArrayLike, *, threshold: float, pos_label: Hashable = None
) -> float:
    """True positives per sample, less the false positives at the price that `threshold` implies.

    Those with a risk at or above the threshold are treated. Treating nobody scores 0; to score
    treating everybody, give everybody a risk of 1.

    >>> net_benefit([1, 1, 0, 0, 0], [0.9, 0.3, 0.6, 0.2, 0.1], threshold=0.2)
    0.3
    """
    tp, fp, n = treated_counts(y_true, y_score, threshold, pos_label)
    price = threshold / (1 - threshold)  # of one false positive, in true positives
    return float((tp - price * fp) / n)


def risk_bins(
    y_true: ArrayLike, y_score: ArrayLike, n_bins: int, strategy: Strategy, pos_label: Hashable
) -> tuple[Ints, Floats, Floats]:
    """Sort the samples into bins by risk, and add up each bin that is not empty."""
    one_of("strategy", strategy, ("uniform", "quantile"))
    n_bins = whole_number("n_bins", n_bins)
    if n_bins > MAX_BINS:
        raise ValueError(f"n_bins is {n_bins:,}. Use at most {MAX_BINS:,}; 5 to 20 is usual.")
    y, p = outcomes(y_true, y_score, pos_label)
    edges = np.linspace(0, 1, n_bins + 1)
    if strategy == "quantile":
        edges = np.percentile(p, 100 * edges)
    place = np.searchsorted(edges[1:-1], p)
    samples = np.bincount(place)
    positives, total_risk = (np.bincount(place, each).astype(float) for each in (y, p))
    used = samples > 0
    return samples[used], positives[used], total_risk[used]


def treated_counts(
    y_true: ArrayLike, y_score: ArrayLike, threshold: float, pos_label: Hashable
) -> tuple[int, int, int]:
    """Of the n samples, count the positives and negatives whose risk reaches the threshold."""
    if real_number("threshold", threshold, 0, 1) == 1:
        raise ValueError("threshold is 1, which prices a false positive infinitely. Use less.")
    y, p = outcomes(y_true, y_score, pos_label)
    treated = reaches(p, y_score, threshold)
    tp = int(y @ treated)
    return tp, int(np.count_nonzero(treated)) - tp, len(y)
