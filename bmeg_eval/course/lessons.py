"""Find lessons, and read their slide tags."""

from pathlib import Path
from typing import Any

import nbformat

from bmeg_eval._shared.folders import course_root
from bmeg_eval.course.folder import work_folder

_FOLD_START, _FOLD_END = "<details><summary>Speaker notes</summary>\n\n", "\n\n</details>"


def lessons_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def all_lessons() -> list[Path]:
    """The work folder's lessons, with the teacher's edits, or else the installed ones."""
    return lessons_in(work_folder() / "notebooks") or lessons_in(course_root() / "notebooks")


def find_lesson(wanted: str) -> Path:
    """A lesson by its number, part of its name, or the path of any notebook."""
    if wanted.endswith(".ipynb") and Path(wanted).is_file():
        return Path(wanted).absolute()
    lessons = all_lessons()
    if wanted.isdecimal():
        found = [path for path in lessons if int(path.name[:2]) == int(wanted)]
    else:
        part = wanted.lower().replace(" ", "_").replace("-", "_")
        found = [path for path in lessons if part in path.name]
    if len(found) != 1:
        problem = "Several lessons match" if found else "No lesson matches"
        names = ", ".join(path.stem for path in found or lessons)
        raise ValueError(f"{problem} {wanted!r}. Give the number of one of: {names}.")
    return found[0]


def read(lesson: Path) -> Any:
    try:
        return nbformat.read(lesson, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{lesson} is not a notebook that Jupyter can open.") from error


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
