"""Rows that stand among the samples but are none: units, totals and other statistics."""

import re
from collections import Counter
from itertools import takewhile

from bmeg_eval.reading.grid import UNREADABLE, Row
from bmeg_eval.reading.layout import ID_NAME, is_figure
from bmeg_eval.reading.names import plain_key
from bmeg_eval.reading.packed import NO_NUMBER

TOTAL = re.compile(
    r"(grand |sub-?)?(total[es]?|sum|mean|average|avg|median|overall|summary|std|stdev|standard"
    r"|variance|gesamt|summe|mittelwert|moyenne|promedio|итого|всего)(?![^\W\d])"
    r"|[合总總小][计計]|平均|均值|[标標][准準]偏?差|합계|평균"
)
# These also name genes, people and classes, so one of them alone proves nothing.
_STATISTIC = re.compile(
    r"(s\.?d|s\.?e\.?m?|min(imum)?|max(imum)?|range|iqr|count|n|[tf][pn]|[pn]pv|auc|f1|mae|rmse"
    r"|(true|false) (posi|nega)tives?|precision|recall)\b|\d+%$"
)
_SUMMARY = re.compile(rf"{TOTAL.pattern}|(accuracy|sensitivity|specificity)\b")
_FIGURE = re.compile(rf"[-+ \f]*[.,]?\d|{UNREADABLE}")  # also 13 ± 2, and an unsaved formula


def refuse_units(rows: list[Row]) -> None:
    """A row of units, or a second header, has words wherever the rows below have numbers."""
    (line, first), *below = rows[:20]
    words = []
    for cell, *column in zip(first, *(cells for _, cells in below), strict=True):
        values = [text.strip() for text in column if plain_key(text) not in NO_NUMBER]
        if is_figure(cell) or cell.strip() in values:
            return
        if len(values) > 1 and all(map(is_figure, values)) and plain_key(cell) not in NO_NUMBER:
            words.append(cell.strip())
    if words[1:] or words and (words[0][0] in "([" or not first[0].strip()):
        raise ValueError(
            f"Line {line:,} has {words[0]!r} above a column of numbers, so it looks like a row "
            "of units or a second header. Keep one line of column names, and only samples below."
        )


def refuse_summaries(rows: list[Row], names: list[str]) -> None:
    """A row with figures is a summary if its first cell says so, or breaks off a run of IDs."""
    has_ids = ID_NAME.search(plain_key(next(filter(None, names), "")))
    first = next((at for at, name in enumerate(names) if name), 0)
    shapes = [re.sub(r"\d+", "0", cells[first].strip()) for _, cells in rows]
    run = len(list(takewhile(shapes[0].__eq__, shapes)))
    is_cut = has_ids and "0" in shapes[0] and max(3, len(rows) / 2) <= run
    is_cut = is_cut and not any("0" in shape for shape in shapes[run:])
    closing = list(takewhile(_may_close, reversed(rows)))[::-1]
    if "%" in shapes[0]:  # the column holds per cents, so 25% names no quartile
        closing = [row for row in closing if not is_figure(row[1][first])]
    closing = rows[run:] if is_cut and len(rows) - run > len(closing) else closing
    samples = [cells for _, cells in rows[: len(rows) - len(closing)]]
    uses = Counter(_title(cells)[1] for _, cells in closing)  # a class recurs; a statistic does not
    several = sum(bool(_STATISTIC.match(title)) for title, n in uses.items() if n == 1) > 1
    for place, (line, cells) in enumerate(rows):
        at, title = _title(cells)
        if place < len(samples):  # a subtotal, in a column of IDs
            named = TOTAL.fullmatch(title) and 2 * sum("0" in s for s in shapes) > len(rows)
        else:
            word = _SUMMARY.match(title) or several and _STATISTIC.match(title)
            is_class = word and any(plain_key(row[at]).startswith(word[0]) for row in samples)
            named = word and not is_class or is_cut
        if named and any(map(_FIGURE.match, cells)) and not _has_label(cells, rows):
            what = "has no name" if is_figure(title) else f"is a {cells[at].strip()!r} row"
            raise ValueError(
                f"Line {line:,} {what}, so it looks like a summary, not a sample. Delete all "
                "summary rows; if it is a sample, name it like the others."
            )


def _title(cells: list[str]) -> tuple[int, str]:
    return next(((at, plain_key(cell)) for at, cell in enumerate(cells) if cell.strip()), (0, ""))


def _may_close(row: Row) -> bool:
    """Whether a row names a statistic, or is a footnote."""
    _, title = _title(row[1])
    is_note = sum(bool(cell.strip()) for cell in row[1]) == 1 < len(row[1])
    return bool(_SUMMARY.match(title) or _STATISTIC.match(title) or is_note)


def _has_label(cells: list[str], rows: list[Row]) -> bool:
    """Whether one of the row's words occurs elsewhere in its column, as classes do."""
    words = (at for at, cell in enumerate(cells) if cell.strip() and not _FIGURE.match(cell))
    return any(
        other is not cells and other[at] == cells[at] and not _may_close((line, other))
        for at in words
        for line, other in rows
    )
