"""Tables and expression matrices as Excel, R and people save them."""

import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from bmeg_eval.datasets import load_leukaemia, read_expression, read_table
from bmeg_eval.reading import grid

PLAIN = "id,label,score\na,NA,0.5\nb,正常,1.25\nc,None,-3\n"
EXPECTED = {"id": ["a", "b", "c"], "label": ["NA", "正常", "None"], "score": [0.5, 1.25, -3]}
SAVED = {
    "plain": PLAIN.encode(),
    "bom": PLAIN.encode("utf-8-sig"),
    "excel unicode text": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old mac": PLAIN.replace("\n", "\r").encode(),
    "semicolons": PLAIN.replace(",", ";").encode(),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ",").encode(),
    "tabs and decimal commas": PLAIN.replace(",", "\t").replace(".", ",").encode(),
    "spaces": PLAIN.replace(",", "   ").encode(),
    "stray spaces": PLAIN.replace(",", " , ").encode(),
    "title": f"Results of the trial\n\n{PLAIN}".encode(),
    "title from excel": f"Results,,\n,,\n{PLAIN}".encode(),
    "export details": f"Exported,today\n{PLAIN}".encode(),
    "comment": f"# made by hand, today, twice\n{PLAIN}".encode(),
    "sep line": f"sep=;\n{PLAIN.replace(',', ';')}".encode(),
    "empty rows": PLAIN.replace("\n", "\n,,\n \n").encode(),
    "empty columns": PLAIN.replace(",", ",,").replace("\n", ",\n").encode(),
    "code fence": f"```csv\n{PLAIN}```\n".encode(),
    "gzip": gzip.compress(PLAIN.encode()),
}


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_table(form):
    assert read_table(SAVED[form]).to_dict("list") == EXPECTED


def test_a_workbook_with_a_title_and_a_margin(tmp_path):
    rows = [["Trial"], [], [None, *EXPECTED]]
    rows += [[None, *row] for row in zip(*EXPECTED.values(), strict=True)]
    path = tmp_path / "结果 (2).XLSX"
    path.write_bytes(workbook(results=rows))
    assert read_table(path).to_dict("list") == EXPECTED


def test_several_sheets_need_a_choice():
    data = workbook(old=[["x", "y"], [1, 1]], new=[["x", "y"], [2, 2]])
    with pytest.raises(ValueError, match="'old', 'new'.*sheet="):
        read_table(data)
    assert read_table(data, sheet="New")["x"].tolist() == [2]
    assert read_table(workbook(about=[["Read me"]], data=[["x", "y"], [3, 3]])).shape == (1, 2)


@pytest.mark.parametrize(
    "text",
    ['"","x","y"\n"p1",1,NA\n"p2",3,4\n', '"x" "y"\n"p1" 1 NA\n"p2" 3 4\n'],
    ids=["write.csv", "write.table"],
)
def test_row_names_from_r_become_the_index(text):
    expected = pd.DataFrame({"x": [1, 3], "y": [np.nan, 4]}, index=["p1", "p2"])
    pd.testing.assert_frame_equal(read_table(text.encode()), expected, check_index_type=False)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "2"], [1234.5, 2]),
        (["1.234,5", "2"], [1234.5, 2]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1\u202f234", "−2"], [1234, -2]),
        (["50%", "０.２"], [0.5, 0.2]),
        (["50%", "20"], ["50%", "20"]),
        (["007", "7"], ["007", "7"]),
        (["1_2", "3"], ["1_2", "3"]),
    ],
)
def test_spellings_of_numbers(cells, expected):
    text = "id\tx\n" + "".join(f"a\t{cell}\n" for cell in cells)
    assert read_table(text.encode())["x"].tolist() == expected


@pytest.mark.parametrize(
    ("text", "mark", "other"), [("a\tx\nb\t1,234", ",", "."), ("a;x\nb;1.234", ".", ",")]
)
def test_an_ambiguous_number_is_never_guessed(text, mark, other):
    with pytest.raises(ValueError, match="Line 2 of column 'x' is '1.234'.*decimal="):
        read_table(text.encode())
    assert read_table(text.encode(), decimal=mark)["x"].tolist() == [1.234]
    assert read_table(text.encode(), decimal=other)["x"].tolist() == [1234]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"a,b\n", "no rows"),
        ("a,b\né,1".encode("cp1252"), "CSV UTF-8"),
        ("a,b\n1,2".encode("utf-16-le"), "CSV UTF-8"),
        (b"PK\x03\x04 cut short", "not a workbook"),
        (gzip.compress(b"a,b\n1,2")[:-9], "damaged"),
        (b'a,b\n"1,2\n3,4', "never closed"),
        (b"a,b\n1,2\n3,4,5\n6,7", "Line 3 has more cells"),
        (b"a,b\n" + b"1,2\n" * 200 + b"3,4,5", "Line 202 has more cells"),
        (b"a,b\n1,2\na,b\n3,4", "Line 3 is the same as"),
        (b"id,b\nx,2\ny,3\nTotal,5", "Line 4 is a 'Total' row"),
        (b"a,a\n1,2", "'a' occurs 2 times"),
        (3, "path or its bytes"),
    ],
    ids=range(14),
)
def test_a_bad_file_gets_one_clear_line(data, message):
    with pytest.raises(ValueError, match=message) as caught:
        read_table(data)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS", "MAX_CELLS", "MAX_LINE"])
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(grid, limit, 2)
    with pytest.raises(ValueError, match="past the limit of 2 "):
        read_table(PLAIN.encode())


def test_a_real_matrix_either_way_round():
    expected = load_leukaemia().expression.iloc[:, :200]
    for genes_in, saved in (("columns", expected), ("rows", expected.T)):
        matrix = read_expression(saved.to_csv(sep=";", decimal=",").encode(), genes_in)
        assert np.array_equal(matrix, expected)
        assert matrix.columns.tolist() == expected.columns.tolist()
        assert matrix.index.tolist() == expected.index.astype(str).tolist()


def test_a_description_column_must_be_named():
    data = b"gene,about,s1\n7157,tumour protein,4\n672,repair,5\n"
    with pytest.raises(ValueError, match="Line 2 of column 'about'.*ignore="):
        read_expression(data, "rows")
    assert read_expression(data, "rows", ignore=["About"]).loc["s1", "672"] == 5


def test_a_heading_that_contradicts_genes_in_is_announced():
    with pytest.warns(UserWarning, match="which way round"):
        read_expression(b"Gene ID,s1,s2\nA,1,2", "columns")


def test_gaps_and_repeated_genes_are_announced():
    with pytest.warns(UserWarning, match="Line 2 of column 's2' has no value"):
        assert np.isnan(read_expression(b"g,s1,s2\nA,1,NA\nB,2,3", "rows").loc["s2", "A"])
    with pytest.warns(UserWarning, match="'A', occur twice"):
        assert read_expression(b"g,s1\nA,1\nA,2", "rows").shape == (1, 2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"s1,s2\n0.5,1\n2.5,3", "first column holds measurements"),
        (b"s1,s2\n15,1\n2,3", "may be counts or names"),
        (b"A,0.5,1\nB,2,3", "first line holds measurements"),
        (b"g,s1,s1\nA,1,2", "sample name 's1' occurs 2 times"),
        (b"g,s1,Total\nA,1,1", "'Total' is not data"),
        (b"g,s1\nA,-Inf", "infinite"),
        (b"g\nA", "one column"),
    ],
)
def test_a_bad_matrix_is_refused(data, message):
    with pytest.raises(ValueError, match=message):
        read_expression(data, "rows")


def test_a_last_column_that_is_headed_gene_holds_the_names():
    assert read_expression(b"s2,s1,Gene\n5,1,A\n6,2,B", "rows").loc["s1"].to_dict() == {
        "A": 1,
        "B": 2,
    }
