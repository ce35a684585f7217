"""A 95% interval for any score or difference, in a time that grows only with the rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.validation import bootstrap, paired_bootstrap, wilson_interval

BOOTSTRAP_ROWS = 2_000  # above this, rescoring 2,000 resamples row by row is too slow
WILSON, BOOTSTRAP, JACKKNIFE = "Wilson", "bootstrap", "jackknife"


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% limits, and how they were found. NaN means undefined."""

    value: float
    low: float = math.nan
    high: float = math.nan
    method: str = ""
    undefined_share: float = 0.0  # of the resamples


def proportion(successes: int, n: int) -> Estimate:
    """For independent rows."""
    return Estimate(successes / n if n else math.nan, *wilson_interval(successes, n), WILSON)


class Units:
    """What was sampled independently: the rows, or their groups."""

    def __init__(self, n_rows: int, groups: Ints | None) -> None:
        self.n_rows, self.groups = n_rows, groups
        self.count = n_rows if groups is None else int(groups.max()) + 1
        self.n_parts = min(self.count, 200 if n_rows <= 20_000 else 20)

    @cached_property
    def part(self) -> NDArray[np.uint8]:
        """Each row's part, when the units are dealt at random into parts of equal size."""
        dealt = (np.random.default_rng(0).permutation(self.count) % self.n_parts).astype(np.uint8)
        return dealt if self.groups is None else dealt[self.groups]


class Scorer:
    """One metric against one truth, for any number of models."""

    def __init__(
        self,
        metric: Callable[..., Any],
        truth: NDArray[Any],
        models: dict[Any, NDArray[Any]],
        units: Units,
        method: str,
        limits: tuple[float, float],
        **options: Any,
    ) -> None:
        self.metric, self.truth, self.models, self.units = metric, truth, models, units
        self.method, self.limits, self.options = method, limits, options
        self._values: dict[Any, float] = {}
        self._left_out: dict[Any, Floats] = {}

    def value(self, model: Any) -> float:
        """The score on all the rows."""
        if model not in self._values:
            self._values[model] = float(self.metric(self.truth, self.models[model], **self.options))
        return self._values[model]

    def estimate(self, model: Any) -> Estimate:
        """The score and its interval."""
        if self.method == BOOTSTRAP:
            return self._resampled(bootstrap, model)
        return _jackknife(self.value(model), self._without_each_part(model), *self.limits)

    def difference(self, a: Any, b: Any) -> Estimate:
        """a minus b. Both lose or repeat the same rows, so the luck that they share cancels."""
        if self.method == BOOTSTRAP:
            return self._resampled(paired_bootstrap, a, b)
        gaps, span = self._without_each_part(a) - self._without_each_part(b), np.ptp(self.limits)
        return _jackknife(self.value(a) - self.value(b), gaps, -span, span)

    def _resampled(self, procedure: Callable[..., Any], *models: Any) -> Estimate:
        columns = [self.models[model] for model in models]
        got = procedure(self.metric, self.truth, *columns, groups=self.units.groups, **self.options)
        return Estimate(got.value, got.low, got.high, BOOTSTRAP, got.n_undefined / len(got.values))

    def _without_each_part(self, model: Any) -> Floats:
        if self.units.n_parts < 2:
            return np.array([math.nan])
        if model not in self._left_out:
            rests = (self.units.part != part for part in range(self.units.n_parts))
            column = self.models[model]
            self._left_out[model] = np.array(
                [self.metric(self.truth[rest], column[rest], **self.options) for rest in rests]
            )
        return self._left_out[model]


def _jackknife(value: float, without_part: Floats, lowest: float, highest: float) -> Estimate:
    """The delete-a-group jackknife (Kott, Journal of Official Statistics 17, 2001)."""
    from scipy.special import stdtrit

    parts = len(without_part)
    standard_error = math.sqrt((parts - 1) * np.var(without_part))
    margin = stdtrit(parts - 1, 0.975) * standard_error
    low, high = np.clip([value - margin, value + margin], lowest, highest).tolist()
    return Estimate(value, low, high, JACKKNIFE)
