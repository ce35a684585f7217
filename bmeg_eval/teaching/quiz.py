"""A printable quiz in several variants, with a worked key."""

from collections.abc import Iterable
from pathlib import Path

from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.numeric import Question
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.registry import of_lessons
from bmeg_eval.teaching.pages import render

MAX_VARIANTS = 500


def write_quiz(
    folder: Path, *, variants: int, lessons: Iterable[int | str], seed: int = 0
) -> list[Path]:
    """Write quiz.html and quiz-key.html: a calculation and a choice from each lesson.

    All variants ask the same questions with other numbers. Another `seed` picks other questions.
    """
    if not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(f"variants is {variants}. Use 1 to {MAX_VARIANTS}.")
    chosen: list[Exercise] = []
    for lesson in lessons:
        questions = of_lessons([lesson]).values()
        sums: list[Exercise] = [q for q in questions if isinstance(q, Question) and q.draw]
        choices: list[Exercise] = [q for q in questions if isinstance(q, Choice)]
        chosen += [Dice("quiz", seed, lesson).pick(kind) for kind in (sums, choices) if kind]
    papers = [
        [(question, question.variant(f"quiz {seed}", number)) for question in chosen]
        for number in range(variants)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    written = [folder / "quiz.html", folder / "quiz-key.html"]
    for path, key in zip(written, (False, True), strict=True):
        path.write_text(render("quiz.html", papers=papers, key=key), encoding="utf-8")
    return written
