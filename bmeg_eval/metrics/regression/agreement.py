"""Whether two ways of measuring, or several raters, give the same numbers.

Means are clipped to the range of their values, since rounding can put the mean of equal numbers
beside them.
"""

import math
import re
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, undefined
from bmeg_eval._shared.inputs import as_floats, one_of, paired_numbers, real_number

Form = Literal["1,1", "2,1", "3,1", "1,k", "2,k", "3,k"]

_ROW_NAMES = re.compile(
    r".*[a-z]I[Dd]|(?i:(.*[ _.])?id|pid|mrn|no\.?|#|index|unnamed: 0|rater|reader|observer"
    r"|(subj(ect)?|patient|participant|sample|case|target)[ _.]?(id|no\.?|number)?)"
)


class LimitsOfAgreement(NamedTuple):
    """The mean difference, and the range that holds most differences, in the data's unit."""

    bias: float
    low: float
    high: float


def limits_of_agreement(
    y_true: ArrayLike, y_pred: ArrayLike, *, n_sd: float = 1.96
) -> LimitsOfAgreement:
    """Bland and Altman's limits: the mean of `y_pred - y_true`, give or take `n_sd` SDs.

    If the differences are normal, the default limits hold 95% of them. Pass one pair per subject.

    >>> np.round(limits_of_agreement([1, 2, 3, 4, 5], [2, 2, 5, 4, 7]), 2).tolist()
    [1.0, -0.96, 2.96]
    """
    if real_number("n_sd", n_sd) <= 0:
        raise ValueError(f"n_sd is {n_sd!r}. Use a number above 0, such as 1.96.")
    reference, measured = paired_numbers(y_true=y_true, y_pred=y_pred)
    d = measured - reference
    n = len(d)  # pairs
    bias = float(np.clip(np.mean(d), d.min(), d.max()))
    sd = math.sqrt(divide(np.sum((d - bias) ** 2), n - 1, "one pair has no spread"))
    low = bias - n_sd * sd
    high = bias + n_sd * sd
    return LimitsOfAgreement(bias, low, high)


def concordance_correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Lin's CCC: how closely the pairs lie to the line of equality, not just to some line.

    The variances and the covariance are divided by n, as Lin does.

    >>> round(concordance_correlation([1, 2, 3, 4, 5], [2, 2, 5, 4, 7]), 4)
    0.7273
    """
    x, y = paired_numbers(y_true=y_true, y_pred=y_pred)
    if len(x) < 2:
        return undefined("one pair has no spread")
    mean_x = np.clip(np.mean(x), x.min(), x.max())
    mean_y = np.clip(np.mean(y), y.min(), y.max())
    variance_x = np.mean((x - mean_x) ** 2)
    variance_y = np.mean((y - mean_y) ** 2)
    covariance = np.mean((x - mean_x) * (y - mean_y))
    spread = variance_x + variance_y + (mean_x - mean_y) ** 2
    return float(np.clip(divide(2 * covariance, spread, "all the values are equal"), -1, 1))


def intraclass_correlation(ratings: ArrayLike, *, form: Form = "2,1") -> float:
    """ICC: the share of the variation in `ratings` that lies between subjects, not raters.

    `ratings` has a row per subject and a column per rater. The forms are Shrout and Fleiss's.
    "1,1": each subject has raters of its own. "2,1": the same raters rate everyone. "3,1": the
    same, but a rater's constant offset is forgiven. "1,k", "2,k" and "3,k" judge the mean of
    the raters instead of one rater.

    >>> round(intraclass_correlation([[1, 2], [2, 2], [3, 5], [4, 4], [5, 7]]), 4)
    0.7692
    """
    one_of("form", form, get_args(Form))
    table = _rating_table(ratings)
    n, k = table.shape  # subjects (n) and raters (k)
    if n < 2 or k < 2 or table.min() == table.max():
        return undefined("it takes two subjects, two raters and ratings that are not all equal")
    ssr, ssc, sse = _sums_of_squares(table)
    msr = ssr / (n - 1)  # mean square between subjects
    if form in ("1,1", "1,k"):
        msw = (ssc + sse) / (n * (k - 1))  # mean square within subjects
        signal = msr - msw
        spread = msr + (k - 1) * msw if form == "1,1" else msr
    else:
        mse = sse / ((n - 1) * (k - 1))  # mean square of the error
        signal = msr - mse
        if form in ("2,1", "2,k"):
            msc = ssc / (k - 1)  # mean square between raters
            offsets = (msc - mse) / n  # variance of the raters' own levels
            spread = msr + (k - 1) * mse + k * offsets if form == "2,1" else msr + offsets
        else:
            spread = msr + (k - 1) * mse if form == "3,1" else msr
    if spread <= 1e-12 * (ssr + ssc + sse) / (n * k - 1):
        return undefined("the subjects differ too little: the formula's denominator is 0 or less")
    return signal / spread


def _rating_table(ratings: ArrayLike) -> Floats:
    """One row per subject, one column per rater."""
    for heading in getattr(ratings, "columns", ()):
        if _ROW_NAMES.fullmatch(str(heading).strip()):
            raise ValueError(
                f"ratings has a column {heading!r}, which would count as a rater. Pass "
                f"ratings.set_index({heading!r}); if each rating has a row of its own, first "
                "pivot the table to one row per subject."
            )
    table = as_floats(ratings, "ratings")
    if table.ndim != 2:
        raise ValueError(
            f"ratings has shape {table.shape}. Pass a table with a row per subject and a column "
            "per rater, such as np.column_stack([first, second])."
        )
    return table


def _sums_of_squares(table: Floats) -> tuple[float, float, float]:
    """Split the squared deviations: between rows (SSR), between columns (SSC), the rest (SSE)."""
    n, k = table.shape
    deviation = table - table[0, 0]  # first, so that a large common level costs no digits
    deviation -= deviation.mean()
    rows, columns = deviation.mean(axis=1, keepdims=True), deviation.mean(axis=0)
    rest = deviation - rows - columns
    return float(k * np.sum(rows**2)), float(n * np.sum(columns**2)), float(np.sum(rest**2))
