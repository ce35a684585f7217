"""The tables as CSV and as a workbook. No text of the user's can become a formula."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import opening
from bmeg_eval.report.showing.tables import Table, tables_of
from bmeg_eval.report.wording import printable

_NUMBER = re.compile(r"-?[\d,]+(\.(?P<decimals>\d+))?(?P<exponent>e[+-]\d+)?")
_NUMBERS = ["sub-group column", "sub-group", "model", "minus", "score", "value", "low", "high"]


def as_csv(result: Result) -> str:
    """One table under another, then the text. A spreadsheet shows them ready to copy."""
    rows = [[_defused(printable(opening.heading(result)))], []]
    for table in tables_of(result, complete=True):
        rows += [[_defused(table.caption)], list(map(_defused, table.header))]
        for row in table.rows:
            rows.append([*map(_defused, row[: table.words]), *map(_signed, row[table.words :])])
        rows += [[_defused(table.note)], []] if table.note else [[]]
    rows += [[name, _defused(text)] for name, text in _sentences(result)]
    width, stream = max(map(len, rows)), io.StringIO()
    csv.writer(stream).writerows(row + [""] * (width - len(row)) for row in rows)
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + stream.getvalue()  # Excel needs it to read UTF-8


def _defused(text: str) -> str:
    """A spreadsheet runs a cell that starts so, even within quotation marks."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def _signed(cell: str) -> str:
    """A number stays one. With an interval after it, a hyphen would start a formula."""
    if _NUMBER.fullmatch(cell):
        return cell.replace(",", "")
    return re.sub(r"(?<!e)-", "\N{MINUS SIGN}", cell)


def _sentences(result: Result) -> Iterator[tuple[str, str]]:
    named = [("Conclusion", opening.conclusion(result)), ("Data", opening.scope(result))]
    named += [("Caution", text) for text in result.cautions]
    named += [("Note", text) for text in result.notices]
    for name, text in [*named, ("Methods", opening.methods(result))]:
        yield name, printable(text)


def as_workbook(result: Result) -> bytes:
    """A sheet for each section, one of sentences, and one of every estimate at full precision."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment

    book, stream = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for section, tables in groupby(tables_of(result, complete=True), lambda table: table.section):
        sheet = book.create_sheet(re.sub(r"[][\\/*?:']", " ", section)[:28].strip())
        for table in tables:
            _add_table(sheet, table)
    sheet = book.create_sheet("Text")
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 12, 110
    for row in [("Report", printable(opening.heading(result))), *_sentences(result)]:
        for cell in _add_row(sheet, list(row)):
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    sheet = book.create_sheet("Numbers")
    for values in [[*_NUMBERS, "p", "method"], *_estimates(result)]:
        _add_row(sheet, values)
    for letter in "ABCDEJ":
        sheet.column_dimensions[letter].width = 26
    book.save(stream)
    return stream.getvalue()


def _add_row(sheet: Any, values: list[Any]) -> list[Any]:
    from openpyxl.cell import Cell

    cells = [Cell(sheet, 1, 1, value=None if value == "" else value) for value in values]
    for cell in cells:
        if isinstance(cell.value, str):
            cell.data_type = "s"  # openpyxl takes "=..." for a formula and "#N/A" for an error
            cell.quotePrefix = cell.value.startswith(tuple("=+-@"))
    sheet.append(cells)
    return cells


def _add_table(sheet: Any, table: Table) -> None:
    from openpyxl.styles import Alignment, Border, Font, Side

    bold, rule, right = Font(bold=True), Side(style="thin"), Alignment(horizontal="right")
    _add_row(sheet, [table.caption])[0].font = bold
    for at, row in enumerate([table.header, *table.rows]):
        for column, (cell, text) in enumerate(zip(_add_row(sheet, row), row, strict=True)):
            size = sheet.column_dimensions[cell.column_letter]
            size.width = min(60, max(size.width, len(text) + 2))
            if column >= table.words:
                cell.alignment = right
                if at and (found := _NUMBER.fullmatch(text)):
                    decimals = "." + "0" * len(found["decimals"]) if found["decimals"] else ""
                    cell.value, cell.quotePrefix = float(text.replace(",", "")), False
                    cell.number_format = (
                        f"0{decimals}E+00" if found["exponent"] else f"#,##0{decimals}"
                    )
            if at == 0:
                cell.font, cell.border = bold, Border(top=rule, bottom=rule)
            elif at == len(table.rows):
                cell.border = Border(bottom=rule)
    if table.note:
        _add_row(sheet, [table.note])
    sheet.append([])


def _estimates(result: Result) -> Iterator[list[Any]]:
    parts = [("", "", result.models)]
    parts += [(by, each.name, each.models) for by, all in result.subgroups.items() for each in all]
    rows: list[tuple[Any, ...]] = [
        (column, name, model, "", metric, estimate, None)
        for column, name, models in parts
        for model, estimates in models.items()
        for metric, estimate in estimates.items()
    ]
    rows += [
        ("", "", c.a, "the baseline" if c.b is None else c.b, c.metric, c.difference, c.p_value)
        for c in result.comparisons
    ]
    for *names, got, p_value in rows:  # openpyxl leaves the cell of a NaN empty
        yield [*map(printable, names), got.value, got.low, got.high, p_value, got.method]
