"""Which line of a file names the columns, and which lines below it are not samples."""

import re
from collections.abc import Sequence

import numpy as np

from bmeg_eval.reading.grid import UNREADABLE, Grid, Row
from bmeg_eval.reading.names import plain_key, tidy
from bmeg_eval.reading.numbers import written_number
from bmeg_eval.reading.packed import NO_NUMBER

TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|mean|average|avg|median|overall|summary|std|stdev|standard"
    r"|variance|gesamt|summe|mittelwert|moyenne|promedio|итого|всего)(?![^\W\d])"
    r"|[合总總小][计計]|平均|均值|[标標][准準]偏?差|중앙값|합계|평균"
)
# These are also the names of genes and classes, so they count only below a column of IDs.
_STATISTIC = re.compile(r"(s\.?d|s\.?e\.?m?|min(imum)?|max(imum)?|range|iqr|count|n|all|cv)\b")
_DECORATION = re.compile(r"[-:=+| ]*(---|===|:-|-:)[-:=+| ]*|```.*|# .*")
ID_NAME = re.compile(r"(id|name|no\.?|number|index|gene|probe|sample|patient|subject|case)s?$")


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
    if below and grid.separator == "|" and not names[0] and {*"".join(below[0][1])} <= {*"- "}:
        below = below[1:]  # Markdown's shortest rule
    beyond = [row[len(names)] for _, row in below if len(row) > len(names)]
    if len(beyond) == len(below) and "".join(beyond).strip():
        names = _with_row_names(line, names, [row for _, row in below], grid)
    given = [name for name in names if name]
    is_plain_series = all(map(str.isdigit, given)) and len(set(given)) == len(given)
    if not expect and all(map(is_figure, given)) and not is_plain_series:
        raise ValueError(
            f"The first line holds measurements such as {given[0]!r}, not names. "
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
        if cells[0].startswith("# "):
            continue
        if full or one_short and not _names_figures(rows[at + 1 :]):
            return at
    return 0


def _names_figures(rows: list[Row]) -> bool:
    """Whether the first row has no digit, while the next ones do: it then names the columns."""
    has_digits = [bool(re.search(r"\d", "".join(cells))) for _, cells in rows]
    return any(has_digits) and not has_digits[0]


def _with_row_names(line: int, names: list[str], rows: list[list[str]], grid: Grid) -> list[str]:
    """A header that is one name short. R's write.table leaves out the first; people, the last."""
    firsts = [row[0].strip() for row in rows]
    counts_up = firsts == [str(at + 1) for at in range(len(firsts))]
    as_r_writes = grid.quoted or (
        grid.separator in "\t "
        and (counts_up or not any(map(is_figure, firsts)))
        and not ID_NAME.search(plain_key(names[0]))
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


def refuse_units(rows: list[Row]) -> None:
    """A row of units, or a second header, has words wherever the rows below have numbers."""
    (line, first), *below = rows[:20]
    numeric = []
    for cell, *column in zip(first, *(cells for _, cells in below), strict=True):
        values = [text.strip() for text in column if plain_key(text) not in NO_NUMBER]
        if is_figure(cell) or cell.strip() in values:
            return
        if len(values) > 1 and all(map(is_figure, values)) and plain_key(cell) not in NO_NUMBER:
            numeric.append(cell.strip())
    if numeric and len(first) > 1 and not numeric[0].startswith(UNREADABLE):
        raise ValueError(
            f"Line {line:,} has {numeric[0]!r} above a column of numbers, so it looks like a row "
            "of units or a second header. Keep one line of column names, and only samples below."
        )


def refuse_summaries(rows: list[Row]) -> None:
    """Totals and other statistics, below or above the samples, would be scored as samples."""
    for line, cells in dict(rows[:1] + rows[-8:]).items():
        at, name = next((at, plain_key(cell)) for at, cell in enumerate(cells) if cell.strip())
        word = TOTAL.match(name) or _STATISTIC.match(name)
        if not word or not any(map(is_figure, cells)):
            continue
        others = [row for other, row in rows if other != line]
        peers = [plain_key(row[at]) for row in others]
        ids = sum(not peer or bool(re.search(r"\d", peer)) for peer in peers)
        is_vocabulary = any(peer.startswith(word[0]) for peer in peers)
        has_label = any(
            cell.strip() and not is_figure(cell) and any(row[k] == cell for row in others)
            for k, cell in enumerate(cells)
        )
        if not is_vocabulary and not has_label and (word.re is TOTAL or 2 * ids > len(peers)):
            raise ValueError(
                f"Line {line:,} is a {cells[at].strip()!r} row, not data. Delete it, and any "
                "other summary rows."
            )
