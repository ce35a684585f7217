"""The browser site, in Chromium with no network but loopback. It needs BMEG_EVAL_PYODIDE."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from bmeg_eval.practice.registry import find
from tests.tools import lite
from tests.tools.browser import chromium

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not lite.PYODIDE, reason="BMEG_EVAL_PYODIDE names no Pyodide folder"),
]
CHECKOUT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted([*CHECKOUT.glob("notebooks/*.ipynb"), *CHECKOUT.glob("exercises/*.ipynb")])
EXERCISE = "exercises/01_confusion_matrix.ipynb"
CELLS = "jupyterapp.shell.currentWidget.model.cells.length"
SAVED = "print(open('/drive/answers.json', encoding='utf-8').read())"


def build(folder, *edition):
    (folder / "app/jupyter-lite.json").unlink(missing_ok=True)  # `expose` has edited it
    assert main(["lite", *map(str, edition), "--out", str(folder), "--pyodide", lite.PYODIDE]) == 0
    lite.expose(folder / "app")


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    build(folder / "staff/course")
    return folder


@pytest.fixture(scope="module")
def site(www):
    with lite.hosting(www) as (address, _):
        yield f"{address}/staff/course/"


def opened(page, site, path):
    page.goto(f"{site}app/lab/index.html?path={path}")
    assert lite.run_all(page, path) == []
    return page


def form(page, name):
    return page.locator(".bmeg-form:visible", has_text=name).last


def answer(page, question, typed, reply):
    box = form(page, f"({question})")
    box.get_by_label("Your answer").fill(typed)
    page.keyboard.press("Enter")
    box.get_by_text(reply).first.wait_for()


def test_from_the_front_page_to_a_mark(www, site, tmp_path):
    with chromium() as page:
        page.goto(site)
        assert page.get_by_text("This browser holds your work").is_visible()
        page.get_by_role("link", name="1. The confusion matrix", exact=True).click()
        assert lite.run_all(page, "notebooks/01_confusion_matrix.ipynb") == []
        readout = page.locator(".bmeg-panel:has([role=slider]) .bmeg-readout").first
        before = readout.inner_text()
        page.locator(".bmeg-panel [role=slider]").first.press("ArrowRight")
        readout.filter(has_not_text=before).wait_for()
        cells = page.evaluate(CELLS)
        page.get_by_role("button", name="Always says no").press("x")  # "cut this cell"
        assert page.evaluate(CELLS) == cells
        page.get_by_role("tab", name="Table of Contents").click()
        page.locator(".jp-TableOfContents").get_by_text("scikit-learn agrees").wait_for()

        page.goto(site)
        page.get_by_role("link", name="Exercises for 1. The confusion matrix").click()
        assert lite.run_all(page, EXERCISE) == []
        answer(page, "people.accuracy", "3 out of 4", "Correct.")
        said = lite.run(page, "print(sign_in('S1'))")
        assert "s1" in said and "browser" in said

        second_tab = opened(page.context.new_page(), site, EXERCISE)
        seed = json.loads(lite.run(page, SAVED))["questions"]["clinic.precision"]["seed"]
        n = find("clinic.precision").variant(seed, 0)
        answer(second_tab, "clinic.precision", f"{n.tp}/{n.tp + n.fp}", "Correct.")
        for tab, name in ((page, "clinic.f1"), (second_tab, "mammogram.recall")):  # both at once
            lite.start(tab, f"for i in range(8): check({name!r}, 0.001 + i / 1e4)")
        for tab in (page, second_tab):
            lite.run(tab, "pass")
        questions = json.loads(lite.run(page, SAVED))["questions"]
        assert [len(questions[q]["attempts"]) for q in ("clinic.f1", "mammogram.recall")] == [8, 8]
        second_tab.close()

        (tmp_path / "edition.toml").write_text('title = "Week 1"\nlessons = [1, 2]', "utf-8")
        shutil.copytree(www / "staff/course", tmp_path / "whole")
        try:
            build(www / "staff/course", tmp_path / "edition.toml")
            opened(page, site, EXERCISE)
            assert page.title().endswith("Week 1") or "Week 1" in page.content()
            for question in ("people.accuracy", "clinic.precision"):
                form(page, f"({question})").get_by_text("Solved").first.wait_for()
            end = form(page, "Progress of")
            end.get_by_role("button", name="Hand in").click()
            with page.expect_download() as download:
                end.get_by_role("link", name="answers-s1.json").click()
            download.value.save_as(tmp_path / "handed in" / download.value.suggested_filename)
        finally:
            shutil.copytree(tmp_path / "whole", www / "staff/course", dirs_exist_ok=True)
        assert not page.outside

    with chromium() as elsewhere:
        opened(elsewhere, site, EXERCISE)
        with elsewhere.expect_file_chooser() as chooser:
            form(elsewhere, "Progress of").get_by_role("button", name="Bring in").click()
        chooser.value.set_files(tmp_path / "handed in/answers-s1.json")
        form(elsewhere, "(clinic.precision)").get_by_text("Solved").first.wait_for()

    assert main(["grade", str(tmp_path / "handed in"), "--out", str(tmp_path / "grades.csv")]) == 0
    [row] = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["score"]) == ("s1", "2")


def test_ones_own_predictions_never_leave_the_browser(site, tmp_path):
    (tmp_path / "mine.csv").write_text("y;model\n" + "1;1\n0;0\n0;0\n1;0\n" * 25, "utf-8")
    with chromium() as page:
        opened(page, site, "notebooks/17_your_own_data.ipynb")
        sent = []
        page.context.on("request", lambda request: sent.append(request))
        panel = page.locator(".bmeg-own-data")
        with page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / "mine.csv")
        panel.get_by_text("mine.csv: Choose the Truth").wait_for()
        panel.get_by_label("Truth").select_option("y")
        panel.get_by_label("Predictions").select_option("model")
        panel.get_by_text("100 rows scored").wait_for()
        assert "0.750" in panel.inner_text()
        assert not page.outside
        # The service worker answers for the browser's own files, so those reach no host.
        assert all(r.method == "GET" or re.search("/api/drive", r.url) for r in sent)


@pytest.fixture(scope="module")
def visitor():
    with chromium() as page:
        yield page


@pytest.mark.parametrize("path", [path.relative_to(CHECKOUT).as_posix() for path in NOTEBOOKS])
def test_every_notebook_runs_with_live_widgets(site, visitor, path):
    opened(visitor, site, path).locator(".jupyter-widgets:visible").first.wait_for()
    for broken in ("Error displaying widget", "Click to show javascript error"):
        assert not visitor.get_by_text(broken).filter(visible=True).count()
    assert not visitor.outside
    visitor.evaluate("jupyterapp.commands.execute('docmanager:save')")
    visitor.evaluate("jupyterapp.commands.execute('application:close-all')")
