"""Lesson 16 on a student's own files. Each refusal names the notebook's setting to change."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from bmeg_eval.reading.names import plain_key, position
from bmeg_eval.reading.tables import read_expression, read_table

__all__ = ["Project", "read_project"]

_FEWEST, _FOLDS, _FEWEST_GENES = 10, 5, 3
_MOST_CLASSES = 30


class Project(NamedTuple):
    """A matrix with a row per sample, and a sample sheet whose index holds the samples' names."""

    counts: pd.DataFrame
    sheet: pd.DataFrame


def read_project(
    matrix: str,
    sheet: str,
    *,
    genes_in: Any,
    is_counts: bool,
    sample_column: str | None,
    class_column: str,
    patient_column: str | None,
    matrix_options: Mapping[str, Any],
    sheet_options: Mapping[str, Any],
) -> Project:
    """Read both files, and check that the lesson's eight steps can be done on them."""
    for setting, name in (("MY_MATRIX", matrix), ("MY_SHEET", sheet)):
        if not Path(name).expanduser().is_file():
            raise ValueError(
                f"{setting} is {name!r}, but there is no such file. Put it in the notebook's"
                f" folder, or give its whole path in {setting}."
            )
    if genes_in not in ("rows", "columns"):
        raise ValueError(f'GENES_IN is {genes_in!r}. Set it to "rows" or "columns".')
    try:
        counts = read_expression(Path(matrix).expanduser(), genes_in, **matrix_options)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Check MY_MATRIX, GENES_IN and MATRIX_OPTIONS. {error}") from None
    try:
        table = read_table(Path(sheet).expanduser(), **sheet_options)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Check MY_SHEET and SHEET_OPTIONS. {error}") from None
    table = _by_sample(table, sample_column, class_column, patient_column)
    labelled = table[table.index.isin(counts.index)].dropna(subset=class_column)
    if not table.index.isin(counts.index).any():
        if table.index.isin(counts.columns).any():
            other = "columns" if genes_in == "rows" else "rows"
            raise ValueError(f'The matrix is the other way round. Set GENES_IN = "{other}".')
        raise ValueError(
            f"The matrix names its samples {_some(counts.index)}, but the sheet names them"
            f" {_some(table.index)}. Set SAMPLE_COLUMN to the column with the matrix's names."
        )
    _check_labels(labelled, class_column, patient_column)
    _check_values(counts.loc[labelled.index], is_counts)
    return Project(counts, labelled)


def _some(names: Iterable[object], most: int = 3) -> str:
    listed = [repr(name) for name in names]
    return ", ".join(listed[:most]) + (" and so on" if len(listed) > most else "")


def _by_sample(
    table: pd.DataFrame, sample: str | None, kind: str, patient: str | None
) -> pd.DataFrame:
    settings = {"SAMPLE_COLUMN": sample, "CLASS_COLUMN": kind, "PATIENT_COLUMN": patient}
    for setting, column in settings.items():
        if not column and setting != "CLASS_COLUMN":
            continue
        try:
            heading = table.columns[position(column, list(table.columns))]
        except ValueError:
            unheaded = setting == "SAMPLE_COLUMN" and not isinstance(table.index, pd.RangeIndex)
            raise ValueError(
                f"{setting} is {column!r}, but the sheet has no such column. Set it to one of"
                f" {_some(table.columns, 20)}{', or to None for the first' if unheaded else ''}."
            ) from None
        table[column] = table[heading]  # the notebook looks it up as the setting spells it
    if sample:
        table = table.dropna(subset=sample).set_index(sample, drop=False)
    table.index = pd.Index(map(_as_name, table.index))
    table[kind] = table[kind].map(_as_name, na_action="ignore")
    return table


def _as_name(value: object) -> str:
    """An empty cell makes a column of whole numbers into 1.0, 2.0 and so on."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_labels(sheet: pd.DataFrame, kind: str, patient: str | None) -> None:
    if sheet.index.has_duplicates:
        raise ValueError(
            f"The sheet lists {_some(sheet.index[sheet.index.duplicated()].unique())} more than"
            " once. Keep one row for each sample, or check SAMPLE_COLUMN."
        )
    if len(sheet) < _FEWEST:
        raise ValueError(
            f"Only {len(sheet)} samples are in both files and have a class, and the lesson needs"
            f" {_FEWEST}. If you have more, check SAMPLE_COLUMN and CLASS_COLUMN."
        )
    classes = sheet[kind].unique()
    if not 2 <= len(classes) <= min(_MOST_CLASSES, len(sheet) // 2):
        raise ValueError(
            f"CLASS_COLUMN is {kind!r}, which has {len(classes)} value(s) for {len(sheet)} samples:"
            f" {_some(classes)}. Name a column of 2 to {_MOST_CLASSES} classes that samples share."
        )
    spellings = Counter(map(plain_key, classes))
    if twice := [name for name in classes if spellings[plain_key(name)] > 1]:
        raise ValueError(f"CLASS_COLUMN has {_some(twice)}. Spell each class one way in MY_SHEET.")
    if patient and (sheet[patient].isna().any() or sheet[patient].nunique() < _FOLDS):
        raise ValueError(
            f"PATIENT_COLUMN is {patient!r}, which names {sheet[patient].nunique()} patient(s) and"
            f" has {sheet[patient].isna().sum()} empty cell(s). {_FOLDS} folds need {_FOLDS}"
            " patients or more, and one for every sample."
        )


def _check_values(counts: pd.DataFrame, is_counts: bool) -> None:
    usable = counts.notna().all() & (counts.nunique() > 1)
    if usable.sum() < _FEWEST_GENES:
        raise ValueError(
            f"Only {usable.sum()} gene(s) in MY_MATRIX vary and have a value for every sample,"
            f" and the lesson needs {_FEWEST_GENES}. Remove the samples with many gaps."
        )
    if is_counts and (counts < 0).any(axis=None):
        raise ValueError("The matrix has negative values, so not counts. Set IS_COUNTS = False.")
    empty = counts.index[counts.sum(axis=1) == 0]
    if is_counts and len(empty):
        raise ValueError(
            f"Every count of {_some(empty)} is 0, which cannot be normalised. Remove each such"
            " sample from MY_SHEET."
        )
