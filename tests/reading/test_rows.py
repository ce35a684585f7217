"""No sample is lost, and nothing else is taken for one."""

import csv
import io

import numpy as np
import pytest

from bmeg_eval.datasets import read_expression, read_table
from bmeg_eval.reading import delimited
from bmeg_eval.reading.cells import read_cells, read_header
from bmeg_eval.reading.options import for_controls
from bmeg_eval.report import make_report

SAMPLES = "id,truth,pred\n1,10,11\n2,12,11\n3,14,16\n"
READERS = {
    "table": read_table,
    "matrix": lambda data: read_expression(data, "columns"),
    "report": lambda data: make_report(data, truth="truth", pred="pred", task="regression"),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("more", [0, 30_000], ids=["short", "long"])
@pytest.mark.parametrize(
    "footer",
    [
        "Mean,12,13\nSD,2,3",
        "Total (n=3),36,38\nSource: the ward",
        "Mean ± SD,12 ± 2,13 ± 3",
        "Min,10,11\nMax,14,16",
        "合計,36,38",
        "Σ,36,38",
        ",36,38",
    ],
)
def test_a_summary_row_is_refused(reader, more, footer):
    data = SAMPLES + "4,1,1\n" * more + footer
    with pytest.raises(ValueError, match=f"Line {5 + more:,} .* summary"):
        READERS[reader](data.encode())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("y,p/1,1/0,1/Total,4", "Line 4 is a 'Total' row"),
        ("id,y/1,1/2,1/Subtotal,2/3,0/4,1", "Line 4 is a 'Subtotal' row"),
        ("name,y/Ann,1/Bob,2/Min,1/Max,2", "Line 4 is a 'Min' row"),
        ("y,p/1,1/0,1/1,0/,/,/TP,1/FP,1/FN,1", "Line 7 is a 'TP' row"),
        ("y,p/1,1/0,1/1,0/Accuracy,0.33", "Line 5 is a 'Accuracy' row"),
        ("y,p/1,1/2,1/3,0/25%,1/75%,2", "Line 5 has no name"),
        ("y,p/kg,kg/1,2/3,4", "Line 2 has 'kg' above a column of numbers"),
        ('y,p,note/a,a,"big/b,a,ok/a,b,2"/b,b,ok', "quotation mark .* on line 2"),
        ('y, note, p/a, "big, a/b, 2", a/b, ok, b', "quotation mark .* on line 2"),
        ('y,p/a,a/",b/",a/b,b', "quotation mark .* on line 3"),
        ('y,p/a,a/b,"b', "quotation mark .* on line 3"),
        ("y,p/a,a/〃,b", "Line 3 of column 'y' is the ditto mark"),
        ("y,p/1,2/Ditto,3", "Line 3 of column 'y' is the ditto mark"),
        ("y,p/10,11,1/12,12,1", "fewer names than the rows have cells"),
        ("id\ty/P1\t1\t2/P2\t3\t4", "fewer names than the rows have cells"),
        ("1,0/0,0/1,1", "first line holds measurements"),
    ],
)
def test_what_would_be_misread_is_refused(rows, message):
    with pytest.raises(ValueError, match=message):
        read_table(rows.replace("/", "\n").encode())


@pytest.mark.parametrize(
    "rows",
    [
        "name,y/Ann,1/Bob,2/Max,3",
        "response,p/CR,0.5/PR,0.2/SD,0.3",
        "grade,pred,p/Good,Good,0.5/Poor,Good,0.2/Average,Good,0.3",
        "resection,p/Total,0.5/Subtotal,0.2/None,0.3/Total,0.1/Partial,0.4",
        "feature,x/mean radius,1/worst area,2/mean texture,3",
        "gene,s1/IL2,1/IL4,2/IL6,3/TNF,4",
        "risk,y/10%,0/25%,0/50%,1/75%,1",
        "call,quality/TP,50/TP,41/FP,12/TP,33/FP,20",
        "name,p/a,<0.01/b,0.3/c,0.4",
        'size,p/5" wide,1/6" wide,2/7,3',
    ],
)
def test_samples_that_only_resemble_those_are_kept(rows):
    assert len(read_table(rows.replace("/", "\n").encode())) == rows.count("/")


@pytest.mark.parametrize(
    "rows",
    [
        "| a | b |/|---|---|/| 1 | 2 |/| 3 | 4 |",
        "|a|b|/|:-:|--:|/|1|2|/|3|4|",
        "a | b/--|--/1 | 2/3 | 4",
        "+---+---+/| a | b |/+---+---+/| 1 | 2 |/| 3 | 4 |/+---+---+",
        "a   b/--  --/1   2/3   4",
        "# a b/1 2/3 4",
        "a,b,/-,-,/1,2,/3,4,",
        "a\tb/r1\t1\t2/r2\t3\t4",
    ],
)
def test_printed_tables(rows):
    assert read_table(rows.replace("/", "\n").encode()).to_dict("list") == {
        "a": [1, 3],
        "b": [2, 4],
    }


@pytest.mark.parametrize("seed", range(6))
def test_rows_and_their_lines_are_those_that_the_csv_module_wrote(seed, monkeypatch):
    """Small blocks, some plain and some quoted, so that notes run across their edges."""
    monkeypatch.setattr(delimited, "_CHARACTERS", 1)
    rng, saved = np.random.default_rng(seed), io.StringIO()
    notes = ["ok", "", "two\nlines", "a, b\nc, d, e", 'said "no"', "良"]
    chances = [0.9, 0.06, 0.01, 0.01, 0.01, 0.01]
    rows = [[f"P{at}", str(at % 7), str(rng.choice(notes, p=chances))] for at in range(600)]
    writer, lines = csv.writer(saved, delimiter=",;\t"[seed % 3]), []
    writer.writerow(["id", "x", "note"])
    for row in rows:
        saved.write("\r\n" * (rng.random() < 0.01))
        lines.append(saved.getvalue().count("\n") + 1)
        writer.writerow(row)
    cells = read_cells(saved.getvalue().encode())
    assert [list(row) for row in zip(*map(cells.texts, range(3)), strict=True)] == rows
    assert cells.lines.tolist() == lines


def test_only_the_columns_asked_for_are_kept():
    assert read_cells(SAMPLES.encode(), expect=["PRED", "id"]).names == ["id", "pred"]
    assert read_table(SAMPLES.encode(), columns="pred").to_dict("list") == {"pred": [11, 11, 16]}


def test_the_header_is_listed_without_reading_on():
    data = (SAMPLES + "4,1,1\n" * 50_000).encode() + b"\xff"
    assert read_header(data) == ["id", "truth", "pred"]
    with pytest.raises(ValueError, match="not UTF-8"):
        read_cells(data)


def test_twenty_thousand_genes_as_columns():
    counts = np.random.default_rng(0).integers(1000, size=(3, 20_000))
    lines = [",".join(["sample", *(f"ENSG{at:011}" for at in range(20_000))])]
    lines += [",".join([f"s{at}", *map(str, row)]) for at, row in enumerate(counts)]
    assert np.array_equal(read_expression("\n".join(lines).encode(), "columns"), counts)


@pytest.mark.parametrize(
    ("encoding", "label"), [("cp1252", "bénin"), ("big5", "良性"), ("utf-16-le", "bénin")]
)
def test_another_encoding_is_offered_and_then_read(encoding, label):
    data = f"y,p\n{label},1\n".encode(encoding)
    with pytest.raises(ValueError, match="--encoding") as refusal:
        read_table(data)
    worded = for_controls(str(refusal.value), {"encoding": "Text encoding"})
    assert '"Text encoding: ' in worded and "--" not in worded and "Python" not in worded
    assert read_table(data, encoding=encoding)["y"].tolist() == [label]
    assert read_expression(data, "rows", encoding=encoding).columns.tolist() == [label]


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding(encoding):
    with pytest.raises(ValueError, match="is not an encoding"):
        read_table(b"y,p\n1,1", encoding=encoding)


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n", b'{\n "format": 2,\n "student": "a"\n}'])
def test_a_file_that_is_no_table_is_not_blamed_on_its_encoding(data):
    with pytest.raises(ValueError, match="a picture or JSON"):
        read_table(data)
