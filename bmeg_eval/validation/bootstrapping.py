"""How much a score would change on another test set of the same size."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, warn
from bmeg_eval._shared.codings import refuse_recoded
from bmeg_eval._shared.inputs import one_of
from bmeg_eval.catalogue import entry_of
from bmeg_eval.validation._checks import repeats
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation.intervals.counted import resampled_scores
from bmeg_eval.validation.intervals.estimate import Estimate
from bmeg_eval.validation.intervals.rows import corrected_limits, percentiles
from bmeg_eval.validation.intervals.study import Metric, Study, conclude, unwrap

Method = Literal["auto", "percentile"]
_BY_HAND = 20  # up to this many rows there is no call for the fast path


@dataclass(frozen=True, eq=False, repr=False)
class BootstrapResult(Estimate):
    """A score with its interval, and in `values` the score of every resample."""

    values: Floats = field(kw_only=True)

    @property
    def n_undefined(self) -> int:
        """How many resamples had no score."""
        return int(np.count_nonzero(np.isnan(self.values)))


def bootstrap(
    metric: Metric,
    y_true: Any,
    y_pred: Any,
    *,
    method: Method = "auto",
    n_resamples: int = 2000,
    confidence: float = 0.95,
    groups: ArrayLike | None = None,
    random_state: int | np.random.Generator | None = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> BootstrapResult:
    """A confidence interval for `metric(y_true, y_pred, **options)`.

    `method="percentile"` keeps the middle 95% of the resamples' scores. That is too narrow with
    few positives or a score near 1, so "auto" takes limits that suit the metric, and names their
    method. With `groups`, such as each sample's patient, whole groups are drawn.

    >>> from bmeg_eval import accuracy
    >>> bootstrap(accuracy, [1, 0] * 10, [1, 0] * 10, method="percentile")
    1.00 (95% interval 1.00 to 1.00, percentile bootstrap)
    >>> bootstrap(accuracy, [1, 0] * 10, [1, 0] * 10)
    1.00 (95% interval 0.839 to 1.00, Wilson)
    """
    test_set = _TestSet(metric, y_true, y_pred, groups, confidence, method, options)
    n, n_resamples = test_set.size, repeats("n_resamples", n_resamples)
    rng = np.random.default_rng(random_state)

    scores = test_set.quick_scores(n_resamples, rng)  # from counts alone, for a large test set
    if scores is None:
        resamples = ((rng.integers(n, size=n),) for _ in range(n_resamples))  # with replacement
        scores = np.array(run_all(test_set.score, resamples, n_resamples, "resamples", n_jobs))
    if method == "percentile":
        low, high = percentiles(scores, [(1 - confidence) / 2, (1 + confidence) / 2])
        return test_set.with_percentiles(low, high, scores)
    return test_set.with_best_limits(scores)  # such as Wilson's, for a proportion


class _Minus(NamedTuple):
    """Two models, whose difference is to be scored."""

    pred_a: Any
    pred_b: Any


def paired_bootstrap(
    metric: Metric, y_true: Any, pred_a: Any, pred_b: Any, **options: Any
) -> BootstrapResult:
    """A confidence interval for the score of model a minus the score of model b.

    Both are scored on the same samples, so the luck that they share cancels. If the interval
    holds 0, these data do not tell the models apart. The options are those of `bootstrap`.

    >>> from bmeg_eval import accuracy
    >>> paired_bootstrap(accuracy, [1, 0] * 10, [1, 0] * 10, [1, 0] * 8 + [0, 1] * 2)
    0.200 (95% interval -0.0450 to 0.416, McNemar, p = 0.12)
    """
    return bootstrap(metric, y_true, _Minus(pred_a, pred_b), **options)


class _TestSet:
    """The checked arguments of a bootstrap."""

    def __init__(
        self,
        metric: Metric,
        y_true: Any,
        y_pred: Any,
        groups: ArrayLike | None,
        confidence: float,
        method: Method,
        options: dict[str, Any],
    ) -> None:
        one_of("method", method, get_args(Method))
        self.metric, self.options = unwrap(metric, options)
        columns = y_pred._asdict() if isinstance(y_pred, _Minus) else {"y_pred": y_pred}
        self.study = Study(y_true, columns, groups=groups, confidence=confidence)
        self.models, self.size = list(columns), self.study.units.count
        if groups is not None and self.size < 2:
            raise ValueError(
                "groups holds a single group, so every resample would be the same. "
                "Pass each sample's patient, or leave groups out."
            )
        entry = entry_of(self.metric) if len(columns) > 1 else None
        if entry and entry.family == "classification" and "labels" in entry.inputs:
            refuse_recoded(y_true, **columns)
        self.value = self.study.value(self.metric, self.models, self.options)
        self.rows = self.study.rows(self.metric, self.models, self.options)
        self.score = self.rows.score

    def quick_scores(self, n_resamples: int, rng: np.random.Generator) -> Floats | None:
        if self.study.units.n_rows <= _BY_HAND:
            return None
        found = [self.study.counted(self.metric, model, self.options) for model in self.models]
        if None in found:
            return None
        a, *b = resampled_scores([each for each in found if each], n_resamples, rng)
        scores: Floats = a - sum(b)
        return scores

    def with_percentiles(self, low: float, high: float, scores: Floats) -> BootstrapResult:
        method, confidence = "percentile bootstrap", self.study.confidence
        result = BootstrapResult(
            self.value, low, high, method, confidence=confidence, values=scores
        )
        if result.n_undefined:
            warn(
                f"The score is undefined in {result.n_undefined:,} of {len(scores):,} resamples, "
                "which the interval leaves out. Usually a class has too few samples."
            )
        return result

    def with_best_limits(self, scores: Floats) -> BootstrapResult:
        found = self.study.by_own_method(self.metric, self.models, self.options)
        if found is None:
            confidence = self.study.confidence
            find = partial(corrected_limits, self.rows, self.value, scores, confidence)
            found = conclude(self.value, find, confidence)
        if found.reason:
            warn(f"This score gets no interval: {found.reason}.")
        return BootstrapResult(**vars(found), values=scores)
