"""The tables of each format, as another program reads them: {caption: rows of cells}."""

import csv
import re
from itertools import takewhile

import openpyxl
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt


def _rows(table):
    return [[cell.text.strip() for cell in row.find_all(["th", "td"])] for row in table("tr")]


def from_html(path):
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    return {table.caption.text: _rows(table) for table in page("table")}


def from_markdown(path):
    html = MarkdownIt("commonmark").enable("table").render(path.read_text(encoding="utf-8"))
    page = BeautifulSoup(html, "html.parser")
    return {table.find_previous("strong").text: _rows(table) for table in page("table")}


def _stacked(rows):
    """A caption alone on its row, then the rows with several cells."""
    tables, caption = {}, None
    for row in rows:
        if any(row[1:]) and caption is not None:
            tables.setdefault(caption, []).append(row)
        else:
            caption = row[0] or None
    return {
        caption: [row[: max(at for at, cell in enumerate(rows[0]) if cell) + 1] for row in rows]
        for caption, rows in tables.items()
    }


def from_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = takewhile(lambda row: row[0] != "Conclusion", csv.reader(file))
        return _stacked([cell.replace("−", "-") for cell in row] for row in rows)


def from_workbook(path):
    def shown(cell):
        if cell.data_type != "n" or cell.value is None:
            return cell.value or ""
        return f"{cell.value:,.{len(cell.number_format.partition('.')[2])}f}"

    sheets = [
        each for each in openpyxl.load_workbook(path) if each.title not in ("Text", "Numbers")
    ]
    return _stacked([list(map(shown, row)) for sheet in sheets for row in sheet.iter_rows()])


def from_latex(path):
    """For names of letters, digits and underscores."""
    text = path.read_text(encoding="utf-8").replace(r"\allowbreak{}", "").replace("$-$", "-")
    text = re.sub(r"\\([%_])", r"\1", text).replace("~", " ").replace(r"\textless{}", "<")
    found = re.findall(r"\\caption\{(.*?)\}.*?\\toprule(.*?)\\bottomrule", text, re.DOTALL)
    return {
        caption: [
            [cell.strip() for cell in line.removesuffix(r"\\").split("&")]
            for line in body.splitlines()
            if "&" in line
        ]
        for caption, body in found
    }


def numbers(cell):
    return [float(each) for each in re.findall(r"-?[\d.]+(?:e[+-]\d+)?", cell.replace(",", ""))]
