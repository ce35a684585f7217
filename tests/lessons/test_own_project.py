"""Lesson 16, with its settings pointed at a student's own (here simulated) files."""

import re
from pathlib import Path

import matplotlib as mpl
import nbformat
import numpy as np
import pandas as pd
import pytest

from bmeg_eval.plots import showing

LESSON = Path(__file__).parents[2] / "notebooks/16_gene_expression_project.ipynb"
SAMPLES = [f"s{at}" for at in range(24)]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    counts = np.random.RandomState(0).poisson(20, (40, 24))
    counts[:10, :12] *= 4
    pd.DataFrame(counts, [f"g{at}" for at in range(40)], SAMPLES).to_csv("counts.csv")
    sheet = {
        "sample": SAMPLES,
        "type": ["<b>tumour"] * 12 + ["$normal$"] * 12,
        "coin": [1, 2] * 12,
        "donor": np.arange(24) // 2,
        "site": "liver",
    }
    pd.DataFrame(sheet)[::-1].to_csv("samples.csv", index=False)


def run(monkeypatch, until="load_leukaemia()", **settings):
    """The lesson's own text, and its computed sentences, down to our warning about leaks."""
    said, names = [], {}
    monkeypatch.setattr(
        showing, "display", lambda data, **_: said.append(data.get("text/plain", ""))
    )
    with mpl.rc_context({"backend": "agg"}):
        for cell in nbformat.read(LESSON, 4).cells:
            if until in cell.source or "The step that ruins" in cell.source:
                break
            if cell.cell_type == "code":
                exec(cell.source, names)
                if cell.source.startswith("MY_MATRIX"):
                    names.update({"MY_MATRIX": "counts.csv", **settings})
            elif "MY_MATRIX" in names and cell.metadata.slideshow.slide_type != "notes":
                said.append(cell.source)
    return "\n".join(said), names


def test_text_and_shuffle_test_follow_the_students_data(monkeypatch):
    text, names = run(monkeypatch)
    assert not re.search(r"blood|T cell|\b700\b|leukaemia", text)
    assert "24 of 24 samples have a class. There are 40 genes." in text
    assert "fairly balanced" in text
    assert "12 of 12 are found" in text
    assert "1 scored 1.00 or more, so p = 1/25 = 0.04. Luck seldom does that." in text
    assert names["y"]["s0"] == "<b>tumour"  # matched by name, though the sheet is upside down


def test_classes_that_mean_nothing_are_called_luck(monkeypatch):
    text, _ = run(monkeypatch, CLASS_COLUMN="coin", PATIENT_COLUMN="donor")
    assert "not clearly above no skill" in text
    assert "could well be luck" in text


def test_a_column_is_found_in_any_letter_case(monkeypatch):
    sheet = pd.read_csv("samples.csv").rename(columns=str.upper)
    sheet.to_csv("samples.csv", index=False)
    _, names = run(monkeypatch, until="## 2.", PATIENT_COLUMN="Donor ")
    assert (names["y"]["s23"], names["patients"]["s23"]) == ("$normal$", 11)


def test_samples_of_one_patient_widen_the_interval_of_a_recall(monkeypatch):
    def lowest(**settings):
        return float(
            re.search(r"true recall could be from (\S+) to", run(monkeypatch, **settings)[0])[1]
        )

    assert lowest(PATIENT_COLUMN="donor") < lowest() == 0.76  # Wilson's, for 12 of 12


def test_an_option_that_an_error_suggests_has_a_setting(monkeypatch):
    counts = pd.read_csv("counts.csv", index_col=0)
    counts.assign(symbol="CD19").to_csv("counts.csv")
    sheet = pd.read_csv("samples.csv").assign(site="côlon")
    sheet.to_csv("samples.csv", index=False, encoding="cp1252")
    with pytest.raises(ValueError, match=r"MATRIX_OPTIONS.*'symbol'.*ignore=\["):
        run(monkeypatch, until="## 1.")
    options = {"MATRIX_OPTIONS": {"ignore": ["symbol"]}}
    with pytest.raises(ValueError, match="SHEET_OPTIONS.*encoding='cp1252'"):
        run(monkeypatch, until="## 1.", **options)
    _, names = run(monkeypatch, until="## 1.", **options, SHEET_OPTIONS={"encoding": "cp1252"})
    assert (names["counts"].to_numpy() == counts.T.to_numpy()).all()
    assert set(names["sheet"]["site"]) == {"côlon"}


def test_a_class_spelled_two_ways_is_not_two_classes(monkeypatch):
    sheet = pd.read_csv("samples.csv").assign(
        type=["normal"] * 12 + ["tumour"] * 9 + ["Tumour"] * 3
    )
    sheet.to_csv("samples.csv", index=False)
    with pytest.raises(ValueError, match="'tumour', 'Tumour'. Spell each class one way"):
        run(monkeypatch, until="## 1.")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"CLASS_COLUMN": "diagnosis"}, "CLASS_COLUMN is 'diagnosis'.*one of 'sample', 'type'"),
        ({"SAMPLE_COLUMN": "id"}, "SAMPLE_COLUMN is 'id'"),
        ({"PATIENT_COLUMN": "patient"}, "PATIENT_COLUMN is 'patient', but"),
        ({"PATIENT_COLUMN": "site"}, "PATIENT_COLUMN is 'site', which names 1 patient"),
        ({"SAMPLE_COLUMN": "site"}, "Set SAMPLE_COLUMN to the column with the matrix's names"),
        ({"SAMPLE_COLUMN": None}, "Set SAMPLE_COLUMN"),
        ({"CLASS_COLUMN": "site"}, "CLASS_COLUMN is 'site', which has 1 value"),
        ({"CLASS_COLUMN": "sample"}, "CLASS_COLUMN is 'sample', which has 24 value"),
        ({"GENES_IN": "columns"}, 'Set GENES_IN = "rows"'),
        ({"GENES_IN": "row"}, "GENES_IN is 'row'"),
        ({"MY_MATRIX": "cuonts.csv"}, "MY_MATRIX is 'cuonts.csv', but there is no such file"),
        ({"MATRIX_OPTIONS": {"ingore": []}}, "MATRIX_OPTIONS.*'ingore'"),
        ({"MY_SHEET": "sheet.csv"}, "MY_SHEET is 'sheet.csv'"),
    ],
)
def test_an_error_names_the_setting_to_change(monkeypatch, settings, message):
    with pytest.raises(ValueError, match=message):
        run(monkeypatch, until="## 1.", **settings)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda counts: counts - 30, "Set IS_COUNTS = False"),
        (lambda counts: counts.assign(s3=0), "Every count of 's3' is 0"),
        (lambda counts: counts.iloc[:, :6], "Only 6 samples are in both files"),
        (lambda counts: counts.iloc[:2], r"Only 2 gene\(s\) in MY_MATRIX"),
    ],
)
def test_a_matrix_that_cannot_be_used_is_refused_at_once(monkeypatch, spoil, message):
    spoil(pd.read_csv("counts.csv", index_col=0)).to_csv("counts.csv")
    with pytest.raises(ValueError, match=message):
        run(monkeypatch, until="## 1.")
