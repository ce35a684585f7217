"""What a student calls to answer one question."""

import sys
from datetime import UTC, datetime
from typing import Any

from bmeg_eval._display.cards import Card
from bmeg_eval.practice import saved, stepping
from bmeg_eval.practice.display import Advice, Feedback
from bmeg_eval.practice.kernel import Dealt
from bmeg_eval.practice.kernel import Kernel as _Kernel
from bmeg_eval.practice.marking import recheck
from bmeg_eval.practice.numeric import Question
from bmeg_eval.practice.questions import Numbers, Verdict

SIGN_IN = "put your student id, in quotes, in `sign_in(...)` at the top of the notebook, and run it"

_kernel = _Kernel()


def kernel() -> _Kernel:
    return _kernel


def card(heading: str, *parts: Any) -> Card:
    """A card that also tells of any trouble with saving."""
    return Card(heading, [*parts, *_kernel.store.notices()])


def browser_warning() -> list[str]:
    """What a student needs to know where the whole course runs inside the browser."""
    warning = (
        "This browser holds your work: clearing its site data erases it. "
        "Download your file often, with Hand in."
    )
    return [warning] if sys.platform == "emscripten" else []


def sign_in(student: Any = ..., *, save: bool = True) -> Card:
    """Say who you are, once per work folder. Numbers that you have already seen stay as they are.

    With `save=False` this notebook neither reads nor writes the answers file.
    """
    _kernel.saving = save
    name = "" if student is None or student is ... else saved.student_id(student)
    if len(name) > 100:
        raise ValueError(f"student has {len(name)} letters. Give your student id, 100 at most.")
    name = _kernel.login() or ("" if saved.is_placeholder(name) else name)
    if name:
        _kernel.store.make_room_for(name)
    before = _kernel.store.read()
    _kernel.store.update(lambda answers: answers.update(student=name or answers["student"]))
    name, lines = name or before["student"], []
    if not save:
        lines.append("Nothing in this notebook is saved.")
    elif name == saved.GUEST:
        lines.append(f"You have not signed in. If you will hand this in, {SIGN_IN}.")
    elif _kernel.store.is_saved:
        apart = "beside this notebook. It is outside your work folder, so they are kept apart"
        where = "in your work folder" if _kernel.work_folder() else apart
        lines.append(f"Your answers are saved in `{saved.FILE_NAME}`, {where}.")
    if name != before["student"] and before["questions"]:
        lines.append(f"The numbers and answers that you had as {before['student']} are kept.")
        if before["student"] != saved.GUEST:
            lines.append(
                f"If {before['student']} is somebody else, sign in with that id again, and make a "
                "folder of your own with `bmeg-eval init`. A folder holds one student's work."
            )
    shown = card(f"You are working as {name}.", *lines, *browser_warning())
    _kernel.changed()
    return shown


def show(question_id: str) -> Card:
    """The question, with your numbers."""
    _, question, _, _, values = _kernel.deal(question_id)
    return card("Question", *question.statement(values), Advice(question.how_to_answer(values)))


def numbers(question_id: str) -> Numbers:
    """Your numbers for this question, as attributes: `numbers("clinic.precision").tp`."""
    return _kernel.deal(question_id).numbers


def check(question_id: str, answer: Any = ..., *more: Any) -> Feedback:
    """Mark an answer, save it, and say which mistake a wrong one looks like."""
    name, question, _, _, values = dealt = _kernel.deal(question_id)
    answer = (answer, *more) if more else answer
    try:
        verdict, record = question.judge(answer, values), question.record(answer)
    except Exception:  # an object can make anything fail, even asking for its length
        verdict, record = question.judge(False, values), False
    history = saved.attempts(_kernel.store.read(), question.id)
    # An answer left in a cell meets new numbers when the notebook is run again.
    earlier = [a["outcome"] for a in history if a["answer"] == record and not dealt.owns(a)]
    if verdict.outcome != "correct" and "correct" in earlier:
        kept = "That was your right answer for other numbers, and its mark is kept."
        verdict = Verdict("unattempted", f"{kept} Work it out again for these.")
    elif verdict.outcome == "correct" or (verdict.outcome != "unattempted" and not earlier):
        _save(dealt, record, verdict)
    notices = _kernel.store.notices()
    if verdict.outcome in ("diagnosed", "wrong"):
        stepwise = f' `find_step("{name}")` checks your working.' * bool(stepping.steps(question))
        notices.insert(0, Advice(f'Try again, or ask for `hint("{name}")`.{stepwise}'))
    _kernel.changed(name)
    return Feedback(*verdict, tuple(notices))


def _save(dealt: Dealt, answer: Any, verdict: Verdict) -> None:
    time, login = datetime.now(UTC).isoformat(timespec="microseconds"), _kernel.login()
    record_in = _kernel.opening(dealt.question.id, _kernel.store.read())

    def add(answers: saved.Answers) -> None:
        answers["student"] = login or answers["student"]
        record = record_in(answers)
        tried = [
            (a["answer"], a["outcome"] == "correct") for a in filter(dealt.owns, record["attempts"])
        ]
        if (answer, verdict.outcome == "correct") in tried:
            return  # running a notebook again is no new attempt
        attempt = {
            "student": answers["student"],
            "seed": dealt.seed,
            "variant": dealt.variant,
            "answer": answer,
            "outcome": verdict.outcome,
            "misconceptions": list(verdict.misconceptions),
            "time": time,
            "after_solution": dealt.variant in record["solutions_seen"],
        }
        record["attempts"] = saved.trimmed([*record["attempts"], attempt])

    _kernel.store.update(add)


def is_solved(dealt: Dealt) -> bool:
    """Whether these very numbers have had a right answer."""
    answers = _kernel.store.read()
    tries = zip(
        saved.trimmed(saved.attempts(answers, dealt.question.id)),
        recheck(dealt.question, answers),
        strict=True,
    )
    return any(marked.correct for attempt, marked in tries if dealt.owns(attempt))


def hint(question_id: str) -> Card:
    """The next hint."""
    name, question, *_ = _kernel.deal(question_id)
    given, hints = _kernel.hints_given[name], question.all_hints()
    _kernel.hints_given[name] += 1
    if given < len(hints):
        return card(f"Hint {given + 1} of {len(hints)}", hints[given])
    last = Advice(f'`solution("{name}")` shows the working.')
    return card("All the hints", *hints, "There are no more hints.", last)


def find_step(question_id: str, *values: Any) -> Card:
    """Check your working one value at a time, and find the first that is wrong.

    Each call asks for one more value. None of this counts as an attempt.
    """
    found = progress_through_steps(question_id, values)
    so_far = "".join(f"{value!r}, " for value in values[: found.right])
    call = f'Give it as `find_step("{str(question_id).strip()}", {so_far}...)`.'
    return card(found.heading, *found.lines, Advice(call if found.wanted else ""))


def progress_through_steps(question_id: str, values: tuple[Any, ...]) -> stepping.Found:
    """How far these values of the steps are right, beside the last wrong answer."""
    dealt = _kernel.deal(question_id)
    if not isinstance(dealt.question, Question) or not stepping.steps(dealt.question):
        return stepping.Found("This question has no steps to check.", ["Try a hint."])
    mine = filter(dealt.owns, saved.attempts(_kernel.store.read(), dealt.question.id))
    last = [attempt["answer"] for attempt in mine if attempt["outcome"] != "correct"][-1:]
    return stepping.follow(dealt.question, dealt.numbers, values, *last)


def solution(question_id: str) -> Card:
    """The worked solution, with your numbers."""
    name, question, _, variant, values = _kernel.deal(question_id)
    record_in = _kernel.opening(question.id, _kernel.store.read())

    def note(answers: saved.Answers) -> None:
        seen = record_in(answers)["solutions_seen"]
        seen.extend([] if variant in seen else [variant])

    _kernel.store.update(note)
    again = f'To try it unaided, ask for `new_variant("{name}")`.'
    renewable = question.varies and variant >= 0
    return card("Worked solution", *question.worked(values), Advice(again * renewable))


def new_variant(question_id: str, *, again: bool = False) -> Card:
    """The same question with fresh numbers. A mark that you have earned is kept.

    Running the same cell again changes nothing, unless `again` is true.
    """
    name, question, _, variant, _ = _kernel.deal(question_id)
    if not question.varies or variant < 0:
        return card("This question has only one version.")
    answers = _kernel.store.read()
    request, seed = "" if again else _kernel.request(name), _kernel.fresh_seed(answers)
    record_in = _kernel.opening(name, answers)
    if request in record_in(answers)["requests"]:
        more = f'For others, press New numbers or run `new_variant("{name}", again=True)` once.'
        return card(
            "Question", *show(name).parts, f"This cell has already drawn its numbers. {more}"
        )

    def renew(latest: saved.Answers) -> None:
        record = record_in(latest)
        record.update(seed=seed, variant=variant + 1)
        record["requests"] += [request] if request else []

    _kernel.store.update(renew)
    _kernel.hints_given[name] = 0
    shown = show(name)
    _kernel.changed(name)
    return shown
