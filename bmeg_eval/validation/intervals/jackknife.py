"""The jackknife: leave out each unit in turn, and see how far the score moves."""

import math
from dataclasses import dataclass

import numpy as np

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
    room: float = math.inf  # how far the score is from a floor or ceiling that most units are at
    freedom: float = math.inf  # of the error: few, if a few units make most of it

    @classmethod
    def of(cls, changes: Floats) -> "Spread":
        """From the score minus the score without each unit."""
        count, mean = len(changes), float(changes.mean())
        if not math.isfinite(mean):
            raise NoInterval("it hangs on a single sample or group, without which it is undefined")
        centred = changes - mean
        size = max(-float(centred.min()), float(centred.max()))
        if size == 0:
            return cls(0.0, (1 - count) * mean, 0.0)
        centred /= size  # so that cubes cannot overflow
        squares = centred * centred
        total = float(squares.sum())
        error = size * math.sqrt(total * (count - 1) / count)
        skew = float(squares @ centred) / total**1.5
        end = float(centred.min() if skew > 0 else centred.max())
        piled_up = np.count_nonzero(centred == end) > max(count / 2, 10)
        room = abs(end) * size * (count - 1) if piled_up else math.inf
        uneven = float(squares @ squares) / total**2 - 1 / count  # Satterthwaite
        return cls(error, (1 - count) * mean, skew, room, 2 / max(uneven, 1e-12))

    def require_some(self, size: float) -> None:
        """Refuse a spread that is only the rounding of a number of this size."""
        if self.error <= 1e-11 * abs(size):
            raise NoInterval("every sample gives the same result, which hides how much it can vary")

    def reach(self, t: float, caution: float = 0.8) -> tuple[float, float]:
        """How far the interval reaches below and above the score.

        A sample that lacks its share of large errors has both a low mean and a small spread, so
        the side of the long tail must reach further. A `caution` of 0.5 gives the score interval
        of a count. Measured errors need more, since a sample understates their skew.
        """
        lean = caution * t * abs(self.skew)
        stretch = lean + math.hypot(1, lean)
        near, far = min(t * self.error / stretch**0.25, self.room), t * self.error * stretch
        return (near, far) if self.skew > 0 else (far, near)

    def stretch_outwards(self, found: Limits, t: float) -> Limits:
        """Allow for a difference's long tail if it points away from 0, so that the test stands."""
        centre, (below, above) = (found.low + found.high) / 2, self.reach(t, 0.5)
        if centre > 0:
            return found._replace(high=max(found.high, centre + above))
        return found._replace(low=min(found.low, centre - below)) if centre < 0 else found


def student(
    value: float, error: float, freedom: float, confidence: float, method: str = "jackknife"
) -> Limits:
    """The value plus or minus t standard errors, and the two-sided test of a true value of 0."""
    from scipy.special import stdtr

    margin = critical(confidence, freedom) * error
    p_value = 2 * float(stdtr(freedom, -abs(value) / error))
    return Limits(value - margin, value + margin, method, p_value)
