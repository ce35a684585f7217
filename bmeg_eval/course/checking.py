"""What must hold before an edition is handed out. Each check yields its problems."""

import hashlib
import math
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import nbformat

from bmeg_eval._shared.edition import Edition, lesson_key
from bmeg_eval._shared.folders import course_root
from bmeg_eval._shared.keeping import recorded
from bmeg_eval.course.adapting import linked_files
from bmeg_eval.course.folder import update
from bmeg_eval.course.lessons import Fitting, read_as_saved
from bmeg_eval.course.store import execute
from bmeg_eval.course.wheel import Fingerprints
from bmeg_eval.practice import Choice, Coding, Question
from bmeg_eval.practice.numeric import written
from bmeg_eval.practice.own import own_questions
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.registry import all_questions
from bmeg_eval.teaching.quiz import QUIZ_RECORD
from bmeg_eval.teaching.secret import secret_file
from bmeg_eval.teaching.selection import quiz_pools

_STUDENTS = 40  # whose numbers are tried for each question
_COMPARED = 1000  # between builds; a new mistake makes only a few students draw again


def dead_links(files: Mapping[str, bytes]) -> Iterator[str]:
    folders = {parent.as_posix() for name in files for parent in Path(name).parents}
    for name in (name for name in files if name.endswith(".ipynb")):
        for target in dict.fromkeys(linked_files(nbformat.reads(files[name].decode(), 4), name)):
            if target not in files and target not in folders:
                yield (
                    f"{name} links to {target}, which students do not get. "
                    "Add it to files or lessons, or mend the link."
                )


def leaks(edition: Edition, files: Mapping[str, bytes]) -> Iterator[str]:
    for name in set(edition.quiz_questions) & {*edition.questions, *edition.files}:
        yield f"{name} is in quiz_questions, but is also handed out. Name it only once."
    folders = {edition.folder / parent for name in files for parent in Path(name).parents}
    quizzes = {path for folder in folders for path in recorded(folder, QUIZ_RECORD)}
    for name in (name for name in files if edition.folder / name in quizzes):
        yield f"{name} is a quiz or its key. In files, name only what students may see."
    secret = secret_file().read_bytes().strip() if secret_file().exists() else b""
    for name in (name for name, content in files.items() if secret and secret in content):
        yield f"{name} holds your quiz secret. Take it out of the edition."


def unsound_questions(edition: Edition) -> Iterator[str]:
    questions = own_questions(edition, for_quiz=True)
    lessons = [lesson.name for lesson in edition.lessons]
    for name, times in Counter(question.id for question in questions).items():
        if times > 1:
            yield f"The id {name!r} is used {times} times. Give each question its own."
    quiz_pools(None)  # which refuses an id that the course has taken
    for question in questions:
        if lesson_key(question.lesson) not in lessons:
            yield (
                f"Question {question.id!r} is for lesson {question.lesson!r}, so nobody would be "
                f"asked it. Use one of {', '.join(lessons)}."
            )
        try:
            fault = next(_faults(question), None)
        except Exception as error:  # the author's own functions can raise anything
            fault = f"raises {type(error).__name__}: {error}"
        if fault:
            yield f"Question {question.id!r} {fault.rstrip('.')}."
    for name in sorted(set(edition.unmarked) - {*all_questions(), *(q.id for q in questions)}):
        yield f"unmarked has {name!r}, which is no question. Check its spelling."


def _faults(question: Exercise) -> Iterator[str]:
    if isinstance(question, Choice):
        if len({option.text.strip() for option in question.options}) < len(question.options):
            yield "has two options that are the same"
        if len(question.options) < 2:
            yield "has only one option"
    for student in range(_STUDENTS if question.varies else 1):
        numbers = question.variant(str(student), 0)
        question.statement(numbers)
        question.worked(numbers)
        if isinstance(question, Coding):
            for slip in question.mistakes:
                if question.judge(slip.formula, numbers).outcome == "correct":
                    yield f"accepts its mistake {slip.id!r}. Add a case that shows it up"
        elif isinstance(question, Question):
            key, given = question.answer(numbers), f"with {vars(numbers)}"
            if not all(map(math.isfinite, question.key(numbers))):
                yield f"has no answer {given}"
            if question.judge(key, numbers).outcome != "correct":
                yield f"does not accept its own answer, {key}, {given}"
            for slip in question.foreseen:
                if question.judge(slip.formula(numbers), numbers).outcome == "correct":
                    yield f"accepts its mistake {slip.id!r} {given}. Choose other numbers"


def fingerprints(questions: Sequence[Exercise]) -> Fingerprints:
    """What saved answers depend on: some students' numbers or the options' order, and the keys."""
    found = {}
    for q in questions:
        if isinstance(q, Choice):
            found[q.id] = {"asked": [option.text for option in q.options], "keys": [q.correct]}
        else:
            drawn = [q.variant(str(student), 0) for student in range(_COMPARED if q.varies else 1)]
            keys = [written(q.key(n)) for n in drawn] if isinstance(q, Question) else []
            asked = [sorted(vars(n).items()) for n in drawn]
            found[q.id] = {"asked": [_digest(asked)], "keys": [_digest(keys)]}
    return found


def _digest(values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()


def broken_promises(
    questions: Sequence[Exercise], now: Fingerprints, before: Fingerprints, wheel: Path
) -> Iterator[str]:
    """Changes since an earlier build that would turn students' right answers into wrong ones."""
    for question in (question for question in questions if question.id in before):
        old, new = before[question.id]["asked"], now[question.id]["asked"]
        moved = any(text in old and old.index(text) != at for at, text in enumerate(new))
        if moved if isinstance(question, Choice) else old != new:
            yield (
                f"Question {question.id!r} has other numbers or letters than in {wheel}, so saved "
                "answers would be marked wrong. Give the changed question a new id; or, if you "
                "never handed that file out, delete it."
            )


def moved_marks(now: Fingerprints, before: Fingerprints) -> Iterator[str]:
    """Changes that an instructor may mean, such as mending a key, but that alter earned marks."""
    for name, old in before.items():
        if name not in now:
            yield f"Question {name!r} is gone, so marks earned on it no longer count."
        elif old["keys"] != now[name]["keys"]:
            yield f"Question {name!r} has a new key, and grade will mark saved answers against it."


def failing_notebooks(edition: Edition, files: Mapping[str, bytes]) -> Iterator[str]:
    """Run what students get in a folder like theirs, and own lessons with their checks too."""
    fitting = Fitting(edition)
    with tempfile.TemporaryDirectory(prefix="bmeg-", ignore_cleanup_errors=True) as scratch:
        update(Path(scratch), files)
        for name in [*fitting.sources, *fitting.made]:
            print(f"Running {name}", flush=True)
            path, source = Path(scratch, name), fitting.sources.get(name)
            try:
                if source and name in fitting.exercises and source != course_root() / name:
                    execute(read_as_saved(source), path.parent, name)
                    name = f"The student's copy of {name}"
                execute(read_as_saved(path), path.parent, name)
            except ValueError as error:
                missing = "FileNotFoundError" in str(error)
                yield f"{error}{' Is that file named in files?' * missing}"
