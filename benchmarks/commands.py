"""`grade` on a large class, as a whole process."""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.measuring import MEASURED, header, row
from bmeg_eval.practice import Choice, Question
from bmeg_eval.practice.registry import all_questions


def typed(value):
    return list(map(typed, value)) if isinstance(value, list | tuple) else f"{value:.5g}"


def answers_of(student):
    """Every calculation and choice, answered with a known mistake and then rightly, as typed."""
    questions = {}
    for question in all_questions().values():
        if isinstance(question, Choice):
            wrong, right = "B" if question.correct == "A" else "A", question.correct
        elif isinstance(question, Question):
            numbers = question.variant(student, 0)
            slip = question.foreseen[0].formula(numbers) if question.foreseen else -7
            wrong, right = typed(slip), typed(question.answer(numbers))
        else:
            continue
        common = {"student": student, "seed": student, "variant": 0, "misconceptions": []}
        attempts = [
            common | {"answer": answer, "outcome": outcome, "time": f"2026-10-10T09:3{at}:00"}
            for at, (answer, outcome) in enumerate([(wrong, "wrong"), (right, "correct")])
        ]
        record = {"seed": student, "variant": 0, "requests": [], "solutions_seen": []}
        questions[question.id] = record | {"attempts": attempts}
    top = {"format": "bmeg-eval answers", "version": 2, "student": student, "seed": ""}
    return json.dumps(top | {"revisions": [], "questions": questions}, indent=1)


def canvas_class(folder, students):
    """A download and a class list, as Canvas gives them."""
    lines = ["Student,ID,SIS User ID,SIS Login ID,Section"]
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for n in range(1000, 1000 + students):
            download.writestr(f"student_{n}_9{n}_answers.json", answers_of(f"1155{n}"))
            lines.append(f"Student {n},{n},1155{n},s{n},L01")
    (folder / "class.csv").write_text("\n".join(lines), encoding="utf-8")
    return ["grade", "submissions.zip", "--roster", "class.csv"]


JOBS = {"`grade`, 500 students, every question tried twice": (canvas_class, 500)}
TARGET = 10  # seconds


def run(word):
    header("Command", "Seconds", "CPU seconds", "Peak MB of the main process")
    met = True
    for name, (prepare, size) in JOBS.items():
        if word in name.lower():
            with tempfile.TemporaryDirectory() as folder:
                words, before = prepare(Path(folder), size), os.times()
                start = time.perf_counter()
                printed = subprocess.check_output(
                    [sys.executable, "-c", MEASURED, *words], cwd=folder
                )
                seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
                row(name, seconds, cpu, int(printed.split()[-1]) / 1000)
                met &= seconds <= TARGET
    return met
