"""What a student calls in an exercise notebook."""

import hashlib
import os
import platform
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bmeg_eval._display.blocks import Table
from bmeg_eval._display.cards import Card
from bmeg_eval._shared.folders import enclosing_work_folder
from bmeg_eval.practice import saved
from bmeg_eval.practice.display import Feedback
from bmeg_eval.practice.questions import Exercise, Numbers, Verdict
from bmeg_eval.practice.registry import find, of_lessons
from bmeg_eval.practice.store import Store

MAX_ATTEMPTS = saved.MAX_ATTEMPTS


@dataclass
class _Kernel:
    """What lasts only until the kernel is restarted."""

    stores: dict[Path, Store] = field(default_factory=dict)
    unsaved: Store | None = None
    hints_given: Counter[str] = field(default_factory=Counter)


_kernel = _Kernel()


def _store() -> Store:
    try:
        path = (enclosing_work_folder() or Path.cwd()) / saved.FILE_NAME
    except OSError:  # the current folder has been deleted
        path = Path(saved.FILE_NAME)
    return _kernel.unsaved or _kernel.stores.setdefault(path, Store(path))


def _login() -> str:
    """The id that a class server gives, which a student cannot change."""
    name = os.environ.get("BMEG_EVAL_STUDENT") or os.environ.get("JUPYTERHUB_USER") or ""
    return "" if _kernel.unsaved else saved.student_id(name)


def _open(question_id: str) -> tuple[Exercise, str, int, Numbers]:
    question, answers = find(question_id), _store().read()
    if question.id not in answers["questions"]:
        seed = answers["seed"] or _seed(answers)
        _store().update(lambda latest: saved.entry(latest, question.id, seed))
        answers = _store().read()
    record = answers["questions"][question.id]
    seed, variant = record["seed"], record["variant"]
    return question, seed, variant, question.variant(seed, variant)


def _seed(answers: saved.Answers) -> str:
    student, path = _login() or answers["student"], _store().path
    if student != saved.GUEST or _login() or path is None:
        return str(student)
    place = f"{platform.node()} {path}".encode("utf-8", "replace")
    return f"{saved.GUEST}:{hashlib.sha256(place).hexdigest()[:8]}"


def _card(heading: str, *parts: Any) -> Card:
    return Card(heading, [*parts, *_store().notices()])


def sign_in(student: Any = ..., *, save: bool = True) -> Card:
    """Say who you are, once per work folder, to get your own numbers.

    With `save=False` this notebook neither reads nor writes the answers file.
    """
    _kernel.unsaved = None if save else Store(None)
    name = "" if student is None or student is ... else saved.student_id(student)
    if len(name) > 100:
        raise ValueError(f"student has {len(name)} letters. Give your student id, 100 at most.")
    if name and not _login():
        _store().update(lambda answers: answers.update(student=name))
    name = _login() or _store().read()["student"]
    advice = 'If you will hand this in, first put your student id above: `sign_in("1155012345")`.'
    if not save:
        advice = "Nothing in this notebook is saved."
    elif name != saved.GUEST:
        advice = f"Your answers are saved in `{saved.FILE_NAME}`, in your work folder."
    return _card(f"You are working as {name}.", advice)


def show(question_id: str) -> Card:
    """The question, with your numbers."""
    question, _, _, values = _open(question_id)
    return _card("Question", *question.statement(values))


def numbers(question_id: str) -> Numbers:
    """Your numbers for this question, as attributes: `numbers("clinic.precision").tp`."""
    return _open(question_id)[3]


def check(question_id: str, answer: Any = ..., *more: Any) -> Feedback:
    """Mark an answer, save it, and say which mistake a wrong one looks like."""
    question, seed, variant, values = _open(question_id)
    answer = (answer, *more) if more else answer
    try:
        verdict, record = question.judge(answer, values), question.record(answer)
    except Exception:  # an object can make anything fail, even asking for its length
        verdict, record = question.judge(False, values), False
    if verdict.outcome != "unattempted":
        _save(question.id, {"seed": seed, "variant": variant, "answer": record}, verdict)
    notices = _store().notices()
    if verdict.outcome in ("diagnosed", "wrong"):
        notices.insert(0, f'Try again, or ask for `hint("{question.id}")`.')
    return Feedback(*verdict, tuple(notices))


def _save(question_id: str, attempt: dict[str, Any], verdict: Verdict) -> None:
    attempt["outcome"] = verdict.outcome
    time = datetime.now(UTC).isoformat(timespec="microseconds")

    def add(answers: saved.Answers) -> None:
        answers["student"] = _login() or answers["student"]
        record = saved.entry(answers, question_id, attempt["seed"])
        attempts = record["attempts"]
        if any(attempt.items() <= earlier.items() for earlier in attempts):
            return  # running a notebook again is no new attempt
        seen = attempt["variant"] in record["solutions_seen"]
        new = {"student": answers["student"], **attempt, "time": time, "after_solution": seen}
        new["misconceptions"] = list(verdict.misconceptions)
        record["attempts"] = saved.trimmed([*attempts, new])

    _store().update(add)


def hint(question_id: str) -> Card:
    """The next hint."""
    question, _, _, values = _open(question_id)
    given, hints = _kernel.hints_given[question.id], question.hints
    _kernel.hints_given[question.id] += 1
    last = f'There are no more hints. `solution("{question.id}")` shows the working.'
    if given >= len(hints):
        return _card("All the hints", *hints, last)
    return _card(f"Hint {given + 1} of {len(hints)}", hints[given])


def solution(question_id: str) -> Card:
    """The worked solution, with your numbers."""
    question, seed, variant, values = _open(question_id)

    def note(answers: saved.Answers) -> None:
        seen = saved.entry(answers, question.id, seed)["solutions_seen"]
        seen.extend([] if variant in seen else [variant])

    _store().update(note)
    again = f'To try it unaided, ask for `new_variant("{question.id}")`.'
    return _card("Worked solution", *question.worked(values), again * _varies(question))


def _varies(question: Exercise) -> bool:
    return getattr(question, "draw", None) is not None


def new_variant(question_id: str) -> Card:
    """The same question with fresh numbers. A mark that you have earned is kept."""
    question, seed, variant, _ = _open(question_id)
    if not _varies(question):
        return _card("This question has only one version.")
    _store().update(
        lambda answers: saved.entry(answers, question.id, seed).update(variant=variant + 1)
    )
    _kernel.hints_given[question.id] = 0
    return show(question.id)


def progress(lesson: int | str | None = None) -> Card:
    """How far you are in each lesson, or with each question of one lesson."""
    answers = _store().read()
    states: dict[str, dict[str, str]] = defaultdict(dict)
    for question in of_lessons(None if lesson is None else [lesson]).values():
        outcomes = {a["outcome"] for a in saved.attempts(answers, question.id)}
        state = "solved" if "correct" in outcomes else "tried" if outcomes else "not started"
        states[str(question.lesson)][question.id] = state
    header = ["lesson", "solved", "tried", "not started"]
    rows: list[Any] = [
        [name, *(list(each.values()).count(state) for state in header[1:])]
        for name, each in states.items()
    ]
    if lesson is not None:
        header, rows = ["question", "state"], [row for s in states.values() for row in s.items()]
    table = Table.of(header, rows, len(rows), most=len(rows))
    return _card(f"Progress of {_login() or answers['student']}", table)
