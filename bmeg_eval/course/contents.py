"""The files of a work folder, by their names within it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat

from bmeg_eval._shared.edition import FILE_NAME, Edition
from bmeg_eval._shared.folders import course_root
from bmeg_eval.course.lessons import Fitting, read_as_saved, require_full_course
from bmeg_eval.course.student_copy import student_copy

FINGERPRINTS = "questions.json"  # in a built edition


def instructor_files() -> dict[str, bytes]:
    """The whole course as it is installed, with speaker notes, checks and solutions."""
    require_full_course()
    return files_in(course_root(), "notebooks", "exercises", "data")


def student_files(edition: Edition) -> dict[str, bytes]:
    """Everything that a student gets, and nothing else."""
    if edition.built:
        unseen = {FILE_NAME, FINGERPRINTS, *edition.questions} - set(edition.files)
        return {name: data for name, data in files_in(edition.folder).items() if name not in unseen}
    fitting = Fitting(edition)
    files = files_in(course_root(), "data")
    files |= files_in(edition.folder, *edition.files) if edition.files else {}
    for name in (*fitting.left_out, *edition.quiz_questions, FILE_NAME):
        files.pop(name, None)
    for name, source in fitting.sources.items():
        if name not in fitting.exercises and not edition.file:
            files[name] = source.read_bytes()
            continue
        notebook = read_as_saved(source)
        fitting.fit(notebook, name)
        try:
            files[name] = as_bytes(
                student_copy(notebook) if name in fitting.exercises else notebook
            )
        except ValueError as error:
            raise ValueError(f"In {source}, {error}.") from error
    return files | {name: as_bytes(notebook) for name, notebook in fitting.made.items()}


def as_bytes(notebook: Any) -> bytes:
    """As Jupyter saves it, so that opening and saving a notebook need not count as an edit."""
    return f"{nbformat.v4.writes(notebook)}\n".encode()


def files_in(folder: Path, *parts: str) -> dict[str, bytes]:
    """These files and folders within `folder`, or all of it, without hidden files and caches."""
    found = (path for part in parts or ["."] for path in _walk(folder / part))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def _walk(path: Path) -> Iterator[Path]:
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith((".", "__pycache__")):
                yield from _walk(child)
    elif path.is_file():
        yield path
    else:
        raise ValueError(f"There is no file or folder {path}. Check its name in {FILE_NAME}.")
