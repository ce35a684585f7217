"""The saved-answers file. docs/exercises.md describes the format."""

import copy
import heapq
import json
import re
import unicodedata
from itertools import takewhile
from typing import Any

FILE_NAME, FORMAT, VERSION = "answers.json", "bmeg-eval answers", 2
GUEST = "guest"
MAX_ATTEMPTS = 40  # saved for each question

Answers = dict[str, Any]
Attempt = dict[str, Any]


class Damaged(ValueError):
    """The file cannot be read as saved answers."""


class NotAnswers(Damaged):
    """The file is sound JSON of some other kind."""


class TooNew(ValueError):
    """A later release wrote the file."""


def student_id(typed: object) -> str:
    """The same id however its letters and spaces were typed."""
    text = str(typed)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).encode("utf-8", "replace").decode()
    return " ".join(text.casefold().split())


def is_placeholder(name: str) -> bool:
    """Whether this is what a notebook says before a student types their id."""
    return bool(re.fullmatch(r"[\W_]*((your|my|student|id|name|number|here|x{3,})[\W_]*)*", name))


def hand_in_name(student: str) -> str:
    """The name of the copy to submit, in letters that every system allows."""
    plain = re.sub(r"[^\w.@]+", "-", student).strip("-.")
    return f"answers-{plain[:50]}.json"


def blank() -> Answers:
    """The contents before anything is answered."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "student": GUEST,
        "seed": "",
        "revisions": [],
        "questions": {},
    }


def entry(answers: Answers, question_id: str, seed: str) -> dict[str, Any]:
    """What is saved about one question. A new one has its numbers drawn from `seed`, for good."""
    fresh = {"seed": seed, "variant": 0, "requests": [], "solutions_seen": [], "attempts": []}
    found: dict[str, Any] = answers["questions"].setdefault(question_id, fresh)
    return found


def attempts(answers: Answers, question_id: str) -> list[Attempt]:
    """The attempts at one question, oldest first."""
    found: list[Attempt] = answers["questions"].get(question_id, {}).get("attempts", [])
    return found


def trimmed(history: list[Attempt]) -> list[Attempt]:
    """The first try, the first right one, the first unaided right one, and the latest."""
    if len(history) <= MAX_ATTEMPTS:
        return history
    right = [at for at, attempt in enumerate(history) if attempt["outcome"] == "correct"]
    unaided = [at for at in right if not history[at].get("after_solution")]
    kept = {0, *right[:1], *unaided[:1]}
    others = [at for at in range(len(history)) if at not in kept]
    return [history[at] for at in sorted([*kept, *others[len(kept) - MAX_ATTEMPTS :]])]


def merge(first: Answers, second: Answers) -> Answers:
    """The work in both files. The first's id and numbers hold, unless it has not used them."""
    merged = copy.deepcopy(first)
    if merged["student"] == GUEST:
        merged["student"] = second["student"]
    merged["revisions"] = merged["revisions"] or copy.deepcopy(second["revisions"])
    for name, other in copy.deepcopy(second["questions"]).items():
        record = merged["questions"].setdefault(name, other)
        if record["seed"] == other["seed"]:
            unseen = [v for v in other["solutions_seen"] if v not in record["solutions_seen"]]
            record["solutions_seen"] = other["solutions_seen"] = record["solutions_seen"] + unseen
        if other["attempts"] and not record["attempts"]:
            merged["questions"][name] = other
        else:
            record["attempts"] = trimmed(_together(record["attempts"], other["attempts"]))
    return merged


def _together(ours: list[Attempt], theirs: list[Attempt]) -> list[Attempt]:
    """A clock can be wrong, so times order only what came after the two files parted."""
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))
    extra = [attempt for attempt in theirs if attempt not in ours]
    return [*ours[:shared], *heapq.merge(ours[shared:], extra, key=_time)]


def holds_all(answers: Answers, other: Answers) -> bool:
    """Whether merging the other file would add no attempt."""
    pairs = ((attempts(answers, name), attempts(other, name)) for name in other["questions"])
    return all(trimmed(_together(ours, theirs)) == ours for ours, theirs in pairs)


def _time(attempt: Attempt) -> str:
    return str(attempt["time"])


def encode(answers: Answers) -> bytes:
    """The file's contents."""
    return json.dumps(answers, indent=1, ensure_ascii=False).encode("utf-8", "backslashreplace")


def decode(content: bytes) -> Answers:
    """The contents of a file of any format, checked, in the shape of the present one."""
    try:
        answers = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Damaged("it is not complete JSON") from error
    if not isinstance(answers, dict) or answers.get("format") != FORMAT:
        raise NotAnswers("it is not a bmeg-eval answers file")
    if isinstance(version := answers.get("version"), int) and version > VERSION:
        raise TooNew(f"it has format {version}, from a later release; upgrade bmeg-eval")
    if version == 1 and _has_the_parts_of_format_1(answers):
        _migrate(answers)
    elif not (_has_the_parts_of_format_1(answers) and _has_the_parts_of_format_2(answers)):
        raise Damaged("parts of it are missing")
    return answers


def _migrate(answers: Answers) -> None:
    # Format 1 did not note which questions had been seen, so all keep the numbers of its id.
    answers.update(version=2, seed=answers["student"], revisions=[])
    for record in answers["questions"].values():
        record.update(seed=answers["student"], requests=[])
        for attempt in record["attempts"]:
            attempt.update(seed=attempt["student"], misconceptions=[], format=1)
    if is_placeholder(answers["student"]):
        answers["student"] = GUEST


def _has_the_parts_of_format_1(answers: Answers) -> bool:
    return _has(answers, version=int, student=str, questions=dict) and all(
        _has(record, variant=int, solutions_seen=list, attempts=list)
        and all(
            _has(attempt, student=str, variant=int, answer=object, outcome=str, time=str)
            for attempt in record["attempts"]
        )
        for record in answers["questions"].values()
    )


def _has_the_parts_of_format_2(answers: Answers) -> bool:
    return (
        _has(answers, seed=str, revisions=list)
        and all(
            _has(dealt, seed=str, request=str, questions=list) for dealt in answers["revisions"]
        )
        and all(
            _has(record, seed=str, requests=list)
            and all(_has(attempt, seed=str, misconceptions=list) for attempt in record["attempts"])
            for record in answers["questions"].values()
        )
    )


def _has(record: object, **fields: type) -> bool:
    if not isinstance(record, dict) or not record.keys() >= fields.keys():
        return False
    return all(map(isinstance, map(record.get, fields), fields.values()))
