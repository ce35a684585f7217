"""Which questions count, for the grades and for a quiz."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bmeg_eval._shared.edition import current_edition, lesson_key
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.own import arranged, own_questions, read_questions
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.registry import all_questions

_LECTURE = ("1", "2", "3", "4", "5", "6")
_IN_A_NOTEBOOK = re.compile(r"`(search|numbers|explain|load_\w+)\(")  # which no quiz can run


def _questions(files: Iterable[str], *, for_quiz: bool) -> tuple[dict[str, Exercise], set[str]]:
    """The edition's questions with those in `files`, and the ids of the instructor's own."""
    edition = current_edition()
    own = {q.id: q for q in own_questions(edition, for_quiz=for_quiz)}
    bank = all_questions()
    own |= {question.id: question for file in files for question in read_questions(file)}
    if taken := [name for name in own if bank.get(name, own[name]).prompt != own[name].prompt]:
        raise ValueError(f"The id {taken[0]!r} is already taken. Choose another for your question.")
    questions = arranged(edition, bank.values(), own.values())
    return {name: q for name, q in questions.items() if name not in edition.unmarked}, set(own)


def marked_questions(
    lessons: Iterable[int | str] | None, files: Iterable[str] = ()
) -> dict[str, Exercise]:
    """The questions of these lessons, or else those that the edition marks, in its order."""
    questions, _ = _questions(files, for_quiz=False)
    known = dict.fromkeys(lesson_key(question.lesson) for question in questions.values())
    wanted = current_edition().marked if lessons is None else tuple(map(lesson_key, lessons))
    if lessons is not None and (unknown := [name for name in wanted or () if name not in known]):
        raise ValueError(f"lesson {unknown[0]} has no questions. Use one of {', '.join(known)}.")
    return {n: q for n, q in questions.items() if wanted is None or lesson_key(q.lesson) in wanted}


@dataclass(frozen=True)
class Pool:
    """What a quiz may ask about one lesson."""

    lesson: str
    course: list[Exercise]
    own: list[Exercise]


def quiz_pools(lessons: Iterable[int | str] | None, files: Iterable[str] = ()) -> list[Pool]:
    """A pool for each of these lessons that has calculations or choices."""
    edition, (questions, own) = current_edition(), _questions(files, for_quiz=True)
    if lessons is None and edition.file:
        lessons = [each.name for each in edition.lessons]
        lessons = [name for name in lessons if edition.marked is None or name in edition.marked]
    elif lessons is None:
        lessons = [*_LECTURE, *(q.lesson for q in questions.values() if q.id in own)]
    pools = {name: Pool(name, [], []) for name in map(lesson_key, lessons)}
    for question in questions.values():
        pool = pools.get(lesson_key(question.lesson))
        if pool and not isinstance(question, Coding) and not _IN_A_NOTEBOOK.search(question.prompt):
            (pool.own if question.id in own else pool.course).append(question)
    return [pool for pool in pools.values() if pool.course or pool.own]
