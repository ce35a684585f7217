"""Looking back over all the questions: progress, revision and handing in."""

import os
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bmeg_eval._display.blocks import Table
from bmeg_eval._display.cards import Card
from bmeg_eval._shared.edition import current_edition, lesson_key
from bmeg_eval.practice import saved
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.display import Advice, Download, Link
from bmeg_eval.practice.marking import is_second_try, recheck
from bmeg_eval.practice.misconceptions import BELIEFS, HABITS
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.registry import of_lessons, section_of
from bmeg_eval.practice.session import SIGN_IN, browser_warning, card, kernel

_STATES = ("solved", "tried", "not started")
_MOST_NAMED, _MOST_DEALT = 5, 30


def _state(answers: saved.Answers, question: Exercise) -> str:
    """As grading will see it, even if the question's key has been mended since."""
    right = [attempt.correct for attempt in recheck(question, answers)]
    return "solved" if any(right) else "tried" if right else "not started"


def _by_lesson(answers: saved.Answers) -> Table:
    states: dict[str, Counter[str]] = defaultdict(Counter)
    for question in of_lessons(None).values():
        states[lesson_key(question.lesson)][_state(answers, question)] += 1
    rows = [[name, *(str(counts[state]) for state in _STATES)] for name, counts in states.items()]
    return Table(["lesson", *_STATES], rows)


def progress(lesson: int | str | None = None) -> Card:
    """How far you are in each lesson, or in one, and the mistakes that you make again and again."""
    answers = kernel().store.read()
    if lesson is None:
        table = _by_lesson(answers)
    else:
        rows = [
            [name, _state(answers, each) + ", not at the first try" * is_second_try(each, answers)]
            for name, each in of_lessons([lesson]).items()
        ]
        table = Table(["question", "state"], rows, left=2)
    heading = f"Progress of {kernel().student(answers)}"
    return card(heading, table, *_recurring(answers), *browser_warning())


def _recurring(answers: saved.Answers) -> list[Any]:
    """The misconceptions shown with two sets of numbers or more, each with where to read up."""
    shown: dict[str, dict[tuple[str, int], tuple[str, Exercise]]] = defaultdict(dict)
    for question in of_lessons(None).values() if answers["questions"] else ():
        history = saved.trimmed(saved.attempts(answers, question.id))
        for attempt, marked in zip(history, recheck(question, answers), strict=True):
            for name in marked.misconceptions[:1]:
                # One id may mean another thing in another question, so the wording is the key.
                own_words = marked.diagnosis.partition("\n")[0].rstrip(".")
                words = (BELIEFS | HABITS).get(name) or own_words
                shown[words][question.id, attempt["variant"]] = marked.time, question
    lines: list[Any] = []
    for words, each in sorted(shown.items(), key=lambda item: -len(item[1]))[:_MOST_NAMED]:
        if len(each) > 1:
            _, question = max(each.values(), key=lambda seen: seen[0])
            lines.append(_link_to_lesson(f"{words} ({len(each)} times).", question))
    return ["Mistakes that you have made more than once:", *lines] if lines else []


def _link_to_lesson(words: str, question: Exercise) -> Any:
    for lesson in current_edition().lessons:
        if lesson.name == lesson_key(question.lesson):
            section = section_of(question)
            title = f"lesson {lesson.name}" + f", “{section}”" * bool(section)
            path = _from_the_notebook(kernel().folder() / lesson.path)
            return Link(f"{words} See ", title, path, section.replace(" ", "-"))
    return words


def _from_the_notebook(path: Path) -> str:
    try:
        return Path(os.path.relpath(path, kernel().notebook_folder())).as_posix()
    except ValueError:  # another drive
        return path.as_posix()


def revision_set(count: int = 5, *, again: bool = False) -> list[str]:
    """The names of the questions in the latest set. Each cell deals a new one only once."""
    if not isinstance(count, int) or not 1 <= count <= _MOST_DEALT:
        raise ValueError(f"count is {count!r}. Ask for 1 to {_MOST_DEALT} questions.")
    store, request = kernel().store, "" if again else kernel().request(f"revise {count}")
    answers, request = store.read(), request and f"{request}/{count}"
    if not request or all(dealt["request"] != request for dealt in answers["revisions"]):
        seed = kernel().fresh_seed(answers)
        chosen = _chosen(answers, count, Dice(seed, "revision", len(answers["revisions"])))
        if not chosen:
            return []
        dealt = {"seed": seed, "request": request, "questions": chosen}
        store.update(lambda latest: latest["revisions"].append(dealt))
    return latest_revision()


def latest_revision() -> list[str]:
    """The names of the questions that were last dealt, if any were."""
    sets, known = kernel().store.read()["revisions"], of_lessons(None)
    names = map(str, sets[-1]["questions"]) if sets else ()
    return [f"{name}#{len(sets)}" for name in names if name in known]


def _chosen(answers: saved.Answers, count: int, dice: Dice) -> list[str]:
    """Calculations from the lessons begun, drawn by lot. Need buys a question more tickets."""
    questions = of_lessons(None)
    history = {name: saved.attempts(answers, name) for name in questions}
    begun = {lesson_key(questions[name].lesson) for name in questions if history[name]}
    beliefs = {str(m) for tries in history.values() for a in tries for m in a["misconceptions"]}
    pool = [q for q in questions.values() if q.varies and lesson_key(q.lesson) in begun]
    last_seen = {q.id: max((a["time"] for a in history[q.id]), default="") for q in pool}
    oldest_first = sorted(last_seen.values())
    tickets = {}
    for question in pool:
        lately = [attempt["outcome"] != "correct" for attempt in history[question.id][-3:]]
        related = any(slip.id in beliefs for slip in getattr(question, "foreseen", ()))
        need = 1 + 4 * sum(lately) + 4 * sum(lately[-1:]) + related
        staleness = 1 - oldest_first.index(last_seen[question.id]) / len(pool)
        tickets[question.id] = need * (1 + 2 * staleness + _weeks_since(last_seen[question.id]))
    chosen: list[str] = []
    while tickets and len(chosen) < count:
        chosen.append(dice.weighted(tickets))
        del tickets[chosen[-1]]
        for name in tickets:  # so that the set is mixed
            tickets[name] /= 2 if questions[name].lesson == questions[chosen[-1]].lesson else 1
    return chosen


def _weeks_since(time: str) -> float:
    try:
        return min(max((datetime.now(UTC) - datetime.fromisoformat(time)).days / 7, 0), 4)
    except (ValueError, TypeError):  # never tried
        return 0


NOTHING_TO_REVISE = "There is nothing to revise yet. Answer some of a lesson's calculations first."


def revise(count: int = 5, *, again: bool = False) -> Card:
    """A mixed set with fresh numbers, leaning to what you got wrong and have not seen for longest.

    The numbers in your notebooks stay as they are. Running the same cell again shows the same
    set, unless `again` is true.
    """
    if not (names := revision_set(count, again=again)):
        return card(NOTHING_TO_REVISE)
    parts = []
    for name, question, _, _, values in map(kernel().deal, names):
        how = f'{question.how_to_answer(values)} Answer with `check("{name}", ...)`.'
        parts.append(Card(f"From lesson {question.lesson}", [*question.statement(values), how]))
    return card("Revision", *parts, Advice("For another set, run `revise(again=True)` once."))


def hand_in() -> Card:
    """What is solved, under which id, and the file to submit."""
    store = kernel().store
    student = kernel().student(store.read())
    if store.path is None:
        return card("Nothing in this notebook is saved, so there is nothing to hand in.")
    copy = None if student == saved.GUEST else store.copy_for(student)
    answers, questions = store.read(), of_lessons(None).values()
    solved = sum(_state(answers, question) == "solved" for question in questions)
    table = _by_lesson(answers)
    table = Table(table.header, [row for row in table.rows if row[1:3] != ["0", "0"]])
    summary = [f"You have solved {solved} of the {len(questions)} questions."]
    second_tries = sum(is_second_try(question, answers) for question in questions)
    if second_tries:
        summary.append(
            f"That includes {second_tries} multiple-choice question{'s' * (second_tries > 1)} that "
            "you did not get at the first try. As a rule, only the first try earns the mark."
        )
    work: list[Any] = [*summary, table] if table.rows else summary
    if student == saved.GUEST:
        advice = f"To get your file, {SIGN_IN}. Your work so far is kept."
        return card("You have not signed in, so this work has no name on it.", advice, *work)
    if copy is None:
        return card(f"The work of {student} could not be saved, so there is no file yet.", *work)
    file = Download("Submit this one file: ", copy.name, saved.encode(answers))
    where = f"It is also in `{copy.parent}`. If you answer more, hand in again."
    return card(f"Ready to hand in, as {student}.", *work, file, where, *browser_warning())


def bring_in(file: str | os.PathLike[str] | bytes) -> Card:
    """Add the work in a file from `hand_in`, made on another computer, to the work here."""
    try:
        other = saved.decode(file if isinstance(file, bytes) else Path(file).read_bytes())
    except (OSError, saved.Damaged, saved.TooNew) as error:
        reason = getattr(error, "strerror", None) or error
        advice = "Give the file that Hand in made. Nothing here has changed."
        return card(f"That file cannot be used ({reason}).", advice)
    store = kernel().store
    ours, theirs = kernel().student(store.read()), other["student"]
    if saved.GUEST not in (ours, theirs) and ours != theirs:
        # Their wrong first tries would become yours, for good.
        advice = (
            f"If both ids are yours, sign in as {ours} where that file was made, hand in again "
            "there, and bring in the new file."
        )
        if not kernel().login():
            advice += f" Or sign in as {theirs} here, and try again."
        return card(
            f"That file is the work of {theirs}, and you are {ours}.",
            advice,
            "Nothing here has changed.",
        )
    store.bring_in(other)
    student = kernel().student(store.read())
    tried = sum(bool(record["attempts"]) for record in other["questions"].values())
    held = f"It holds answers to {tried} question{'s' * (tried != 1)}. Yours here are kept."
    shown = card(f"The file is now part of the work of {student}.", held)
    kernel().changed()
    return shown
