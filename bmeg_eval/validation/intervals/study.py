"""Choosing, for each score, the interval method that holds the truth."""

import math
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.inputs import as_numbers, one_of, paired_numbers
from bmeg_eval._shared.labels import code_labels, is_positive
from bmeg_eval.catalogue.entry import entry_of
from bmeg_eval.validation._checks import check_metric, confidence_level, one_number
from bmeg_eval.validation.intervals import counted, means, partitions
from bmeg_eval.validation.intervals.areas import AREAS, Ranking
from bmeg_eval.validation.intervals.estimate import Estimate, Limits, NoInterval
from bmeg_eval.validation.intervals.labels import score_labels
from bmeg_eval.validation.intervals.rows import Rows
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.units import Units

Metric = Callable[..., Any]
Options = dict[str, Any]

_MANY_ROWS = 100_000  # above this, the rows are counted once for all the metrics
_FAMILIES = ("classification", "regression", "clustering", "signals")
_SCIKIT_LEARN = {
    "matthews_corrcoef": "matthews_correlation",
    "r2_score": "r_squared",
    "brier_score_loss": "brier_score",
    "adjusted_rand_score": "adjusted_rand_index",
    "rand_score": "rand_index",
    "normalized_mutual_info_score": "normalized_mutual_information",
}


class Study:
    """Intervals for any number of models on one test set, and for their differences.

    `predictions` maps each model's name to its column. With `groups`, such as each sample's
    patient, only the groups are taken as independent. Each model is scored once.

    >>> from bmeg_eval import accuracy
    >>> study = Study([1, 0] * 10, {"new": [1, 0] * 10, "old": [1, 0] * 6 + [0, 1] * 4})
    >>> study.estimate(accuracy, "new")
    1.00 (95% interval 0.839 to 1.00, Wilson)
    >>> study.difference(accuracy, "new", "old")
    0.400 (95% interval 0.101 to 0.613, McNemar, p = 0.0078)
    """

    def __init__(
        self,
        y_true: Any,
        predictions: Mapping[Any, Any],
        *,
        groups: ArrayLike | None = None,
        confidence: float = 0.95,
    ) -> None:
        if not hasattr(predictions, "items"):
            raise ValueError('predictions needs a name for each model, as in {"KNN": y_pred}.')
        self.y_true, self.predictions = y_true, dict(predictions)
        self.confidence = confidence_level(confidence)
        plain = ("y_pred", "pred_a", "pred_b")
        named = {k if k in plain else f"model {k!r}": each for k, each in predictions.items()}
        self.units = Units({"y_true": y_true, **named}, groups)
        for name, column in self.predictions.items():
            if hasattr(y_true, "iloc") and hasattr(column, "iloc"):
                # pandas would pair them by index in the user's function, but not in a resample.
                self.predictions[name] = column.set_axis(y_true.index)
        self._known: dict[Hashable, Any] = {}

    def estimate(self, metric: Metric, model: Hashable, **options: Any) -> Estimate:
        """A model's score and its interval. `part` picks one field of a result that has several."""
        return self._estimate(metric, [model], options)

    def difference(self, metric: Metric, a: Hashable, b: Hashable, **options: Any) -> Estimate:
        """Model a's score minus model b's, with an interval that agrees with its p-value."""
        return self._estimate(metric, [a, b], options)

    def _estimate(self, metric: Metric, models: list[Hashable], options: Options) -> Estimate:
        metric, options = unwrap(metric, options)
        found = self.by_own_method(metric, models, options)
        if found is None:
            raise ValueError(
                f"{getattr(metric, '__name__', 'This metric')} has no interval method of its own "
                "with these options. Use bootstrap or paired_bootstrap, which take any metric."
            )
        return found

    def by_own_method(self, metric: Metric, models: list[Any], options: Options) -> Estimate | None:
        """One model's score, or two models' difference. None if only resampling can tell."""
        value = self.value(metric, models, options)
        if not math.isfinite(value):
            return Estimate(value, reason="the score is undefined", confidence=self.confidence)
        with np.errstate(all="ignore"):
            scores = [self._scored(metric, model, options) for model in models]
            if scores[0] is None or scores[-1] is None:
                return None
            if len(scores) == 1:
                return _alone(scores[0], self.confidence)
            if isinstance(scores[0], partitions.ByCalls):
                rows = self.rows(metric, models, options)
                return _alone(partitions.ByCalls(value, rows), self.confidence)
            return _compared(scores[0], scores[-1], self.confidence)

    def value(self, metric: Metric, models: list[Any], options: Options) -> float:
        """What the metric itself gives, for one model or for the first minus the second."""
        settings = {name: each for name, each in options.items() if name != "part"}
        values = []
        for model in models:
            one_of("model", model, list(self.predictions))
            call = partial(self._call, metric, model, settings)
            result = self._once(("value", id(metric), model, _key(settings)), call, metric)
            if "part" in options:
                one_of("part", options["part"], getattr(result, "_fields", ()))
                result = getattr(result, options["part"])
            values.append(one_number(result))
        return values[0] - sum(values[1:])

    def _call(self, metric: Metric, model: Hashable, options: Options) -> Any:
        found = self.counted(metric, model, options) if self.units.n_rows > _MANY_ROWS else None
        if found is None:
            return metric(self.y_true, self.predictions[model], **options)
        table, formula = found
        # One row of each cell draws the same refusals and warnings from the metric as all would.
        true, pred = ([table.classes[at] for at in side] for side in (table.true, table.pred))
        metric(true, pred, **options)
        return float(formula(table.counts))

    def rows(self, metric: Metric, models: list[Any], options: Options) -> Rows:
        """The metric as a function of chosen rows."""
        columns = [self.predictions[model] for model in models]
        return Rows(metric, self.y_true, columns, options, self.units)

    def counted(
        self, metric: Metric, model: Hashable, options: Options
    ) -> tuple[counted.Table, counted.Formula] | None:
        """The model's confusion matrix and the metric's formula, if they are all that it needs."""
        name = _name(metric, self.y_true, self.predictions[model]) if entry_of(metric) else ""
        found = self._rule(name, model, options)
        return found and (found[0], found[1].formula)

    def _once(self, key: Hashable, make: Callable[[], Any], keep: object = None) -> Any:
        if key not in self._known:
            self._known[key] = make(), keep  # an id names an object only while that lives
        return self._known[key][0]

    def _rule(self, name: str, model: Hashable, options: Options) -> Any:
        if name not in counted.NAMES or not _given(options) <= counted.OPTIONS:
            return None
        make = partial(counted.Table, self.y_true, self.predictions[model], self.units)
        table = self._once(("table", model), make)
        rule = counted.rule_for(name, table, options)
        return rule and (table, rule)

    def _scored(self, metric: Metric, model: Hashable, options: Options) -> Scored | None:
        key = "scored", id(metric), model, _key(options)
        scored: Scored | None = self._once(key, partial(self._choose, metric, model, options))
        return scored

    def _choose(self, metric: Metric, model: Hashable, options: Options) -> Scored | None:
        y_true, y_pred, units = self.y_true, self.predictions[model], self.units
        name, given = _name(metric, y_true, y_pred), _given(options)
        value = self.value(metric, [model], options)
        if name and not entry_of(metric):
            options = _with_scikit_learns_positive(name, y_true, options)
        if found := self._rule(name, model, options):
            return score_labels(name, options, value, *found)
        if name in AREAS and given <= {"pos_label"}:
            ranking = self._once(
                ("ranking", model, _key(options)), partial(_rank, y_true, y_pred, options)
            )
            area: Scored = AREAS[name](value, units, ranking)
            return area
        if name in means.NAMES and given <= means.OPTIONS:
            return means.score_smoothly(name, options, value, y_true, y_pred, units)
        if name in (*partitions.SUMS, "purity") and not given:
            table = self._once(
                ("overlap", model), partial(partitions.Overlap, y_true, y_pred, units)
            )
            if name == "purity":
                return partitions.Purity(value, table)
            return partitions.OfSums(name, value, table)
        if (entry := entry_of(metric)) and entry.family == "clustering":
            return partitions.ByCalls(value, self.rows(metric, [model], options))
        return None


def unwrap(metric: Metric, options: Options) -> tuple[Metric, Options]:
    """The function behind a `partial`, and all its options."""
    check_metric(metric)
    while isinstance(metric, partial) and not metric.args:
        options = {**metric.keywords, **options}
        metric = metric.func
    return metric, options


def _name(metric: Metric, y_true: Any, y_pred: Any) -> str:
    """Our name for one of our metrics, or for its twin in scikit-learn. Otherwise ""."""
    package, *path = (getattr(metric, "__module__", None) or "").split(".")
    name = getattr(metric, "__name__", "")
    if package == "bmeg_eval":
        return name if path[1:] and path[1] in _FAMILIES else ""
    if package == "sklearn" and all(np.shape(x)[1:] in ((), (1,)) for x in (y_true, y_pred)):
        return _SCIKIT_LEARN.get(name, name.removesuffix("_score"))
    return ""


def _with_scikit_learns_positive(name: str, y_true: Any, options: Options) -> Options:
    """It takes the last class for two scores of risks, and class 1 for the rest."""
    if options.get("pos_label") is not None:
        return options
    last = name in ("roc_auc", "brier_score")
    return options | {"pos_label": code_labels(y_true, "y_true").names[-1] if last else 1}


def _rank(y_true: Any, y_score: Any, options: Options) -> Ranking:
    return Ranking(is_positive(y_true, options.get("pos_label")), as_numbers(y_score, "y_score"))


def _given(options: Options) -> set[str]:
    return {name for name, value in options.items() if value is not None}


def _key(options: Options) -> Hashable:
    return tuple(
        (name, each if isinstance(each, Hashable) else tuple(np.ravel(each).tolist()))
        for name, each in sorted(options.items())
    )


def conclude(
    value: float,
    find: Callable[[], Limits],
    confidence: float,
    bounds: tuple[float, float] = (-math.inf, math.inf),
) -> Estimate:
    """Run a method. Its interval stays within the score's range, and holds the score."""
    try:
        with np.errstate(all="ignore"):
            low, high, method, p_value = find()
    except NoInterval as refusal:
        return Estimate(value, reason=str(refusal), confidence=confidence)
    low, high = min(max(low, bounds[0]), value), max(min(high, bounds[1]), value)
    return Estimate(value, float(low), float(high), method, p_value, confidence=confidence)


def _alone(score: Scored, confidence: float) -> Estimate:
    return conclude(score.value, partial(score.limits, confidence), confidence, score.bounds)


def _compared(a: Scored, b: Scored, confidence: float) -> Estimate:
    def find() -> Limits:
        if a.is_fixed == b.is_fixed:
            return a.minus(b, confidence)
        # Against a score that no data could change, the other's own interval decides.
        own = _alone(b if a.is_fixed else a, confidence)
        if own.reason:
            raise NoInterval(own.reason)
        if a.is_fixed:
            return Limits(a.value - own.high, a.value - own.low, own.method)
        return Limits(own.low - b.value, own.high - b.value, own.method)

    span = a.bounds[1] - a.bounds[0]
    return conclude(a.value - b.value, find, confidence, (-span, span))


def mean_interval(
    values: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    bounds: tuple[float, float] = (-math.inf, math.inf),
    confidence: float = 0.95,
) -> Estimate:
    """The mean of one score per case, such as Dice, and its interval. Scores lie within `bounds`.

    >>> mean_interval([0.91, 0.88, 0.93, 0.62, 0.85, 0.90], bounds=(0, 1))
    0.848 (95% interval 0.489 to 0.940, jackknife)
    """
    numbers, units = as_numbers(values, "values"), Units({"values": values}, groups)
    if numbers.min() < bounds[0] or numbers.max() > bounds[1]:
        raise ValueError(f"values go beyond bounds, which is {bounds}. Pass the score's own range.")
    mean = means.plain_mean(float(numbers.mean()), units, numbers, means.Scale(bounds))
    return _alone(mean, confidence_level(confidence))


def mean_difference(
    a: ArrayLike, b: ArrayLike, *, groups: ArrayLike | None = None, confidence: float = 0.95
) -> Estimate:
    """The mean of a minus b over the same cases: the paired t-test, by group if there are groups.

    >>> mean_difference([0.91, 0.88, 0.93, 0.62, 0.85], [0.88, 0.86, 0.88, 0.63, 0.80])
    0.0280 (95% interval -0.00292 to 0.0589, jackknife, p = 0.066)
    """
    columns, units = paired_numbers(a=a, b=b), Units({"a": a}, groups)
    first, second = (means.OfMeans(float(x.mean()), units, [x], means.Scale()) for x in columns)
    return _compared(first, second, confidence_level(confidence))
