"""Finding the table in a grid of cells: its sheet, its header and its rows."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bmeg_eval.reading.grid import TOP_LINES, Grid, Source, read_bytes, text_grid, workbook_grids

SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|合计|合計|总计|總計):?", re.IGNORECASE)
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FIGURE = re.compile(r"[-+\d.,eE% ]*")


@dataclass(frozen=True, eq=False)
class Cells:
    """A table as text, without empty rows. A column with no heading has the name ""."""

    names: list[str]
    body: Grid
    lines: NDArray[np.intp]  # where each row stands in the file
    usual_decimal: str
    notices: list[str]


def plain_key(text: object) -> str:
    """What is left of a name without its letter case, stray spaces and invisible characters."""
    name = str(text)
    if not name.isascii():
        name = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))
    return " ".join(name.casefold().split())


def read_cells(source: Source, sheet: str | None = None, expect: Sequence[str] = ()) -> Cells:
    """The table in a file. Names that you `expect` settle which sheet and line is the header."""
    data, notices = read_bytes(source), []
    if data.startswith(b"PK\x03\x04"):
        grid, separator = _choose_sheet(workbook_grids(data), sheet, expect), ""
    else:
        grid, separator = text_grid(data)
    filled = grid != ""
    rows = np.flatnonzero(filled.any(axis=1))
    if not rows.size:
        raise ValueError("The file is empty. It needs a line of column names and a row per sample.")
    top = rows[:TOP_LINES]
    start = _line_with(grid[top], expect)
    if start is None:
        start = _first_full_line(filled[top], grid[top, 0])
    header, rows = rows[start], rows[start + 1 :]
    if not rows.size:
        raise ValueError("The file has column names but no rows. Add one row per sample.")
    if start:
        notices.append(f"The column names are on line {header + 1}; the text above was skipped.")
    columns = np.flatnonzero(filled[header] | filled[rows].any(axis=0))
    names, body = grid[header, columns].tolist(), grid[np.ix_(rows, columns)]
    _refuse_extra_rows(names, body, rows + 1)
    return Cells(names, body, rows + 1, "," if separator == ";" else ".", notices)


def _choose_sheet(grids: dict[str, Grid], sheet: str | None, expect: Sequence[str]) -> Grid:
    if not grids:
        return np.empty((0, 0), dtype=object)
    if sheet is not None:
        fitting = [name for name in grids if plain_key(name) == plain_key(sheet)]
    else:
        named = [n for n in grids if _line_with(grids[n][:TOP_LINES], expect) is not None]
        fitting = named or [n for n in grids if min(grids[n].shape) > 1] or list(grids)
    if len(fitting) != 1:
        raise SeveralSheets(list(grids))
    return grids[fitting[0]]


class SeveralSheets(ValueError):
    """It is not clear which sheet of a workbook to read."""

    def __init__(self, sheets: list[str]) -> None:
        self.sheets = sheets
        super().__init__(
            f"The workbook's sheets are {', '.join(map(repr, sheets))}. "
            "Choose one: sheet=... in Python, --sheet on the command line."
        )


def _line_with(top: Grid, names: Sequence[str]) -> int | None:
    wanted = set(map(plain_key, names))
    found = (at for at, row in enumerate(top) if wanted <= set(map(plain_key, row)))
    return next(found, None) if wanted else None


def _first_full_line(filled: NDArray[np.bool_], first_cells: Grid) -> int:
    """The first line that spans the table. Titles and export details stop short of its end."""
    used = np.flatnonzero(filled[len(filled) // 2 :].mean(axis=0) >= 0.5)
    needed = used[1:] if len(used) > 1 else used  # row names often have no heading
    for at, row in enumerate(filled if needed.size else ()):
        comment = first_cells[at].startswith("# ")
        if row[needed[-1]] and row[needed].mean() > 2 / 3 and not comment:
            return at
    return 0


def _refuse_extra_rows(names: list[str], body: Grid, lines: NDArray[np.intp]) -> None:
    """A repeated header or a row of totals would be scored as if it were a sample."""
    candidates = np.flatnonzero(body[:, -1] == names[-1])
    repeats = candidates[(body[candidates] == np.array(names, dtype=object)).all(axis=1)]
    if repeats.size:
        raise ValueError(
            f"Line {lines[repeats[0]]:,} is the same as the line of column names. "
            "The file needs one such line, at the top."
        )
    column = int(np.argmax(body[-1] != ""))
    word, *rest = body[-1, column:]
    is_summary = SUMMARY.fullmatch(word) and all(map(_FIGURE.fullmatch, rest))
    if is_summary and np.count_nonzero(body[:, column] == word) == 1:
        raise ValueError(f"Line {lines[-1]:,} is a {word!r} row, not data. Delete it.")
