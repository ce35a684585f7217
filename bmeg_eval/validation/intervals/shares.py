"""Wilson's idea: keep every true value from which the score seen would be no surprise."""

import math

import numpy as np

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.validation.intervals.estimate import Limits
from bmeg_eval.validation.intervals.jackknife import Spread, critical

_LIKENESS = 0.2  # the correlation within a group that is assumed until the data show it


def wilson(share: float, n: float, z: float) -> tuple[float, float]:
    """The two true shares from which the one seen is z of their own standard errors away."""
    centre = (n * share + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
    return (0.0 if share == 0 else centre - margin), (1.0 if share == 1 else centre + margin)


def share_limits(share: float, n: float, confidence: float, freedom: float = math.inf) -> Limits:
    """Wilson's limits, but for the near one after 1 to 3 events, where his bell curve is too poor.

    Unmodified, they hold a true accuracy of 0.995 in only 86% of test sets of 30.
    """
    from scipy.special import gammaincinv

    low, high = plain = wilson(share, n, critical(confidence, freedom))
    few = min(3 if n > 50 else 2, (n - 1) / 2) + 1e-9
    if 0 < n * share <= few:
        low = min(low, float(gammaincinv(n * share, 1 - confidence)) / n)
    if 0 < n * (1 - share) <= few:
        high = max(high, 1 - float(gammaincinv(n * (1 - share), 1 - confidence)) / n)
    return Limits(low, high, "Wilson" if (low, high) == plain else "modified Wilson")


def assumed_effect(sizes: Floats) -> float:
    """How many rows of groups of these sizes are taken as worth one, until the data say."""
    return float(1 + (sizes @ sizes / sizes.sum() - 1) * _LIKENESS)


def design_effect(hits: Floats, sizes: Floats) -> float:
    """How many rows of these groups are worth one independent row, for the share of hits.

    Only groups with the rarer outcome show whether it comes in clumps. So that a flawless
    score on a few patients is not taken for one on thousands, up to four imagined groups join
    them: the more, the larger the groups and the more of them are flawless.
    """
    hits, sizes = hits[sizes > 0], sizes[sizes > 0]
    n, share = sizes.sum(), hits.sum() / sizes.sum()
    assumed, rarer = assumed_effect(sizes), hits if share < 0.5 else sizes - hits
    least = _for_one_more_failure(max(share, 1 - share), sizes)
    if not rarer.any() or len(sizes) < 2:
        return max(assumed, least)
    error = Spread.of(share - (hits.sum() - hits) / (n - sizes)).error
    seen = max(1.0, error**2 * n / (share * (1 - share)))
    showing, imagined = np.count_nonzero(rarer), min(assumed, 4) * sizes[rarer == 0].sum() / n
    return float(max(seen, least, (showing * seen + imagined * assumed) / (showing + imagined)))


def _for_one_more_failure(share: float, sizes: Floats) -> float:
    """The effect at which Wilson's limits just allow for one more group, that is wholly wrong.

    Scattered mistakes in every group do not show that no group can fail outright.
    """
    n = float(sizes.sum())
    lower = share * n / (n + sizes.mean())
    return float(n * (share - lower) ** 2 / (4 * lower * (1 - lower)))


def even_split(heads: int, tails: int) -> float:
    """The chance that a fair coin splits at least this unevenly."""
    from scipy.special import betainc

    if heads == tails:
        return 1.0
    return min(1.0, 2 * float(betainc(max(heads, tails), min(heads, tails) + 1, 0.5)))


def paired_shares(only_a: int, only_b: int, n: int, confidence: float) -> Limits:
    """McNemar's exact test, and an interval that leaves out 0 exactly when the test rejects.

    The difference is (the share of samples on which the models disagree) x (a's lead among
    those). The limits of the two factors are combined as Zou and Donner (2008) combine them.
    """
    from scipy.special import betaincinv

    split = only_a + only_b
    disagree, lead = split / n, (only_a - only_b) / max(split, 1)
    fewest, most = wilson(disagree, n, critical(confidence))

    def reach(wins: int, losses: int, lead: float) -> float:
        least = 2 * float(betaincinv(wins, losses + 1, (1 - confidence) / 2)) - 1 if wins else -1
        doubt = disagree - fewest if least > 0 else most - disagree
        return math.hypot(disagree * (lead - least), least * doubt)

    low = disagree * lead - reach(only_a, only_b, lead)
    high = disagree * lead + reach(only_b, only_a, -lead)
    return Limits(low, high, "McNemar", even_split(only_a, only_b))
