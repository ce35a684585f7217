"""Checks on the options that intervals and tests share."""

from numbers import Real
from typing import Any

from bmeg_eval._shared.inputs import whole_number

MAX_REPEATS = 1_000_000


def confidence_level(confidence: object) -> float:
    """A probability strictly between 0 and 1."""
    if isinstance(confidence, Real) and 0 < float(confidence) < 1:
        return float(confidence)
    raise ValueError(f"confidence is {confidence!r}. Use a fraction between 0 and 1, such as 0.95.")


def repeats(name: str, value: object) -> int:
    """A number of resamples or permutations."""
    number = whole_number(name, value)
    if number > MAX_REPEATS:
        raise ValueError(f"{name} is {number:,}. Use at most {MAX_REPEATS:,}; 2,000 is usual.")
    return number


def check_metric(metric: object) -> None:
    """Refuse a name or a score where the function belongs."""
    if not callable(metric):
        raise ValueError(
            f"metric is a {type(metric).__name__}, not a function. Pass the metric itself, "
            "without quotes or brackets, as in f1."
        )


def one_number(score: Any) -> float:
    """A metric's result, which must be a single number."""
    if isinstance(score, Real) or getattr(score, "shape", None) == ():
        return float(score)
    raise ValueError(
        f"metric returned a {type(score).__name__}, but one number is needed. Choose an average "
        '(average="macro"), or pick one value: lambda t, p: metric(t, p)[0].'
    )
