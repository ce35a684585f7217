"""How different two distributions, or two power spectra, are.

All but Itakura-Saito first divide each argument by its sum, so counts or powers will do.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import mean, total, warn
from bmeg_eval.metrics.signals.inputs import as_base, as_distributions, as_spectra


def kl_divergence(p: ArrayLike, q: ArrayLike, *, base: float | None = None) -> float:
    """sum(p ln(p/q)): the information lost when q stands in for the true distribution p.

    In nats, or in bits with `base=2`. Infinite, with a warning, if q is 0 where p is not.

    >>> round(kl_divergence([2, 1, 1], [1, 1, 6]), 4)
    0.5918
    """
    p, q = as_distributions(p, q)
    if not p.all():
        p, q = p[p > 0], q[p > 0]  # a bin where the first is 0 adds nothing
    if not q.all():
        warn(
            "The divergence is infinite because one distribution is 0 where the other is not. "
            "Use wider bins, or hellinger_distance."
        )
        return math.inf
    term = p * np.log(p / q)
    if base is None:
        return float(np.clip(total(term), 0, None))
    base = as_base(base)
    return float(np.clip(total(term) / np.log(base), 0, None))


def symmetric_kl_divergence(p: ArrayLike, q: ArrayLike, *, base: float | None = None) -> float:
    """The mean of the KL divergences in both directions (not the Jensen-Shannon divergence).

    >>> round(symmetric_kl_divergence([2, 1, 1], [1, 1, 6]), 4)
    0.5779
    """
    forward = kl_divergence(p, q, base=base)
    backward = kl_divergence(q, p, base=base)
    return (forward + backward) / 2


def symmetric_kl_similarity(p: ArrayLike, q: ArrayLike, *, base: float | None = None) -> float:
    """One over the symmetric KL divergence; infinite, with a warning, for equal distributions.

    >>> round(symmetric_kl_similarity([2, 1, 1], [1, 1, 6]), 4)
    1.7304
    """
    divergence = symmetric_kl_divergence(p, q, base=base)
    if divergence == 0:
        warn("The similarity is infinite because the distributions are identical.")
        return math.inf
    return 1 / divergence


def hellinger_distance(p: ArrayLike, q: ArrayLike) -> float:
    """sqrt(sum((sqrt(p) - sqrt(q))^2) / 2): 0 for equal distributions, 1 for no overlap.

    >>> round(hellinger_distance([2, 1, 1], [1, 1, 6]), 4)
    0.3744
    """
    p, q = as_distributions(p, q)
    difference = np.sqrt(p) - np.sqrt(q)
    return float(np.clip(np.sqrt(total(difference**2) / 2), 0, 1))


def bhattacharyya_coefficient(p: ArrayLike, q: ArrayLike) -> float:
    """sum(sqrt(p q)): the overlap of two distributions, from 0 to 1.

    >>> round(bhattacharyya_coefficient([2, 1, 1], [1, 1, 6]), 4)
    0.8598
    """
    p, q = as_distributions(p, q)
    overlap = np.sqrt(p * q)
    return float(np.clip(total(overlap), 0, 1))


def bhattacharyya_distance(p: ArrayLike, q: ArrayLike) -> float:
    """Minus the logarithm of the Bhattacharyya coefficient; infinite if nothing overlaps.

    >>> round(bhattacharyya_distance([2, 1, 1], [1, 1, 6]), 4)
    0.1511
    """
    bc = bhattacharyya_coefficient(p, q)
    if bc == 0:
        warn("The distance is infinite because the distributions do not overlap.")
        return math.inf
    return -math.log(bc) if bc < 1 else 0.0


def itakura_saito_distance(p: ArrayLike, q: ArrayLike) -> float:
    """mean(p/q - ln(p/q) - 1), for a power spectrum p and its approximation q.

    Only ratios count, so a quiet frequency matters as much as a loud one.

    >>> round(itakura_saito_distance([1, 2, 4], [2, 2, 1]), 4)
    0.6023
    """
    p, q = as_spectra(p, q)
    ratio = p / q
    term = ratio - 1 - np.log(ratio)
    return float(mean(term))
