"""From the bytes of a text file or workbook to a grid of text cells."""

import csv
import gzip
import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import webencodings
from numpy.typing import NDArray

Source = str | PathLike[str] | bytes | bytearray | memoryview
Grid = NDArray[np.object_]

MAX_BYTES = 1_000_000_000
MAX_ROWS = 20_000_000
MAX_CELLS = 200_000_000
TOP_LINES = 100  # the separator and the header are looked for in these
SAVE_AS = 'Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).'


def read_bytes(source: Source) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.exists() or path.is_dir():
            raise FileNotFoundError(f"There is no file {str(source)!r}. Check its name and folder.")
        _within(path.stat().st_size, MAX_BYTES, "bytes")
        data = path.read_bytes()
    elif isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        raise ValueError(f"source is a {type(source).__name__}. Pass a file's path or its bytes.")
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise ValueError("The .gz file is damaged. Download or pack it again.") from None
    _within(len(data), MAX_BYTES, "bytes")
    return data


def _within(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"The file is past the limit of {limit:,} {unit}. Keep only the columns that you "
            "need, or a random sample of the rows."
        )


def text_grid(data: bytes) -> tuple[Grid, str]:
    """The cells of delimited text, one row per line, and the separator."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError:
        raise ValueError(f"The file is not Unicode text. {SAVE_AS}") from None
    if "\0" in text:
        raise ValueError(f"The file is not Unicode text. {SAVE_AS}")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    text = text.removesuffix("\n```")  # the end of a table copied from a chat
    lines = text.count("\n")
    _within(lines, MAX_ROWS, "rows")
    top = [line[0] for line in islice(re.finditer(".*\n?", text), TOP_LINES)]
    try:
        separator = _separator(top)
        rows = _split(top, separator)
    except csv.Error:
        raise ValueError(f"The file is not a table, or has an unclosed quote. {SAVE_AS}") from None
    width = max(map(len, rows))
    if not width:
        return np.empty((0, 0), dtype=object), separator
    _within(lines * width, MAX_CELLS, "cells")
    try:
        cells = pd.read_csv(
            # A first line of the full width spares pandas a guess from a short title.
            io.BytesIO((separator.join(["x"] * width) + "\n" + text).encode()),
            sep=r"\s+" if separator == " " else separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        ).to_numpy()[1:]
    except pd.errors.ParserError as error:
        long_line = re.search(r"in line (\d+)", str(error))
        if long_line:
            raise _too_many_cells(int(long_line[1]) - 1) from None
        raise ValueError(f'A quote (") in the file is never closed. {SAVE_AS}') from None
    filled = {at: row for at, row in enumerate(rows) if any(row) and not row[0].startswith("# ")}
    if len(filled) > 1:
        first, *later = filled
        if later[0] == first + 1 and _lacks_first_heading(rows[first], [rows[i] for i in later]):
            cells[first] = np.roll(cells[first], 1)
        _refuse_long_lines(filled)
    stripped: Any = np.frompyfunc(str.strip, 1, 1)(cells)
    return stripped, separator


def _too_many_cells(line: int) -> ValueError:
    return ValueError(
        f"Line {line:,} has more cells than the other lines. If a value holds the separator, "
        'put it in quotes ("like, this").'
    )


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _separator(lines: list[str]) -> str:
    """The one that cuts most lines into equally many cells. Commas lose a tie: 1,5 is a number."""
    lines = [line for line in lines if line.strip() and not line.startswith("# ")]

    def regular_lines(separator: str) -> int:
        widths = Counter(len(row) for row in _split(lines, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    best = max("\t;,|", key=regular_lines)
    return " " if regular_lines(" ") > 2 * regular_lines(best) else best


def _lacks_first_heading(header: list[str], below: list[list[str]]) -> bool:
    """R's write.table gives the row names no heading, so its header is one cell short."""
    if len(header) < 2 or any(len(row) != len(header) + 1 for row in below):
        return False
    ends_in_separator = not any(row[-1] for row in below)
    has_digits = [any(map(str.isdigit, "".join(row))) for row in below]
    names_come_next = any(has_digits) and not has_digits[0]
    return not (ends_in_separator or names_come_next) and len({r[0] for r in below}) == len(below)


def _refuse_long_lines(lines: dict[int, list[str]]) -> None:
    usual = Counter(map(len, lines.values())).most_common(1)[0][0]
    width = next(len(row) for row in lines.values() if len(row) >= usual)
    for at, row in lines.items():
        if any(row[width:]):
            raise _too_many_cells(at + 1)


def workbook_grids(data: bytes) -> dict[str, Grid]:
    """The cells of every visible sheet that has any."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other parts that are not read
            unpacked = sum(part.file_size for part in archive.infolist())
            sheets = {}
            if unpacked <= MAX_BYTES:
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                sheets = {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError, ValueError):
        raise ValueError(f"The file is not a workbook that can be read. {SAVE_AS}") from None
    _within(unpacked, MAX_BYTES, "bytes when unpacked")
    return {name: _padded(rows) for name, rows in sheets.items() if any(map(any, rows))}


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs write a wrong size
    return [["" if cell is None else str(cell).strip() for cell in row] for row in sheet.values]


def _padded(rows: list[list[str]]) -> Grid:
    width = max(map(len, rows))
    _within(len(rows) * width, MAX_CELLS, "cells")
    return np.array([row + [""] * (width - len(row)) for row in rows], dtype=object)
