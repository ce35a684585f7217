"""`bmeg-eval init`: one's own copy of the course, which an update never spoils."""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from bmeg_eval._shared.edition import DEFAULT_FOLDER, Edition, current_edition
from bmeg_eval._shared.folders import MARKER, course_root
from bmeg_eval._shared.keeping import Changes, set_aside, write_keeping_edits
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course.contents import instructor_files, student_files
from bmeg_eval.course.lessons import MANIFEST, work_folder

INSTRUCTOR = f"{MARKER}/instructor"  # a work folder that has this file gets the full lessons


def update(folder: Path, files: Mapping[str, bytes]) -> Changes:
    """Bring the work folder up to date, leaving every edited file as it is."""
    return write_keeping_edits(folder, files, retire=lambda name: True, record=MANIFEST)


def rescue(folder: Path, files: Mapping[str, bytes]) -> Iterator[str]:
    """Set aside each notebook that a failed save has spoilt, and say what takes its place."""
    for name, fresh in files.items():
        path = folder / name
        if path.suffix != ".ipynb" or not path.is_file() or path.read_bytes() == fresh:
            continue
        if not _is_whole(path):
            aside = set_aside(path, f"{path.name}.damaged-{{}}")
            # Jupyter keeps the first while it saves, and the second at each Ctrl+S.
            copies = (f".~{path.name}", f".ipynb_checkpoints/{path.stem}-checkpoint.ipynb")
            last = next(filter(_is_whole, (path.parent / copy for copy in copies)), None)
            if last:
                write_whole(path, last.read_bytes())
            instead = "Jupyter's last good copy of it" if last else "a fresh copy"
            yield f"{name} was empty or damaged. It is kept as {aside.name}; you have {instead}."


def _is_whole(notebook: Path) -> bool:
    """Jupyter opens an emptied file as a blank notebook, and may have saved it so."""
    try:
        return any(cell["source"] for cell in json.loads(notebook.read_bytes())["cells"])
    except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
        return False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=f"the work folder (default: the one you are in, or else ./{DEFAULT_FOLDER})",
    )
    parser.add_argument(
        "--instructor",
        action="store_true",
        help="from now on give this folder the full lessons, with speaker notes and checks",
    )


def prepare(folder: Path, instructor: bool = False) -> Edition:
    """Make or update the work folder, say what happened, and return its edition."""
    if folder.resolve() == course_root().resolve():
        raise ValueError(f"{folder} is the course's master copy. Name another folder to work in.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to work in.")
    edition = current_edition(folder.resolve())
    instructor |= (folder / INSTRUCTOR).exists() or edition.folder == folder.resolve()
    files = instructor_files() if instructor else student_files(edition)
    if instructor:
        write_whole(folder / INSTRUCTOR, b"")
    rescued = list(rescue(folder, files))
    changes = update(folder, files)
    what = f"“{edition.title}”" if edition.file else "The course"
    counts = f"{len(changes.added)} files added, {len(changes.refreshed)} refreshed"
    counts += f", {len(changes.removed)} removed" * bool(changes.removed)
    first = f"{'The full course' if instructor else what} is in {folder} ({counts})."
    print(first, *rescued, *changes.notices(), sep="\n", flush=True)
    return edition


def run(args: argparse.Namespace) -> int:
    prepare(work_folder(args.folder), args.instructor)
    return 0
