"""The rows of an Excel workbook's sheets."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

# The public readers give a formula or its value, never both, and drop merged cells when
# streaming. This parser is what they are built on.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from bmeg_eval.reading import grid
from bmeg_eval.reading.grid import SAVE_AS, TOP_LINES, UNREADABLE, Block, Grid, as_block, cell_text

_UNCALCULATED = (
    f"{UNREADABLE}a formula that has never been calculated. Open the workbook in Excel or "
    "LibreOffice and save it"
)
_SPANNED = f"{UNREADABLE}merged with the cell on its left. Give each column its own value"


class Workbook:
    """An .xlsx file. `sheets` names its visible sheets."""

    def __init__(self, data: bytes) -> None:
        with _readable(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        grid.within(unpacked, grid.MAX_BYTES, "bytes when unpacked")
        with _readable(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A program that cannot calculate saves 0 for each formula, and sets this flag.
            self.placeholders = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
            self.book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        self.sheets = [s.title for s in self.book.worksheets if s.sheet_state == "visible"]

    def grid(self, sheet: str, *, top_only: bool) -> Grid:
        """The rows and columns of a sheet that hold anything."""
        with _readable():
            filled = self._filled(self.book[sheet], top_only)
        used, lines = sorted(set().union(*filled.values())), sorted(filled)

        def rows(start: int) -> list[grid.Row]:
            some = lines[start : start + TOP_LINES]
            return [(line, [filled[line].get(at, "") for at in used]) for line in some]

        def rest(width: int) -> Iterator[Block]:
            return (as_block(rows(at), width) for at in range(TOP_LINES, len(lines), TOP_LINES))

        return Grid(rows(0), rest)

    def _filled(self, sheet: Any, top_only: bool) -> dict[int, dict[int, str]]:
        """The text of each cell that has any, by line and column."""
        book, filled = self.book, {}
        with sheet._get_source() as xml:
            parser = _Parser(xml, sheet._shared_strings, True, book.epoch, book._date_formats)
            parser.placeholders = self.placeholders
            for line, cells in parser.parse():
                if row := {c["column"]: text for c in cells if (text := cell_text(c["value"]))}:
                    filled[line] = row
                if top_only and len(filled) > TOP_LINES:
                    break
        used = set().union(*filled.values())
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            left, first, right, bottom = merged.bounds
            if value := filled.get(first, {}).get(left):
                spanned = {at: _SPANNED for at in used if left < at <= right}
                for line in filter(filled.__contains__, range(first, bottom + 1)):
                    filled[line] |= spanned | {left: value}
        return filled


class _Parser(WorkSheetParser):
    placeholders = False

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        value = cell["value"]
        if isinstance(value, datetime.datetime) and value.time() == datetime.time():
            cell["value"] = value.date()
        unsaved = value is None and element.get("t") != "str" or self.placeholders and value == 0
        if unsaved and element.find(FORMULA_TAG) is not None:
            cell["value"] = _UNCALCULATED
        return cell


@contextmanager
def _readable() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other parts that are not read
            yield
    except (zipfile.BadZipFile, LookupError, OSError, SyntaxError, TypeError, ValueError):
        raise ValueError(f"The file is not a workbook that can be read. {SAVE_AS}") from None
