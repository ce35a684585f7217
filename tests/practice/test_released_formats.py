"""Saved answers of every release must open whole. Never edit or regenerate a fixture.

The file answers every question of its release, so a changed draw or key fails here too.
"""

import json
import shutil
from pathlib import Path

from bmeg_eval.practice import check, sign_in
from bmeg_eval.practice.registry import all_questions
from bmeg_eval.teaching.grading import grade
from bmeg_eval.teaching.submissions import find_submissions

FORMAT_1 = Path(__file__).with_name("fixtures") / "answers_format_1.json"
SAVED = json.loads(FORMAT_1.read_bytes())["questions"]


def test_format_1_earns_the_marks_it_earned_when_it_was_saved():
    shutil.copy(FORMAT_1, "answers.json")
    [marks], problems = grade(find_submissions(Path()), all_questions())
    assert (marks.student, marks.notes, problems) == ("1155012345", [], [])
    assert marks.solved | marks.functions_claimed == set(SAVED)
    assert marks.after_solution == {"screening.f1"}
    assert marks.solved - marks.first_try == {"screening.f1", "screening.precision"}


def test_a_student_carries_on_from_format_1_and_loses_nothing():
    shutil.copy(FORMAT_1, "answers.json")
    assert "1155012345" in str(sign_in())
    check("screening.precision", 0.5)
    now = json.loads(Path("answers.json").read_bytes())["questions"]
    assert now["screening.precision"]["attempts"].pop()["answer"] == 0.5
    assert now == SAVED
