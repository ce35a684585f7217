"""An instructor's term: export, edit, export some more. The printer is a stand-in."""

import os
import re
import shutil

import nbformat
import pytest

from bmeg_eval.cli import main
from bmeg_eval.course import export, handouts

ONE, TWO = "handouts/01_confusion_matrix", "handouts/02_imbalance_and_context"


@pytest.fixture(autouse=True)
def out(tmp_path, monkeypatch):
    def pdf_of(page, browser):
        return b"print of " + page.read_bytes()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BMEG_EVAL_SECRET_FILE", str(tmp_path / "secret"))
    monkeypatch.setattr(export, "find_browser", lambda: "browser")
    for module in (export, handouts):
        monkeypatch.setattr(module, "pdf_of", pdf_of)
    return tmp_path / "bmeg-export"


def run(words):
    assert main(["export", *words.split()]) == 0


def files(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def assert_consistent(out):
    found = files(out)
    for name in (name for name in found if name.endswith(".pdf")):
        assert found[name] == b"print of " + found[name.replace(".pdf", ".html")], name
    linked = re.findall(r'href="([^"]+)"', found["handouts/index.html"].decode())
    assert {*linked, "index.html"} == {path.name for path in out.glob("handouts/[!.]*")}


def edit(path):
    path.write_bytes(path.read_bytes() + b"<p>Room 101</p>")
    os.utime(path, (path.stat().st_atime, path.stat().st_mtime + 5))


def test_the_folder_is_the_same_whatever_order_its_lessons_came_in(out, tmp_path):
    run("1 2 6 --variants 4")
    run("3")
    run("1 2 3 6 --variants 4 --out at-once")
    assert files(out) == files(tmp_path / "at-once")
    assert_consistent(out)
    index = (out / "handouts/index.html").read_text(encoding="utf-8")
    assert re.findall(r"<th>(\d+)\.", index) == ["1", "2", "3", "6"]
    assert b'href="03_' in files(out)[f"{TWO}.html"]
    assert not [name for name in files(out / "handouts") if "quiz" in name]


def test_no_pdf_leaves_no_print_of_an_older_page(out):
    run("1 2 --variants 4")
    run("3 --variants 2 --no-pdf")
    assert_consistent(out)
    assert {f"{ONE}.pdf", "quiz/quiz.html"} < files(out).keys()
    assert not {f"{TWO}.pdf", "quiz/quiz.pdf"} & files(out).keys()  # 2 now links to 3


def test_edited_files_are_kept_and_named(out, capsys):
    run("2")
    names = [f"{TWO}.html", f"{TWO}_slides.pdf", "handouts/index.html", "quiz/quiz.html"]
    for name in names:
        edit(out / name)
    edited = {name: files(out)[name] for name in names}
    run("3")
    assert edited.items() <= files(out).items()
    said = capsys.readouterr().out
    assert all(f"Kept your edited {name.split('/')[1]}," in said for name in names)
    assert files(out)[f"{TWO}.pdf"].endswith(b"Room 101</p>")


def test_an_own_notebook_stays_listed_once_it_has_moved(out, tmp_path):
    own = tmp_path / "ecg.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# ECG")]), own)
    run("ecg.ipynb --variants 0")
    own.unlink()
    run("1")
    assert_consistent(out)
    assert b"<th>ECG</th>" in files(out)["handouts/index.html"] and not (out / "quiz").exists()


def test_a_lesson_is_renewed_from_the_notebook_that_it_came_from(out, tmp_path):
    own = tmp_path / "mine" / "01_confusion_matrix.ipynb"
    own.parent.mkdir()
    for title, words in [("First", str(own)), ("Second", "2")]:
        cells = [nbformat.v4.new_markdown_cell(f"# {title} draft")]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), own)
        assert main(["export", words, "--variants", "0"]) == 0
        assert f"{title} draft".encode() in files(out)[f"{ONE}.html"]
    assert not any(str(tmp_path).encode() in p.read_bytes() for p in out.glob("handouts/*"))


def test_a_copy_of_the_whole_folder_is_renewed_from_its_own_notebooks(tmp_path, monkeypatch):
    for year, words in [("first", "own.ipynb"), ("second", "2")]:
        (tmp_path / year).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / year)
        cells = [nbformat.v4.new_markdown_cell(f"# The {year} year")]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), "own.ipynb")
        assert main(["export", words, "--variants", "0", "--no-pdf"]) == 0
        page = tmp_path / year / "bmeg-export/handouts/own.html"
        assert f"The {year} year" in page.read_text("utf-8")
        if year == "first":
            shutil.copytree(tmp_path / year, tmp_path / "second")


def test_renaming_a_file_gets_a_new_one_and_only_takes_a_lesson_out(out):
    run("1 2 --variants 0")
    (out / f"{ONE}_slides.html").rename(out / "handouts/old_01_slides.html")
    run("2")
    assert {f"{ONE}_slides.html", f"{ONE}.pdf"} < files(out).keys()
    assert b"old_01" not in files(out)["handouts/index.html"]
    run("2 --only")
    assert not list(out.glob("handouts/01*")) and (out / "handouts/old_01_slides.html").exists()


def test_a_lesson_that_left_the_edition_leaves_the_folder(out, tmp_path):
    run("1 2")
    (tmp_path / "edition.toml").write_text('title = "Week 9"\nlessons = [2]', encoding="utf-8")
    run("")
    assert_consistent(out)
    assert not list(out.glob("handouts/01*")) and b"Week 9" in files(out)["handouts/index.html"]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [("own", "$x^$", "own.ipynb: Cannot typeset"), ("index", "Hello", "Rename it")],
)
def test_a_lesson_that_cannot_be_exported_changes_nothing(name, text, said, out, capsys):
    run("1")
    before = files(out)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, f"{name}.ipynb")
    assert main(["export", "2", f"{name}.ipynb"]) == 1
    assert said in capsys.readouterr().err and files(out) == before
