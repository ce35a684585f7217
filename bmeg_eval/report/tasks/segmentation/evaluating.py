"""Summarising the cases. Each counts once, however large its structures are."""

import math
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval._shared.folders import legible
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.reading.options import option
from bmeg_eval.report.findings import FAIRNESS, about_intervals, interval_methods
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution, Comparison, Estimates, Result, Subgroup
from bmeg_eval.report.scoring import FEW_IN_CLASS, compared
from bmeg_eval.report.tasks.segmentation.cases import DISTANCES, OVERLAPS, Cases
from bmeg_eval.report.tasks.segmentation.pairing import find_folders, pairs
from bmeg_eval.report.wording import counted
from bmeg_eval.validation import Estimate, mean_difference, mean_interval

_METHOD = (
    "Masks were paired by file name. Each label of each case was scored, and the scores averaged "
    "over a case's labels and then over the cases, which were taken as independent. HD95 and ASSD "
    "pool the distances between surface voxels in both directions, in {unit}. A label that only "
    "one mask has, or that has no file, has a Dice of 0 and is counted apart from the mean "
    "distances; one that neither has is not scored."
)


def evaluate(parent: Path, request: Request) -> Result:
    """There is no baseline: an empty mask has a Dice of 0."""
    if request.tolerance is not None:
        real_number("tolerance", request.tolerance, 0, math.inf)
    folders = find_folders(parent, request)
    cases = Cases(pairs(folders, request), request.tolerance)
    table, n = cases.table, len(folders.truth)
    if request.missing and not table["true_size"].any():
        raise ValueError(
            f"With {', '.join(request.missing)} left out, every true mask is empty. If it marks "
            f"the structure, do without {option('missing')}."
        )
    metrics = [metric for metric in (*OVERLAPS, *DISTANCES) if metric in table]
    models = _means(table, metrics)
    comparisons = list(_comparisons(table, metrics))
    cautions = [*folders.cautions, *_cautions(cases, n), *about_intervals(models, comparisons)]
    steps, notices = [_METHOD.format(unit=cases.unit)], [*folders.notices, FAIRNESS]
    if request.tolerance is None:
        notices.append(
            f"For surface Dice, give the distance that you accept: {option('tolerance')}."
        )
    else:
        steps.append(
            f"Surface Dice counts surface voxels within {request.tolerance:g} {cases.unit}."
        )
    if request.missing:
        steps.append(f"Voxels whose true label is {', '.join(request.missing)} were left out.")
    if cases.unit == "voxels":
        notices.append(f"No header gives the voxels' size. For mm, give {option('spacing')}.")
    scored, shared = _by_case(table, "dice").count(), _shared(table, "dice")
    if uneven := (scored < len(shared)).any():
        steps.append(
            "Models were compared on the cases that the truth or any model marked, and one that "
            "rightly left such a case empty was given 1."
        )
    labels = [_label(str(name), rows, metrics) for name, rows in table.groupby("label", sort=False)]
    intervals, sources = interval_methods(models, comparisons, labels)
    return Result(
        task=request.task,
        truth=legible(request.truth),
        n=n,
        models=models,
        comparisons=comparisons,
        cautions=[each.text for each in cautions],
        concerns=[each.brief for each in cautions if each.brief],
        notices=[*notices, *sources],
        steps=[*steps, *intervals],
        subgroups={"label": labels} if len(labels) > 1 else {},
        watched=["dice", "hausdorff_distance_95"],
        cases=table[["model", "case", "label", "outcome", *metrics, "true_size", "predicted_size"]],
        medians={
            m: dict(zip(models, _by_case(table, m).median(), strict=True))
            for m in ("dice", *DISTANCES)
        },
        cases_scored=dict(zip(models, map(int, scored), strict=True)),
        shared_dice=dict(zip(models, shared.mean(), strict=True)) if uneven else {},
        overlays=cases.overlays,
        unit=cases.unit,
        size_unit="voxels" if cases.unit == "voxels" else "mm" + "²³"[cases.axes - 2],
    )


def _by_case(table: pd.DataFrame, metric: str) -> pd.DataFrame:
    """Cases down and models across: the mean over the labels that have a value."""
    means = table.groupby(["case", "model"])[metric].mean()
    return means.unstack()[list(table["model"].unique())]


def _means(table: pd.DataFrame, metrics: list[str]) -> Estimates:
    models: Estimates = {model: {} for model in table["model"].unique()}
    for metric in metrics:
        finite = table.assign(**{metric: table[metric].replace(math.inf, math.nan)})
        bounds = (0, 1) if metric in OVERLAPS else (0, math.inf)
        for model, column in _by_case(finite, metric).items():
            values = column.dropna().to_numpy()
            got = mean_interval(values, bounds=bounds) if len(values) else Estimate(math.nan)
            models[str(model)][metric] = got
    return models


def _shared(table: pd.DataFrame, metric: str) -> pd.DataFrame:
    """Every model on the same cases, or one model's false alarm would drop out of a comparison."""
    values = _by_case(table, metric).dropna(how="all")
    if metric not in OVERLAPS:
        return values
    has_file = table.assign(file=(table["outcome"] != "no file") * 1.0)
    return values.fillna(_by_case(has_file, "file"))


def _comparisons(table: pd.DataFrame, metrics: list[str]) -> Iterator[Comparison]:
    for metric in metrics:
        values = _shared(table, metric)
        for a, b in combinations(values.columns, 2) if metric != "jaccard" else []:
            both = values[[a, b]].dropna(how="all")
            if len(both) and np.isfinite(both.to_numpy()).all():  # else missing a case would pay
                gap = mean_difference(both[a].to_numpy(), both[b].to_numpy())
                yield compared(a, b, metric, gap, +1 if metric in OVERLAPS else -1)


def _label(name: str, rows: pd.DataFrame, metrics: list[str]) -> Subgroup:
    n = rows.loc[rows["true_size"] > 0, "case"].nunique()
    small = counted(n, "case") * (n < FEW_IN_CLASS)
    return Subgroup(name, n, None, small, _means(rows, metrics))


def _cautions(cases: Cases, n: int) -> Iterator[Caution]:
    if not cases.has_background:
        yield Caution(
            "No true mask has a 0, so its background is scored as a label, which flatters every "
            "model. Save the background as 0, or black.",
            "the background is scored as a label",
        )
    for model, rows in cases.table.groupby("model", sort=False):
        for outcomes, fault in (
            (["missed", "wrong place"], "wholly misses a label"),
            (["false alarm"], "draws a label that is not there"),
        ):
            if found := list(rows.loc[rows["outcome"].isin(outcomes), "case"].unique()):
                text = f"{fault} in {len(found):,} of {counted(n, 'case')}"
                yield Caution(f"{model}: it {text} ({listed(found)}).", f"{model!r} {text}")
        if (rows["dice"].dropna() == 1).all():
            text = "every mask is perfect. Check that these are not copies of the truth."
            yield Caution(f"{model}: {text}", f"{model!r} is suspiciously perfect")
    if n < FEW_IN_CLASS:
        few = f"only {counted(n, 'case')}"
        yield Caution(f"With {few}, every mean is unsure.", f"this rests on {few}")
