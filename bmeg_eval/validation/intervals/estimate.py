"""What every interval method returns, and the names of the methods."""

import math
from dataclasses import dataclass
from typing import NamedTuple

METHODS = {
    "Wilson": "Wilson's score interval (Wilson 1927)",
    "modified Wilson": "Wilson's score interval, with a Poisson limit for a count of 1 to 3 "
    "(Brown, Cai and DasGupta 2001)",
    "Wilson, effective size": "Wilson's score interval with an effective sample size "
    "(Korn and Graubard 1998)",
    "Wilson, cross-validated": "Wilson's score interval, with its lower limit from choosing each "
    "cluster's class on half of the samples and scoring the other half",
    "Newcombe": "Newcombe's score interval for an area under the ROC curve (Newcombe 2006), "
    "widened where the jackknife finds more variance",
    "Dirichlet": "the middle of the scores of confusion matrices drawn from a Dirichlet "
    "distribution (Goutte and Gaussier 2005)",
    "jackknife": "the jackknife (Efron and Tibshirani 1993) with Student's t, stretched on the "
    "side of the longer tail and for extreme values that the sample may lack",
    "jackknife, less its bias": "the jackknife (Efron and Tibshirani 1993) with Student's t, "
    "corrected for the score's bias",
    "McNemar": "McNemar's exact test (McNemar 1947), with an interval built from its limits",
    "DeLong": "DeLong's test (DeLong, DeLong and Clarke-Pearson 1988)",
    "DeLong, Student's t": "DeLong's standard error (DeLong, DeLong and Clarke-Pearson 1988) with "
    "Student's t, because a class is small",
    "BCa bootstrap": "the bias-corrected and accelerated bootstrap (Efron 1987), expanded for "
    "small samples (Hesterberg 2015)",
    "percentile bootstrap": "the middle of the scores of resamples (Efron 1979)",
}


class NoInterval(Exception):
    """The data allow no honest interval. The message completes "No interval, because ..."."""


class Limits(NamedTuple):
    """What a method finds."""

    low: float
    high: float
    method: str
    p_value: float = math.nan


@dataclass(frozen=True, eq=False)
class Estimate:
    """A score, or a difference of two, with its confidence interval.

    `method` is a key of `METHODS`. Where no honest interval exists the limits are NaN, and
    `reason` says why. Only a difference has a `p_value`, and not under every method.
    """

    value: float
    low: float = math.nan
    high: float = math.nan
    method: str = ""
    p_value: float = math.nan
    reason: str = ""
    confidence: float = 0.95

    @property
    def excludes_zero(self) -> bool:
        """For a difference: whether the data tell the two models apart."""
        return self.low > 0 or self.high < 0

    def __repr__(self) -> str:
        if math.isnan(self.low):
            return f"{self.value:#.3g} (no interval{': ' if self.reason else ''}{self.reason})"
        limits = f"{100 * self.confidence:g}% interval {self.low:#.3g} to {self.high:#.3g}"
        test = "" if math.isnan(self.p_value) else f", p = {self.p_value:#.2g}"
        return f"{self.value:#.3g} ({limits}, {self.method}{test})"
