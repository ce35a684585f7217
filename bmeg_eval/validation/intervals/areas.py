"""Intervals for the areas under the ROC and precision-recall curves, and DeLong's test."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, divide, undefined
from bmeg_eval._shared.inputs import as_numbers, check_paired
from bmeg_eval._shared.labels import is_positive
from bmeg_eval.validation._checks import confidence_level
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical, student
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.shares import LIKENESS, share_limits
from bmeg_eval.validation.intervals.units import Units

_BELL_CURVE_FROM = 20  # samples in the smaller class; with 5, DeLong's test rejects 12% of the time


class Ranking:
    """The distinct scores in rising order, and the positives and negatives that have each."""

    def __init__(self, positive: Bools, scores: Floats) -> None:
        self.positive = positive
        order = np.argsort(scores)
        rising = scores[order]
        level = np.r_[0, np.cumsum(rising[1:] != rising[:-1])]
        self.level: Ints = np.empty_like(level)
        self.level[order] = level
        self.positives = np.bincount(level, positive[order])
        self.negatives = np.bincount(level) - self.positives
        self.n_positive, self.n_negative = int(self.positives.sum()), int(self.negatives.sum())

    def of_rows(self, if_positive: Floats, if_negative: Floats) -> Floats:
        """Hand each row the value for its class at its score."""
        values = if_negative[self.level]
        values[self.positive] = if_positive[self.level[self.positive]]
        return values

    def placements(self) -> Floats:
        """For each row, the share of its pairs with the other class that are ranked rightly."""
        negatives_below = np.cumsum(self.negatives) - self.negatives / 2
        positives_above = self.n_positive - np.cumsum(self.positives) + self.positives / 2
        return self.of_rows(negatives_below / self.n_negative, positives_above / self.n_positive)


def _delong_variances(placements: Floats, positive: Bools) -> tuple[float, float]:
    """The parts of the variance that come from the positives and from the negatives."""
    first, second = placements[positive], placements[~positive]
    return float(first.var(ddof=1)) / len(first), float(second.var(ddof=1)) / len(second)


@dataclass(frozen=True)
class DeLongResult:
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
    pos_label: Hashable = 1,
    confidence: float = 0.95,
) -> DeLongResult:
    """DeLong's test of whether two scores have the same ROC AUC, or one has an AUC of 0.5.

    It needs independent samples, and 20 or more in each class. For fewer, for an AUC near 1 or
    for several samples per patient, use `bootstrap` or `paired_bootstrap` with `roc_auc`.

    >>> delong([1, 1, 1, 0, 0, 0], [6, 5, 2, 4, 3, 1], [6, 1, 2, 4, 3, 5])
    0.444 (-0.172 to 1.06), p = 0.16
    """
    confidence, positive = confidence_level(confidence), is_positive(y_true, pos_label)
    given = {"score_a": score_a} | ({} if score_b is None else {"score_b": score_b})
    scores = [as_numbers(each, name) for name, each in given.items()]
    check_paired(y_true=y_true, **given)
    fewest = min(np.count_nonzero(positive), np.count_nonzero(~positive))
    if not fewest:
        return DeLongResult(undefined("y_true needs both positives and negatives"))
    placements = Ranking(positive, scores[0]).placements()
    if score_b is not None:
        placements -= Ranking(positive, scores[1]).placements()
    value = float(placements[positive].mean())
    if fewest == 1:
        return DeLongResult(value, undefined("one sample of a class shows no variance"))
    error = math.sqrt(sum(_delong_variances(placements, positive)))
    if error < 1e-12:
        nan = undefined("the standard error is 0: all samples of a class are ranked alike")
        return DeLongResult(value, value, value, 0.0, nan, nan)
    margin, chance = critical(confidence) * error, 0.5 if score_b is None else 0.0
    low, high = value - margin, value + margin
    if score_b is None:
        low, high = max(low, 0.0), min(high, 1.0)
    statistic = (value - chance) / error
    return DeLongResult(value, low, high, error, statistic, math.erfc(abs(statistic) / 2**0.5))


class Area(Scored):
    """What the two areas share."""

    bounds = (0.0, 1.0)

    def __init__(self, value: float, units: Units, ranking: Ranking) -> None:
        super().__init__(value, units)
        self.ranking, self.positive = ranking, ranking.positive

    @cached_property
    def freedom(self) -> float:
        return self.units.freedom(self.positive.astype(np.intp))

    def _of_units(self, row_changes: Floats) -> Floats:
        """A group's change is that of its rows, each of which leaves a class smaller."""
        if self.units.group is None:
            return row_changes
        changes = np.zeros(self.units.count)
        for member in (self.positive, ~self.positive):
            sizes = self.units.add_up(member.astype(float))
            total = self.units.add_up(row_changes * member)
            changes += divide(total * (sizes.sum() - 1), sizes.sum() - sizes)
        return changes

    def _widening(self, variance: float) -> tuple[float, float]:
        """How many times the variance of the formula is to be taken, and its degrees of freedom."""
        grouped = self.units.group is not None
        freedom = self.freedom if grouped else math.inf
        if not grouped and min(self.ranking.n_positive, self.ranking.n_negative) < 2:
            return 1.0, freedom
        seen = max(1.0, Spread.of(self.changes).error ** 2 / variance) if variance else 1.0
        if not grouped:
            return seen, freedom
        # As in `design_effect`, a nearly flawless score cannot show how alike a group's rows are.
        rarer = self.positive if self.positive.mean() <= 0.5 else ~self.positive
        sizes = self.units.add_up(rarer.astype(float))
        assumed = 1 + (sizes @ sizes / sizes.sum() - 1) * LIKENESS
        showing = min(self.value, 1 - self.value) * sizes.sum()
        return max(seen, (showing * seen + assumed) / (showing + 1)), freedom


class RocArea(Area):
    """The area under the ROC curve."""

    @property
    def is_fixed(self) -> bool:
        return len(self.ranking.positives) == 1

    def find_changes(self) -> Floats:
        ranking = self.ranking
        rest = np.where(self.positive, ranking.n_positive - 1.0, ranking.n_negative - 1.0)
        return self._of_units(divide(ranking.placements() - self.value, rest))

    def limits(self, confidence: float) -> Limits:
        """Keep each true area whose own variance puts the one seen within reach."""
        from scipy.optimize import brentq

        m, n = self.ranking.n_positive, self.ranking.n_negative

        def variance(area: float) -> float:
            shape = (1 - area) / (2 - area) + area / (1 + area)
            return area * (1 - area) * (1 + ((m + n) / 2 - 1) * shape) / (m * n)

        times, freedom = self._widening(variance(self.value))
        t = critical(confidence, freedom)

        def excess(area: float) -> float:
            return (self.value - area) ** 2 - t**2 * times * variance(area)

        inside = min(max(self.value, 1e-12), 1 - 1e-12)
        low, high = (end if end == self.value else brentq(excess, end, inside) for end in (0, 1))
        return Limits(float(low), float(high), "Newcombe")

    def minus(self, other: Scored, confidence: float) -> Limits:
        if self.units.group is not None:
            return super().minus(other, confidence)
        sizes = np.array([self.ranking.n_positive, self.ranking.n_negative])
        if sizes.min() < 2:
            raise NoInterval("a class has only one sample")
        parts = np.array(_delong_variances(self.changes - other.changes, self.positive))
        parts *= (sizes - 1.0) ** 2  # a change is a placement over the rest of its class
        error, gap = math.sqrt(parts.sum()), self.value - other.value
        if error < 1e-12:
            raise NoInterval(
                "the two scores never differ in how they rank a positive and a negative"
            )
        if sizes.min() >= _BELL_CURVE_FROM:
            return student(gap, error, math.inf, confidence, "DeLong")
        welch = parts.sum() ** 2 / np.sum(parts**2 / (sizes - 1))
        return student(gap, error, welch, confidence, "DeLong, Student's t")


class AveragePrecision(Area):
    """The mean, over the positives, of the precision at each one's score."""

    def find_changes(self) -> Floats:
        ranking = self.ranking
        found = np.cumsum(ranking.positives[::-1])[::-1]
        called = found + np.cumsum(ranking.negatives[::-1])[::-1]
        precision, others = found / called, np.maximum(called - 1, 1)
        total = float(ranking.positives @ precision)

        def total_without(found: Floats) -> Floats:
            """A row is among those called at its own score, and at every lower one."""
            return total + np.cumsum(ranking.positives * (found / others - precision))

        rest = total_without(found - 1) - (found - 1) / others
        without = ranking.of_rows(
            divide(rest, ranking.n_positive - 1), total_without(found) / ranking.n_positive
        )
        return self._of_units(self.value - without)

    def limits(self, confidence: float) -> Limits:
        """As a proportion of the positives (Boyd, Eng and Page 2013), or of fewer if need be."""
        if not self.ranking.n_negative:
            raise NoInterval("there are no negatives")
        share, n = min(self.value, 1.0), self.ranking.n_positive
        times, freedom = self._widening(share * (1 - share) / n)
        found = share_limits(share, n / times, confidence, freedom)
        return found._replace(method="Wilson, effective size")


AREAS: dict[str, Any] = {"roc_auc": RocArea, "average_precision": AveragePrecision}
