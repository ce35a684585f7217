"""What one student's answers earn, and the same for a large class on several cores."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from bmeg_eval._shared.edition import current_edition, following
from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.marking import Marked, recheck
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.saved import Answers
from bmeg_eval.teaching.recaps import recap
from bmeg_eval.teaching.selection import marked_questions

RULES = ("standard", "unaided", "any-try")
WORTH_SHARING = 20_000  # answered questions, below which starting processes would cost more
_MOST_PROCESSES, _BATCH = 4, 25


class Slip(NamedTuple):
    """A wrong answer that has a diagnosis."""

    diagnosis: str
    misconceptions: tuple[str, ...]


@dataclass(eq=False)
class Work:
    """One student's results. The sets hold question ids."""

    tried: set[str] = field(default_factory=set)
    earned: set[str] = field(default_factory=set)
    solved: set[str] = field(default_factory=set)  # at any attempt
    first_try: set[str] = field(default_factory=set)
    after_solution: set[str] = field(default_factory=set)
    functions_claimed: set[str] = field(default_factory=set)
    slips: dict[str, list[Slip]] = field(default_factory=dict)
    recaps: dict[str, str] = field(default_factory=dict)  # HTML, of those not right at once
    failed: list[str] = field(default_factory=list)  # questions whose marking raised an error
    disputed: int = 0  # attempts for which the file claims another verdict
    drawn_for: Counter[str] = field(default_factory=Counter)  # of the questions solved
    fingerprints: list[str] = field(default_factory=list)


@contextmanager
def collector_paused() -> Iterator[None]:
    """The garbage collector would go over the answers again and again, and free nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def score_all(
    everyone: Sequence[Answers], questions: Mapping[str, Exercise], rule: str, files: Iterable[str]
) -> list[Work]:
    """`files` are those that `questions` were read from, apart from the edition's."""
    if sum(len(answers["questions"]) for answers in everyone) < WORTH_SHARING:
        return [score(answers, questions, rule) for answers in everyone]
    from joblib import Parallel, cpu_count, delayed

    # A question is code, so each process reads them for itself.
    paths = [str(Path(file).absolute()) for file in files]
    how = (current_edition().file, paths, {q.lesson for q in questions.values()}, rule)
    batches = (everyone[at : at + _BATCH] for at in range(0, len(everyone), _BATCH))
    shared = Parallel(min(cpu_count(), _MOST_PROCESSES))
    return [work for part in shared(delayed(_batch)(b, *how) for b in batches) for work in part]


@collector_paused()
def _batch(
    some: Sequence[Answers], edition: Path | None, files: list[str], lessons: set[Any], rule: str
) -> list[Work]:
    with following(edition):
        questions = marked_questions(lessons, files)
    return [score(answers, questions, rule) for answers in some]


def score(answers: Answers, questions: Mapping[str, Exercise], rule: str) -> Work:
    work = Work()
    for name in (name for name in answers["questions"] if name in questions):
        try:
            attempts = recheck(questions[name], answers)
            _credit(work, questions[name], [a for a in attempts if not a.unread], rule)
        except Exception as error:  # an own question's code, which must not stop the class
            work.failed.append(f"{name} could not be marked: {type(error).__name__}")
            continue
        for attempt in attempts:
            work.fingerprints.append("\n".join(attempt.fingerprint))
            work.disputed += attempt.disputed
        for seed in {attempt.drawn_for for attempt in attempts if attempt.correct}:
            work.drawn_for[seed] += 1
    return work


def _credit(work: Work, question: Exercise, tries: list[Marked], rule: str) -> None:
    name, right = question.id, [attempt for attempt in tries if attempt.correct]
    if isinstance(question, Coding):
        work.functions_claimed.update([name] if right else [])
        return
    # Whoever goes through the options must come to the right one, and believes none of the rest.
    telling = tries[:1] if isinstance(question, Choice) else tries
    counted = [a for a in (tries if rule == "any-try" else telling) if a.correct]
    if rule == "unaided":
        counted = [attempt for attempt in counted if not attempt.after_solution]
    for group, belongs in (
        (work.tried, tries),
        (work.solved, right),
        (work.earned, counted),
        (work.first_try, right and tries[0].correct and not tries[0].after_solution),
        (work.after_solution, right and all(attempt.after_solution for attempt in right)),
    ):
        if belongs:
            group.add(name)
    if slips := [Slip(a.diagnosis, a.misconceptions) for a in telling if a.diagnosis]:
        work.slips[name] = slips
    if tries and name not in work.first_try:
        work.recaps[name] = recap(question, telling, solved=bool(right))
