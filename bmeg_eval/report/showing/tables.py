"""The report's tables as text cells. Every format shows these same tables."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from bmeg_eval.report.result import Comparison, Result, Subgroup
from bmeg_eval.report.showing.opening import ranking
from bmeg_eval.report.wording import number, p_text, printable, title, with_limits
from bmeg_eval.validation import Estimate

RISKS = "Calibration and net benefit"
MAX_ROWS = 40  # of classes or cases, except in a spreadsheet
_ALL_PAIRS = 4  # with more models, each is set only against the best
_AVERAGED = ("precision", "recall", "specificity", "f1")
_DISTANCES = ("hausdorff_distance_95", "average_surface_distance")
_MATRIX_WIDTH = 34  # characters of counts that fit beside the names, on a telephone


@dataclass(frozen=True)
class Table:
    """The first `words` columns hold names, and the others numbers."""

    section: str
    caption: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    words: int = 1
    across: int = 0  # how many columns of numbers fit on a page; 0 means all
    matrix: bool = False
    diagonal: int | None = None  # in a confusion matrix, the row of the first column's class

    def parts(self) -> Iterator[Self]:
        """The table, cut between columns into pieces that fit on a page."""
        total = len(self.header) - self.words
        step = math.ceil(total / math.ceil(total / (self.across or total)))
        for start in range(0, total, step):
            kept = slice(self.words + start, self.words + start + step)
            yield replace(
                self,
                caption=self.caption + " (continued)" * bool(start),
                header=self.header[: self.words] + self.header[kept],
                rows=[row[: self.words] + row[kept] for row in self.rows],
                note=self.note if start + step >= total else "",
                diagonal=None if self.diagonal is None else start,
            )


def tables_of(result: Result, *, complete: bool = False) -> list[Table]:
    """In the order of the page. Unless `complete`, a very long table keeps the rows that matter."""
    tables = [_scores(result), _comparisons(result, complete), *_net_benefit(result)]
    for column, subgroups in result.subgroups.items():
        tables += [_subgroups(result, column, subgroups, model) for model in result.models]
    for model in result.models:
        tables += [*_matrix(result, model, complete), *_classes(result, model, complete)]
    if result.cases is not None:
        tables.insert(1, _outcomes(result))
        tables += [_cases(result, model, complete) for model in result.models]
    return [_safe(table) for table in tables if table.rows]


def metric_name(result: Result, metric: str) -> str:
    """With what a reader needs beside it: the other name, the average or the unit."""
    name = title(metric, result.pos_label is not None)
    if metric in _AVERAGED and result.pos_label is None:
        return f"{name} (macro)"
    if metric in _DISTANCES:
        return f"{name} ({result.unit})"
    return f"{name} ({metric})" if name != title(metric) else name


def model_name(result: Result, model: str) -> str:
    """With its threshold, if it has one."""
    return f"{model} (at {result.thresholds[model]:.10g})" if model in result.thresholds else model


def _safe(table: Table) -> Table:
    return replace(
        table,
        section=printable(table.section),
        caption=printable(table.caption),
        header=list(map(printable, table.header)),
        rows=[list(map(printable, row)) for row in table.rows],
        note=printable(table.note),
    )


def _cell(estimates: dict[str, Estimate], metric: str) -> str:
    return with_limits(estimates[metric]) if metric in estimates else ""


def _scores(result: Result) -> Table:
    metrics = dict.fromkeys(metric for each in result.models.values() for metric in each)
    header = ["", *(model_name(result, model) for model in result.models)]
    rows = [
        [metric_name(result, metric), *(_cell(each, metric) for each in result.models.values())]
        for metric in metrics
    ]
    if result.cases is not None:
        note = (
            "Each case counts once, as the mean over its labels. Where one mask is empty, Dice is "
            "0 and no distance exists: the mean distances leave those out, the next table does not."
        )
        return Table("Scores", "Mean over the cases (95% interval)", header, rows, note, across=4)
    for row, metric in zip(rows, metrics, strict=True):
        value = result.baseline.get(metric, math.nan)
        row.append("" if math.isnan(value) else number(value))
    note = f"The baseline is {result.baseline_name}"
    if "roc_auc" in metrics and "accuracy" in metrics:
        note += ", or giving every row the same score"
    if "calibration_slope" in metrics:
        note += ". Perfect calibration has an intercept of 0 and a slope of 1"
    if "bias" in metrics:
        note += ". Bias is predicted minus actual"
    return Table(
        "Scores", "Performance (95% interval)", [*header, "baseline"], rows, note + ".", across=4
    )


def _comparisons(result: Result, complete: bool) -> Table:
    shown = result.comparisons
    note = '"Not distinguishable" does not mean equal: more data might tell them apart.'
    if len(result.models) > _ALL_PAIRS and not complete:
        best = {metric: ranking(result, metric)[:1] for metric in {c.metric for c in shown}}
        shown = [c for c in shown if {c.a, c.b} & set(best[c.metric])]
        note += " Each model is set against the best; the .csv and .xlsx tables have every pair."
    if len(result.models) > 2:
        note += " Each row has its own 5% risk of a false alarm, so many rows risk more."
    rows = [
        [
            title(each.metric, result.pos_label is not None),
            f"{each.a} minus {'the baseline' if each.b is None else each.b}",
            _verdict(each),
            with_limits(each.difference),
            "" if each.p_value is None else p_text(each.p_value).removeprefix("p ").lstrip("= "),
        ]
        for each in shown
    ]
    header = ["", "models", "verdict", "difference", "p"]
    if not any(row[-1] for row in rows):
        header, rows = header[:-1], [row[:-1] for row in rows]
    return Table("Differences", "Pairwise comparisons (95% interval)", header, rows, note, words=3)


def _verdict(pair: Comparison) -> str:
    if pair.verdict not in ("better", "worse"):
        return pair.verdict
    winner = pair.a if pair.verdict == "better" else pair.b
    return f"{'the baseline' if winner is None else winner} is better"


def _net_benefit(result: Result) -> Iterator[Table]:
    if result.net_benefit is None:
        return
    rows = [[f"{at:.10g}", *map(number, row)] for at, *row in result.net_benefit.itertuples()]
    note = (
        "True positives per row, less false positives weighted by the threshold's odds. "
        "Treating nobody gives 0."
    )
    header = ["threshold", *result.net_benefit.columns]
    yield Table(RISKS, "Net benefit", header, rows, note, across=4)


def _subgroups(result: Result, column: str, subgroups: list[Subgroup], model: str) -> Table:
    masks = result.cases is not None
    rows = [["cases" if masks else "rows", *(f"{each.n:,}" for each in subgroups)]]
    if result.n_positive is not None:
        rows.append(["positive rows", *(f"{each.n_positive:,}" for each in subgroups)])
    for metric in result.models[model]:
        cells = [_cell(each.models[model], metric) for each in subgroups]
        rows.append([metric_name(result, metric), *cells])
    header = ["", *(each.name + " (too small)" * bool(each.too_small) for each in subgroups)]
    small = [f"{each.name} has {each.too_small}" for each in subgroups if each.too_small]
    note = f"Too small to judge: {'; '.join(small)}." if small else ""
    caption = f"{model_name(result, model)}, by {column} (95% interval)"
    return Table(f"By {column}", caption, header, rows, note, across=4)


def _matrix(result: Result, model: str, complete: bool) -> Iterator[Table]:
    if model not in result.matrices:
        return
    counts, clusters = result.matrices[model], result.task == "clustering"
    down, across, note = list(counts.index), list(counts.columns), ""
    if not complete and len(across) > 2 and sum(map(len, across)) > 2 * len(across) + 20:
        keys = [_letters(at) for at in range(len(across))]
        if clusters:
            note = "; ".join(f"{key}: {name}" for key, name in zip(keys, across, strict=True)) + "."
        else:
            down = [f"{key}: {name}" for key, name in zip(keys, down, strict=True)]
        across = keys
    cells = [[f"{count:,}" for count in row] for row in counts.to_numpy().tolist()]
    widest = max(len(cell) for row in cells for cell in row)
    yield Table(
        "Clusters" if clusters else "Each class",
        f"{model_name(result, model)}: actual classes down, "
        f"{'clusters' if clusters else 'predictions'} across",
        ["", *across],
        [[name, *row] for name, row in zip(down, cells, strict=True)],
        note,
        across=max(2, _MATRIX_WIDTH // (max(widest, 2) + 1)),
        matrix=True,
        diagonal=None if clusters else 0,
    )


def _letters(at: int) -> str:
    """A, B, ..., Z, AA, as a spreadsheet names its columns."""
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def _classes(result: Result, model: str, complete: bool) -> Iterator[Table]:
    scores, caption = result.per_class.get(model), "each class against the rest"
    if scores is None or (len(scores) == 2 and result.pos_label is not None):
        return  # sensitivity, specificity, PPV and NPV have said it all
    if model in result.matrices:
        scores = scores.loc[result.matrices[model].index]
    if len(scores) > MAX_ROWS and not complete:
        caption = f"the {MAX_ROWS} of {len(scores):,} classes with the lowest F1"
        scores = scores.nsmallest(MAX_ROWS, "f1")
    rows = [[name, *map(number, rates), f"{size:,}"] for name, *rates, size in scores.itertuples()]
    header = ["", *map(title, scores.columns[:-1]), "rows"]
    yield Table("Each class", f"{model}: {caption}", header, rows)


def _outcomes(result: Result) -> Table:
    assert result.cases is not None
    each = [result.cases[result.cases["model"] == model] for model in result.models]
    rows = [
        [name, *(f"{cases.loc[cases['outcome'] == outcome, 'case'].nunique():,}" for cases in each)]
        for outcome, name in (
            ("no file", "cases with no prediction file"),
            ("missed", "cases with a label not drawn"),
            ("wrong place", "cases with a label drawn in the wrong place"),
            ("false alarm", "cases with a label that is not there"),
            ("rightly empty", "cases with a label rightly left out"),
        )
    ]
    for metric, medians in result.medians.items():
        rows.append([f"median {metric_name(result, metric)}", *map(number, medians.values())])
    note = "In a median, a label that only one mask has counts as infinitely far away."
    header = ["", *result.models]
    return Table("Scores", "Missed and missing cases, and medians", header, rows, note, across=4)


def _cases(result: Result, model: str, complete: bool) -> Table:
    assert result.cases is not None
    cases = result.cases[result.cases["model"] == model].sort_values("dice", kind="stable")
    caption, metrics = f"{model}: each case and label, worst first", list(result.models[model])
    if len(cases) > MAX_ROWS and not complete:
        caption = f"{model}: the worst {MAX_ROWS} of {len(cases):,} (.csv and .xlsx have all)"
        cases = cases.head(MAX_ROWS)
    header = ["case", "label", "outcome", *(metric_name(result, metric) for metric in metrics)]
    header += [f"true size ({result.size_unit})", f"predicted size ({result.size_unit})"]
    columns = ["case", "label", "outcome", *metrics, "true_size", "predicted_size"]
    shown = (lambda size: f"{size:,.0f}") if result.unit == "voxels" else number
    rows = [
        [*row[:3], *map(number, row[3:-2]), *map(shown, row[-2:])]
        for row in cases[columns].itertuples(index=False)
    ]
    return Table("Each case", caption, header, rows, words=3)
