"""Intervals for the areas under the ROC and precision-recall curves."""

import math
from abc import abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, divide
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical, student
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.shares import assumed_effect, share_limits
from bmeg_eval.validation.intervals.units import FEWEST, Units

_BELL_CURVE_FROM = 30  # samples in the smaller class; with fewer, DeLong's limits miss too often
_PERSUADED_BY = 2  # mistakes, after which the data count as much as the formula


class Ranking:
    """The distinct scores in rising order, and the positives and negatives that have each."""

    def __init__(self, positive: Bools, scores: Floats) -> None:
        self.positive, self.scores = positive, scores
        levels, counts = np.unique(scores, return_counts=True)
        at = np.searchsorted(levels, np.sort(scores.compress(positive)))
        self.positives = np.bincount(at, minlength=len(levels)).astype(float)
        self.negatives = counts - self.positives
        self.n_positive, self.n_negative = len(at), len(scores) - len(at)

    @cached_property
    def _place(self) -> Ints:
        """Where each row's value stands, if the positives' follow the negatives'."""
        level: Ints = np.unique(self.scores, return_inverse=True)[1]
        return level + len(self.positives) * self.positive

    def of_rows(self, if_positive: Floats, if_negative: Floats) -> Floats:
        """Hand each row the value for its class at its score."""
        return np.concatenate([if_negative, if_positive])[self._place]

    def placements(self) -> tuple[Floats, Floats]:
        """The share of its pairs that a positive, and a negative, wins at each score."""
        below = np.cumsum(self.negatives) - self.negatives / 2
        above = self.n_positive - np.cumsum(self.positives) + self.positives / 2
        return divide(below, self.n_negative), divide(above, self.n_positive)


class Area(Scored):
    """What the two areas share."""

    bounds = (0.0, 1.0)

    def __init__(self, value: float, units: Units, ranking: Ranking) -> None:
        super().__init__(value, units)
        self.ranking, self.positive = ranking, ranking.positive

    @cached_property
    def freedom(self) -> float:
        return self.units.freedom(self.positive.astype(np.intp))

    @abstractmethod
    def _changes_by_score(self) -> tuple[Floats, Floats]:
        """The area minus the area without one positive, and one negative, at each score."""

    def _variance(self) -> float:
        """The jackknife's. Without groups it needs no second sort to find each row's score."""
        if self.units.group is not None:
            return Spread.of(self.changes).error ** 2
        up, down = self._changes_by_score()
        positives, negatives, n = self.ranking.positives, self.ranking.negatives, self.units.count
        mean = (positives @ up + negatives @ down) / n
        return float(positives @ (up - mean) ** 2 + negatives @ (down - mean) ** 2) * (n - 1) / n

    def find_changes(self) -> Floats:
        """A group's change is that of its rows, each of which leaves a class smaller."""
        row_changes = self.ranking.of_rows(*self._changes_by_score())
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
        seen = self._variance() / variance if variance else 1.0
        if not grouped:
            seen *= (critical(confidence, freedom) / critical(confidence)) ** 2
        mistakes = min(self.value, 1 - self.value) * np.count_nonzero(sizes)
        blend = (mistakes * seen + _PERSUADED_BY * assumed_effect(sizes)) / (
            mistakes + _PERSUADED_BY
        )
        return max(seen, blend), freedom if grouped else math.inf


class RocArea(Area):
    """The area under the ROC curve."""

    @property
    def is_fixed(self) -> bool:
        return len(self.ranking.positives) == 1

    def _changes_by_score(self) -> tuple[Floats, Floats]:
        up, down = self.ranking.placements()
        m, n = self.ranking.n_positive, self.ranking.n_negative
        return divide(up - self.value, m - 1), divide(down - self.value, n - 1)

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
        found = student(gap, error, welch, confidence, "DeLong, Student's t")
        return Spread.of(gaps).stretch_outwards(found, critical(confidence, welch))


class AveragePrecision(Area):
    """The mean, over the positives, of the precision at each one's score."""

    @property
    def step(self) -> float:
        """What it would cost if one positive were ranked last."""
        return max(self.value - float(self.positive.mean()), 0.0) / self.ranking.n_positive

    def _changes_by_score(self) -> tuple[Floats, Floats]:
        ranking = self.ranking
        found = np.cumsum(ranking.positives[::-1])[::-1]
        called = found + np.cumsum(ranking.negatives[::-1])[::-1]
        precision, others = found / called, np.maximum(called - 1, 1)
        total = float(ranking.positives @ precision)

        def total_without(found: Floats) -> Floats:
            """A row is among those called at its own score, and at every lower one."""
            gains: Floats = ranking.positives * (found / others - precision)
            return total + np.cumsum(gains)

        rest = total_without(found - 1) - (found - 1) / others
        m = ranking.n_positive
        return self.value - divide(rest, m - 1), self.value - total_without(found) / m

    def limits(self, confidence: float) -> Limits:
        """As a proportion of the positives (Boyd, Eng and Page 2013), or of fewer if need be."""
        if not self.ranking.n_negative:
            raise NoInterval("there are no negatives")
        share, n = min(self.value, 1.0), self.ranking.n_positive
        times, freedom = self._widening(share * (1 - share) / n, confidence)
        found = share_limits(share, n / times, confidence, freedom)
        return found._replace(method="Wilson, effective size")


AREAS: dict[str, Any] = {"roc_auc": RocArea, "average_precision": AveragePrecision}
