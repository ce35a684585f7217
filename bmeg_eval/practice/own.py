"""An instructor's own questions, and their place among the course's."""

import runpy
import traceback
from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path

from bmeg_eval._shared.edition import Edition, lesson_key
from bmeg_eval.practice.questions import Exercise


def read_questions(path: str | PathLike[str]) -> list[Exercise]:
    """Run a Python file that defines a list `QUESTIONS`, and return them."""
    if not Path(path).is_file():
        raise ValueError(f"There is no file of questions {path}. Check its name and folder.")
    return list(_run(str(Path(path).resolve()), Path(path).read_bytes()))


@lru_cache(32)
def _run(path: str, content: bytes) -> tuple[Exercise, ...]:
    """`content` is only there so that an edited file is run again."""
    try:
        found = runpy.run_path(path).get("QUESTIONS")
    except Exception as error:  # the author's own code can raise anything
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        where = f"Line {lines[-1]} of {path}" if lines else path
        raise ValueError(f"{where} raises {type(error).__name__}: {error}") from error
    if not isinstance(found, list | tuple) or not all(isinstance(q, Exercise) for q in found):
        raise ValueError(f"{path} has no questions. Define QUESTIONS = [Question(...), ...] in it.")
    return tuple(found)


def own_questions(edition: Edition, *, for_quiz: bool = False) -> list[Exercise]:
    """Those that the edition hands out, and for a quiz also those that it keeps back."""
    files = edition.questions + edition.quiz_questions * for_quiz
    return [question for name in files for question in read_questions(edition.folder / name)]


def arranged(
    edition: Edition, bank: Iterable[Exercise], own: Iterable[Exercise]
) -> dict[str, Exercise]:
    """The edition's questions, in its order. An own lesson 7 gets none of our lesson 7's."""
    if not edition.file:
        return {question.id: question for question in (*bank, *own)}
    ours, theirs = list(bank), list(own)
    return {
        question.id: question
        for lesson in edition.lessons
        for question in (theirs if lesson.own else ours + theirs)
        if lesson_key(question.lesson) == lesson.name
    }
