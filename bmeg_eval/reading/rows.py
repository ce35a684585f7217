"""Every row of a file as text, for lists of people, whose rows are not samples."""

from bmeg_eval.reading import layout
from bmeg_eval.reading.cells import _grid
from bmeg_eval.reading.grid import Row, Source, within
from bmeg_eval.reading.names import tidy

MAX_ROWS = 100_000


def read_rows(source: Source, *, encoding: str | None = None) -> list[Row]:
    """The rows that are not blank, with their line numbers. A space never separates two cells."""
    with _grid(source, None, (), encoding, top_only=False) as grid:
        rows = list(grid.top)
        for lines, columns in grid.rest(max((len(cells) for _, cells in rows), default=1)):
            rows += [(line, cells) for line, *cells in zip(lines, *columns, strict=True)]
            within(len(rows), MAX_ROWS, "rows")
    if grid.separator == " ":
        rows = [(line, [" ".join(cells)]) for line, cells in rows]
    return [(line, list(map(tidy, cells))) for line, cells in rows if not layout.is_blank(cells)]
