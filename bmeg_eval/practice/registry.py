"""Finding a question by its id: the course's own, and those that an instructor adds."""

import difflib
import pkgutil
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

from bmeg_eval._shared.edition import current_edition, lesson_key
from bmeg_eval.practice.own import arranged, own_questions, read_questions
from bmeg_eval.practice.questions import Exercise

_added: dict[str, Exercise] = {}


def _lessons() -> Iterator[list[Exercise]]:
    """One lesson at a time, so that a first-week exercise loads nothing heavy."""
    modules = pkgutil.iter_modules([str(Path(__file__).with_name("bank"))])
    for name in sorted(module.name for module in modules if module.name.startswith("lesson_")):
        yield import_module(f"bmeg_eval.practice.bank.{name}").QUESTIONS


@cache
def _own() -> dict[str, Exercise]:
    return {question.id: question for lesson in _lessons() for question in lesson}


def _instructors() -> dict[str, Exercise]:
    return {question.id: question for question in own_questions(current_edition())} | _added


def all_questions() -> dict[str, Exercise]:
    """The course's questions and those that were loaded, whatever the edition."""
    return _own() | _added


def find(question_id: str) -> Exercise:
    """The question with this id."""
    wanted, instructors = str(question_id).strip(), _instructors()
    if wanted in instructors:
        return instructors[wanted]
    for lesson in _lessons():
        for question in lesson:
            if question.id == wanted.lower():
                return question
    nearest = difflib.get_close_matches(wanted[:100].lower(), _own() | instructors, 1, 0)[0]
    raise ValueError(f"question_id {wanted[:100]!r} is not a question. Did you mean {nearest!r}?")


def load_questions(path: str | PathLike[str]) -> list[str]:
    """Run a Python file that defines a list `QUESTIONS`, add them, and return their ids."""
    found = read_questions(path)
    ids = [question.id for question in found]
    for question in found:
        if question.id in _own() or ids.count(question.id) > 1:
            raise ValueError(f"The id {question.id!r} in {path} is already taken. Choose another.")
        question.statement(question.variant("guest", 0))  # so that its author meets any error
    _added.update(zip(ids, found, strict=True))
    return ids


def section_of(question: Exercise) -> str:
    """The heading, in its lesson, under which a question is taught."""
    table = tomllib.loads(
        Path(__file__).with_name("bank").joinpath("sections.toml").read_text("utf-8")
    )
    headings = table.get(lesson_key(question.lesson), {}).items()
    return question.section or next((text for text, ids in headings if question.id in ids), "")


def of_lessons(lessons: Iterable[int | str] | None) -> dict[str, Exercise]:
    """The edition's questions, in these lessons or in all."""
    questions = arranged(current_edition(), _own().values(), _instructors().values()) | _added
    known = dict.fromkeys(lesson_key(question.lesson) for question in questions.values())
    wanted = list(known if lessons is None else map(lesson_key, lessons))
    if unknown := [name for name in wanted if name not in known]:
        raise ValueError(f"lesson {unknown[0]} has no questions. Use one of {', '.join(known)}.")
    return {name: q for name, q in questions.items() if lesson_key(q.lesson) in wanted}
