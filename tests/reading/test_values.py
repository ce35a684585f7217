"""Numbers, codes, labels and gaps."""

import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest

from bmeg_eval.datasets import read_table
from bmeg_eval.reading import quick
from bmeg_eval.reading.cells import read_cells
from bmeg_eval.reading.columns import Columns
from bmeg_eval.reading.labels import find_label, read_groups, read_labels
from bmeg_eval.reading.numbers import written_number
from bmeg_eval.reading.packed import NotANumber, to_codes, to_numbers


def columns_of(rows, missing=()):
    return Columns(read_cells(("y;p\n" + rows.replace("/", "\n")).encode()), missing, None)


def pairs(rows, keep_case=False):
    labels = read_labels(columns_of(rows), ["y", "p"], keep_case)
    names = [*labels.names, None]
    return [(names[y], names[p]) for y, p in zip(*labels.codes.values(), strict=True)]


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("1,234.50", ".", "1234.5"),
        ("1.234,5", ".,", "1234.5"),
        ("1'234'567", ".", "1234567"),
        ("0,125", ".,", "0.125"),
        ("−.5E-2", ".", "-0.005"),
        ("１２．５ ％", ".", "0.125"),
        ("5.", ".", "5"),
        *((text, ".,", None) for text in ["", ".", "e5", "1,23,4", "1 23", "1_0", "10²", "nan"]),
    ],
)
def test_the_grammar_of_a_number(text, decimal, value):
    assert written_number(text, decimal) == (value and Decimal(value))


def test_the_grammar_needs_no_pandas():
    code = "import sys, bmeg_eval.reading.numbers; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("mark", ".,")
def test_the_quick_reading_of_a_column_follows_the_grammar(mark):
    rng = np.random.default_rng(0)
    for size in rng.integers(1, 6, 3000):
        text = "".join(rng.choice(list("0123456789.,.,+-e_ %"), size))
        if text.strip() in ("", "-", "--", "---", "."):
            continue
        value = written_number(text, mark)
        if value is None:
            with pytest.raises(NotANumber):
                to_numbers([text], str, mark, mark)
        else:
            assert to_numbers([text], str, mark, mark)[0] == float(value), text


def test_words_for_no_value():
    rows = "1;1/#NULL!;1/#DIV/0!;1/Not done;1/-999,0;1/2,5;1".replace("/0!", "|0!")
    data = ("y;p\n" + rows.replace("/", "\n").replace("|", "/")).encode()
    missing, expected = ["not done", "-999"], [1, np.nan, np.nan, np.nan, np.nan, 2.5]
    np.testing.assert_array_equal(read_table(data, missing=missing)["y"], expected)
    np.testing.assert_array_equal(Columns(read_cells(data), missing, None).numbers("y"), expected)


def test_codes_that_differ_by_a_last_zero():
    codes = [("250.1", "250.10"), ("250.10", "250.10"), ("401.9", "250.1")]
    assert pairs("/".join(map(";".join, codes))) == codes
    assert pairs("250.0;250.00/250.00;250.00")[0] == ("250.0", "250.00")
    assert pairs("0.50;0,5/1;1.0") == [("0.5", "0.5"), ("1", "1")]
    with pytest.raises(ValueError, match="'250.1', '250.10'.*different codes"):
        pairs("250.1;250.1/250.1;250.10")
    assert pairs("250.1;250.1/250.1;250.10", keep_case=True)[1] == ("250.1", "250.10")


@pytest.mark.parametrize(
    ("ids", "groups"),
    [("1.1 1.10 1.1", [0, 1, 0]), ("1E2 10E1 100", [0, 1, 2]), ("101 101.0 102", [0, 0, 1])],
)
def test_patients_whose_ids_are_one_number(ids, groups):
    columns = columns_of("/".join(f"{each};a" for each in ids.split()))
    assert read_groups(columns, "y", False).tolist() == groups


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("x", "038.9 38.9", ["038.9", "38.9"]),
        ("code", "250.1 250.10", ["250.1", "250.10"]),
        ("x", "1.1 1.10 1.1 1.10", ["1.1", "1.10", "1.1", "1.10"]),
        ("x", "1.5 1.50 2.25", [1.5, 1.5, 2.25]),
        ("x", "1 1.0 1 1.0", [1, 1, 1, 1]),
    ],
)
def test_a_table_keeps_codes_as_text(name, cells, expected):
    assert read_table("\n".join([name, *cells.split()]).encode())[name].tolist() == expected


@pytest.mark.parametrize(
    ("usual", "slip"),
    [
        ("M", "\N{CYRILLIC CAPITAL LETTER EM}"),
        ("ill", "ill."),
        ("non-smoker", "non smoker"),
        ("нет", "НЕТ"),
    ],
)
def test_a_slip_of_typing_is_not_another_class(usual, slip):
    rows = f"{usual};{slip}/{usual};other"
    assert pairs(rows)[0] == (usual, usual)
    assert pairs(rows, keep_case=True)[0] == (usual, slip)


@pytest.mark.parametrize("two", [("A+", "A-"), ("1-2", "12"), ("μg", "mg"), ("T1.2", "T12")])
def test_labels_that_only_resemble_each_other_stay_apart(two):
    assert pairs(f"{two[0]};{two[1]}/x;x")[0] == two


def test_na_is_a_class_only_if_it_is_both_true_and_predicted():
    assert pairs("NA;EU/EU;NA") == [("NA", "EU"), ("EU", "NA")]
    assert pairs("NA;ill/well;well") == [(None, "ill"), ("well", "well")]
    assert pairs("-;+/+;+") == [("-", "+"), ("+", "+")]


@pytest.mark.parametrize(
    ("text", "classes", "found"),
    [
        ("1", ["FALSE", "TRUE"], 1),
        ("false", ["0", "1"], 0),
        ("1.0", ["0", "1"], 1),
        ("250.10", ["250.1", "250.10"], 1),
        ("yes", ["No", "Yes"], 1),
        ("2", ["0", "1"], None),
    ],
)
def test_naming_a_class(text, classes, found):
    assert find_label(text, classes, False) == found


@pytest.mark.parametrize("seed", range(30))
def test_long_runs_are_read_as_short_ones_are(seed, monkeypatch):
    rng, mark = np.random.default_rng(seed), ".,"[seed % 2]
    sizes = rng.normal(size=200) * 10.0 ** rng.integers(-3, 5, 200)
    digits = 18 if seed % 5 == 0 else 8
    cells = [f"{size:.{rng.integers(digits)}f}".replace(".", mark) for size in sizes]
    odd = [
        "",
        "-",
        ".",
        "1-2",
        "+5",
        "\f7",
        "\f",
        "NA",
        " a",
        'a"b',
        "two\nlines",
        "良",
        "a\0b",
        "1.2.3",
        "+",
    ]
    cells[0] = cells[-1] = odd[seed // 2]

    def both_readings():
        codes, texts = to_codes(["\r".join(cells)], str)
        assert [texts[code] for code in codes] == cells
        try:
            return to_numbers(["\r".join(cells)], str, None, mark)
        except NotANumber as refusal:
            return str(refusal)

    plain = both_readings()
    monkeypatch.setattr(quick, "LONG", 0)
    np.testing.assert_array_equal(both_readings(), plain)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('x,p/"2,132",0.5', 2132),
        ("x;p/2.132;0,5", 2132),
        ("x;p/2.132;0.5", 2.132),
        ("x\tp/2,132\t0,5", 2.132),
        ("x\tp/2.132\t0,5", None),
    ],
)
def test_other_columns_show_which_mark_is_the_decimal_one(rows, expected):
    data = rows.replace("/", "\n").encode()
    if expected is None:
        with pytest.raises(ValueError, match="decimals or thousands"):
            read_table(data)
    else:
        assert read_table(data)["x"].tolist() == [expected]
