"""Marking saved attempts again, each against the numbers that it was given."""

from typing import Any, NamedTuple

from bmeg_eval.practice import saved
from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.questions import Exercise, Numbers, Verdict


class Marked(NamedTuple):
    """One saved attempt, and what it earns."""

    answer: Any
    numbers: Numbers
    correct: bool  # for a function, which is never run again, the file's own word
    disputed: bool  # the file claims another verdict
    unread: bool  # saved as wrong in format 1, because that release could not read it
    after_solution: bool
    misconceptions: tuple[str, ...]
    diagnosis: str  # the mistake in this question's words, the same for every student
    drawn_for: str  # whose numbers they were
    time: str
    fingerprint: tuple[str, ...]  # two files that share these were copied, one from the other


def recheck(question: Exercise, answers: saved.Answers) -> list[Marked]:
    """The attempts at one question, oldest first. No student's code is run."""
    attempts = saved.trimmed(saved.attempts(answers, question.id))
    numbers = {draw: question.variant(*draw) for draw in set(map(_draw, attempts))}
    return [_marked(question, a, numbers[_draw(a)]) for a in attempts]


def is_second_try(question: Exercise, answers: saved.Answers) -> bool:
    """Whether this is a choice that was solved after a wrong answer, which earns no mark."""
    if not isinstance(question, Choice):
        return False
    right = [each.correct for each in recheck(question, answers) if not each.unread]
    return any(right) and not right[0]


def _draw(attempt: saved.Attempt) -> tuple[str, int]:
    return attempt["seed"], attempt["variant"]


def _marked(question: Exercise, attempt: saved.Attempt, numbers: Numbers) -> Marked:
    verdict = question.rejudge(attempt, numbers)
    claimed, unread = attempt["outcome"] == "correct", False
    if attempt.get("format") == 1 and not claimed:
        # More typings are read now, and more slips are named, but a verdict once given stands.
        typed = attempt["outcome"] == "wrong" and not isinstance(attempt["answer"], int | float)
        unread = (typed or attempt["answer"] is False) and question.was_unread(verdict)
        if attempt["outcome"] != verdict.outcome:
            verdict = Verdict("wrong")
    correct, seed = verdict.outcome == "correct", attempt["seed"]
    return Marked(
        answer=attempt["answer"],
        numbers=numbers,
        correct=correct,
        disputed=correct != claimed,
        unread=unread,
        after_solution=bool(attempt.get("after_solution")),
        misconceptions=verdict.misconceptions,
        diagnosis=verdict.message if verdict.outcome == "diagnosed" else "",
        drawn_for=saved.GUEST if seed.startswith(f"{saved.GUEST}:") else saved.student_id(seed),
        time=attempt["time"],
        fingerprint=(question.id, seed, attempt["time"], str(attempt["answer"])),
    )
