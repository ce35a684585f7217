"""Reading your own tables and expression matrices."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

import numpy as np
import pandas as pd

from bmeg_eval.reading.cells import Cells, read_cells
from bmeg_eval.reading.grid import Source
from bmeg_eval.reading.labels import CODE, clashing_codes
from bmeg_eval.reading.layout import ID_NAME, is_figure
from bmeg_eval.reading.names import plain_key, tidy
from bmeg_eval.reading.packed import NotANumber, cells_of, to_codes, to_numbers
from bmeg_eval.reading.strays import TOTAL

_GENES = re.compile(r"(gene|probe)s?[ _.]?(id|name|symbol)?$")
_NAMES = re.compile("^$|id$|name|entrez|index|^gene|^probe")
_CODE_NAME = re.compile("code|icd|diagnos|label|class|group|truth")


def read_table(
    source: Source,
    *,
    columns: Sequence[str] = (),
    missing: Sequence[str] = (),
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A CSV, TSV, text or xlsx file, given by its path or its bytes, as Excel or R saved it.

    A column of numbers becomes numbers, with NaN for an empty cell or "NA". Any other column
    stays text, in which only an empty cell is missing, so a class may be called "NA" or "None".
    A first column with no heading becomes the index. `columns` reads only those, `missing` lists
    further words for "no value", `decimal` settles numbers such as 1,234, and `encoding` is
    for text that is not UTF-8, such as "cp1252".

    >>> read_table(b"My results\\n\\nregion;score\\nNA;0,5\\nEU;1,25\\n").to_dict("list")
    {'region': ['NA', 'EU'], 'score': [0.5, 1.25]}
    """
    cells = read_cells(source, sheet, _several(columns), encoding=encoding)
    names = [name or f"column {at + 1}" for at, name in enumerate(cells.names)]
    _refuse_repeats(names, "column")
    gaps = _several(missing)
    table = pd.DataFrame({name: _column(cells, at, decimal, gaps) for at, name in enumerate(names)})
    if not cells.names[0] and len(names) > 1:
        table = table.set_index(names[0]).rename_axis(index=None)
    return table


def _several(names: Any) -> list[str]:
    return [str(names)] if np.isscalar(names) else list(map(str, names))


def _column(cells: Cells, at: int, decimal: str | None, missing: list[str]) -> Any:
    def where(row: int) -> str:
        return f"Line {cells.lines[row]:,} of column {cells.names[at]!r}"

    with suppress(NotANumber):
        numbers = to_numbers(cells.columns[at], where, decimal, cells.decimal_marks, missing)
        if not np.isnan(numbers).all() and not _holds_codes(cells, at, numbers):
            whole = np.all((numbers == np.rint(numbers)) & (np.abs(numbers) < 2**53))
            return numbers.astype(np.int64) if whole else numbers
    codes, texts = to_codes(cells.columns[at], where)
    gaps = {"", *map(plain_key, missing)}
    return np.array([None if plain_key(t) in gaps else tidy(t) for t in texts], object)[codes]


def _holds_codes(cells: Cells, at: int, numbers: Any) -> bool:
    """Whether reading a column as numbers would alter a code, or merge two."""
    texts = set(cells_of(cells.columns[at]))
    if any(map(CODE.fullmatch, map(str.strip, texts))):
        return True
    # Measurements typed by hand may differ by a last zero too, but they seldom repeat.
    name = plain_key(cells.names[at])
    may_be_codes = 2 * len(texts) <= len(numbers) or ID_NAME.search(name) or _CODE_NAME.search(name)
    return bool(may_be_codes and len(np.unique(numbers)) < len(texts) and clashing_codes(texts))


def read_expression(
    source: Source,
    genes_in: Literal["rows", "columns"],
    *,
    ignore: Sequence[str] = (),
    missing: Sequence[str] = (),
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """An expression matrix as numbers, with one row per sample and one column per gene.

    The file's first line and first column hold the names. `genes_in` says which way round it is,
    since numbers alone cannot tell. `ignore` names columns that are not expression, such as a
    description or the diagnosis. Empty cells and "NA" become NaN, with a warning. The other
    options are those of `read_table`.

    >>> read_expression(b"gene,s1,s2\\nCD3E,5,0\\nCD19,1,8\\n", genes_in="rows").loc["s2"].to_dict()
    {'CD3E': 0.0, 'CD19': 8.0}
    """
    if genes_in not in ("rows", "columns"):
        raise ValueError(f'genes_in is {genes_in!r}. Use "rows" (a gene per row) or "columns".')
    cells = read_cells(source, sheet, encoding=encoding)
    kept = _kept_columns(cells.names, _several(ignore))
    row_names, column_names = cells.texts(kept[0]), [cells.names[at] for at in kept[1:]]
    _check_names(row_names, column_names, cells)
    _check_corner(cells.names[kept[0]], row_names, genes_in)

    def where(at: int) -> str:
        column, row = divmod(at, len(row_names))
        return f"Line {cells.lines[row]:,} of column {column_names[column]!r}"

    runs = [run for at in kept[1:] for run in cells.columns[at]]
    try:
        numbers = to_numbers(runs, where, decimal, cells.decimal_marks, _several(missing))
    except NotANumber as error:
        raise ValueError(f"{error} Leave out a whole column with ignore=[...].") from None
    if np.isinf(numbers).any():
        raise ValueError(
            f"{where(int(np.isinf(numbers).argmax()))} is infinite. "
            "If it is the logarithm of 0, take log(1 + count) instead."
        )
    matrix = pd.DataFrame(numbers.reshape(-1, len(row_names)), column_names, row_names)
    matrix = matrix if genes_in == "rows" else matrix.T
    _refuse_repeats(matrix.index.tolist(), "sample")
    if matrix.columns.has_duplicates:
        repeated = matrix.columns[matrix.columns.duplicated()][0]
        warnings.warn(f"Some genes, such as {repeated!r}, occur twice; all are kept.", stacklevel=2)
    if gaps := np.count_nonzero(np.isnan(numbers)):
        first = where(int(np.isnan(numbers).argmax()))
        warnings.warn(f"{first} has no value ({gaps:,} in all); these are NaN.", stacklevel=2)
    return matrix.rename_axis(index="sample", columns="gene")


def _kept_columns(names: list[str], ignore: Sequence[str]) -> list[int]:
    keys, unwanted = list(map(plain_key, names)), set(map(plain_key, ignore))
    for name in ignore:
        if plain_key(name) not in keys:
            raise ValueError(f"ignore names {name!r}, but the columns start {names[:8]}.")
    kept = [at for at, key in enumerate(keys) if key not in unwanted]
    if len(kept) < 2:
        raise ValueError("The file has one column. It needs a column of names, then the numbers.")
    named = [at for at in kept if _NAMES.search(keys[at])]
    return named + kept[:-1] if named == kept[-1:] and _GENES.match(keys[kept[-1]]) else kept


def _check_names(row_names: list[str], column_names: list[str], cells: Cells) -> None:
    """Without names, the first line or column of measurements would be lost in their place."""
    for names, part in ((column_names, "line"), (row_names, "column")):
        whole = all(map(str.isdigit, names))
        if all(map(is_figure, names)) and (not whole or len(set(names)) < len(names)):
            raise ValueError(
                f"The first {part} holds measurements such as {names[0]!r}, not names. "
                f"Add a {part} that names the genes or samples."
            )
    if "" in column_names:
        raise ValueError("A column of the matrix has no name. Name it, or delete it.")
    if "" in row_names:
        line = cells.lines[row_names.index("")]
        raise ValueError(f"Line {line:,} has no name in its first column. Name it, or delete it.")
    if TOTAL.fullmatch(plain_key(column_names[-1])):
        raise ValueError(f"The column {column_names[-1]!r} is not data. Pass it in ignore=[...].")


def _check_corner(heading: str, row_names: list[str], genes_in: str) -> None:
    """The first column's heading often says what the rows are."""
    genes = _GENES.match(plain_key(heading))
    samples = re.fullmatch(r"(sample|cell|patient)s?[ _.]?(id|name)?", plain_key(heading))
    if genes and genes_in == "columns" or samples and genes_in == "rows":
        warnings.warn(
            f'The first column is headed {heading!r}, but genes_in is "{genes_in}". '
            "Check which way round the matrix is.",
            stacklevel=3,
        )
    names_ids = genes or samples or _NAMES.search(plain_key(heading))
    if not names_ids and all(map(str.isdigit, row_names)):
        raise ValueError(
            f"The first column, {heading!r}, holds whole numbers, which may be counts or names. "
            'If they are names, head it "id"; if not, add a column of names before it.'
        )


def _refuse_repeats(names: list[str], what: str) -> None:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise ValueError(f"The {what} name {name!r} occurs {count} times. Give each its own name.")
