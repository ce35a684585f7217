"""`bmeg-eval grade`: what earns a mark, and what the pages say."""

import json
import re
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from bmeg_eval.practice import registry
from bmeg_eval.teaching import scoring
from tests.teaching.classes import (
    BOTH,
    CHOICE,
    ONE,
    PRECISION,
    RAND,
    column,
    graded,
    put,
    text_of,
    work_of,
)

OWN = """
from bmeg_eval.practice import Mistake, Question

def question(name, lesson, told):
    slip = Mistake("same_id", lambda n: 0.25, told)
    prompt = f"What is {name}?"
    return Question(id=name, lesson=lesson, prompt=prompt, answer=lambda n: 0.75, mistakes=[slip])

QUESTIONS = [question("first", 1, "That is accuracy."), question("later", 10, "Voxels mislead.")]
"""


def test_going_through_the_options_earns_nothing_unless_asked_for():
    files = {f"{n}.json": work_of(n, {CHOICE: tries}) for n, tries in (("a", "B"), ("b", "ACDB"))}
    rows = graded(files)
    assert (column(rows), column(rows, "any_try")) == ({"a": "1", "b": "0"}, {"a": "1", "b": "1"})
    assert "only the first answer to a choice counts" in text_of("grades-feedback/b.html")
    assert column(graded({}, "--rule", "any-try")) == {"a": "1", "b": "1"}


def test_a_calculation_may_be_tried_again():
    row = graded({"a.json": work_of("a", {PRECISION: [1, 2 / 52], RAND: [0.6]})})["a"]
    assert [row[c] for c in ("score", "first_try", "lesson_2", "lesson_6")] == ["2", "1", "1", "1"]


def test_an_answer_given_after_the_solution_is_counted_apart():
    row = graded({"a.json": work_of("a", BOTH, after_solution=True)})["a"]
    assert (row["score"], row["first_try"], row["after_solution"]) == ("2", "0", "2")
    assert graded({}, "--rule", "unaided")["a"]["score"] == "0"


def test_a_stored_verdict_is_not_trusted():
    row = graded({"a.json": work_of("a", {PRECISION: [1]}, outcome="correct")})["a"]
    assert row["score"] == "0"
    assert "contradicted" in row["notes"]


def test_a_copied_file_is_pointed_out_but_a_corrected_id_is_not():
    def renamed(content, student):
        return json.dumps(json.loads(content) | {"student": student}).encode()

    original = work_of("1155000001", {PRECISION: [0.5, 2 / 52], RAND: [0.6]})
    files = {"a.json": original, "b.json": renamed(original, "1155000002")}
    files["c.json"] = renamed(work_of("115500003", BOTH), "1155000003")
    files["d.json"] = renamed(work_of("someone else", BOTH), "1155000004")
    notes = column(graded(files), "notes")
    assert "shares 3 saved attempts with 1155000002" in notes["1155000001"]
    assert "2 question(s) solved under another id, 1155000001" in notes["1155000002"]
    assert notes["1155000003"] == ""
    assert "another id" in notes["1155000004"]
    assert "1155000001" not in text_of("grades-feedback/1155000002.html")


def test_functions_are_never_run_and_earn_no_score():
    question = next(q for q in registry.all_questions().values() if hasattr(q, "reference"))
    work = work_of("a", {question.id: ["open('ran', 'w')"]}, outcome="correct")
    row = graded({"a.json": work})["a"]
    assert (row["score"], row["functions_claimed"]) == ("0", "1")
    assert not Path("ran").exists()


def test_the_summary_words_a_mistake_as_its_own_question_does():
    put(".", {"mine.py": OWN})
    files = {f"{n}.json": work_of(str(n), {"first": [0.25 if n < 3 else 0.1]}) for n in range(5)}
    assert "--questions" in graded(files)["0"]["notes"]
    graded({}, "--questions", "mine.py")
    text = text_of("grades-summary.html")
    assert "tried it That is accuracy. Lesson 1, first : What is first? 3 of 5" in text
    assert "Voxels" not in text


def test_the_summary_counts_questions_and_misconceptions():
    confused = {PRECISION: [1, 2 / 52], RAND: [0.99]}
    graded({f"{n}.json": work_of(str(n), confused if n < 3 else BOTH) for n in range(5)})
    text = text_of("grades-summary.html")
    assert re.search(f"Lesson 6, {RAND} 3 of 5 2 .* Lesson 2, {PRECISION} 3 of 5 5", text)
    assert "Precision and recall are exchanged 3 of 5" in text
    assert "3 0 of 5 Nobody tried this lesson." in text


def test_the_summary_says_when_nobody_tried():
    graded({"a.json": work_of("a", BOTH)}, "--lessons", "4")
    text = text_of("grades-summary.html")
    assert "Nobody tried these questions." in text
    assert "right at once" not in text


def test_feedback_gives_the_diagnosis_and_not_the_answer():
    graded({"a.json": work_of("a", {PRECISION: [1], RAND: [0.6]})}, "--lessons", "2", "6")
    text = text_of("grades-feedback/a.html")
    question = registry.find(PRECISION)
    told = question.judge(1, question.variant("a", 0)).message
    assert "Your mark is 1 of" in text
    assert re.search(f"Not solved .*{re.escape(told[:30])}", text)
    assert "0.038" not in text


def test_feedback_puts_each_question_with_the_numbers_of_the_try_that_it_speaks_of():
    question = registry.find("clinic.precision")
    first, second = (question.variant("a", number) for number in (0, 1))
    work = json.loads(work_of("a", {question.id: [first.tp / (first.tp + first.fn), -7]}))
    work["questions"][question.id]["attempts"][1] |= {"variant": 1, "outcome": "wrong"}
    graded({"a.json": json.dumps(work).encode()})
    text = text_of("grades-feedback/a.html")

    assert first != second
    assert f"ill {first.tp} {first.fn} healthy {first.fp} {first.tn}" in text
    assert re.search("Not solved .*You answered .*recall", text)
    assert "‹" not in text


def test_a_large_class_is_shared_among_processes_with_the_same_result(monkeypatch):
    put(".", {"mine.py": OWN})
    tries = {"first": [0.25, 0.75], CHOICE: "AB", RAND: [0.6]}
    files = {f"{n}.json": work_of(str(n), tries if n % 3 else ONE) for n in range(60)}
    flags = ["--questions", "mine.py", "--lessons", "1", "2"]
    alone, summary = graded(files, *flags), text_of("grades-summary.html")
    monkeypatch.setattr(scoring, "WORTH_SHARING", 0)
    assert graded({}, *flags) == alone
    assert text_of("grades-summary.html") == summary


def test_student_text_stays_text():
    files = {"@a.json": work_of("=1+1", ONE), "b.json": work_of("<i>../b", ONE)}
    rows = graded(files | {"<b>.rar": b""})
    assert column(rows, "file") == {"'=1+1": "'@a.json", "<i>../b": "b.json"}
    pages = [Path("grades-summary.html"), *Path("grades-feedback").iterdir()]
    assert [page.name for page in sorted(pages[1:])] == ["1-1.html", "i-b.html"]
    assert not any(re.search("<[ib]>", page.read_text("utf-8")) for page in pages)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["nowhere"], "not a folder"),
        (["."], "holds no answers"),
        ([".", "--lessons", "99"], "lesson 99"),
        ([".", "--out", "grades.xlsx"], ".csv"),
        ([".", "--roster", "grades.csv"], "is the class list"),
        ([".", "--roster", "nobody.csv"], "no file"),
        ([".", "--questions", "none.py"], "no file of questions"),
        ([".", "--points", "0"], "above 0"),
        (["--homes", "nowhere"], "not a folder"),
    ],
)
def test_a_mistaken_command_gets_one_line(words, told, capsys):
    assert main(["grade", *words]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert told in line
