"""Formulas over the four kinds of pair, shared by clustering and segmentation.

a: together in both. b: together in the truth only. c: in the prediction only. d: apart in both.
Pass Python integers, whose products cannot overflow.
"""

from bmeg_eval._shared.arithmetic import divide


def rand(a: float, b: float, c: float, d: float) -> float:
    """The fraction of pairs on which truth and prediction agree."""
    return divide(a + d, a + b + c + d, "there are fewer than two samples, and so no pairs")


def adjusted_rand(a: float, b: float, c: float, d: float) -> float:
    """The Rand index, rescaled so that chance agreement scores 0."""
    return divide(
        2 * (a * d - b * c),
        (a + b) * (b + d) + (a + c) * (c + d),
        "both labellings put all samples together, or both keep all apart, so they must agree",
    )
