"""What `grade` writes: a spreadsheet of marks, and a summary of the class."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence

from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.misconceptions import BELIEFS
from bmeg_eval.practice.numeric import Question
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.teaching.grading import Marks
from bmeg_eval.teaching.pages import render

_BARS = 12


def as_cell(text: str) -> str:
    """Text that a spreadsheet shows as it is, even one that splits the line at semicolons."""
    line = " ".join(text.replace(";", ",").split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line


def grades_csv(marked: Sequence[Marks], questions: Mapping[str, Exercise]) -> str:
    """One row per student."""
    rechecked = {name: q for name, q in questions.items() if not isinstance(q, Coding)}
    lessons = dict.fromkeys(question.lesson for question in rechecked.values())
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        ["student", "score", "out_of", "first_try", "after_solution"]
        + [f"lesson_{lesson}" for lesson in lessons]
        + ["functions_claimed", "functions_out_of", "file", "notes"]
    )
    for marks in marked:
        by_lesson = Counter(rechecked[name].lesson for name in marks.solved)
        writer.writerow(
            [as_cell(marks.student), len(marks.solved), len(rechecked)]
            + [len(marks.first_try), len(marks.after_solution)]
            + [by_lesson[lesson] for lesson in lessons]
            + [len(marks.functions_claimed), len(questions) - len(rechecked)]
            + [as_cell(marks.file), as_cell(". ".join(marks.notes))]
        )
    return out.getvalue()


def summary_html(
    marked: Sequence[Marks], questions: Mapping[str, Exercise], problems: Sequence[tuple[str, str]]
) -> str:
    """A page that needs no other file."""
    tried = Counter(name for marks in marked for name in marks.tried)
    at_once = Counter(name for marks in marked for name in marks.first_try)
    solved = Counter(name for marks in marked for name in marks.solved)
    held = Counter(name for marks in marked for name in marks.misconceptions)
    # By number and not by share, so that a question which one student tried cannot top the list.
    hardest = sorted(tried, key=lambda name: (at_once[name] - tried[name], name))[:_BARS]
    wording = _feedback(questions) | BELIEFS
    return render(
        "summary.html",
        students=len(marked),
        hardest=[
            (name, questions[name].lesson, tried[name] - at_once[name], tried[name], solved[name])
            for name in hardest
            if at_once[name] < tried[name]
        ],
        beliefs=[
            (name, wording.get(name, ""), count)
            for name, count in sorted(held.items(), key=lambda item: (-item[1], item[0]))[:_BARS]
        ],
        problems=[*problems, *((m.student, ". ".join(m.notes)) for m in marked if m.notes)],
    )


def _feedback(questions: Mapping[str, Exercise]) -> dict[str, str]:
    """For each mistake, what a student who made it was told."""
    told: dict[str, str] = {}
    for question in questions.values():
        if isinstance(question, Question):
            told |= {mistake.id: f"“{mistake.message}”" for mistake in question.mistakes}
        elif isinstance(question, Choice):
            told |= {option.misconception: f"“{option.reason}”" for option in question.options}
    return told
