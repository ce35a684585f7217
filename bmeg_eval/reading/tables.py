"""Reading your own tables and expression matrices."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from bmeg_eval.reading.cells import SUMMARY, Cells, plain_key, read_cells
from bmeg_eval.reading.grid import Source
from bmeg_eval.reading.numbers import AmbiguousNumber, to_numbers


def read_table(
    source: Source, *, sheet: str | None = None, decimal: Literal[".", ","] | None = None
) -> pd.DataFrame:
    """A CSV, TSV, text or xlsx file, given by its path or its bytes, as Excel or R saved it.

    A column of numbers becomes numbers, with NaN for an empty cell or "NA". Any other column
    stays text, in which only an empty cell is missing, so a class may be called "NA" or "None".
    A first column with no heading becomes the index. `decimal` settles numbers such as 1,234.

    >>> read_table(b"My results\\n\\nregion;score\\nNA;0,5\\nEU;1,25\\n").to_dict("list")
    {'region': ['NA', 'EU'], 'score': [0.5, 1.25]}
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is {decimal!r}. Use "." or ",".')
    cells = read_cells(source, sheet)
    names = [name or f"column {at + 1}" for at, name in enumerate(cells.names)]
    _refuse_repeats(names, "column")
    table = pd.DataFrame({name: _column(cells, at, decimal) for at, name in enumerate(names)})
    if not cells.names[0] and len(names) > 1:
        table = table.set_index(names[0]).rename_axis(index=None)
    return table


def _column(cells: Cells, at: int, decimal: str | None) -> Any:
    text = cells.body[:, at]
    # A leading zero or a very long run of digits marks a code, which a number would alter.
    if not re.search(r"^(0\d+|\d{16,})$", "\n".join(text), re.MULTILINE):
        try:
            numbers = to_numbers(
                text,
                lambda row: f"Line {cells.lines[row]:,} of column {cells.names[at]!r}",
                decimal,
                cells.usual_decimal,
            )
        except AmbiguousNumber:
            raise
        except ValueError:
            pass
        else:
            if np.all((numbers == np.rint(numbers)) & (np.abs(numbers) < 2**53)):
                return numbers.astype(np.int64)
            if not np.isnan(numbers).all():
                return numbers
    return np.where(text == "", np.array(None), text)


def read_expression(
    source: Source,
    genes_in: Literal["rows", "columns"],
    *,
    ignore: Sequence[str] = (),
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
) -> pd.DataFrame:
    """An expression matrix as numbers, with one row per sample and one column per gene.

    The file's first line and first column hold the names. `genes_in` says which way round it is,
    since numbers alone cannot tell. `ignore` names columns that are not expression, such as a
    description or the diagnosis. Empty cells and "NA" become NaN, with a warning.

    >>> read_expression(b"gene,s1,s2\\nCD3E,5,0\\nCD19,1,8\\n", genes_in="rows").loc["s2"].to_dict()
    {'CD3E': 0.0, 'CD19': 8.0}
    """
    if genes_in not in ("rows", "columns"):
        raise ValueError(f'genes_in is {genes_in!r}. Use "rows" (a gene per row) or "columns".')
    cells = read_cells(source, sheet)
    kept = _kept_columns(cells.names, [ignore] if isinstance(ignore, str) else ignore)
    row_names, column_names = cells.body[:, kept[0]], [cells.names[at] for at in kept[1:]]
    _check_names(row_names, column_names, cells)
    _check_corner(cells.names[kept[0]], row_names, genes_in)

    def where(at: int) -> str:
        row, column = divmod(at, len(column_names))
        return f"Line {cells.lines[row]:,} of column {column_names[column]!r}"

    text = cells.body[:, kept[1:]]
    try:
        numbers = to_numbers(text.ravel(), where, decimal, cells.usual_decimal)
    except AmbiguousNumber:
        raise
    except ValueError as error:
        raise ValueError(f"{error} Leave out a whole column with ignore=[...].") from None
    if np.isinf(numbers).any():
        raise ValueError(
            f"{where(int(np.isinf(numbers).argmax()))} is infinite. "
            "If it is the logarithm of 0, take log(1 + count) instead."
        )
    matrix = pd.DataFrame(numbers.reshape(text.shape), row_names.tolist(), column_names)
    matrix = matrix.T if genes_in == "rows" else matrix
    _refuse_repeats(matrix.index.tolist(), "sample")
    if matrix.columns.has_duplicates:
        repeated = matrix.columns[matrix.columns.duplicated()][0]
        warnings.warn(f"Some genes, such as {repeated!r}, occur twice; all are kept.", stacklevel=2)
    if missing := np.count_nonzero(np.isnan(numbers)):
        first = where(int(np.isnan(numbers).argmax()))
        warnings.warn(f"{first} has no value ({missing:,} in all); these are NaN.", stacklevel=2)
    return matrix.rename_axis(index="sample", columns="gene")


def _kept_columns(names: list[str], ignore: Sequence[str]) -> list[int]:
    keys, unwanted = list(map(plain_key, names)), set(map(plain_key, ignore))
    for name in ignore:
        if plain_key(name) not in keys:
            raise ValueError(f"ignore names {name!r}, but the columns start {names[:8]}.")
    kept = [at for at, key in enumerate(keys) if key not in unwanted]
    if len(kept) < 2:
        raise ValueError("The file has one column. It needs a column of names, then the numbers.")
    return kept


def _check_names(row_names: Any, column_names: list[str], cells: Cells) -> None:
    """Without names, the first line or column of measurements would be lost in their place."""
    for names, part in ((column_names, "line"), (row_names.tolist(), "column")):
        if all(re.fullmatch(r"-?\d+([.,]\d+)?([eE][-+]?\d+)?", name) for name in names):
            whole = all(map(str.isdigit, names))
            if not whole or len(set(names)) < len(names):
                raise ValueError(
                    f"The first {part} holds measurements such as {names[0]!r}, not names. "
                    f"Add a {part} that names the genes or samples."
                )
    if "" in column_names:
        raise ValueError("A column of the matrix has no name. Name it, or delete it.")
    if (row_names == "").any():
        line = cells.lines[np.argmax(row_names == "")]
        raise ValueError(f"Line {line:,} has no name in its first column. Name it, or delete it.")
    if SUMMARY.fullmatch(column_names[-1]):
        raise ValueError(f"The column {column_names[-1]!r} is not data. Pass it in ignore=[...].")


def _check_corner(heading: str, row_names: Any, genes_in: str) -> None:
    """The first column's heading often says what the rows are."""
    genes = re.fullmatch(r"(gene|probe)s?[ _.]?(id|name|symbol)?", plain_key(heading))
    samples = re.fullmatch(r"(sample|cell|patient)s?[ _.]?(id|name)?", plain_key(heading))
    if genes and genes_in == "columns" or samples and genes_in == "rows":
        warnings.warn(
            f'The first column is headed {heading!r}, but genes_in is "{genes_in}". '
            "Check which way round the matrix is.",
            stacklevel=3,
        )
    names_ids = genes or samples or re.search("^$|id$|name|entrez|index", plain_key(heading))
    if not names_ids and all(map(str.isdigit, row_names)):
        raise ValueError(
            f"The first column, {heading!r}, holds whole numbers, which may be counts or names. "
            'If they are names, head it "id"; if not, add a column of names before it.'
        )


def _refuse_repeats(names: list[str], what: str) -> None:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise ValueError(f"The {what} name {name!r} occurs {count} times. Give each its own name.")
