"""The jackknife: leave out each unit in turn, and see how far the score moves."""

import math
from dataclasses import dataclass

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval


def critical(confidence: float, freedom: float = math.inf) -> float:
    """How many standard errors an interval reaches: 1.96 for 95%, and more from few units."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + confidence) / 2))


@dataclass(frozen=True)
class Spread:
    """What the scores without each unit say about the score on all of them."""

    error: float  # the standard error
    bias: float
    skew: float  # from -1 to 1: 1 if a single unit far above the rest makes all the spread
    least: float  # how far below and above the score a single unit's own score can lie
    most: float

    @classmethod
    def of(cls, changes: Floats) -> "Spread":
        """From the score minus the score without each unit."""
        count, mean = len(changes), float(changes.mean())
        if not math.isfinite(mean):
            raise NoInterval("it hangs on a single sample or group, without which it is undefined")
        centred = changes - mean
        least, most = float(centred.min()), float(centred.max())
        size = max(-least, most)
        if size == 0:
            return cls(0.0, (1 - count) * mean, 0.0, 0.0, 0.0)
        centred /= size  # so that cubes cannot overflow
        squares = centred * centred
        total = float(squares.sum())
        error = size * math.sqrt(total * (count - 1) / count)
        skew = float(squares @ centred) / total**1.5
        return cls(error, (1 - count) * mean, skew, (count - 1) * least, (count - 1) * most)

    def require_some(self, size: float) -> None:
        """Refuse a spread that is only the rounding of a number of this size."""
        if self.error <= 1e-11 * abs(size):
            raise NoInterval("every sample gives the same result, which hides how much it can vary")

    def reach(self, t: float) -> tuple[float, float]:
        """How far the interval reaches below and above the score.

        A sample that lacks its share of large errors has both a low mean and a small spread, so
        the side of the long tail must reach further. The other side stops at the last unit seen.
        """
        lean = t * abs(self.skew) * STRETCH
        far = t * self.error * (lean + math.hypot(1, lean))
        if self.skew > 0:
            return min(t * self.error, -self.least), far
        return far, min(t * self.error, self.most)


STRETCH = 0.5


def student(
    value: float, error: float, freedom: float, confidence: float, method: str = "jackknife"
) -> Limits:
    """The value plus or minus t standard errors, and the two-sided test of a true value of 0."""
    from scipy.special import stdtr

    margin = critical(confidence, freedom) * error
    p_value = 2 * float(stdtr(freedom, -abs(value) / error))
    return Limits(value - margin, value + margin, method, p_value)
