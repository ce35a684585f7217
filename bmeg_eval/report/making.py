"""From a table or a folder of masks to a `Report`: read once, score once."""

import warnings
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

import pandas as pd

from bmeg_eval._shared.folders import legible
from bmeg_eval._shared.inputs import InputWarning
from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.reading.cells import Cells, read_cells
from bmeg_eval.reading.columns import Columns
from bmeg_eval.reading.grid import Source
from bmeg_eval.report.forms import Report
from bmeg_eval.report.request import (
    Names,
    Numbers,
    Progress,
    Request,
    as_numbers,
    as_texts,
    as_thresholds,
)
from bmeg_eval.report.result import Result
from bmeg_eval.report.samples import Samples, read_samples
from bmeg_eval.report.tasks import classification, clustering, regression, segmentation

_OF_TABLES = {
    "classification": classification.evaluate,
    "clustering": clustering.evaluate,
    "regression": regression.evaluate,
}


def make_report(
    table: pd.DataFrame | Source | Cells,
    *,
    truth: Hashable,
    pred: Names = (),
    score: Names = (),
    pos_label: Hashable = None,
    threshold: Numbers | Mapping[str, float] = None,
    by: Names = (),
    group: Hashable = None,
    task: Literal["classification", "clustering", "regression", "segmentation"] = "classification",
    missing: Names = (),
    keep_case: bool = False,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    spacing: Numbers = None,
    tolerance: float | None = None,
    name: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Scores, intervals, a baseline, comparisons and cautions for the models in a table.

    `table` is a DataFrame, or a file's path or bytes, with one row per sample. `truth` names the
    column of right answers, `pred` one or more columns of a model's answers, and `score` columns
    in which larger means more like `pos_label`. A score at or above `threshold` is a positive
    answer. `by` names columns of sub-groups. If a patient has several rows, `group` names the
    column of patients. `missing` lists texts that mean "no value", and `keep_case` keeps labels
    such as "Aa" and "AA" apart. `sheet`, `decimal` and `encoding` are those of `read_table`.

    For segmentation, `table` is a folder, and `truth` and `pred` are folders of masks within it.
    `spacing` gives a voxel's sides in mm, and `tolerance` adds surface Dice.

    `name` is what the report calls its source. `progress(step, share)` is called now and then.

    >>> table = pd.DataFrame({"sex": ["M", "F", "M", "M", "??"], "method": list("MMMMF")})
    >>> report = make_report(table, truth="sex", pred="method")
    >>> report.n, report.models["method"]["accuracy"].value
    (4, 0.75)
    """
    request = Request(
        task=task,
        truth=str(truth),
        pred=as_texts(pred),
        score=as_texts(score),
        pos_label=None if pos_label is None else str(pos_label),
        threshold=as_thresholds(threshold, as_texts(score)),
        group=None if group is None else str(group),
        by=as_texts(by),
        missing=as_texts(missing),
        keep_case=keep_case,
        sheet=sheet,
        decimal=decimal,
        encoding=encoding,
        spacing=as_numbers("spacing", spacing, "Give the size of a voxel along each axis, in mm."),
        tolerance=tolerance,
        progress=progress or (lambda step, share: None),
    )
    path = Path(table).expanduser() if isinstance(table, str | PathLike) else None
    with enough_memory(), warnings.catch_warnings():  # the cautions say the same in plain words
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        warnings.simplefilter("ignore", InputWarning)
        if task != "segmentation":
            result = _of_table(table, request)
        elif path is None:
            raise ValueError("Segmentation takes the path of the folder that holds the masks.")
        else:
            result = segmentation.evaluate(path, request)
    if name is None:
        name = "" if path is None else legible(path.resolve().name)
        name += f", sheet {sheet}" * bool(name and sheet)
    return Report(**vars(replace(result, source=name)))


@contextmanager
def enough_memory() -> Iterator[None]:
    """Running out of it is a fault that the user can mend."""
    try:
        yield
    except MemoryError:
        raise ValueError(
            "This computer has too little free memory for this report. Close other programs, "
            "or take fewer models or rows (or smaller masks) at a time."
        ) from None


def _of_table(table: pd.DataFrame | Source | Cells, request: Request) -> Result:
    samples, notices = _read(table, request)  # the file's text is let go before the scoring
    result = _OF_TABLES[request.task](samples, request)
    return replace(result, notices=[*notices, *result.notices])


def _read(table: pd.DataFrame | Source | Cells, request: Request) -> tuple[Samples, list[str]]:
    models, group = [*request.pred, *request.score], as_texts(request.group)
    if not isinstance(table, pd.DataFrame | Cells):
        table = read_cells(
            table,
            request.sheet,
            expect=as_texts([request.truth, *models, *group, *request.by]),
            encoding=request.encoding,
            progress=lambda rows: request.progress(f"Reading row {rows:,}", 0),
        )
    columns = Columns(table, request.missing, request.decimal)
    for names, others in (([request.truth], [*models, *group, *request.by]), (group, models)):
        for name in names:
            if columns.position(name) in map(columns.position, others):
                raise ValueError(f"Column {name!r} is chosen for two roles. Choose one for each.")
    return read_samples(columns, request), columns.notices
