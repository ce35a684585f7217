"""Arrange replayed steps for reading: gather columns into tables, and put each before its sums."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from bmeg_eval._display.blocks import MAX_ROWS, Block, Note, Table, Working, number
from bmeg_eval.explanation.notation import heading, numeral, symbol
from bmeg_eval.explanation.printer import is_numeric
from bmeg_eval.explanation.replay import Record, Step

_MAX_COLUMNS = 10
_ROW_NAMES = ("classes", "clusters", "users")


def lay_out(record: Record) -> list[Block]:
    """The blocks that show a replay."""
    page = _Page()
    for item in record:
        if isinstance(item, Step):
            page.add(item)
        else:
            page.close_table()
            page.blocks.append(item)
    page.close_table()
    return page.blocks


class _Page:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.shown: list[tuple[str, Any]] = []
        self.row_names: dict[str, Any] = {}
        self.columns: dict[str, Any] = {}  # the table being gathered
        self.captions: list[str] = []
        self.below: list[Block] = []

    def add(self, step: Step) -> None:
        values = {name: value for name, value in step.values.items() if _can_show(value)}
        if not step.working and not any(self._is_new(*item) for item in values.items()):
            return
        if not step.working and len(values) == 1 and self._repeats_last(*values.values()):
            return
        self.shown += values.items()
        self.row_names = {
            n: list(v) for n, v in values.items() if n in _ROW_NAMES
        } or self.row_names
        by_shape: list[dict[str, Any]] = [{}, {}, {}]
        for name, value in values.items():
            single = _dimensions(value) == 1 and len(value) == 1 and len(values) == 1
            by_shape[0 if single else _dimensions(value)][name] = value[0] if single else value
        scalars, columns, matrices = by_shape
        note = step.note
        if matrices and list(columns) == list(self.row_names):
            columns = {}  # the matrix carries these names itself
        if columns:
            self._add_columns(columns, note, step.working)
            note = ""
        for name, matrix in matrices.items():
            self.close_table()
            self.blocks.append(self._matrix(name, matrix, note))
            note = ""
        if scalars:
            self.close_table()
            self.blocks += (
                [replace(step.working, note=note)] if step.working else _stated(scalars, note)
            )

    def _is_new(self, name: str, value: Any) -> bool:
        return not any(n == name and _same(v, value) for n, v in self.shown)

    def _repeats_last(self, value: Any) -> bool:
        """Handing on the one-element array just worked out, as a float, is no further step."""
        last: Any = self.shown[-1][1] if self.shown else None
        return np.ndim(value) == 0 and np.shape(last) == (1,) and _same(last, [value])

    def _add_columns(self, columns: dict[str, Any], note: str, line: Working | None) -> None:
        for name, column in columns.items():
            if name in self.columns or any(len(column) != len(c) for c in self.columns.values()):
                self.close_table()
            if not self.columns and self._names_for(len(column)):
                self.columns |= self.row_names
            self.columns[name] = column
        if line:
            title, names = next(iter(self.columns.items()))
            first = f"{heading(title)} {number(names[0])}" if title in _ROW_NAMES else "row 1"
            self.below.append(replace(line, note=f"{note}; {first}" if note else f"for {first}"))
        elif note and len(columns) == 1 and not note.endswith((".", ":")):
            self.below.append(Note(f"{heading(next(iter(columns)))}: {note}."))
        elif note:
            self.captions.append(_sentence(note))

    def _names_for(self, length: int) -> Any:
        return next((names for names in self.row_names.values() if len(names) == length), None)

    def close_table(self) -> None:
        if self.columns and self.columns.keys() <= set(_ROW_NAMES):
            self.blocks += map(Note, self.captions)  # the names head the next table instead
        elif self.columns:
            length = len(next(iter(self.columns.values())))
            named = any(name in _ROW_NAMES for name in self.columns)
            columns = self.columns if named else {"row": range(1, length + 1), **self.columns}
            rows = zip(*columns.values(), strict=True)
            most = MAX_ROWS if length <= MAX_ROWS else MAX_ROWS // 2
            caption = " ".join(self.captions)
            self.blocks += [
                Table.of(map(heading, columns), rows, length, caption, most),
                *self.below,
            ]
        self.columns, self.captions, self.below = {}, [], []

    def _matrix(self, name: str, matrix: Any, note: str) -> Block:
        height, width = matrix.shape
        caption = f"{heading(name)}: {note}".removesuffix(": ").removesuffix(".") + "."
        if width > _MAX_COLUMNS:
            return Note(f"{caption} It has {height:,} rows and {width:,} columns.")
        down = self._names_for(height) or range(1, height + 1)
        across = self._names_for(width) or range(1, width + 1)
        rows = ([label, *row] for label, row in zip(down, matrix, strict=True))
        return Table.of(["", *across], rows, height, caption)


def _stated(scalars: dict[str, Any], note: str) -> list[Block]:
    """Numbers that were counted, not calculated."""
    if len(scalars) > 1 or not is_numeric(*scalars.values()):
        return [Table.of(map(heading, scalars), [scalars.values()], 1, _sentence(note))]
    ((name, value),) = scalars.items()
    latex, text = ([symbol(name, tex), numeral(value, tex)[0]] for tex in (True, False))
    return [Working(latex, text, note.removesuffix("."))]


def _sentence(note: str) -> str:
    return note if not note or note.endswith((".", ":")) else f"{note[0].upper()}{note[1:]}."


def _can_show(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.size > 0 and value.ndim <= 2
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], str | Real)
    return isinstance(value, str | Real | np.bool_)


def _dimensions(value: Any) -> int:
    return 1 if isinstance(value, list) else int(np.ndim(value))


def _same(first: Any, second: Any) -> bool:
    first, second = np.asarray(first), np.asarray(second)
    numeric = first.dtype.kind == second.dtype.kind == "f"
    return bool(np.array_equal(first, second, equal_nan=numeric))
