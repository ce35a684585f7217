"""From a table and its column names to a `Report`."""

import warnings
from collections.abc import Hashable, Iterable
from typing import Literal

import pandas as pd

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval._shared.inputs import InputWarning, one_of
from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.reading.cells import Cells, read_cells
from bmeg_eval.reading.columns import Columns
from bmeg_eval.reading.grid import Source
from bmeg_eval.reading.labels import label_key, read_labels
from bmeg_eval.report._cautions import find_cautions
from bmeg_eval.report._details import class_tables, count_tables
from bmeg_eval.report._samples import Samples, read_samples
from bmeg_eval.report._scoring import score_models
from bmeg_eval.report.result import Report

MAX_MODELS = 20
TASKS = ("classification", "clustering", "regression")
_POSITIVE_OF = {
    "0": "1",
    "-1": "1",
    "false": "true",
    "no": "yes",
    "-": "+",
    "neg": "pos",
    "negative": "positive",
}
Names = Hashable | Iterable[Hashable]


def make_report(
    table: pd.DataFrame | Source | Cells,
    *,
    truth: Hashable,
    pred: Names = (),
    score: Names = (),
    pos_label: Hashable = None,
    group: Hashable = None,
    task: Literal["classification", "clustering", "regression"] = "classification",
    missing: Names = (),
    keep_case: bool = False,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
) -> Report:
    """Scores, intervals, a baseline, comparisons and cautions for the models in a table.

    `table` is a DataFrame, or a file's path or bytes, with one row per sample. `truth` names the
    column of right answers, `pred` one or more columns of a model's answers, and `score` columns
    in which larger means more like `pos_label`. If a patient has several rows, `group` names the
    column of patients. `missing` lists texts that mean "no value", and `keep_case` keeps labels
    such as "Aa" and "AA" apart. `sheet` and `decimal` are those of `datasets.read_table`.

    >>> table = pd.DataFrame({"sex": ["M", "F", "M", "M", "??"], "method": list("MMMMF")})
    >>> report = make_report(table, truth="sex", pred="method")
    >>> report.n, report.models["method"]["accuracy"].value
    (4, 0.75)
    """
    one_of("task", task, TASKS)
    truth, preds, scores = str(truth), _texts(pred), _texts(score)
    group = None if group is None else str(group)
    _check_choices(task, preds, scores, pos_label)
    wanted = [truth, *preds, *scores, *([] if group is None else [group])]
    if not isinstance(table, pd.DataFrame | Cells):
        table = read_cells(table, sheet, expect=wanted)
    columns = Columns(table, _texts(missing), decimal)
    places = [columns.position(name) for name in wanted]
    if places[0] in places[1:] or group is not None and places[-1] in places[:-1]:
        twice = truth if places[0] in places[1:] else group
        raise ValueError(f"Column {twice!r} is chosen for two roles. Choose a column for each.")
    samples = read_samples(columns, task, truth, preds, scores, group, keep_case)
    notices, positive = columns.notices, None
    if task == "classification":
        positive = _positive(samples, pos_label, keep_case, notices)
    with warnings.catch_warnings():  # the cautions say the same in plain words
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        warnings.simplefilter("ignore", InputWarning)
        scored = score_models(samples, task, positive)
        per_class = class_tables(samples) if task == "classification" else {}
    return Report(
        task=task,
        truth=truth,
        group=group,
        n=len(samples.truth),
        left_out=samples.left_out,
        pos_label=None if positive is None else samples.classes[positive],
        models=scored.models,
        baseline_name=scored.baseline_name,
        baseline=scored.baseline,
        comparisons=scored.comparisons,
        matrices=count_tables(samples, positive),
        per_class=per_class,
        cautions=samples.cautions + find_cautions(samples, scored, task),
        notices=notices,
        _samples=samples,
    )


def classes_in(table: Cells, column: str, missing: Names, keep_case: bool) -> list[str]:
    """The labels of a column, for a menu."""
    return read_labels(Columns(table, _texts(missing), None), [column], keep_case).names


def _texts(names: Names) -> list[str]:
    if isinstance(names, Iterable) and not isinstance(names, str):
        return list(dict.fromkeys(map(str, names)))
    return [] if names is None else [str(names)]


def _check_choices(task: str, preds: list[str], scores: list[str], pos_label: Hashable) -> None:
    if task != "classification" and (scores or pos_label is not None):
        raise ValueError(f"A score and a positive class belong to classification, not {task}.")
    if not preds and not scores:
        raise ValueError("Name a column of predictions (--pred) or of scores (--score).")
    if len(preds) + len(scores) > MAX_MODELS:
        raise ValueError(f"A report takes at most {MAX_MODELS} models. Choose fewer columns.")


def _positive(
    samples: Samples, pos_label: Hashable, keep_case: bool, notices: list[str]
) -> int | None:
    """The class being looked for. It is assumed only where the labels themselves say so."""
    keys = [label_key(name, keep_case) for name in samples.classes]
    if pos_label is not None:
        wanted = label_key(str(pos_label), keep_case)
        if wanted not in keys and set(keys) <= {"0", "1"}:
            wanted = {"true": "1", "false": "0"}.get(wanted.lower(), wanted)
        if wanted not in keys:
            raise ValueError(
                f"The positive class is given as {pos_label!r}, but the classes are "
                f"{listed(samples.classes, 10)}. Choose one of them."
            )
        return keys.index(wanted)
    lower = [key.lower() for key in keys]
    for negative, positive in _POSITIVE_OF.items():
        if sorted(lower) == sorted([negative, positive]):
            return lower.index(positive)
    if samples.scores:
        raise ValueError(
            f"A score needs a positive class: which of {listed(samples.classes)} does a high "
            "score mean? Give pos_label in Python, --pos-label on the command line."
        )
    if len(keys) == 2:
        notices.append(
            "No positive class was given, so both count alike. Name one (pos_label in Python, "
            "--pos-label on the command line) to score how well it is found."
        )
    return None
