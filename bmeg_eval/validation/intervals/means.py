"""Jackknife intervals for a mean, and for scores that are a formula of several means."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.inputs import as_floats, as_numbers, reaches
from bmeg_eval._shared.labels import chosen_labels, code_labels, is_positive, positions
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.shares import assumed_effect
from bmeg_eval.validation.intervals.units import Units

_WELL_INFORMED = 20  # the sum of p(1 - p), above which a logistic fit is near a bell curve
_AT_A_TIME = 50_000  # rows, so that the terms of millions are never all in memory


class Scale(NamedTuple):
    """The range of a score, and a rising function of it whose errors are nearer a bell curve."""

    bounds: tuple[float, float] = (-math.inf, math.inf)
    there: Callable[[Any], Any] = np.positive
    back: Callable[[Any], Any] = np.positive
    of_squares: bool = False  # whether it gives a mean of squared errors
    of_spreads: bool = False  # whether it is made of variances, which a few rows can decide


_LOSS = Scale((0.0, math.inf))
_SQUARES = _LOSS._replace(of_squares=True)
_ROOT = _SQUARES._replace(there=np.square, back=lambda x: np.sqrt(np.maximum(x, 0)))
_FISHER = Scale((-1.0, 1.0), np.arctanh, np.tanh, of_spreads=True)
_UNEXPLAINED = Scale(
    (-math.inf, 1.0), lambda r2: -np.log1p(-r2), lambda x: -np.expm1(-x), of_spreads=True
)


class Smooth(Scored):
    """A score that moves little when one unit is left out."""

    scale = Scale()

    def limits(self, confidence: float) -> Limits:
        freedom, there = self.freedom, self.scale.there
        centre = float(there(self.value))
        if not math.isfinite(centre):
            raise NoInterval("it is perfect, which hides how much it can vary")
        changes = self.changes if there is np.positive else self._on_the_scale(centre)
        spread = Spread.of(changes)
        spread.require_some(centre)
        if self.scale.of_spreads:
            freedom = min(freedom, max(spread.freedom, 4))
        t = critical(confidence, freedom)
        below, above = spread.reach(t)
        if self.scale.of_squares:
            # A few rows understate the skew of squares. Allow for that of a gamma distribution
            # with this mean and error, which is what the squares of bell-curve errors have.
            gamma = replace(spread, skew=min(2 * spread.error / centre, 1.0))
            above = max(above, gamma.reach(t)[1])
        low, high = self.scale.back(np.array([centre - below, centre + above])).tolist()
        if self.scale.of_spreads:  # one large error, stretched on a log scale, reaches absurdly far
            plain = Spread.of(self.changes).reach(critical(confidence, self.freedom))
            low = max(low, self.value - 3 * plain[0])
        return Limits(low, high, "jackknife")

    def _on_the_scale(self, centre: float) -> Floats:
        """Without its only error a score is perfect, and infinitely far off. So there is a cap."""
        there = self.scale.there
        step = max(1e-6 * np.abs(self.changes).max(), 64 * math.ulp(self.value))
        most = 2 * self.changes * (centre - there(self.value - step)) / step
        changes = centre - there(self.value - self.changes)
        return np.asarray(np.where(np.abs(changes) <= np.abs(most), changes, most))


class OfMeans(Smooth):
    """`formula` of the number of rows and the means of the `terms` of the columns."""

    def __init__(
        self,
        value: float,
        units: Units,
        columns: list[Floats],
        scale: Scale,
        formula: Callable[..., Any] = lambda n, mean: mean,
        terms: Callable[..., list[Floats]] = lambda *columns: list(columns),
    ) -> None:
        super().__init__(value, units)
        self.columns, self.formula, self.terms = columns, formula, terms
        self.scale, self.bounds = scale, scale.bounds

    def _unit_sums(self) -> Iterator[list[Any]]:
        """The units' sizes and their sums of each term, some units at a time."""
        if self.units.group is not None:
            yield [self.units.sizes, *map(self.units.add_up, self.terms(*self.columns))]
            return
        for start in range(0, self.units.n_rows, _AT_A_TIME):
            yield [1, *self.terms(*(each[start : start + _AT_A_TIME] for each in self.columns))]

    def find_changes(self) -> Floats:
        n = self.units.n_rows
        totals = np.sum([[each.sum() for each in sums] for _, *sums in self._unit_sums()], axis=0)
        whole, changes = self.formula(n, *(totals / n)), []
        for size, *sums in self._unit_sums():
            rest = [(total - own) / (n - size) for total, own in zip(totals, sums, strict=True)]
            changes.append(whole - self.formula(n - size, *rest))
        return np.concatenate(changes)


class Bounded(OfMeans):
    """The mean of one score per row that cannot leave its range, such as Dice."""

    def limits(self, confidence: float) -> Limits:
        """By the rule of three, 3 rows in n could be at either end though the sample has none."""
        found = super().limits(confidence)
        rows = self.units.n_rows / assumed_effect(self.units.sizes)
        unseen = 1 - (1 - confidence) ** (1 / rows)
        low, high = (self.value + unseen * (end - self.value) for end in self.bounds)
        return found._replace(low=min(found.low, low), high=max(found.high, high))


def plain_mean(value: float, units: Units, scores: Floats, scale: Scale) -> Scored:
    """The mean of one score per row."""
    kind = Bounded if np.isfinite(scale.bounds).all() else OfMeans
    return kind(value, units, [scores], scale)


def _errors(
    name: str, value: float, units: Units, y: Floats, p: Floats, o: dict[str, Any]
) -> Scored:
    """Scores of predicted numbers. Columns are centred first, so that squares lose no digits."""
    if name == "mean_absolute_error":
        return OfMeans(value, units, [y, p], _LOSS, terms=lambda y, p: [np.abs(p - y)])
    if name in ("mean_squared_error", "root_mean_squared_error"):
        scale, power = (_SQUARES, 1) if name == "mean_squared_error" else (_ROOT, 0.5)
        return OfMeans(
            value,
            units,
            [y, p],
            scale,
            lambda n, mse: np.abs(mse) ** power,
            lambda y, p: [(p - y) ** 2],
        )
    y0, p0 = y.mean(), p.mean()
    if name == "limits_of_agreement":
        k = {"bias": 0, "low": -1, "high": 1}[o["part"]] * o.get("n_sd", 1.96)
        return OfMeans(
            value,
            units,
            [y, p],
            Scale(of_spreads=k != 0),
            lambda n, d, dd: d + k * np.sqrt(np.abs(dd - d**2) * n / (n - 1)),
            lambda y, p: [d := p - y - (p0 - y0), d**2],
        )
    if name == "r_squared":
        return OfMeans(
            value,
            units,
            [y, p],
            _UNEXPLAINED,
            lambda n, mse, u, uu: 1 - mse / (uu - u**2),
            lambda y, p: [(p - y) ** 2, u := y - y0, u**2],
        )

    def correlation(n: Any, u: Any, v: Any, uu: Any, vv: Any, uv: Any) -> Any:
        covariance, of_true, of_pred = uv - u * v, uu - u**2, vv - v**2
        if name == "pearson_correlation":
            return covariance / np.sqrt(of_true * of_pred)
        return 2 * covariance / (of_true + of_pred + (u + y0 - v - p0) ** 2)

    return OfMeans(
        value,
        units,
        [y, p],
        _FISHER,
        correlation,
        lambda y, p: [u := y - y0, v := p - p0, u * u, v * v, u * v],
    )


def _losses(name: str, y_true: Any, y_score: Any, o: dict[str, Any]) -> tuple[Floats, Scale]:
    """Each row's own score, for the scores of probabilities that are a plain mean."""
    if name == "categorical_cross_entropy":
        found, codes = code_labels(y_true, "y_true")
        classes = found if o.get("labels") is None else chosen_labels(o["labels"], found)
        own = as_floats(y_score, "y_score")[np.arange(len(codes)), positions(found, classes)[codes]]
        return -np.log(own), _LOSS
    y, p = is_positive(y_true, o.get("pos_label")), as_numbers(y_score, "y_score")
    if name == "binary_cross_entropy":
        return -np.log(np.where(y, p, 1 - p)), _LOSS
    if name == "brier_score":
        return (p - y) ** 2, Scale((0.0, 1.0))
    odds = o["threshold"] / (1 - o["threshold"])
    return np.where(y, 1.0, -odds) * reaches(p, y_score, o["threshold"]), Scale((-odds, 1.0))


class Recalibration(Smooth):
    """The slope or intercept of a logistic fit. One Newton step stands for each refit."""

    def __init__(self, value: float, units: Units, y: Any, p: Floats, *, slope: bool) -> None:
        super().__init__(value, units)
        self.y, self.p, self.slope = y, p, slope

    def limits(self, confidence: float) -> Limits:
        """Risks near 0 and 1 say little of the intercept. Wilson's idea then reaches further."""
        from scipy.optimize import brentq
        from scipy.special import expit, logit

        found = super().limits(confidence)
        if self.slope:
            return found
        x = logit(self.p)
        fitted = expit(self.value + x)
        if fitted @ (1 - fitted) > _WELL_INFORMED:
            return found

        of_rows = self.y - fitted
        of_units = self.units.add_up(of_rows)
        clustering = max(1.0, float(of_units @ of_units / (of_rows @ of_rows)))

        def surprise(intercept: float) -> float:
            """Overconfident risks miss by more than they say, but no more than their mean would."""
            risk = expit(intercept + x)
            misses = self.units.add_up(self.y - risk)
            most = clustering * risk.sum() * (1 - risk.mean())
            variance = max(risk @ (1 - risk), min(len(misses) * misses.var(), most))
            return float(misses.sum() ** 2 - critical(confidence) ** 2 * variance)

        far = np.abs(x[np.isfinite(x)]).max() + 30
        low, high = (
            brentq(surprise, self.value, end, xtol=1e-6) if surprise(end) > 0 else end * math.inf
            for end in (-far, far)
        )
        return found._replace(low=min(found.low, low), high=max(found.high, high))

    def find_changes(self) -> Floats:
        from scipy.optimize import brentq
        from scipy.special import expit, logit

        x, events = logit(self.p), np.count_nonzero(self.y)
        if self.slope:
            line = self.value * x
            reach = np.abs(line).max() + 50
            line += brentq(lambda a: expit(a + line).sum() - events, -reach, reach, xtol=1e-8)
        fitted = expit(line if self.slope else self.value + x)
        weight = fitted * (1 - fitted)
        residual, w = self.units.add_up(self.y - fitted), self.units.add_up(weight)
        if not self.slope:
            return np.asarray(residual / (w.sum() - w))
        x -= weight @ x / weight.sum()
        pull, wx, wxx = map(self.units.add_up, ((self.y - fitted) * x, weight * x, weight * x * x))
        w, wxx = w.sum() - w, wxx.sum() - wxx
        return np.asarray((w * pull + wx * residual) / (w * wxx - wx**2))


OF_NUMBERS = {
    "mean_absolute_error",
    "mean_squared_error",
    "root_mean_squared_error",
    "r_squared",
    "limits_of_agreement",
    "pearson_correlation",
    "concordance_correlation",
}
OF_RISKS = {"brier_score", "net_benefit", "binary_cross_entropy", "categorical_cross_entropy"}
FITTED = {"calibration_slope", "calibration_intercept"}
NAMES = OF_NUMBERS | OF_RISKS | FITTED
OPTIONS = {"pos_label", "labels", "threshold", "n_sd", "part"}


def score_smoothly(
    name: str, options: dict[str, Any], value: float, y_true: Any, y_pred: Any, units: Units
) -> Scored:
    """The score with this name."""
    if name in OF_RISKS:
        losses, scale = _losses(name, y_true, y_pred, options)
        return plain_mean(value, units, losses, scale)
    p = as_numbers(y_pred, "y_pred")
    if name in FITTED:
        y = is_positive(y_true, options.get("pos_label"))
        return Recalibration(value, units, y, p, slope=name == "calibration_slope")
    return _errors(name, value, units, as_numbers(y_true, "y_true"), p, options)
