"""Which line of a file names the columns."""

import re
from collections.abc import Sequence

import numpy as np

from bmeg_eval.reading.grid import UNREADABLE, Grid, Row
from bmeg_eval.reading.names import plain_key, tidy
from bmeg_eval.reading.numbers import written_number

ID_NAME = re.compile(
    r"(\b|_|patient|sample|subject|case)(id|name|no\.?|number|index)s?$"
    r"|^(sample|patient|subject|case|record|row)s?$"
)
_DECORATION = re.compile(r"[-:=+| ]*(---|===|:-|-:)[-:=+| ]*|```.*|# .*")


def line_with(top: list[Row], names: Sequence[str]) -> int | None:
    """The first row that holds all these names."""
    wanted = set(map(plain_key, names))
    found = (at for at, (_, cells) in enumerate(top) if wanted <= set(map(plain_key, cells)))
    return next(found, None) if wanted else None


def is_blank(cells: Sequence[str]) -> bool:
    """Whether a row is empty, or only a rule, a code fence or a comment."""
    filled = [text for cell in cells if (text := cell.strip())]
    return all(map(_DECORATION.fullmatch, filled))


def find_header(grid: Grid, expect: Sequence[str]) -> tuple[int, list[str], list[Row]]:
    """The header's line, its names, and the rows below it at the top of the file."""
    rows = [row for row in grid.top if not is_blank(row[1])]
    if not rows:
        raise ValueError("The file is empty. It needs a line of column names and a row per sample.")
    start = line_with(rows, expect)
    if start is None:
        start = _first_full_line(rows)
    (line, cells), below = rows[start], rows[start + 1 :]
    names = ["" if cell.startswith(UNREADABLE) else tidy(cell) for cell in cells]
    rule = [cell.strip() for _, row in below[:1] for cell in row]
    if {*"".join(rule)} == {"-"} and ("" in rule or grid.separator in (" ", "|")):
        below = below[1:]  # the short rule of a printed table, or units where there are none
    beyond = [row[len(names)] for _, row in below if len(row) > len(names)]
    if len(beyond) == len(below) and "".join(beyond).strip():
        names = _with_row_names(line, names, [row for _, row in below], grid)
    if not expect and all(map(is_figure, names)) and not _are_numbered(names):
        raise ValueError(
            f"The first line holds measurements such as {names[0]!r}, not names. "
            "Add a line that names the columns."
        )
    return line, names, below


def _first_full_line(rows: list[Row]) -> int:
    """The first line that spans the table. Titles and export details stop short of its end."""
    filled = np.zeros((len(rows), max(len(cells) for _, cells in rows)), dtype=bool)
    for at, (_, cells) in enumerate(rows):
        filled[at, : len(cells)] = [cell.strip()[:1] not in ("", UNREADABLE) for cell in cells]
    used = np.flatnonzero(filled[len(rows) // 2 :].mean(axis=0) >= 0.5)
    needed = used[1:] if len(used) > 1 else used  # row names often have no heading
    for at, (_, cells) in enumerate(rows if needed.size else ()):
        one_short = len(cells) == needed[-1] > 1 and filled[at, : len(cells)].all()
        full = filled[at, needed[-1]] and filled[at, needed].mean() > 2 / 3
        # Export details can be one cell short too, but then names follow, not figures.
        has_digits = (bool(re.search(r"\d", "".join(row))) for _, row in rows[at + 1 :])
        names_follow = not next(has_digits, True) and any(has_digits)
        figures_follow = all(is_figure(cell) for _, row in rows[at + 1 : at + 2] for cell in row)
        is_comment = cells[0].startswith("# ") and not figures_follow
        if not is_comment and (full or one_short and not names_follow):
            return at
    return 0


def _are_numbered(names: list[str]) -> bool:
    """Whether these may be names, though they are numbers: 0, 1, 2, or years, or genes' IDs."""
    numbers = [int(name) for name in names if name.isdecimal()]
    return len(set(numbers)) == len(names) and (min(numbers) > 99 or {*np.diff(numbers)} <= {1})


def _with_row_names(line: int, names: list[str], rows: list[list[str]], grid: Grid) -> list[str]:
    """A header that is one name short. R's write.table leaves out the first; people, the last."""
    firsts = [row[0].strip() for row in rows]
    counts_up = firsts == [str(at + 1) for at in range(len(firsts))]
    as_r_writes = grid.quoted or (
        grid.separator in "\t "
        and (counts_up or not any(map(is_figure, firsts)))
        and not ID_NAME.search(plain_key(names[0]))
        and not plain_key(names[0]).startswith(("gene", "probe"))
    )
    if not as_r_writes or len(set(firsts)) < len(firsts):
        raise ValueError(
            f"The header on line {line:,} has fewer names than the rows have cells, so it is not "
            "clear which column has no name. Name every column."
        )
    return ["", *names]


def is_figure(text: str) -> bool:
    """Whether a cell is a number, with either decimal mark."""
    return written_number(text) is not None
