"""What a search needs to tell the better of two cross-validated scores."""

import math
import warnings
from functools import partial
from typing import Any

from bmeg_eval._shared.arithmetic import UndefinedMetricWarning
from bmeg_eval._shared.inputs import InputWarning
from bmeg_eval.catalogue.entry import Entry, entry_of
from bmeg_eval.validation._checks import check_metric
from bmeg_eval.validation.cross_validation import CrossValidation, cross_validate


def entry_behind(metric: object) -> Entry | None:
    """The catalogue's entry for a metric, even one whose options `partial` has set."""
    return entry_behind(metric.func) if isinstance(metric, partial) else entry_of(metric)


def direction(metric: object, greater_is_better: bool | None) -> int:
    """1 if a higher score is better, -1 if a lower one is."""
    check_metric(metric)
    if greater_is_better is not None:
        return 1 if greater_is_better else -1
    entry = entry_behind(metric)
    if entry and entry.better == "neither":
        raise ValueError(
            f"metric is {entry.id}, for which neither higher nor lower is better. "
            "Choose another metric, or pass greater_is_better."
        )
    return -1 if entry and entry.better == "lower" else 1


def final_score(result: CrossValidation) -> float:
    """The mean of the folds, or the pooled score if a fold is too small to score on its own."""
    too_small = math.isnan(result.mean) or len(result.rows) == len(result.folds)
    return result.pooled if too_small else result.mean


def quiet_score(*arguments: Any, **options: Any) -> float:
    """Cross-validate once among many times, without repeating the warnings about small folds."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        warnings.simplefilter("ignore", InputWarning)
        return final_score(cross_validate(*arguments, **options))
