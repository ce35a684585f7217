"""The rows that can be scored, checked and reduced to arrays."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, listed
from bmeg_eval._shared.codings import is_recoded
from bmeg_eval.reading.columns import Columns
from bmeg_eval.reading.labels import (
    MAX_CLASSES,
    fractions,
    label_cautions,
    not_labels,
    read_groups,
    read_labels,
)
from bmeg_eval.reading.options import option
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution
from bmeg_eval.report.wording import percent

MAX_SUBGROUPS, _MOST_NUMBERS = 50, 20
MAX_DRAWN = 40  # classes; nobody reads a larger matrix


@dataclass(frozen=True, eq=False)
class Samples:
    """Labels are positions in `classes`, or for a clustering in its entry of `clusters`."""

    truth: NDArray[Any]
    predictions: dict[str, NDArray[Any]]
    scores: dict[str, Floats]
    groups: Ints | None
    classes: list[str] = field(default_factory=list)
    clusters: dict[str, list[str]] = field(default_factory=dict)
    left_out: dict[str, int] = field(default_factory=dict)
    cautions: list[Caution] = field(default_factory=list)
    by: dict[str, tuple[Ints, list[str]]] = field(default_factory=dict)  # codes, and their names

    def count_tables(self) -> dict[str, pd.DataFrame]:
        """For each model, actual classes (rows) against its classes or clusters (columns)."""
        tables = {}
        for name, column in self.predictions.items():
            down, across = self.classes, self.clusters.get(name, self.classes)
            if max(len(down), len(across)) <= MAX_DRAWN:
                cells = np.bincount(
                    self.truth * len(across) + column, None, len(down) * len(across)
                )
                tables[name] = pd.DataFrame(cells.reshape(len(down), -1), down, across)
        return tables


def read_samples(columns: Columns, request: Request) -> Samples:
    """Every model is scored on the same rows: those with a value in every chosen column."""
    task, truth, pred, group = request.task, request.truth, request.pred, request.group
    keep_case = request.keep_case
    chosen = [truth, *pred]
    values: dict[str, NDArray[Any]] = {}
    names: dict[str, list[str]] = {}
    if task == "regression":
        values = {name: columns.numbers(name) for name in chosen}
    else:
        # A classifier shares its labels with the truth; a clustering has names of its own.
        for together in [chosen] if task == "classification" else [[name] for name in chosen]:
            labels = read_labels(columns, together, keep_case)
            values |= labels.codes
            names |= dict.fromkeys(together, labels.names)
    scores = {name: columns.numbers(name) for name in request.score}
    groups = {} if group is None else {group: read_groups(columns, group, keep_case)}
    gaps = {
        name: np.isnan(column) if column.dtype.kind == "f" else column < 0
        for name, column in (values | scores | groups).items()
    }
    complete, left_out, cautions = _complete_rows(columns, gaps, truth)
    kept = complete if left_out else slice(None)  # a slice copies nothing
    values = {name: column[kept] for name, column in values.items()}
    if names:
        found = {name: _occurring(values[name], names[name]) for name in chosen}
        _refuse_non_labels(found, truth, len(values[truth]), task)
        shared = task == "classification"
        for together in [chosen] if shared else [[name] for name in chosen]:
            occurs = set().union(*(found[name] for name in together))
            used = np.array([label in occurs for label in names[together[0]]])
            for name in together:
                if not used.all():
                    values[name] = (np.cumsum(used) - 1)[values[name]]
                names[name] = [label for label in names[name] if label in occurs]
            cautions += map(Caution, label_cautions(names[together[0]]))
    return Samples(
        values[truth],
        {name: values[name] for name in pred},
        {name: column[kept] for name, column in scores.items()},
        None if group is None else _renumbered(groups[group][kept], group),
        names.get(truth, []),
        {name: names[name] for name in pred} if task == "clustering" else {},
        left_out,
        list(dict.fromkeys(cautions)),
        {name: _subgroups(columns, name, keep_case, kept) for name in request.by},
    )


def _subgroups(
    columns: Columns, name: str, keep_case: bool, kept: Bools | slice
) -> tuple[Ints, list[str]]:
    """Rows with no value are a sub-group too, so that asking for sub-groups changes no score."""
    count = len(columns.texts(name)[1])
    if count <= 10 * MAX_SUBGROUPS:  # some may be spellings of one value
        labels = read_labels(columns, [name], keep_case)
        count = len(labels.names)
        measured = all(re.fullmatch(r"[-\d.]+", label) for label in labels.names)
        if count <= (_MOST_NUMBERS if measured else MAX_SUBGROUPS):
            return labels.codes[name][kept] % (count + 1), [*labels.names, "(no value)"]
    raise ValueError(
        f"Column {name!r} has {count:,} different values, too many for sub-groups (the limit is "
        f"{MAX_SUBGROUPS} names or {_MOST_NUMBERS} numbers). Add a column of bands, such as "
        f"'under 50' and '50 or over'. If it names patients, give it as {option('group')}."
    )


def _complete_rows(
    columns: Columns, gaps: dict[str, Bools], truth: str
) -> tuple[Bools, dict[str, int], list[Caution]]:
    kept, left_out, cautions = np.ones(columns.n_rows, dtype=bool), {}, []
    for name, gap in gaps.items():
        lost = gap & kept
        kept &= ~gap
        if not kept.any():
            raise ValueError(
                f"No row can be scored: column {name!r} has no value wherever it is needed. "
                "Fill it in, or choose another column."
            )
        if count := int(np.count_nonzero(lost)):
            left_out[name], first = count, int(lost.argmax())
            rows = "1 row has" if count == 1 else f"{count:,} rows have"
            codes, texts = columns.texts(name)
            marker = f", which says {texts[codes[first]]!r}" if texts[codes[first]] else ""
            text = f"{rows} no {'truth' if name == truth else 'value'} in {name!r} and "
            text += f"{'was' if count == 1 else 'were'} left out "
            text += f"({'' if count == 1 else 'the first is '}{columns.row(first)}{marker})."
            if name != truth:
                text += " If the hard cases are the missing ones, every score is too kind."
            many = count >= 0.1 * columns.n_rows
            brief = f"{percent(count / columns.n_rows)} of the rows have no value in {name!r}"
            cautions.append(Caution(text, brief * many))
    return kept, left_out, cautions


def _occurring(codes: Ints, names: list[str]) -> list[str]:
    return [names[at] for at in np.flatnonzero(np.bincount(codes)).tolist()]


def _refuse_non_labels(found: dict[str, list[str]], truth: str, n: int, task: str) -> None:
    fewest, actual = min(map(len, found.values())), set(found[truth])
    for name, labels in found.items():
        count, strangers = len(labels), [label for label in labels if label not in actual]
        is_id = count >= 0.9 * n and (n >= 20 or count == n >= 5 and count > 2 * fewest)
        # A rating scale may have a few half steps, which both columns then share.
        is_scale = task == "classification" and count <= min(20, n / 2)
        is_number = fractions(strangers) or fractions(labels) and not is_scale
        mostly_strange = task == "classification" and len(strangers) > max(20, 5 * len(actual))
        if is_id or is_number or mostly_strange or count > MAX_CLASSES:
            raise not_labels(name, strangers if fractions(strangers) else labels)
    for name, labels in found.items():
        if task == "classification" and actual.isdisjoint(labels) and len(actual) + len(labels) > 2:
            advice = label_cautions([*found[truth], *labels]) or [
                "Write the classes the same way in both, and check that neither is an ID; "
                f"for cluster numbers give {option('task', 'clustering')}."
            ]
            raise ValueError(
                f"Column {name!r} ({listed(labels, 3)}) has no label in common with {truth!r} "
                f"({listed(found[truth], 3)}). {advice[0]}"
            )
        if task == "classification" and is_recoded(found[truth], labels, n):
            raise ValueError(
                f"Column {name!r} has the labels {listed(labels)}, but {truth!r} has "
                f"{listed(found[truth])}. They look like two codings of the same classes. Write "
                "the classes the same way in both."
            )


def _renumbered(groups: Ints, name: str) -> Ints:
    used = np.bincount(groups) > 0
    if np.count_nonzero(used) < 2:
        raise ValueError(f"Column {name!r} holds one group. Give each row's patient, or no group.")
    renumbered: Ints = (np.cumsum(used) - 1)[groups]
    return renumbered
