"""The two logistic fits behind the calibration intercept and slope.

Both take the outcomes y (1 or 0) and the log-odds x, and maximise the likelihood with no penalty.
"""

import math
from collections.abc import Iterator

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, undefined

_BLOCK = 2**14  # rows at a time, so that the working stays in the processor's cache
_THINNING = 32  # a long fit starts from the fit to one row in so many
_TOLERANCE = 1e-7  # Newton's method squares its error, so a last step this small leaves none
_MAX_STEPS = 500
_ONE_CLASS = "y_true holds only one class"


def best_shift(y: Floats, x: Floats) -> float:
    """The a for which the risks with log-odds a + x add up to the number of positives."""
    from scipy.optimize import brentq

    positives = float(y.sum())
    if positives in (0, len(y)):
        return undefined(_ONE_CLASS)

    def excess(a: float) -> float:
        # Whole numbers are kept apart from the rest, which 1 - 1e-20 would otherwise lose.
        whole, rest = -positives, 0.0
        for (part,) in _blocks(x):
            log_odds = a + part
            whole += int(np.count_nonzero(log_odds >= 0))
            rest -= float(np.copysign(_smaller_risk(log_odds), log_odds).sum())
        return whole + rest

    overall = math.log(positives / (len(y) - positives))
    low, high = overall - x.max() - 1, overall - x.min() + 1
    return float(brentq(excess, low, high, xtol=1e-13, maxiter=_MAX_STEPS))


def best_line(y: Floats, x: Floats) -> tuple[float, float]:
    """A logistic regression finds the a and b for which a + b * log odds fits y best."""
    if y.min() == y.max():
        return undefined(_ONE_CLASS), math.nan
    low, high = _overlap(y, x)
    if low >= high:
        cause = "the risks of the positives and the negatives do not overlap, so no slope fits best"
        return undefined("every risk is the same" if x.min() == x.max() else cause), math.nan
    # The fit turns on the overlap, so measuring from there keeps its equations well conditioned.
    centre = (low + high) / 2
    a, b = _newton(y, x - centre).tolist()
    return a - b * centre, b


def _overlap(y: Floats, x: Floats) -> tuple[float, float]:
    """The ends of the range in which the classes mix. If they do not, the first is no lower."""
    positives, negatives = x.compress(y == 1), x.compress(y == 0)
    if not positives.size or not negatives.size:
        return 0.0, 0.0
    spans = (positives.min(), negatives.max()), (negatives.min(), positives.max())
    low, high = min(spans, key=lambda span: span[1] - span[0])
    return float(low), float(high)


def _newton(y: Floats, x: Floats) -> Floats:
    """Newton's method from a flat line, halving any step that makes the fit worse."""
    rate = float(y.mean())
    line = np.array([math.log(rate / (1 - rate)), 0.0])
    loss, step = _loss_and_step(y, x, line)
    if len(y) > _BLOCK * 4:
        few = y[::_THINNING].copy(), x[::_THINNING].copy()
        low, high = _overlap(*few)
        if low < high and np.isfinite(rough := _newton(*few)).all():
            step = rough - line
    for _ in range(_MAX_STEPS):
        new_loss, new_step = _loss_and_step(y, x, line + step)
        if not (new_loss <= loss * (1 + 1e-12) and np.isfinite(new_step).all()):
            step = step / 2
            continue
        line, loss, step = line + step, new_loss, new_step
        if (np.abs(step) <= _TOLERANCE * np.maximum(np.abs(line), 1e-3)).all():
            return line + step
    return np.full(2, undefined("the logistic fit did not settle"))


def _loss_and_step(y: Floats, x: Floats, line: Floats) -> tuple[float, Floats]:
    """Minus the log-likelihood of the line (a, b), and Newton's step from it."""
    sums = np.zeros(6)
    for outcome, part in _blocks(y, x):
        log_odds = line[0] + line[1] * part
        smaller = _smaller_risk(log_odds)
        wrong = outcome - (log_odds >= 0)  # 1 or -1 where the likelier class is not the true one
        error = wrong + np.copysign(smaller, log_odds)  # outcome - risk
        weight = smaller * (1 - smaller)
        moment = weight * part
        loss = -(wrong @ log_odds) - np.log1p(-smaller).sum()
        sums += loss, error.sum(), error @ part, weight.sum(), moment.sum(), moment @ part
    loss, by_a, by_b, aa, ab, bb = sums
    with np.errstate(all="ignore"):  # a step far too long leaves no weight, and is then halved
        step = np.array([bb * by_a - ab * by_b, aa * by_b - ab * by_a]) / (aa * bb - ab**2)
    return float(loss), step


def _smaller_risk(log_odds: Floats) -> Floats:
    """The lesser of the risk and 1 - risk, which keeps its digits however small it is."""
    odds = np.exp(-np.abs(log_odds))
    return odds / (1 + odds)


def _blocks(*columns: Floats) -> Iterator[list[Floats]]:
    for start in range(0, len(columns[0]), _BLOCK):
        yield [column[start : start + _BLOCK] for column in columns]
