"""Grading again never loses what the instructor typed into the sheet."""

import csv
import io
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from tests.teaching.classes import BOTH, ONE, Site, column, graded, put, table, text_of, work_of


def edit(changes, added=(), separator=","):
    """Save the sheet as a spreadsheet would: sorted another way, and without leading zeros."""
    rows = [row | changes.get(row["student"], {}) for row in table("grades.csv")][::-1]
    rows = [row | {"student": row["student"].lstrip("0")} for row in rows] + list(added)
    with Path("grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        names = dict.fromkeys(name for row in rows for name in row)
        writer = csv.DictWriter(file, names, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return Path("grades.csv").read_bytes()


@pytest.mark.parametrize("separator", [",", ";"])
def test_changed_cells_and_added_columns_and_rows_are_carried_on(separator, capsys):
    files = {"a.json": work_of("007", ONE), "b.json": work_of("b", ONE)}
    graded(files)
    changes = {"007": {"essay": "8,5", "comment": "Well done"}, "b": {"score": "5"}}
    theirs = edit(changes, [{"student": "on paper", "score": "3"}], separator)
    files["a.json"] = work_of("007", BOTH)
    for _ in range(2):
        rows = graded(files | {"c.json": work_of("c", ONE)})
        assert column(rows) == {"007": "2", "b": "5", "c": "1", "on paper": "3"}
        assert (rows["007"]["essay"], rows["007"]["comment"]) == ("8,5", "Well done")
    assert [path.read_bytes() for path in Path().glob("grades-edited-*")] == [theirs]
    assert "Kept your score of 5 for b, whose answers earn 1." in capsys.readouterr().out
    assert "From your instructor: Well done" in text_of("grades-feedback/007.html")


def test_edits_outlive_rounded_ids_and_the_loss_of_hidden_files():
    put(".", {"class.csv": "Student ID,Name\n202312345601,Ann\n202312345602,Bob\n"})
    graded({"a.json": work_of("202312345601", ONE)}, "--roster", "class.csv")
    rounded = {"student": "2.02312E+11"}
    edit({"202312345601": rounded | {"extra": "1"}, "202312345602": rounded | {"score": "15"}})
    assert column(graded({}, "--roster", "class.csv")) == {
        "202312345601": "1",
        "202312345602": "15",
    }
    Path(".grades-as-graded.csv").unlink()
    assert graded({}, "--roster", "class.csv")["202312345601"]["extra"] == "1"


def test_the_edits_for_a_student_who_left_do_not_go_to_a_namesake():
    put(".", {"class.csv": "Student ID,Name\n101,Wei Li\n102,Wei Li\n"})
    graded({"a.json": work_of("101", ONE)}, "--roster", "class.csv")
    edit({"102": {"extra": "-5"}})
    put(".", {"class.csv": "Student ID,Name\n101,Wei Li\n"})
    rows = graded({}, "--roster", "class.csv")
    assert (rows["101"]["extra"], rows["102"]["extra"]) == ("", "-5")


def test_edits_reach_the_gradebook_even_when_a_class_list_renames_the_rows():
    site = Site("canvas")
    files = site.hand_in(1, ("answers.json", work_of("11551", ONE)))
    out_of = int(graded(files, "--lessons", "2")["family1given1_701"]["out_of"])
    edit({"family1given1_701": {"extra": "1.5"}})
    put(".", {"class.csv": site.roster([1, 2])})
    graded({}, "--lessons", "2", "--roster", "class.csv", "--assignment", "week 11")
    assert site.imported() == pytest.approx({1: 2.5 / out_of, 2: 0}, abs=1e-3)
    assert list(table("grades-canvas.csv")[0])[-1] == "Week 11 (4711)"


def test_a_canvas_list_with_its_columns_moved_gives_the_same_gradebook():
    site = Site("canvas")
    files = site.hand_in(1, ("answers.json", work_of("11551", ONE)))
    rows = list(csv.reader(site.roster([1, 2]).splitlines()))
    moved = io.StringIO()
    csv.writer(moved).writerows(row[::-1] for row in rows)
    books = []
    for roster in (site.roster([1, 2]), moved.getvalue()):
        put(".", {"class.csv": roster})
        rows = graded(files, "--roster", "class.csv", "--assignment", "week 11")
        assert column(rows) == {"11551": "1", "11552": "0"}
        books.append(Path("grades-canvas.csv").read_bytes())
    assert books[0] == books[1]


def test_a_percentage_is_not_taken_for_a_fraction_of_a_mark(capsys):
    site = Site("canvas")
    graded(site.hand_in(1, ("answers.json", work_of("11551", ONE))))
    edit({"family1given1_701": {"score": "80%"}})
    graded({})
    assert site.imported() == {}
    assert "their mark is not a number" in capsys.readouterr().err


def test_tidied_headings_are_still_ours():
    graded({"a.json": work_of("a", BOTH)})
    theirs = edit({"a": {"score": "9"}})
    put(".", {"grades.csv": theirs.replace(b"student,score,out_of", b"Student,Score,Out of")})
    row = graded({})["a"]
    assert row["score"] == "9"
    assert "Out of" not in row


def test_last_weeks_changes_do_not_become_this_weeks_marks():
    graded({"a.json": work_of("a", BOTH)}, "--lessons", "2")
    theirs = edit({"a": {"score": "9", "extra": "1", "essay": "7"}})
    row = graded({}, "--lessons", "6")["a"]
    assert (row["score"], row["extra"], row["essay"]) == ("1", "", "7")
    assert Path("grades-edited-1.csv").read_bytes() == theirs


def test_a_sheet_from_the_first_release_is_kept():
    old = "student,score,out_of,lesson_2,file,notes,essay\r\na,52,52,9,a.json,,7\r\n"
    put(".", {"grades.csv": old, "grades-summary.html": "old"})
    row = graded({"a.json": work_of("a", BOTH)})["a"]
    assert (row["score"], row["essay"]) == ("2", "7")
    assert Path("grades-edited-1.csv").read_bytes() == old.encode()
    assert "Class summary" in text_of("grades-summary.html")


def test_some_other_file_of_that_name_is_left_alone(capsys):
    put(".", {"grades.csv": "Name,Exam\nA,70\n", "in/a.json": work_of("a", BOTH)})
    assert main(["grade", "in"]) == 1
    assert "another --out" in capsys.readouterr().err
    assert Path("grades.csv").read_text("utf-8") == "Name,Exam\nA,70\n"
