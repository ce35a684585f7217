"""From an edition's file, through its wheel and a simulated class, to each site's gradebook."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bmeg_eval.cli import main
from tests.course.test_edition import notebook
from tests.teaching.classes import SITES, Site, graded, put, text_of

EDITION = """
title = "Week 11"
lessons = [0, 2, "notebooks/07_ecg.ipynb"]
questions = ["mine.py"]
marked = [7]
"""
QUESTIONS = """
from bmeg_eval.practice import Choice, Mistake, Option, Question

def draw(dice):
    return {"found": dice.whole(50, 90), "missed": dice.whole(5, 20), "false": dice.whole(30, 45)}

def rate(name, other):
    return Question(
        id=name, lesson=7, prompt="Found {found}, missed {missed}, false {false}. " + name + "?",
        draw=draw, answer=lambda n: n.found / (n.found + getattr(n, other)),
        mistakes=[Mistake("rest", lambda n: 1 - n.found / (n.found + getattr(n, other)), "Rest.")],
    )

QUESTIONS = [
    rate("ecg.recall", "missed"),
    rate("ecg.precision", "false"),
    Choice(id="ecg.choice", lesson=7, prompt="Which?", correct="C",
           options=[Option(text, "Because.") for text in ("one", "two", "three")]),
]
"""
LATER = 'QUESTIONS.append(rate("ecg.later", "missed"))\n'
STUDENT = """
from bmeg_eval.practice import *

def solve(name):
    n = numbers(name)
    other = n.false if name == "ecg.precision" else n.missed
    assert check(name, n.found / (n.found + other)).outcome == "correct"
"""
SUMS, CHOICE = 'solve("ecg.recall"); solve("ecg.precision")', 'check("ecg.choice", "C")'
GUESSES = '[check("ecg.choice", letter) for letter in "ABC"]'
# Of four marks. Number 1 alone installs the update, which brings the fourth question.
EARNED = {1: 4, 2: 1, 3: 3, 4: 2, 5: 3, 6: 0, 7: 0, 8: 0, 9: 2}


def installed(folder):
    """Build the edition, and unpack its wheel as pip would."""
    assert main(["edition", "teacher", "--no-run"]) == 0
    with zipfile.ZipFile(max(Path("teacher/dist").iterdir())) as wheel:
        wheel.extractall(folder)
    return {**os.environ, "PYTHONPATH": str(Path(folder).absolute()), "PYTHONUTF8": "1"}


def python(environment, folder, *words):
    Path(folder).mkdir(parents=True, exist_ok=True)
    command = [sys.executable, *words]
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """What each student hands in, and the instructor's edition."""
    root = tmp_path_factory.mktemp("term")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        lesson = notebook("# Reading an ECG")
        files = {"edition.toml": EDITION, "mine.py": QUESTIONS, "notebooks/07_ecg.ipynb": lesson}
        put("teacher", files)
        student = installed("first")

        def work(laptop, signs_in_as, *steps):
            Path(laptop, ".bmeg-eval").mkdir(parents=True, exist_ok=True)
            start = f"sign_in({signs_in_as!r})" if signs_in_as else ""
            python(student, laptop, "-c", "\n".join([STUDENT, start, *steps]))
            return "answers.json", Path(laptop, "answers.json").read_bytes()

        handed_in = {
            2: [work("2", "11551", CHOICE)],  # a classmate's id
            3: [work("3", None, SUMS, CHOICE)],  # never signs in; Moodle's folder starts with "."
            4: [work("4", None, SUMS)],
            5: [work("5a", "11555", SUMS), ("answers (1).json", work("5b", "11555", CHOICE)[1])],
            6: [("07_ecg.ipynb", lesson)],
            7: [("work.rar", b"Rar!")],
            9: [work("9", "11559", SUMS, GUESSES)],
        }

        python(student, ".", "-m", "bmeg_eval", "init", "1")
        work("1", "11551", SUMS, CHOICE)
        mine = notebook("# My notes")
        put("1", {"notebooks/07_ecg.ipynb": mine})
        Path("1/notebooks/00_start_here.ipynb").unlink()
        put("teacher", {"mine.py": QUESTIONS + LATER})
        put("teacher", {"edition.toml": EDITION.replace("[0, 2,", "[0, 1,")})
        student = installed("second")
        python(student, "1", "-m", "bmeg_eval", "init")
        assert Path("1/notebooks/07_ecg.ipynb").read_text("utf-8") == mine
        assert sorted(
            path.relative_to("1").as_posix()[:12] for path in Path("1").rglob("*.ipynb")
        ) == [*("exercises/01", "exercises/07", "notebooks/00", "notebooks/01", "notebooks/07")]
        progress = python(student, "1", "-c", STUDENT + "print(progress(7))")
        assert "later" in progress
        assert "kappa" not in progress.lower()  # our own lesson 7
        handed_in[1] = [work("1", None, 'solve("ecg.later")')]
    return handed_in, root / "teacher"


@pytest.mark.parametrize("name", SITES)
def test_every_student_gets_their_right_mark(term, name, tmp_path, monkeypatch):
    (handed_in, edition), site = term, Site(name)
    monkeypatch.chdir(tmp_path)
    put(".", {"class.csv": site.roster(EARNED)})
    download = {k: v for n, files in handed_in.items() for k, v in site.hand_in(n, *files).items()}
    flags = ["--roster", "class.csv", "--edition", str(edition)]
    rows = graded(download, *flags)
    assert {n: int(rows.pop(f"1155{n}")["score"]) for n in EARNED} == EARNED
    assert not rows
    assert site.imported() == {n: marks / 4 for n, marks in EARNED.items()}

    sheet = Path("grades.csv")
    sheet.write_bytes(sheet.read_bytes().replace(b"11557,0,", b"11557,3,"))
    rows = graded({}, *flags)
    assert site.imported() == {n: marks / 4 for n, marks in (EARNED | {7: 3}).items()}
    notes = {
        1: "shared with 11552",
        2: "shared with 11551",
        3: "did not sign in",
        4: "did not sign in",
        5: "2 files merged",
        6: "it is a notebook",
        7: "work.rar",
        8: "handed in nothing",
    }
    for n, note in notes.items():
        assert note in rows[f"1155{n}"]["notes"]
        assert note in text_of("grades-summary.html")
    assert (rows["11559"]["any_try"], rows["11559"]["notes"]) == ("3", "")
    assert "Your mark is 3 of 4" in text_of("grades-feedback/11555.html")
