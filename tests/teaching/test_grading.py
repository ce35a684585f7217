"""`bmeg-eval grade`, on downloads as course sites make them."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from bmeg_eval.practice import check, load_questions, numbers, registry, sign_in, solution

RIGHT = {"screening.precision": ["2/52"], "five_cells.rand_index": [0.6]}
CONFUSED = {"screening.precision": [1, 0.04], "five_cells.rand_index": [0.99]}


def work_of(student, answers):
    """The file that this student would hand in."""
    sign_in(student)
    for question, tries in answers.items():
        for answer in tries:
            check(question, answer)
    content = Path("answers.json").read_bytes()
    Path("answers.json").unlink()
    return content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def graded(files, *flags, source="class"):
    for name, content in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    assert main(["grade", source, "--out", "grades.csv", *flags]) == 0
    with Path("grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def summary():
    return Path("grades-summary.html").read_text("utf-8")


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize("as_zip", [False, True])
def test_submissions_are_found_however_they_are_named_and_nested(as_zip):
    files = {
        "Student A_12_assignsubmission_file_/answers.json": work_of("a", RIGHT),
        "studentb_34_56_answers-1.json": work_of("b", CONFUSED),
        "Practice_c_attempt_2026-10-10_work.ZIP": zipped(
            {
                "course/answers.json": work_of("學生 c", RIGHT),
                "course/data/other.json": "{}",
                "__MACOSX/course/._answers.json": "\0",
            }
        ),
        "d/ANSWERS (2).JSON": work_of("d", RIGHT).decode().encode("utf-16"),
    }
    rows = graded({"all.zip": zipped(files)}, source="class/all.zip") if as_zip else graded(files)
    assert columns(rows, "student", "score", "first_try", "lesson_2", "lesson_6", "notes") == [
        ("a", "2", "2", "1", "1", ""),
        ("b", "1", "0", "1", "0", ""),
        ("d", "2", "2", "1", "1", ""),
        ("學生 c", "2", "2", "1", "1", ""),
    ]
    assert "For your attention" not in summary()


def test_bad_and_duplicate_submissions_are_reported_and_stop_nothing(capsys):
    rows = graded(
        {
            "a/answers.json": work_of("a", {"screening.precision": [1]}),
            "a again/answers.json": work_of("A", RIGHT),
            "cut/answers.json": work_of("b", RIGHT)[:80],
            "notebook only/01.ipynb": b"{}",
            "broken.zip": b"PK no",
        }
    )
    assert columns(rows, "student", "score", "file") == [("a", "2", "a again/answers.json")]
    errors = capsys.readouterr().err
    for told in ("a/answers.json: duplicate", "cut/answers.json", "notebook only", "broken.zip"):
        assert told in errors
        assert told.split(":")[0] in summary()


def test_students_who_never_signed_in_are_not_merged():
    rows = graded({"a.json": work_of(None, RIGHT), "b.json": work_of(None, CONFUSED)})
    assert columns(rows, "file", "score") == [("a.json", "2"), ("b.json", "1")]


def test_a_stored_verdict_is_not_trusted():
    edited = work_of("a", {"screening.precision": [1]}).replace(b'"diagnosed"', b'"correct"')
    [row] = graded({"a.json": edited})
    assert row["score"] == "0"
    assert "contradicted" in row["notes"]


def test_a_copied_file_is_pointed_out():
    copied = json.loads(work_of("a", RIGHT)) | {"student": "b"}
    assert "another id" in graded({"b.json": json.dumps(copied).encode()})[0]["notes"]


def test_an_answer_given_after_the_solution_is_counted_apart():
    solution("screening.precision")
    [row] = graded({"a.json": work_of("a", RIGHT)})
    assert (row["score"], row["first_try"], row["after_solution"]) == ("2", "1", "1")


def test_functions_are_never_run_and_earn_no_score():
    question = next(q for q in registry.all_questions().values() if hasattr(q, "reference"))
    saved = json.loads(work_of("a", {question.id: [question.reference]}))
    saved["questions"][question.id]["attempts"][0]["answer"] = "open('ran', 'w')"
    [row] = graded({"a.json": json.dumps(saved).encode()})
    assert (row["score"], row["functions_claimed"]) == ("0", "1")
    assert not Path("ran").exists()


def test_the_summary_counts_questions_and_misconceptions():
    graded({f"{n}.json": work_of(n, CONFUSED if n < 3 else RIGHT) for n in range(5)})
    text = " ".join(re.sub("<.*?>", " ", summary()).split())
    assert "five_cells.rand_index 6 3 of 5 2 screening.precision 2 3 of 5 5" in text
    assert "(precision_recall_swapped) 3 of 5" in text


def test_student_text_stays_text():
    files = {"@a.json": work_of("=1+1", RIGHT), "b.json": work_of("<i>b", RIGHT)}
    rows = graded(files | {"c.json": files["b.json"]})
    assert columns(rows, "student", "file")[1] == ("'=1+1", "'@a.json")
    assert "<i>" not in summary()
    assert "&lt;i&gt;b" in summary()


def test_the_manuals_example_question_is_asked_and_graded(monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/exercises.md").read_text("utf-8")
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1], "utf-8")
    assert load_questions("mine.py") == ["mine.npv"]
    sign_in("a")
    n = numbers("mine.npv")
    content = work_of("a", {"mine.npv": [n.tn / (n.tn + n.fn)]})
    monkeypatch.setattr(registry, "_added", {})
    assert "--questions" in graded({"a.json": content})[0]["notes"]
    assert graded({}, "--questions", "mine.py")[0]["score"] == "1"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["nowhere"], "not a folder"),
        (["."], "holds no answers"),
        ([".", "--lessons", "99"], "lesson 99"),
        ([".", "--out", "grades.xlsx"], ".csv"),
    ],
)
def test_a_mistaken_command_gets_one_line(words, told, capsys):
    assert main(["grade", *words]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert told in line
