"""Asking `validation` for every estimate and difference, overall and by sub-group."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Ints
from bmeg_eval.report.request import Progress
from bmeg_eval.report.result import Comparison, Estimates, Subgroup
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.wording import counted
from bmeg_eval.validation import Estimate, Study

BASELINE = None  # stands where a model's name would
FEW_ROWS, FEW_IN_CLASS = 30, 10


@dataclass(frozen=True, eq=False)
class Answers:
    """A truth, and what each model and the baseline say about it."""

    truth: NDArray[Any]
    models: dict[str, NDArray[Any]]
    baseline: Any  # its one answer


@dataclass(frozen=True, eq=False)
class Measure:
    """One line of the table of scores."""

    metric: Callable[..., Any]
    answers: Answers
    options: dict[str, Any] = field(default_factory=dict)
    better: int = 0  # +1 if higher is better, -1 if lower, and 0 if models are not compared on it
    against_baseline: Sequence[str] | None = None  # which models, if not all
    alias: str = ""

    @property
    def name(self) -> str:
        return self.alias or self.metric.__name__


@dataclass(frozen=True, eq=False)
class Scores:
    """Estimates by model and then by the metric's function name."""

    models: Estimates
    baseline: dict[str, float]
    comparisons: list[Comparison]
    subgroups: dict[str, list[Subgroup]]


def score(
    measures: list[Measure], samples: Samples, positive: int | None, progress: Progress
) -> Scores:
    """Score every model and the baseline, and compare every two of them."""
    measures = [each for each in measures if each.answers.models]
    models: Estimates = {name: {} for name in [*samples.predictions, *samples.scores]}
    baseline, comparisons = {}, []
    for at, (measure, study) in enumerate(_studies(measures, samples.groups, slice(None))):
        names = list(measure.answers.models)
        for done, name in enumerate(names):
            progress("Scoring", (at + done / len(names)) / len(measures))
            models[name][measure.name] = study.estimate(measure.metric, name, **measure.options)
        if not measure.name.startswith("calibration"):  # a constant has no slope
            baseline[measure.name] = study.value(measure.metric, [BASELINE], measure.options)
        against = names if measure.against_baseline is None else measure.against_baseline
        pairs = [*combinations(names, 2), *((name, BASELINE) for name in against)]
        for a, b in pairs if measure.better else []:
            gap = study.difference(measure.metric, a, b, **measure.options)
            comparisons.append(compared(a, b, measure.name, gap, measure.better))
    comparisons.sort(key=lambda each: each.metric not in ("accuracy", "balanced_accuracy"))
    subgroups = {
        column: list(_subgroups(measures, samples, column, positive, progress))
        for column in samples.by
    }
    return Scores(models, baseline, comparisons, subgroups)


def compared(a: str, b: str | None, metric: str, gap: Estimate, better: int) -> Comparison:
    """The verdict is the interval's, and there is no other."""
    verdict = "better" if gap.value * better > 0 else "worse"
    if not gap.excludes_zero:
        verdict = "too few to tell" if gap.reason else "not distinguishable"
    return Comparison(a, b, metric, gap, verdict, None if math.isnan(gap.p_value) else gap.p_value)


def _studies(
    measures: list[Measure], groups: Ints | None, rows: Ints | slice
) -> Iterator[tuple[Measure, Study]]:
    """Measures of the same columns share a study, and so its counts and resamples."""
    studies: dict[Answers, Study] = {}
    for at, measure in enumerate(measures):
        answers = measure.answers
        if answers not in studies:
            truth = answers.truth[rows]
            given: dict[Any, Any] = {name: each[rows] for name, each in answers.models.items()}
            given[BASELINE] = np.broadcast_to(answers.baseline, len(truth))
            studies[answers] = Study(truth, given, groups=None if groups is None else groups[rows])
        yield measure, studies[answers]
        if all(later.answers is not answers for later in measures[at + 1 :]):
            del studies[answers]  # with millions of rows, its working is large


def _subgroups(
    measures: list[Measure], samples: Samples, column: str, positive: int | None, progress: Progress
) -> Iterator[Subgroup]:
    codes, names = samples.by[column]
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        progress(f"By {column}", code / len(names))
        rows = np.flatnonzero(codes == code)
        models: Estimates = {name: {} for name in [*samples.predictions, *samples.scores]}
        for measure, study in _studies(measures, samples.groups, rows):
            options = measure.options | _own_classes(measure, study)
            for name in measure.answers.models:
                models[name][measure.name] = study.estimate(measure.metric, name, **options)
        found = None if positive is None else int(np.count_nonzero(samples.truth[rows] == positive))
        sizes = [(len(rows), FEW_ROWS, "row")]
        if samples.groups is not None:
            sizes.append((len(np.unique(samples.groups[rows])), FEW_IN_CLASS, "group"))
        if found is not None:
            sizes.append((found, FEW_IN_CLASS, "positive row"))
            sizes.append((len(rows) - found, FEW_IN_CLASS, "negative row"))
        small = next((counted(size, thing) for size, least, thing in sizes if size < least), "")
        yield Subgroup(names[code], len(rows), found, small, models)


def _own_classes(measure: Measure, study: Study) -> dict[str, Any]:
    """A class that a sub-group lacks has no recall there, and must not be averaged in as 0."""
    if "average" not in measure.options:
        return {}
    held = np.flatnonzero(np.bincount(study.y_true)).tolist()
    if len(held) == np.count_nonzero(np.bincount(measure.answers.truth)):
        return {}
    return {"labels": held} | ({} if held[1:] else {"zero_division": math.nan})
