"""The table in a file: read once, keeping only the columns that are asked for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from bmeg_eval.reading import grid as limits
from bmeg_eval.reading import layout, strays
from bmeg_eval.reading.delimited import not_text, text_grid
from bmeg_eval.reading.grid import (
    JOINT,
    SAVE_AS,
    UNREADABLE,
    Block,
    Grid,
    Row,
    Source,
    as_block,
    opened,
)
from bmeg_eval.reading.names import plain_key, position, tidy
from bmeg_eval.reading.options import option
from bmeg_eval.reading.packed import Packed, cells_of, decimal_marks


@dataclass(frozen=True, eq=False)
class Cells:
    """Columns of text, without empty rows. A column with no heading has the name ""."""

    names: list[str]
    columns: list[Packed]
    lines: NDArray[np.int32]  # where each row stands in the file
    decimal_marks: str
    notices: list[str]

    def texts(self, at: int) -> list[str]:
        """The cells of one column."""
        return list(map(tidy, cells_of(self.columns[at])))


class SeveralSheets(ValueError):
    """It is not clear which sheet of a workbook to read."""

    def __init__(self, sheets: list[str]) -> None:
        self.sheets = sheets
        names = ", ".join(map(repr, sheets))
        super().__init__(f"The workbook's sheets are {names}. Choose one with {option('sheet')}.")


def read_header(
    source: Source, sheet: str | None = None, *, encoding: str | None = None
) -> list[str]:
    """The names of the columns, from the top of the file alone."""
    with _grid(source, sheet, (), encoding, top_only=True) as grid:
        return [name for name in layout.find_header(grid, ())[1] if name]


def read_cells(
    source: Source,
    sheet: str | None = None,
    expect: Sequence[str] = (),
    *,
    encoding: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Cells:
    """The columns that you `expect`, or all. Their names settle which sheet and line they are on.

    `progress` is told how many rows have been read so far.
    """
    with _grid(source, sheet, expect, encoding, top_only=False) as grid:
        header, names, below = layout.find_header(grid, expect)
        kept = sorted({position(name, names) for name in expect}) or range(len(names))
        packed: dict[int, Packed] = {at: [] for at in kept}
        lines, n_rows = [], 0
        ends: list[Block] = []  # the first block and the last two, with all their columns
        blocks = chain([as_block(below, len(names))], grid.rest(len(names)))
        for block in _without_blanks(blocks, names):
            numbers, columns = block
            for at, column in packed.items():
                column.append(JOINT.join(columns[at]))
            gapless = numbers[-1] - numbers[0] == len(numbers) - 1
            lines.append(
                np.array(np.r_[numbers[0] : numbers[-1] + 1] if gapless else numbers, np.int32)
            )
            ends = [*ends[:1], *ends[1:][-1:], block]
            limits.within(n_rows := n_rows + len(numbers), limits.MAX_ROWS, "rows")
            limits.within(n_rows * len(names), limits.MAX_CELLS, "cells")
            if progress:
                progress(n_rows)
    if not n_rows:
        raise ValueError("The file has column names but no rows. Add one row per sample.")
    kept = [at for at in kept if names[at] or any(run.strip() for run in packed[at])]
    rows = [row for block in ends for row in _last_rows(block)]
    notices = []
    if any(line < header and not layout.is_blank(cells) for line, cells in grid.top):
        notices.append(f"The column names are on line {header}; the text above was skipped.")
    cells = Cells(
        [names[at] for at in kept],
        [packed[at] for at in kept],
        np.concatenate(lines),
        decimal_marks((cell for _, row in rows for cell in row), grid.separator),
        notices,
    )
    strays.refuse_summaries(rows, names)
    _refuse_unreadable(cells)
    strays.refuse_units(rows)
    return cells


@contextmanager
def _grid(
    source: Source, sheet: str | None, expect: Sequence[str], encoding: str | None, top_only: bool
) -> Iterator[Grid]:
    with opened(source) as stream:
        start = stream.peek(4)[:4]
        if start == b"PK\x03\x04":
            yield _sheet(stream.read(limits.MAX_BYTES), sheet, expect, top_only)
        elif start in (b"\xd0\xcf\x11\xe0", b"%PDF"):
            raise ValueError(f"The file is a PDF, an old .xls or a locked workbook. {SAVE_AS}")
        elif start.startswith((b"\x89PNG", b"\xff\xd8\xff", b'{"', b"{\n", b"{\r")):
            raise ValueError("The file is a picture or JSON. Give a table: CSV, TSV or xlsx.")
        else:
            try:
                yield text_grid(stream, encoding)
            except UnicodeError:
                raise not_text(encoding) from None


def _sheet(data: bytes, sheet: str | None, expect: Sequence[str], top_only: bool) -> Grid:
    from bmeg_eval.reading.workbook import Workbook  # openpyxl is slow to import

    book = Workbook(data)
    tops = {name: top for name in book.sheets if (top := book.grid(name, top_only=True).top)}
    if not tops:
        raise ValueError("The workbook is empty. It needs column names and a row per sample.")
    if sheet is not None:
        fitting = [name for name in tops if plain_key(name) == plain_key(sheet)]
    else:
        named = [name for name, top in tops.items() if layout.line_with(top, expect) is not None]
        tables = [name for name, top in tops.items() if len(top) > 1 and len(top[0][1]) > 1]
        fitting = named or tables or list(tops)
    if len(fitting) != 1:
        raise SeveralSheets(list(tops))
    return book.grid(fitting[0], top_only=top_only)


def _without_blanks(blocks: Iterator[Block], names: list[str]) -> Iterator[Block]:
    """Drops blank rows and refuses a repeated header. One well-filled column points them out."""
    probe = None
    for lines, columns in blocks:
        if probe is None:
            probe = min(reversed(range(len(names))), key=lambda at: columns[at].count(""))
        suspect = {"", names[probe]}
        if not suspect.isdisjoint(map(str.strip, columns[probe])):
            keep = [True] * len(lines)
            for at, cell in enumerate(columns[probe]):
                if cell.strip() in suspect:
                    row = [tidy(column[at]) for column in columns]
                    keep[at] = not layout.is_blank(row)
                    if row == names:
                        raise ValueError(
                            f"Line {lines[at]:,} is the same as the line of column names. "
                            "The file needs one such line, at the top."
                        )
            if not all(keep):
                lines, columns = [*compress(lines, keep)], [[*compress(c, keep)] for c in columns]
        if lines:
            yield lines, columns


def _last_rows(block: Block) -> Iterator[Row]:
    lines, *columns = (part[-limits.TOP_LINES :] for part in [block[0], *block[1]])
    return ((line, cells) for line, *cells in zip(lines, *columns, strict=True))


def _refuse_unreadable(cells: Cells) -> None:
    for name, column in zip(cells.names, cells.columns, strict=True):
        if any(UNREADABLE in run for run in column):
            for line, cell in zip(cells.lines, cells_of(column), strict=True):
                if cell.startswith(UNREADABLE):
                    raise ValueError(f"Line {line:,} of column {name!r} is {cell[1:]}.")
