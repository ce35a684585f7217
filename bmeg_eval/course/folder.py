"""`bmeg-eval init`: a student's own copy of the course, which an update never spoils."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from bmeg_eval._shared.folders import course_root
from bmeg_eval._shared.keeping import Changes, write_keeping_edits
from bmeg_eval.course.lessons import DEFAULT_FOLDER, MANIFEST, work_folder

_PARTS = ("notebooks", "exercises", "data")


def course_files(source: Path) -> Iterator[Path]:
    """The files that a student gets, relative to `source`."""
    for part in _PARTS:
        for path in sorted((source / part).rglob("*")):
            name = path.relative_to(source)
            if path.is_file() and not any(step.startswith((".", "__")) for step in name.parts):
                yield name


def update(folder: Path, source: Path) -> Changes:
    """Copy the course from `source` into `folder`, leaving every edited file as it is."""
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} is the course's master copy. Name another folder to work in.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to work in.")
    files = {path.as_posix(): (source / path).read_bytes() for path in course_files(source)}
    return write_keeping_edits(folder, files, record=MANIFEST)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=f"the work folder (default: the one you are in, or else ./{DEFAULT_FOLDER})",
    )


def run(args: argparse.Namespace) -> int:
    folder = work_folder(args.folder)
    changes = update(folder, course_root())
    print(
        f"The course is in {folder}",
        f"({len(changes.added)} files added, {len(changes.refreshed)} refreshed).",
        flush=True,
    )
    for line in changes.notices():
        print(line, flush=True)
    return 0
