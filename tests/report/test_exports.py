"""Users' text stays text in every format, and nobody's work is overwritten."""

import csv
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest

from bmeg_eval.report import make_report
from bmeg_eval.report.wording import with_limits
from bmeg_eval.validation import Estimate
from tests.report import reading_back

LABELS = [
    '=SUM(1,2)&"x"',
    "+ve",
    "-ve [a](b) *c*",
    "@x | `y` <b>z</b>",
    r"$5 \relax{} 50% #1 ~^ a_b",
    "正常 β≥1 bénin",
]
MODEL, RISK, SITE = "=model_$a$", "_风险 $r$", "a/b: [site]?"


@pytest.fixture(scope="module")
def report():
    rng = np.random.default_rng(0)
    table = {name: rng.choice(LABELS, 240) for name in ("y", MODEL)}
    table |= {RISK: rng.random(240), SITE: rng.choice(LABELS[-2:], 240)}
    options = {"pred": MODEL, "score": RISK, "by": SITE, "pos_label": LABELS[0], "name": "=$x$.csv"}
    return make_report(pd.DataFrame(table), truth="y", **options)


@pytest.fixture(scope="module")
def folder(report, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for ending in ("html", "csv", "xlsx", "md", "tex"):
        report.save(folder / f"out.{ending}")
    return folder


@pytest.mark.parametrize(
    ("ending", "kind"), [("html", "html"), ("md", "markdown"), ("xlsx", "workbook")]
)
def test_labels_come_back_as_typed(folder, ending, kind):
    tables = getattr(reading_back, f"from_{kind}")(folder / f"out.{ending}")
    assert {row[0] for row in tables[f"{MODEL}: each class against the rest"][1:]} == set(LABELS)
    assert tables["Performance (95% interval)"][0] == ["", MODEL, RISK, "baseline"]


def test_no_cell_is_a_formula(folder):
    book = openpyxl.load_workbook(folder / "out.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert zipfile.ZipFile(folder / "out.xlsx").testzip() is None
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    for cell in cells:
        if cell.startswith(tuple("=+-@")):
            assert float(cell) < 0
    assert {f"'{LABELS[0]}", LABELS[-1]} <= set(cells)


@pytest.mark.system
def test_latex_prints_every_mark_as_it_was_typed(folder):
    assert shutil.which("pdflatex"), "install texlive-latex-base and texlive-latex-recommended"
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    printed = subprocess.check_output(["pdftotext", "out.pdf", "-"], cwd=folder).decode()
    squeezed = "".join(printed.split())
    assert all(
        text in squeezed for text in ("=SUM(1,2)&", "[a](b)*c*", r"\relax{}50%#1", "[U+6B63]")
    )
    assert "正常" in (folder / "out.tex").read_text(encoding="utf-8")


def test_figures_are_vectors_whose_labels_are_text(report, tmp_path):
    paths = report.save_figures(tmp_path / "figures")
    assert {path.stem for path in paths} >= {"roc", "calibration", "decision-curve"}
    roc = ElementTree.parse(tmp_path / "figures" / "roc.svg")
    texts = {"".join(each.itertext()).lstrip("\u200b") for each in roc.findall(".//{*}text")}
    assert {MODEL, RISK, "guessing"} <= texts
    assert not roc.findall(".//{*}image")
    pdf = (tmp_path / "figures" / "roc.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("ending", ["html", "csv", "xlsx", "md", "tex"])
def test_only_an_untouched_report_is_replaced(folder, tmp_path, ending):
    path = shutil.copy(folder / f"out.{ending}", tmp_path / f"out.{ending}")
    later = make_report(b"y,p\n1,1\n0,1", truth="y", pred="p")
    later.save(path)
    assert path.read_bytes() != (folder / path.name).read_bytes()
    if ending == "xlsx":
        book = openpyxl.load_workbook(path)
        book.active["H1"] = "my note"
        book.save(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"accuracy", b"Accuracy"))
    edited = path.read_bytes()
    with pytest.raises(FileExistsError, match="edited"):
        later.save(path)
    assert path.read_bytes() == edited


def test_an_edited_figure_is_kept(tmp_path):
    small = make_report(b"y,s\n1,5\n0,2", truth="y", score="s")
    edited = small.save_figures(tmp_path)[0]
    edited.write_bytes(edited.read_bytes().replace(b"guessing", b"chance"))
    with pytest.raises(FileExistsError, match=edited.name):
        small.save_figures(tmp_path)
    assert b"chance" in edited.read_bytes()


@pytest.mark.parametrize(
    ("figures", "written"),
    [
        ((0.0013, 0.00121, 0.00142), "0.0013 (0.0012 to 0.0014)"),
        ((100.04, 100.03, 100.049), "100.04 (100.03 to 100.05)"),
        ((0.0047, 0.0046, 0.02), "0.0047 (0.0046 to 0.020)"),
        ((-2.0, -float("inf"), 1.0), "-2.000 (minus infinity to 1.000)"),
        ((0.5, 3e-9, 0.9), "0.500 (0.000 to 0.900)"),
    ],
)
def test_a_score_is_written_as_finely_as_its_limits(figures, written):
    assert with_limits(Estimate(*figures)) == written
