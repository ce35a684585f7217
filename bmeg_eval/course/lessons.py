"""Find the edition's lessons, and read them."""

import re
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from bmeg_eval._shared.edition import FILE_NAME, Edition, Lesson, current_edition, lesson_key
from bmeg_eval._shared.folders import MARKER, course_root, enclosing_work_folder
from bmeg_eval._shared.keeping import is_edited
from bmeg_eval.course.adapting import adapt

DEFAULT_FOLDER = Path("bmeg-course")
MANIFEST = f"{MARKER}/manifest.json"
_FOLD_START, _FOLD_END = "<details><summary>Speaker notes</summary>\n\n", "\n\n</details>"


def work_folder(named: Path | None = None) -> Path:
    """The folder named, or the work folder that we are inside, or the default."""
    if named:
        return named.expanduser().absolute()
    return enclosing_work_folder() or DEFAULT_FOLDER.absolute()


def edition_here() -> Edition:
    """The edition that commands follow, also when they are run beside the default work folder."""
    return current_edition(work_folder() if (work_folder() / FILE_NAME).is_file() else None)


def source_of(name: str, edition: Edition, *, own: bool = False) -> Path:
    """The instructor's file if it is their own or they edited ours, or else the installed one."""
    folder = edition.folder if edition.file else work_folder()
    if own or (is_edited(folder, name, MANIFEST) and not _is_students_copy(folder / name)):
        return folder / name
    return course_root() / name


def _is_students_copy(path: Path) -> bool:
    """A student's copy that was only run and saved is no reason to lose the speaker notes."""
    return False


def lessons_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def all_lessons() -> list[Path]:
    """The full copy of each of the edition's lessons, in order, with the instructor's edits."""
    edition = edition_here()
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
        raise ValueError(f"{problem} {wanted!r}. Give the number or name of one of: {names}.")
    return found[0]


def read(lesson: Path) -> Any:
    """The notebook. If it is one of an edition's lessons, its map and links follow the edition."""
    notebook, edition = read_as_saved(lesson), edition_here()
    places = (each.path for each in edition.lessons if each.path.split("/")[-1] == lesson.name)
    if place := next(places, None):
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
    """What a notebook needs to know of the rest of its edition."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.exercises = {lesson.path: self._exercises(lesson) for lesson in edition.lessons}
        practice = [name for names in self.exercises.values() for name in names]
        solved = [name.replace("exercises/", "exercises/solutions/", 1) for name in practice]
        self.notebooks = [*self.exercises, *practice, *(solved if edition.solutions else [])]
        root = course_root()
        installed = [*root.glob("notebooks/*.ipynb"), *root.glob("exercises/**/*.ipynb")]
        self.left_out = {path.relative_to(root).as_posix() for path in installed}
        self.left_out = self.left_out.union(solved).difference(self.notebooks)
        self._titles: dict[str, str] = {}

    def _exercises(self, lesson: Lesson) -> list[str]:
        name = f"exercises/{PurePosixPath(lesson.path).name}"
        home = self.edition.folder if lesson.own else course_root()
        return [name] if (home / name).is_file() else []

    def titles(self) -> dict[str, str]:
        for lesson in self.edition.lessons if not self._titles else ():
            path = source_of(lesson.path, self.edition, own=lesson.own)
            self._titles[lesson.path] = title_of(read_as_saved(path)) or path.stem
        return self._titles

    def fit(self, notebook: Any, place: str) -> None:
        if self.edition.file and not self.edition.built:
            adapt(notebook, place, self.edition, self.titles(), self.exercises, self.left_out)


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
