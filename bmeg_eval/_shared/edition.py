"""Which lessons and questions make up the course. docs/editions.md describes the file."""

import difflib
import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from bmeg_eval._shared.folders import course_root

FILE_NAME = "edition.toml"
DEFAULT_FOLDER = Path("bmeg-course")  # the work folder, unless another is named
VARIABLE = "BMEG_EVAL_EDITION"  # names the file outright
_KINDS: dict[str, tuple[type, str]] = {
    "title": (str, '"Evaluating models"'),
    "lessons": (list, '[0, 1, 2, "notebooks/mine.ipynb"]'),
    "questions": (list, '["my_questions.py"]'),
    "quiz_questions": (list, '["exam_questions.py"]'),
    "files": (list, '["data/mine.csv"]'),
    "solutions": (bool, "false"),
    "marked": (list, "[1, 2]"),
    "unmarked": (list, '["people.accuracy"]'),
}


@dataclass(frozen=True)
class Lesson:
    """One lesson. Its `name` is what a question gives as `lesson`: "3", or "ecg" for ecg.ipynb."""

    name: str
    path: str  # of its notebook, within a work folder
    own: bool = False  # the instructor's, so the course's questions of that number are not its


@dataclass(frozen=True)
class Edition:
    """The whole course, or an instructor's choice from it. Paths are within `folder`."""

    lessons: tuple[Lesson, ...]
    file: Path | None = None  # None for the whole course
    title: str = "Evaluating models"
    questions: tuple[str, ...] = ()
    quiz_questions: tuple[str, ...] = ()  # never handed out
    files: tuple[str, ...] = ()
    solutions: bool = True
    marked: tuple[str, ...] | None = None  # lessons; None for all
    unmarked: tuple[str, ...] = ()  # question ids

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file else course_root()

    @property
    def built(self) -> bool:
        """Whether it came in the wheel that `bmeg-eval edition` builds for students."""
        return self.file == course_root() / FILE_NAME and self.folder.name == "_course"


def lesson_key(lesson: int | str) -> str:
    """The same for 3, "03" and "notebooks/03_knn.ipynb"."""
    stem = PurePosixPath(str(lesson)).name.removesuffix(".ipynb")
    numbered = re.fullmatch(r"(\d+)([_ -].*)?", stem)
    return str(int(numbered[1])) if numbered else stem


def installed_lessons() -> tuple[Lesson, ...]:
    notebooks = sorted((course_root() / "notebooks").glob("[0-9][0-9]_*.ipynb"))
    return tuple(Lesson(lesson_key(path.name), f"notebooks/{path.name}") for path in notebooks)


def nearest_file(start: Path | None = None) -> Path | None:
    """The edition's file: the nearest at or above `start` (or here), or else the installed one."""
    if named := os.environ.get(VARIABLE):
        return Path(named)
    try:
        here = (start or Path.cwd()).absolute()
        beside = [] if start else [here / DEFAULT_FOLDER]
        folders = [here, *beside, *here.parents, course_root()]
    except OSError:  # the current folder has been deleted
        folders = [course_root()]
    # Unlike Path.is_file, this does not raise for a folder that we may not look into.
    return next(filter(os.path.isfile, (folder / FILE_NAME for folder in folders)), None)


def current_edition(start: Path | None = None) -> Edition:
    """The edition in the nearest file, or else the whole course."""
    file = nearest_file(start)
    return read_edition(file) if file else Edition(installed_lessons())


@contextmanager
def following(file: Path | None) -> Iterator[Edition]:
    """Make this file, if there is one, the current edition, also in kernels started meanwhile."""
    before = os.environ.get(VARIABLE, "")
    os.environ[VARIABLE] = str(file.absolute()) if file else before
    try:
        yield current_edition()
    finally:
        os.environ[VARIABLE] = before


def read_edition(file: Path) -> Edition:
    """The edition in this file, or in this folder's file."""
    file = (file / FILE_NAME if file.is_dir() else file).absolute()
    if not file.is_file():
        raise ValueError(f"There is no {file}. Start one with: bmeg-eval edition --new")
    try:
        return _edition(file, tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = 'Put text in straight "quotes", and write paths with / between folders.'
        raise ValueError(f"{file} cannot be read: {error}. {advice}") from None
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _edition(file: Path, given: dict[str, Any]) -> Edition:
    for key, value in given.items():
        if key not in _KINDS:
            nearest = difflib.get_close_matches(key.lower(), _KINDS, 1, 0)[0]
            raise ValueError(f"{key!r} is not a setting. Did you mean {nearest!r}?")
        if not isinstance(value, _KINDS[key][0]):
            raise ValueError(f"{key} is {value!r}. Write it like {key} = {_KINDS[key][1]}.")
    if not given.get("lessons"):
        raise ValueError(f"it names no lessons. Add a line like lessons = {_KINDS['lessons'][1]}.")
    installed = {lesson.name: lesson for lesson in installed_lessons()}
    lessons = tuple(_lesson(str(entry), installed) for entry in given["lessons"])
    if file.parent != course_root():  # our lesson, named by its path, keeps its questions
        ours = {lesson.path: lesson for lesson in installed.values()}
        lessons = tuple(ours.get(lesson.path, lesson) for lesson in lessons)
    name, times = Counter(lesson.name for lesson in lessons).most_common(1)[0]
    if times > 1:
        both = " and ".join(lesson.path for lesson in lessons if lesson.name == name)
        raise ValueError(f"{both} are both lesson {name}. Leave one out, or renumber your own.")
    values: dict[str, Any] = {"solutions": False, **given, "lessons": lessons}
    values["unmarked"] = tuple(map(str, given.get("unmarked", ())))
    for key in ("questions", "quiz_questions", "files"):
        values[key] = tuple(_inside(str(path)) for path in given.get(key, ()))
    if "marked" in given:
        values["marked"] = tuple(map(lesson_key, given["marked"]))
        if strays := set(values["marked"]) - {lesson.name for lesson in lessons}:
            raise ValueError(f"marked has {min(strays)}, which is not in lessons. Add it there.")
    return Edition(file=file, **values)


def _lesson(entry: str, installed: dict[str, Lesson]) -> Lesson:
    if entry.endswith(".ipynb"):
        return Lesson(lesson_key(_inside(entry)), _inside(entry), own=True)
    if lesson_key(entry) not in installed:
        raise ValueError(
            f"lessons has {entry}, but the installed lessons are {', '.join(installed)}. "
            'Give one of those, or the path of your own notebook, such as "notebooks/mine.ipynb".'
        )
    return installed[lesson_key(entry)]


def _inside(path: str) -> str:
    tidy = PurePosixPath(path.replace("\\", "/"))
    if tidy.is_absolute() or ".." in tidy.parts or ":" in path or not tidy.parts:
        raise ValueError(f"{path} is not inside the edition's folder. Move it there.")
    return tidy.as_posix()
