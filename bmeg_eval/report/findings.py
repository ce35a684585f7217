"""What every task says in the same way: its methods, and cautions about size and intervals."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bmeg_eval.reading.options import option
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution, Comparison, Estimates, Result, Subgroup
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.scoring import FEW_IN_CLASS, FEW_ROWS, Scores
from bmeg_eval.report.wording import counted, joined, number, title, with_limits
from bmeg_eval.validation import METHODS

FAIRNESS = "The scores are fair only if no model or threshold was fitted or chosen on these data."
_PERFECT = {"accuracy": 1, "roc_auc": 1, "adjusted_rand_index": 1, "mean_absolute_error": 0}
_CHANCE_GAPS = 5  # with more sub-groups, two intervals fail to meet over 5% of the time by chance


def table_result(
    request: Request,
    samples: Samples,
    scores: Scores,
    *,
    cautions: list[Caution],
    methods: Sequence[str] = (),
    notices: Sequence[str] = (),
    watched: list[str],
    **own: Any,
) -> Result:
    """A task's own findings, with those that any table gets."""
    one_class = own.get("pos_label") is not None
    every = [*samples.cautions, *_about_size(request, samples), *cautions]
    for column, subgroups in scores.subgroups.items():
        every += _about_subgroups(column, subgroups, watched, one_class)
    for name, estimates in scores.models.items():
        if any(estimates[m].value == best for m, best in _PERFECT.items() if m in estimates):
            text = (
                "the score is perfect. Check that the model never saw these rows or their answers."
            )
            every.append(Caution(f"{name}: {text}", f"{name!r} is suspiciously perfect"))
    every += about_intervals(scores.models, scores.comparisons, one_class)
    units = "Rows were taken as independent."
    notices = [*notices, FAIRNESS]
    if request.group is None:
        notices.append(f"If a patient has several rows, name their column with {option('group')}.")
    else:
        units = f"Rows with the same {request.group!r} were taken as one unit."
    if request.by:
        units += f" Every score was also computed by {joined([repr(by) for by in request.by])}."
    parts = [part for each in scores.subgroups.values() for part in each]
    intervals, sources = interval_methods(scores.models, scores.comparisons, parts, one_class)
    return Result(
        task=request.task,
        truth=request.truth,
        group=request.group,
        n=len(samples.truth),
        left_out=samples.left_out,
        models=scores.models,
        baseline=scores.baseline,
        comparisons=scores.comparisons,
        subgroups=scores.subgroups,
        watched=watched,
        cautions=[each.text for each in every],
        concerns=[each.brief for each in every if each.brief],
        notices=[*notices, *sources],
        steps=[*methods, units, *intervals],
        **own,
    )


def interval_methods(
    models: Estimates,
    comparisons: list[Comparison],
    subgroups: Iterable[Subgroup],
    one_class: bool = False,
) -> tuple[list[str], list[str]]:
    """Sentences on which method gave which interval, and a note on what each method is."""
    scores = [(metric, got) for each in models.values() for metric, got in each.items()]
    gaps = [(pair.metric, pair.difference) for pair in comparisons if pair.b is not None]
    sentences = []
    for opening, named in (
        ("The 95% intervals came from", scores),
        ("Models were compared by", gaps),
    ):
        used: dict[str, dict[str, None]] = defaultdict(dict)
        for metric, estimate in named:
            if estimate.method:
                used[estimate.method][title(metric, one_class)] = None
        lists = [f"{method} for {joined(list(names))}" for method, names in used.items()]
        if lists:
            sentences.append(
                f"{opening} these methods: {'; '.join(lists)}."
                if len(used) > 1
                else f"{opening} the {next(iter(used))} method."
            )
    if sentences:
        sentences.append("Nothing was adjusted for multiple comparisons.")
    every = [got for _, got in scores] + [pair.difference for pair in comparisons]
    every += [got for part in subgroups for each in part.models.values() for got in each.values()]
    names = dict.fromkeys(got.method for got in every if got.method)
    return sentences, [f'"{name}" is {METHODS[name]}.' for name in names]


def about_intervals(
    models: Estimates, comparisons: list[Comparison], one_class: bool = False
) -> Iterator[Caution]:
    """Each reason for a missing value or interval, once."""
    for name, estimates in models.items():
        undefined = [m for m, each in estimates.items() if math.isnan(each.value)]
        if titles := [title(m, one_class) for m in undefined if not m.startswith("calibration")]:
            yield Caution(f"{name}: no value for {joined(titles)}: the formula divides by 0 here.")
    lacking: dict[str, dict[str, None]] = defaultdict(dict)
    named = [(title(m, one_class), got) for each in models.values() for m, got in each.items()]
    named += [("some differences", pair.difference) for pair in comparisons]
    for name, estimate in named:
        if estimate.reason and not math.isnan(estimate.value):
            lacking[estimate.reason][name] = None
    for reason, names in lacking.items():
        every = len(lacking) == 1 and all(math.isnan(estimate.low) for _, estimate in named)
        yield Caution(f"No interval for {'any score' if every else joined(list(names))}: {reason}.")


def _about_size(request: Request, samples: Samples) -> Iterator[Caution]:
    count, unit = len(samples.truth), "row"
    if samples.groups is not None:
        count, unit = int(samples.groups.max()) + 1, "group"
        if count <= FEW_IN_CLASS:
            yield Caution(
                f"{request.group!r} has only {count} values, and each is taken as one patient. "
                f"For the scores of each value, give it as {option('by')} instead.",
                f"{request.group!r} is taken as {count} patients, so try {option('by')}",
            )
            return
    if count < FEW_ROWS:
        few = f"only {counted(count, unit)}"
        yield Caution(f"With {few}, every score is unsure.", f"this rests on {few}")


def _about_subgroups(
    column: str, subgroups: list[Subgroup], watched: list[str], one_class: bool
) -> Iterator[Caution]:
    told, judged = False, [each for each in subgroups if not each.too_small]
    for metric in watched:
        name, found = title(metric, one_class), []
        for model in subgroups[0].models:
            if gap := _gap(judged, model, metric) or _gap(subgroups, model, metric):
                low, high = (each.models[model][metric] for each in gap)
                text = (
                    f"{model}: {name} differs by {column}. It is {with_limits(low)} for "
                    f"{gap[0].name!r}, against {with_limits(high)} for {gap[1].name!r}."
                )
                if len(subgroups) > _CHANCE_GAPS:
                    text += f" Among {len(subgroups)} sub-groups, such a gap can also be chance."
                brief = (
                    f"the {name} of {model!r} is {number(low.value)} where {column} is "
                    f"{gap[0].name!r}, but {number(high.value)} where it is {gap[1].name!r}"
                )
                found.append((high.value - low.value, text, brief))
        for _, text, brief in sorted(found, reverse=True):  # the widest gap opens the report
            yield Caution(text, brief * (not told))
            told = True
    if small := [f"{each.name!r} ({each.too_small})" for each in subgroups if each.too_small]:
        yield Caution(f"By {column}, too small to judge: {joined(small)}.")


def _gap(subgroups: list[Subgroup], model: str, metric: str) -> tuple[Subgroup, Subgroup] | None:
    """Two sub-groups, if the whole interval of the first lies below that of the second."""
    got = [(each, each.models[model][metric]) for each in subgroups if metric in each.models[model]]
    got = [(each, estimate) for each, estimate in got if not math.isnan(estimate.low)]
    if not got:
        return None
    low, high = min(got, key=lambda pair: pair[1].high), max(got, key=lambda pair: pair[1].low)
    return (low[0], high[0]) if low[1].high < high[1].low else None
