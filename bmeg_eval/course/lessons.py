"""Find the edition's lessons, and read them."""

import re
import sys
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from bmeg_eval._shared.edition import (
    DEFAULT_FOLDER,
    FILE_NAME,
    Edition,
    Lesson,
    current_edition,
    lesson_key,
)
from bmeg_eval._shared.folders import MARKER, course_root, enclosing_work_folder
from bmeg_eval._shared.keeping import is_edited
from bmeg_eval.course.adapting import adapt, link
from bmeg_eval.course.student_copy import is_student_copy

MANIFEST = f"{MARKER}/manifest.json"
_FOLD_START, _FOLD_END = "<details><summary>Speaker notes</summary>\n\n", "\n\n</details>"


def work_folder(named: Path | None = None) -> Path:
    """The folder named, or the work folder that we are inside, or the default."""
    if named:
        return named.expanduser().absolute()
    return enclosing_work_folder() or DEFAULT_FOLDER.absolute()


def edition_here() -> Edition:
    """The edition that commands follow, also when they are run beside the default work folder."""
    return current_edition()


def require_full_course() -> None:
    if course_root().name == "_course" and (course_root() / FILE_NAME).exists():
        raise ValueError(
            "The installed bmeg-eval is an edition built for students, without the full lessons. "
            "Install the whole course again, and try your edition in another environment."
        )


def source_of(name: str, edition: Edition, *, own: bool = False) -> Path:
    """The instructor's file if it is their own or they edited ours, or else the installed one."""
    folder = edition.folder if edition.file else work_folder()
    if own:
        return folder / name
    if is_edited(folder, name, MANIFEST) and not edition.built:
        if not is_student_copy(read_as_saved(folder / name)):
            return folder / name
        _passed_over(folder / name)
    return course_root() / name


@cache
def _passed_over(students_copy: Path) -> None:
    print(
        f"{students_copy} is a student's copy, so the full lesson is used in its place.",
        "To edit the full lessons, run: bmeg-eval lab FOLDER --instructor",
        file=sys.stderr,
    )


def lessons_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def all_lessons() -> list[Path]:
    """The full copy of each of the edition's lessons, in order, with the instructor's edits."""
    edition = current_edition()
    found = [source_of(lesson.path, edition, own=lesson.own) for lesson in edition.lessons]
    if edition.file:
        return found
    names = {path.name for path in found}
    added = [path for path in lessons_in(work_folder() / "notebooks") if path.name not in names]
    return sorted(found + added, key=lambda path: path.name)


def find_lesson(wanted: str) -> Path:
    """A lesson by its number, part of its name, or the path of any notebook."""
    if wanted.endswith(".ipynb") and Path(wanted).is_file():
        return Path(wanted).absolute()
    lessons = all_lessons()
    if wanted.isdecimal():
        found = [path for path in lessons if lesson_key(path.name) == lesson_key(wanted)]
    else:
        part = re.sub("[ -]", "_", wanted.lower())
        found = [path for path in lessons if part in re.sub("[ -]", "_", path.name.lower())]
    if len(found) != 1:
        problem = "Several lessons match" if found else "No lesson matches"
        names = ", ".join(path.stem for path in found or lessons)
        raise ValueError(f"{problem} {wanted!r}. Give the number of one of: {names}.")
    return found[0]


def read(lesson: Path) -> Any:
    """The notebook. If it is one of an edition's lessons, its map and links follow the edition."""
    notebook, edition = read_as_saved(lesson), current_edition()
    places = (each.path for each in edition.lessons if each.path.split("/")[-1] == lesson.name)
    if edition.file and (place := next(places, None)):
        Fitting(edition).fit(notebook, place)
    return notebook


def read_as_saved(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except FileNotFoundError:
        raise ValueError(f"There is no notebook {path}. Check its name and folder.") from None
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a notebook that Jupyter can open.") from error


def title_of(notebook: Any) -> str:
    """The first heading, or nothing."""
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", "\n".join(texts), re.MULTILINE)
    return heading[1].strip() if heading else ""


class Fitting:
    """The notebooks of an edition, by their names in a work folder, and how they link up."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.sources: dict[str, Path] = {}
        self.made: dict[str, Any] = {}  # for own questions that no exercise notebook asks
        self.exercises: dict[str, list[str]] = {}  # for each lesson
        root = course_root()
        installed = [*root.glob("notebooks/*.ipynb"), *root.glob("exercises/**/*.ipynb")]
        self.left_out = {path.relative_to(root).as_posix() for path in installed}
        for lesson in edition.lessons:
            self._add(lesson)
        self.left_out -= self.sources.keys()
        if edition.questions and not edition.built:
            self._add_own_questions()

    def _add(self, lesson: Lesson) -> None:
        name = PurePosixPath(lesson.path).name
        practice, solved = f"exercises/{name}", f"exercises/solutions/{name}"
        self.left_out.add(solved)
        for place in [lesson.path, practice, *[solved] * self.edition.solutions]:
            path = course_root() / place
            if self.edition.file:
                path = source_of(place, self.edition, own=lesson.own)
            if place == lesson.path or path.is_file():
                self.sources[place] = path
        self.exercises[lesson.path] = [practice] * (practice in self.sources)

    def _add_own_questions(self) -> None:
        from bmeg_eval.course.exercises import asked_in, exercise_notebook
        from bmeg_eval.practice.own import own_questions

        questions = own_questions(self.edition)
        for lesson in self.edition.lessons:
            places = self.exercises[lesson.path]
            mine = [q for q in questions if lesson_key(q.lesson) == lesson.name]
            for place in [lesson.path, *places] if mine else ():
                asked = asked_in(read_as_saved(self.sources[place]))
                mine = [question for question in mine if question.id not in asked]
            if mine:
                name = f"exercises/{PurePosixPath(lesson.path).stem}{'_more' * len(places)}.ipynb"
                back = link("the lesson", lesson.path, name)
                self.made[name] = exercise_notebook(mine, self.titles[lesson.path], back)
                places.append(name)

    @cached_property
    def titles(self) -> dict[str, str]:
        paths = {place: self.sources[place] for place in self.exercises}
        return {place: title_of(read_as_saved(path)) or path.stem for place, path in paths.items()}

    def fit(self, notebook: Any, place: str) -> None:
        """Change the notebook that belongs at `place`, so that it speaks of this edition alone."""
        if self.edition.file and not self.edition.built:
            adapt(notebook, place, self.edition, self.titles, self.exercises, self.left_out)


def slide_type(cell: Any) -> str:
    """One of slide, subslide, fragment, skip, notes, or "-" to appear with the cell before."""
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "-")


def hides_code(cell: Any) -> bool:
    return "hide-input" in cell.metadata.get("tags", [])


def folded(notes: str) -> str:
    """Speaker notes give answers away, so in a notebook they open only on a click."""
    return _FOLD_START + unfolded(notes) + _FOLD_END


def unfolded(notes: str) -> str:
    """The notes' own text."""
    return notes.removeprefix(_FOLD_START).removesuffix(_FOLD_END)
