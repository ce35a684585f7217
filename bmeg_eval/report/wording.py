"""How metrics and numbers are written."""

import math
from collections.abc import Sequence

from bmeg_eval.validation import Estimate

_TITLES = {
    "f1": "F1",
    "matthews_correlation": "Matthews correlation",
    "cohen_kappa": "Cohen's kappa",
    "negative_predictive_value": "NPV",
    "roc_auc": "ROC AUC",
    "brier_score": "Brier score",
    "rand_index": "Rand index",
    "adjusted_rand_index": "adjusted Rand index",
    "pearson_correlation": "Pearson correlation",
    "r_squared": "R²",
    "dice": "Dice",
    "jaccard": "Jaccard (IoU)",
    "surface_dice": "surface Dice",
    "hausdorff_distance_95": "HD95",
    "average_surface_distance": "ASSD",
}
_OF_ONE_CLASS = {"recall": "sensitivity", "precision": "PPV"}


def title(metric: str, one_class: bool = False) -> str:
    """A function's name in words. A test for one class has the clinic's words."""
    if one_class and metric in _OF_ONE_CLASS:
        return _OF_ONE_CLASS[metric]
    return _TITLES.get(metric, metric.replace("_", " "))


def number(value: float, extra: int = 0) -> str:
    """Three decimals, unless that would hide a small value or clutter a large one."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "infinite" if value > 0 else "minus infinity"
    if abs(value) < 1e-13:  # what rounding leaves of 0
        value = 0.0
    if value and not 1e-4 <= abs(value) < 1e9:
        return f"{value:.{1 + extra}e}"
    decimals = 1 if abs(value) >= 100 else 3
    if 0 < abs(value) < 0.01:  # keep two figures
        decimals = 1 - math.floor(math.log10(abs(value)))
    return f"{value:,.{decimals + extra}f}"


def _extra_to_tell(a: float, b: float) -> int:
    return next((more for more in range(6) if number(a, more) != number(b, more)), 0)


def side_by_side(a: float, b: float) -> tuple[str, str]:
    """With enough digits to show that they differ."""
    extra = _extra_to_tell(a, b)
    return number(a, extra), number(b, extra)


def with_limits(estimate: Estimate) -> str:
    """Such as 0.812 (0.790 to 0.834)."""
    if math.isnan(estimate.value) or math.isnan(estimate.low):
        return number(estimate.value)
    figures = estimate.value, estimate.low, estimate.high
    extra = _extra_to_tell(estimate.low, estimate.high)
    value, low, high = (number(each, extra) for each in figures)
    if estimate.high - estimate.low >= 0.01:  # then a limit of 3e-09 is 0.000
        decimals = 3 if "e" in value else max(3, len(value.partition(".")[2]))
        low, high = (
            f"{x:.{decimals}f}" if abs(x) < 0.01 else number(x, extra) for x in figures[1:]
        )
    return f"{value} ({low} to {high})"


def percent(share: float) -> str:
    """Whole per cents, with more digits near 0% and 100%."""
    rest = min(share, 1 - share)
    return f"{share:.{0 if rest >= 0.095 or rest <= 0 else -math.floor(math.log10(rest)) - 1}%}"


def p_text(p: float) -> str:
    """As journals print it."""
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.{5 if round(p, 3) == 0.05 else 3}f}"


def counted(count: int, thing: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{count:,} {thing}{'s' * (count != 1)}"


def joined(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def printable(text: str) -> str:
    """A line break or an escape code in a label must not act on a terminal or a file."""
    return "".join(
        c if c.isprintable() or c in "\xa0\u3000\u200c\u200d" else repr(c)[1:-1] for c in text
    )
