"""One model under one metric. Each family of scores refines this."""

import math
from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.validation.intervals.estimate import Limits
from bmeg_eval.validation.intervals.jackknife import Spread, critical, student
from bmeg_eval.validation.intervals.units import Units

_KEPT_UNITS = 200_000  # above this, finding the changes again is cheaper than the memory


class Scored(ABC):
    """A score that knows how it would change without each unit."""

    bounds = (-math.inf, math.inf)  # of the true value

    def __init__(self, value: float, units: Units) -> None:
        self.value, self.units = value, units
        self._changes: Floats | None = None

    @abstractmethod
    def find_changes(self) -> Floats:
        """The score minus the score without each unit."""

    @abstractmethod
    def limits(self, confidence: float) -> Limits:
        """The confidence interval of the score."""

    @cached_property
    def freedom(self) -> float:
        """The degrees of freedom of its standard error."""
        return self.units.freedom()

    @property
    def changes(self) -> Floats:
        """`find_changes`, found once however many models this one is compared with."""
        changes = self.find_changes() if self._changes is None else self._changes
        if len(changes) <= _KEPT_UNITS:
            self._changes = changes
        return changes

    @property
    def step(self) -> float:
        """The most that one mistake more or less would change the score, if it counts mistakes."""
        return 0.0

    @property
    def is_fixed(self) -> bool:
        """Whether the model would get this score on any data, as one that ignores them may."""
        return False

    def minus(self, other: "Scored", confidence: float) -> Limits:
        """The interval of a difference. Both lose the same units, so shared luck cancels."""
        freedom = min(self.freedom, other.freedom)
        spread = Spread.of(self.changes - other.changes)
        step = max(self.step, other.step)
        if not step:
            spread.require_some(max(abs(self.value), abs(other.value)))
        # Half a disagreement each way stands for those that the test set happened to lack.
        error = float(np.hypot(spread.error, step))
        freedom *= (error / spread.error) ** 4 if spread.error else math.inf  # Satterthwaite
        found = student(self.value - other.value, error, freedom, confidence)
        return spread.stretch_outwards(found, critical(confidence, freedom))
