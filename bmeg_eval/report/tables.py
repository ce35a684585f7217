"""The report's tables as text cells, shared by the terminal and the page."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bmeg_eval.report._details import MAX_SHOWN
from bmeg_eval.report._intervals import BOOTSTRAP, JACKKNIFE, WILSON, Estimate
from bmeg_eval.report._wording import number, side_by_side, title

if TYPE_CHECKING:
    from bmeg_eval.report.result import Report

_AVERAGED = ("precision", "recall", "specificity", "f1")
_METHODS = {
    WILSON: "Wilson's formula",
    BOOTSTRAP: "a percentile bootstrap of 2,000 resamples",
    JACKKNIFE: "a jackknife, which leaves out one part of the data at a time",
}


@dataclass(frozen=True)
class Table:
    """The first cell of each row names it."""

    caption: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def headline(report: Report) -> str:
    """What was scored against what."""
    text = f"{report.n:,} row{'s' * (report.n > 1)} scored against {report.truth!r}"
    if report.left_out:
        text += f"; {sum(report.left_out.values()):,} left out"
    if report.pos_label is not None:
        text += f". The positive class is {report.pos_label!r}"
    return text + "."


def _with_limits(estimate: Estimate) -> str:
    if math.isnan(estimate.value) or math.isnan(estimate.low):
        return number(estimate.value)
    low, high = side_by_side(estimate.low, estimate.high)
    return f"{number(estimate.value)} ({low} to {high})"


def score_tables(report: Report, models_per_table: int) -> list[Table]:
    """Models that have the same metrics stand side by side, next to the baseline."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, estimates in report.models.items():
        alike.setdefault(tuple(estimates), []).append(name)
    tables = []
    for metrics, names in alike.items():
        baseline = report.baseline_name
        if metrics[0] == "roc_auc":
            baseline = "giving every row the same score"
        for start in range(0, len(names), models_per_table):
            shown = names[start : start + models_per_table]
            rows = [
                [
                    title(metric) + " (macro)" * (report.pos_label is None and metric in _AVERAGED),
                    *(_with_limits(report.models[name][metric]) for name in shown),
                    number(report.baseline[metric]),
                ]
                for metric in metrics
            ]
            note = f"The baseline is {baseline}."
            tables.append(Table("Scores (95% interval)", ["", *shown, "baseline"], rows, note))
    return tables


def comparison_table(report: Report) -> Table:
    """One row per metric and pair."""
    rows = [
        [
            title(each.metric),
            each.a,
            "the baseline" if each.b is None else each.b,
            _with_limits(each.difference),
            ("A is " if each.verdict in ("better", "worse") else "")
            + each.verdict
            + _p_value(each.p_value),
        ]
        for each in report.comparisons
    ]
    note = '"Not distinguishable" does not mean equal: more data might tell them apart.'
    if any(each.p_value is not None for each in report.comparisons):
        note += " For accuracy, McNemar's exact test decides (p below 0.05)."
    if len(report.models) > 2:
        note += " Each row has its own 5% risk of a false alarm, so many rows risk more."
    header = ["", "A", "B", "A - B (95% interval)", "verdict"]
    return Table("Which differences are distinguishable?", header, rows, note)


def _p_value(p: float | None) -> str:
    return "" if p is None else ", p < 0.001" if p < 0.001 else f", p = {p:.3f}"


def matrix_table(report: Report, model: str) -> Table | None:
    """None if there are too many classes to show."""
    if model not in report.matrices:
        return None
    counts = report.matrices[model]
    across = "clusters" if report.task == "clustering" else "predictions"
    rows = [[str(name), *(f"{n:,}" for n in row)] for name, *row in counts.itertuples()]
    return Table(f"Actual classes down, {across} across", ["", *counts.columns], rows)


def class_table(report: Report, model: str) -> Table | None:
    """With many classes, those that the model finds hardest."""
    if model not in report.per_class:
        return None
    scores, caption = report.per_class[model], "Each class against the rest"
    if model in report.matrices:
        scores = scores.loc[report.matrices[model].index]
    if len(scores) > MAX_SHOWN:
        caption = f"The {MAX_SHOWN} of {len(scores):,} classes with the lowest F1"
        scores = scores.nsmallest(MAX_SHOWN, "f1")
    rows = [[name, *map(number, rates), f"{size:,}"] for name, *rates, size in scores.itertuples()]
    return Table(caption, ["", *map(title, scores.columns[:-1]), "rows"], rows)


def method_notes(report: Report) -> list[str]:
    """Where the intervals come from, and what they leave out."""
    used: dict[str, dict[str, None]] = {}
    for estimates in report.models.values():
        for metric, estimate in estimates.items():
            used.setdefault(estimate.method, {})[title(metric)] = None
    notes = [
        f"Intervals for {', '.join(metrics)} come from {_METHODS[method]}."
        for method, metrics in used.items()
    ]
    if report.group is None:
        notes.append("Rows are taken as independent. If a patient has several, name the group.")
    else:
        notes.append(f"Rows with the same {report.group!r} are resampled together.")
    notes.append("The scores are fair only if no model was trained or tuned on these rows.")
    return notes
