"""Whose each file is, and that nobody and nothing is lost on the way to the gradebook."""

import sys
from pathlib import Path

import openpyxl
import pytest

from bmeg_eval.cli import main
from bmeg_eval.teaching.roster import read_roster
from tests.teaching.classes import (
    BOTH,
    ONE,
    PRECISION,
    RAND,
    SITES,
    Site,
    column,
    graded,
    put,
    table,
    text_of,
    work_of,
    zipped,
)


@pytest.mark.parametrize("name", SITES[::3] + ["moodle"])
def test_without_a_class_list_each_submitter_still_has_a_row(name):
    site = Site(name)
    files = site.hand_in(1, ("answers.json", work_of("11551", BOTH)))
    files |= site.hand_in(2, ("answers.json", work_of("11551", ONE)))
    files |= site.hand_in(3, ("answers.json", work_of("guest", BOTH)))
    files |= site.hand_in(4, ("answers.json", work_of("guest", ONE)))
    files |= site.hand_in(5, ("work.rar", b"Rar!"))
    rows = sorted(graded(files).values(), key=lambda row: row["student"][-1])
    assert [row["score"] for row in rows] == ["2", "1", "2", "1", "0"]
    told = ["id shared with", "id shared with", "did not sign in", "did not sign in", "only .zip"]
    assert all(words in row["notes"] for words, row in zip(told, rows, strict=True))
    assert len(table(f"grades-{name}.csv")) == 5 + (name == "canvas")


def test_moodle_gets_no_unknown_user_and_no_mark_over_100(capsys):
    site = Site("moodle")
    put(".", {"class.csv": site.roster([1, 2])})
    files = site.hand_in(1, ("answers.json", work_of("11551", BOTH)))
    files |= site.hand_in(9, ("answers.json", work_of("11551", BOTH)))
    rows = graded(files, "--roster", "class.csv")
    assert column(rows) == {"11551": "2", "11552": "0", "Given9 Family9_309": "2"}
    out_of = int(rows["11551"]["out_of"])
    assert out_of > 100
    assert site.imported() == pytest.approx({1: 2 / out_of, 2: 0}, abs=1e-4)
    assert "Given9 Family9_309: left out of the gradebook" in capsys.readouterr().err


def test_namesakes_are_told_apart_by_their_ids_or_get_no_mark():
    people = "".join(f"Wei,Chen,{n},{n}@example.edu\n" for n in (11, 12, 13))
    put(".", {"class.csv": "First name,Last name,ID number,Email address\n" + people})
    works = {1: work_of("12", BOTH), 2: work_of("guest", ONE)}
    files = {f"Wei Chen_{n}_assignsubmission_file/answers.json": w for n, w in works.items()}
    rows = graded(files, "--roster", "class.csv")
    assert column(rows) == {"11": "0", "12": "2", "13": "0", "Wei Chen_2": "1"}
    assert [row["ID number"] for row in table("grades-moodle.csv")] == ["12"]


def test_a_groups_number_is_not_taken_for_a_students():
    put(".", {"class.csv": Site("moodle worksheet").roster([1])})
    files = {"Team Red_301_assignsubmission_file/answers.json": work_of("guest", BOTH)}
    assert column(graded(files, "--roster", "class.csv")) == {"11551": "0", "Team Red_301": "2"}


def test_files_collected_by_hand_go_by_the_id_inside_and_none_is_lost(capsys):
    files = {
        "all/ann/answers.json": work_of("a", {PRECISION: [2 / 52]}),
        "all/ann/laptop/ANSWERS (2).JSON": work_of("A", {RAND: [0.6]}).decode().encode("utf-16"),
        "all/tutorial/answers_2026_10_01.json": work_of("b", BOTH),
        "all/tutorial/answers_2026_10_02.json": work_of("b", ONE),
        "all/tutorial/x.json": work_of("guest", ONE),
        "all/tutorial/y.json": work_of("guest", BOTH),
        "all/.work.ZIP": zipped({"c/answers.json": work_of("學生 c", BOTH), "c/other.json": "{}"}),
        "__MACOSX/all/._answers.json": "\0",
    }
    strays = {f"all/stray {n}.ipynb": "{}" for n in range(6)} | {"all/broken.zip": "PK no"}
    strays |= {"all/cut/answers.json": work_of("d", BOTH)[:80], "all/empty/": ""}
    assert column(graded(files | strays)) == {
        "a": "2",
        "b (all/tutorial/answers_2026_10_01.json)": "2",
        "b (all/tutorial/answers_2026_10_02.json)": "1",
        "guest (all/tutorial/x.json)": "1",
        "guest (all/tutorial/y.json)": "2",
        "學生 c": "2",
    }
    told, summary = capsys.readouterr().err, text_of("grades-summary.html")
    assert all(name.rstrip("/") in told and name.rstrip("/") in summary for name in strays)


def test_two_downloads_and_a_late_file_by_email_are_joined():
    site = Site("canvas")
    put(".", {"class.csv": site.roster([1, 2])})
    first = site.hand_in(1, ("answers.json", work_of("11551", ONE)))
    first |= site.hand_in(2, ("01.ipynb", "{}"))
    again = site.hand_in(1, ("answers.json", work_of("11551", {RAND: [0.6]})))
    put("in", {"bmeg_3105_2026_week.zip": zipped(first), "11552.json": work_of("guest", ONE)})
    put("in/resit", again)
    for _ in range(2):  # the second time, its own outputs lie among the submissions
        assert main(["grade", "in", "--roster", "class.csv", "--out", "in/grades.csv"]) == 0
    assert [(r["student"], r["score"]) for r in table("in/grades.csv")] == [
        ("11551", "2"),
        ("11552", "1"),
    ]
    assert "not graded" not in text_of("in/grades-summary.html")


def test_a_file_from_a_later_release_is_not_entered_as_zero():
    site = Site("canvas")
    later = work_of("11551", BOTH).replace(b'"version": 1', b'"version": 99')
    files = site.hand_in(1, ("answers.json", later))
    rows = graded(files | site.hand_in(4, ("answers.json", work_of("11554", BOTH))))
    assert "upgrade bmeg-eval" in rows["family1given1_701"]["notes"]
    assert list(site.imported()) == [4]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_hubs_homes_are_collected_with_a_list_saved_on_windows(encoding):
    put(".", {"students.txt": "ann\r\nBob \r\n\r\ncy\r\ndee\r\n".encode(encoding)})
    work = {f"{n}/bmeg-course/answers.json": work_of(n, BOTH) for n in ("ann", "bob", "left")}
    put("home", work | {"admin/notes.txt": "", "dee/bmeg-course/notebooks/x": ""})
    assert main(["grade", "--homes", "home", "--roster", "students.txt"]) == 0
    rows = {row["student"]: row for row in table("grades.csv")}
    assert column(rows) == {"ann": "2", "Bob": "2", "cy": "0", "dee": "0", "left": "2"}
    assert (rows["ann"]["notes"], rows["cy"]["notes"]) == ("", "handed in nothing")
    assert "not matched" in rows["left"]["notes"]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs privileges on Windows")
def test_a_link_to_a_classmates_answers_earns_nothing():
    work = {"ann/bmeg-course/answers.json": work_of("ann", BOTH), "dee/bmeg-course/notebooks/x": ""}
    put("home", work)
    Path("home/dee/bmeg-course/answers.json").symlink_to("../../ann/bmeg-course/answers.json")
    assert main(["grade", "--homes", "home"]) == 0
    rows = {row["student"]: row for row in table("grades.csv")}
    assert column(rows) == {"ann": "2", "dee": "0"}
    assert "link" in rows["dee"]["notes"]


@pytest.mark.parametrize(
    "text",
    [
        "Student ID,Name\n007,Chan Tai Man\n12,Lee Ann\n",
        "BMEG 3105, term 1\n\nNAME;student_id;Year\nChan Tai Man;007;2\n;;\nLee Ann;12;3\n",
        "學號\t姓名\n007\tChan Tai Man\n12\tLee Ann\n12\tLee Ann\n",
        "Student ID\n007\n12\n",
        "007\n12",
        "ID,Name,Section\n007,Chan,A\n12.0,Lee,B\n",
    ],
)
def test_a_class_list_is_read_as_people_type_it(text):
    put(".", {"class.csv": text})
    assert [person.id for person in read_roster(Path("class.csv")).people] == ["007", "12"]


def test_a_file_that_came_by_email_under_its_own_name_joins_the_upload():
    site = Site("canvas")
    put(".", {"class.csv": site.roster([1, 2])})
    files = site.hand_in(1, ("lesson.ipynb", b"{}")) | {
        "answers-11551.json": work_of("11551", BOTH)
    }
    rows = graded(files, "--roster", "class.csv")
    assert column(rows) == {"11551": "2", "11552": "0"}
    assert "answers-11551.json is added" in rows["11551"]["notes"]


def test_a_chinese_name_without_a_space_outranks_the_id_inside():
    roster = (
        "First name,Last name,ID number,Email address\n娜,李,8,l@example.edu\nB,Ng,2,b@example.edu"
    )
    put(".", {"class.csv": roster})
    files = {"李娜_5_assignsubmission_file/answers.json": work_of("2", BOTH)}
    assert column(graded(files, "--roster", "class.csv")) == {"8": "2", "2": "0"}


def test_blackboards_user_names_may_all_start_alike_with_no_receipts():
    site = Site("blackboard")
    put(".", {"class.csv": site.roster([1, 2])})
    files = site.hand_in(1, ("a.json", work_of("guest", BOTH)))
    files |= site.hand_in(2, ("a.json", work_of("guest", ONE)))
    files = {name: content for name, content in files.items() if name.endswith(".json")}
    assert column(graded(files, "--roster", "class.csv")) == {"11551": "2", "11552": "1"}


def test_a_login_that_reads_like_a_heading_loses_nobody():
    put(".", {"students.txt": "alice\nbob\nsid\ncarol\n"})
    people = read_roster(Path("students.txt")).people
    assert [person.id for person in people] == ["alice", "bob", "sid", "carol"]


def test_a_title_and_a_heading_in_lower_case_are_not_students():
    put(".", {"students.txt": "BMEG3105\nusername\nann\nbob\n"})
    assert [person.id for person in read_roster(Path("students.txt")).people] == ["ann", "bob"]


def test_a_class_list_may_be_a_workbook():
    book = openpyxl.Workbook()
    for row in (["Class list"], ["Student ID", "Name"], [1155012345, "Chan"]):
        book.active.append(row)
    book.save("class.xlsx")
    assert [person.id for person in read_roster(Path("class.xlsx")).people] == ["1155012345"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Student ID,Name\n1.16E+09,A\n", "spreadsheet has rounded"),
        ("Student ID,Name\n1,A\n1,B\n", "Lines 2 and 3"),
        ("Student ID,Name\n1,A\n,B\n", "Line 3 has no id"),
        ("Prénom,Nom\nA,B\n", "no line names the columns"),
        ("Student ID,Name\n", "names no student"),
    ],
)
def test_a_doubtful_class_list_is_refused(text, told):
    put(".", {"class.csv": text})
    with pytest.raises(ValueError, match=told):
        read_roster(Path("class.csv"))


def test_marks_entered_on_the_site_are_not_lost():
    site = Site("canvas")
    roster = site.roster([1, 2, 4, 5, 6])
    for n, mark in {1: "19.00", 2: "EX", 4: "7.00", 5: "0.00"}.items():
        roster = roster.replace(f"s_{n},L01,,", f"s_{n},L01,{mark},")
    put(".", {"class.csv": roster})
    files = site.hand_in(1, ("answers.json", work_of("11551", BOTH)))
    graded(files, "--roster", "class.csv", "--assignment", "Week 11")
    assert sorted(site.imported()) == [1, 5, 6]
    summary = text_of("grades-summary.html")
    assert all(w in summary for w in ("replaces the site's 19.00", "site has EX", "site has 7.00"))


@pytest.mark.parametrize("name", ["bmeg_3105_{id}_answers.json", "hw_11_2_{id}.json"])
@pytest.mark.parametrize("listed", [False, True])
def test_names_that_only_look_like_canvas_do_not_merge_students(name, listed):
    put(".", {"class.txt": "11551\n11552\n"})
    files = {name.format(id=n): work_of(n, w) for n, w in (("11551", BOTH), ("11552", ONE))}
    rows = graded(files, *["--roster", "class.txt"] * listed)
    assert column(rows) == {"11551": "2", "11552": "1"}
    assert not Path("grades-canvas.csv").exists()


def test_namesakes_who_typed_one_id_are_both_held_back():
    people = "".join(f"Wei,Chen,{n},{n}@example.edu\n" for n in (11, 12))
    put(".", {"class.csv": "First name,Last name,ID number,Email address\n" + people})
    work = work_of("12", BOTH)
    graded(
        {f"Wei Chen_{n}_assignsubmission_file/answers.json": work for n in (1, 2)},
        *("--roster", "class.csv"),
    )
    assert table("grades-moodle.csv") == []
