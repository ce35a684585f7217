"""Metrics of predicted numbers, such as ratings or measurements."""

from bmeg_eval.metrics.regression.agreement import (
    concordance_correlation,
    intraclass_correlation,
    limits_of_agreement,
)
from bmeg_eval.metrics.regression.errors import (
    mean_absolute_error,
    mean_squared_error,
    normalized_mean_absolute_error,
    normalized_root_mean_squared_error,
    r_squared,
    root_mean_squared_error,
)

__all__ = [
    "concordance_correlation",
    "intraclass_correlation",
    "limits_of_agreement",
    "mean_absolute_error",
    "mean_squared_error",
    "normalized_mean_absolute_error",
    "normalized_root_mean_squared_error",
    "r_squared",
    "root_mean_squared_error",
]
