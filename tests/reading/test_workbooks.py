"""What a workbook knows about a cell beyond its text."""

import datetime
import io
import zipfile

import pandas as pd
import pytest
from openpyxl.styles import PatternFill

from bmeg_eval.datasets import read_expression, read_table
from bmeg_eval.reading.columns import Columns


def rewritten(data, *changes):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for before, after in changes:
                part = part.replace(before, after)
            new.writestr(name, part)
    return saved.getvalue()


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_stored_number_has_no_decimal_mark(book, decimal):
    values = [1.234, "2,5", 3.125]
    data = book([["id", "x"], *zip("abc", values, strict=True)])
    assert read_table(data, decimal=decimal)["x"].tolist() == [1.234, 2.5, 3.125]
    assert read_expression(data, "columns", decimal=decimal)["x"].tolist() == [1.234, 2.5, 3.125]
    columns = Columns(pd.DataFrame({"x": values}), [], decimal)
    assert columns.numbers("x").tolist() == [1.234, 2.5, 3.125]


def test_a_formula_counts_only_once_it_is_calculated(book):
    data = book([["x", "y"], [1, "=A2-1"], [2, 5]])
    data = rewritten(data, (b"<v />", b"<v/>"), (b"<v></v>", b"<v/>"))
    placeholder = rewritten(data, (b"<v/>", b"<v>0</v>"))  # as XlsxWriter saves it
    for unsaved in (data, placeholder):
        with pytest.raises(ValueError, match="Line 2 of column 'y' is a formula"):
            read_table(unsaved)
        assert read_table(unsaved, columns=["x"])["x"].tolist() == [1, 2]
    assert read_table(rewritten(placeholder, (b'fullCalcOnLoad="1"', b"")))["y"].tolist() == [0, 5]
    empty_text = rewritten(data, (b'<c r="B2"', b'<c r="B2" t="str"'))
    assert read_table(empty_text)["y"].isna().tolist() == [True, False]


def test_merged_cells(book):
    rows = [
        ["Trial"],
        ["y", "Models"],
        [None, "a", "b"],
        ["flu", 1, 2],
        [None, 3, 4],
        ["cold", 5, 6],
    ]
    merged = ["A1:C1", "A2:A3", "B2:C2", "A4:A5"]
    expected = {"y": ["flu", "flu", "cold"], "a": [1, 3, 5], "b": [2, 4, 6]}
    assert read_table(book(rows, merged)).to_dict("list") == expected
    with pytest.raises(ValueError, match="Line 6 of column 'b' is merged"):
        read_table(book(rows, [*merged, "B6:C6"]))


@pytest.mark.parametrize("mark", ['"', "”", "''", "-„-", "同上"])
def test_a_ditto_mark_is_not_a_class(book, mark):
    with pytest.raises(ValueError, match="Line 3 of column 'y' is the ditto mark"):
        read_table(book([["y", "p"], ["flu", "flu"], [mark, "cold"]]))


def test_a_coloured_cell_far_away_is_not_part_of_the_table(book):
    def colour(sheet):
        sheet["XFD1048576"].fill = PatternFill("solid", fgColor="FFFF00")

    data = book([["day", "x"], [datetime.date(2024, 1, 31), 1]], change=colour)
    assert read_table(data).to_dict("list") == {"day": ["2024-01-31"], "x": [1]}
