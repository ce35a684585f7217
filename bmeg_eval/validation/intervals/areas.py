"""Intervals for the areas under the ROC and precision-recall curves."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, divide
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical, student
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.shares import LIKENESS, share_limits
from bmeg_eval.validation.intervals.units import FEWEST, Units

_BELL_CURVE_FROM = 20  # samples in the smaller class; with 5, DeLong's test rejects 12% of the time
_PERSUADED_BY = 2  # mistakes, after which the data count as much as the formula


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
        return self.of_rows(
            divide(negatives_below, self.n_negative), divide(positives_above, self.n_positive)
        )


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

    def _widening(self, variance: float, confidence: float) -> tuple[float, float]:
        """How many times a formula's variance is to be taken, and the degrees of freedom.

        The jackknife can always raise it, but lowers it only once enough mistakes have been seen.
        """
        rarer = self.positive if self.positive.mean() <= 0.5 else ~self.positive
        sizes, grouped = self.units.add_up(rarer.astype(float)), self.units.group is not None
        if not grouped and sizes.sum() < FEWEST:
            return 1.0, math.inf
        freedom = self.freedom
        seen = Spread.of(self.changes).error ** 2 / variance if variance else 1.0
        if not grouped:
            seen *= (critical(confidence, freedom) / critical(confidence)) ** 2
        assumed = 1 + (sizes @ sizes / sizes.sum() - 1) * LIKENESS
        mistakes = min(self.value, 1 - self.value) * np.count_nonzero(sizes)
        blend = (mistakes * seen + _PERSUADED_BY * assumed) / (mistakes + _PERSUADED_BY)
        return max(seen, blend), freedom if grouped else math.inf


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

        times, freedom = self._widening(variance(self.value), confidence)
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
        gaps = self.changes - other.changes  # each is a placement over the rest of its class
        parts = np.array([gaps[self.positive].var(), gaps[~self.positive].var()]) * (sizes - 1)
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
        times, freedom = self._widening(share * (1 - share) / n, confidence)
        found = share_limits(share, n / times, confidence, freedom)
        return found._replace(method="Wilson, effective size")


AREAS: dict[str, Any] = {"roc_auc": RocArea, "average_precision": AveragePrecision}
