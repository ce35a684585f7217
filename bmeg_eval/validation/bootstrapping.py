"""How much a score would change on another test set of the same size."""

import math
import warnings
from collections.abc import Mapping, Set, Sized
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, warn
from bmeg_eval._shared.inputs import check_paired
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.validation._checks import check_metric, confidence_level, one_number, repeats
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation._resampling import Urn, fill_urn
from bmeg_eval.validation._rescoring import Metric, Options, Rescorer, choose_route

_BATCH_COUNTS = 1_000_000  # cell counts held at a time
_BATCH_CALLS = 100  # resamples per task, when each takes a call of the metric


@dataclass(frozen=True, eq=False)
class BootstrapResult:
    """A score on the full data, and its percentile interval.

    `values` has the score of every resample. The limits leave out those that are NaN.
    """

    value: float
    low: float
    high: float
    confidence: float
    values: Floats

    @property
    def n_undefined(self) -> int:
        """How many resamples had no score."""
        return int(np.count_nonzero(np.isnan(self.values)))

    def __repr__(self) -> str:
        text = f"{100 * self.confidence:g}% interval {self.low:#.3g} to {self.high:#.3g}"
        if self.n_undefined:
            text += f"; {self.n_undefined:,} of {len(self.values):,} resamples undefined"
        return f"{self.value:#.3g} ({text})"


def bootstrap(
    metric: Metric,
    y_true: Any,
    y_pred: Any,
    *,
    n_resamples: int = 2000,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    random_state: int | np.random.Generator | None = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> BootstrapResult:
    """A confidence interval for `metric(y_true, y_pred, **options)`.

    Draw as many samples as there are, with replacement, and score them. Do that `n_resamples`
    times, and keep the middle 95% of the scores. With `groups`, such as each sample's patient,
    whole groups are drawn. A `sample_weight` stays with its sample.

    >>> from bmeg_eval import accuracy
    >>> bootstrap(accuracy, [1] * 10 + [0] * 10, [1] * 8 + [0] * 10 + [1] * 2)
    0.800 (95% interval 0.600 to 0.950)
    """
    models = {"y_pred": y_pred}
    return _run(
        metric, y_true, models, options, n_resamples, confidence, groups, random_state, n_jobs
    )


def paired_bootstrap(
    metric: Metric,
    y_true: Any,
    pred_a: Any,
    pred_b: Any,
    *,
    n_resamples: int = 2000,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    random_state: int | np.random.Generator | None = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> BootstrapResult:
    """A confidence interval for the score of model a minus the score of model b.

    Both are scored on the same resamples, so the luck that they share cancels. If the interval
    holds 0, these data do not tell the models apart. The options are those of `bootstrap`.

    >>> from bmeg_eval import accuracy
    >>> paired_bootstrap(accuracy, [1, 0] * 10, [1, 0] * 10, [1, 0] * 8 + [0, 1] * 2)
    0.200 (95% interval 0.0500 to 0.400)
    """
    models = {"pred_a": pred_a, "pred_b": pred_b}
    return _run(
        metric, y_true, models, options, n_resamples, confidence, groups, random_state, n_jobs
    )


def _run(
    metric: Metric,
    y_true: Any,
    models: dict[str, Any],
    options: Options,
    n_resamples: int,
    confidence: float,
    groups: ArrayLike | None,
    random_state: int | np.random.Generator | None,
    n_jobs: int | None,
) -> BootstrapResult:
    check_metric(metric)
    while isinstance(metric, partial) and not metric.args:
        options = {**metric.keywords, **options}
        metric = metric.func
    n_resamples, confidence = repeats("n_resamples", n_resamples), confidence_level(confidence)
    _check_samples(y_true=y_true, **models)
    group = _group_codes(groups, y_true)
    predictions = list(models.values())
    value = _difference([one_number(metric(y_true, each, **options)) for each in predictions])

    with warnings.catch_warnings(action="ignore"):  # the call above has given them once
        cell, rescorers = choose_route(metric, y_true, predictions, options)
    urn, n_cells = fill_urn(cell, group), int(cell.max()) + 1
    # The batches do not depend on n_jobs, so neither does the result.
    size = max(1, _BATCH_COUNTS // max(n_cells, len(urn.copies)))
    size = min(size, _BATCH_CALLS) if n_cells == len(cell) else size
    sizes = [min(size, n_resamples - start) for start in range(0, n_resamples, size)]
    batches = zip(sizes, np.random.default_rng(random_state).spawn(len(sizes)), strict=True)
    score = partial(_score_batch, urn, rescorers)
    values = np.concatenate(run_all(score, batches, len(sizes), "batches of resamples", n_jobs))
    return BootstrapResult(value, *_limits(values, confidence), confidence, values)


def _check_samples(**arguments: Any) -> None:
    for name, values in arguments.items():
        if isinstance(values, str | Mapping | Set) or not isinstance(values, Sized):
            raise ValueError(
                f"{name} is a {type(values).__name__}, which has no samples to draw from. "
                "Pass a list, array or column with one entry per sample."
            )
        if not len(values):
            raise ValueError(f"{name} is empty. Pass at least one sample.")
    check_paired(**arguments)


def _group_codes(groups: ArrayLike | None, y_true: Any) -> Ints | None:
    if groups is None:
        return None
    names, codes = code_labels(groups, "groups")
    check_paired(y_true=y_true, groups=groups)
    if len(names) < 2:
        raise ValueError(
            "groups holds a single group, so every resample would be the same. "
            "Pass each sample's patient, or leave groups out."
        )
    return codes


def _difference(scores: list[Any]) -> Any:
    return scores[0] if len(scores) == 1 else scores[0] - scores[1]


def _score_batch(
    urn: Urn, rescorers: list[Rescorer], size: int, rng: np.random.Generator
) -> Floats:
    counts = urn.draw(size, rng)
    with warnings.catch_warnings(action="ignore"):  # undefined resamples are counted instead
        values: Floats = _difference([rescore(counts) for rescore in rescorers])
    return values


def _limits(values: Floats, confidence: float) -> tuple[float, float]:
    defined = values[~np.isnan(values)]
    if len(defined) < len(values):
        warn(
            f"The score is undefined in {len(values) - len(defined):,} of {len(values):,} "
            "resamples, which the interval leaves out. Usually a class has too few samples."
        )
    if not len(defined):
        return math.nan, math.nan
    tails = [(1 - confidence) / 2, (1 + confidence) / 2]
    # There is no point part of the way to an infinite score.
    method: Any = "linear" if np.isfinite(defined).all() else "nearest"
    low, high = np.quantile(defined, tails, method=method)
    return float(low), float(high)
