"""`bmeg-eval init`: a student's own copy of the course, which an update never spoils."""

import argparse
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bmeg_eval._shared.folders import MARKER, course_root, enclosing_work_folder
from bmeg_eval._shared.writing import write_whole

DEFAULT_FOLDER = Path("bmeg-course")
MANIFEST = Path(MARKER, "manifest.json")
_PARTS = ("notebooks", "exercises", "data")


@dataclass
class Changes:
    """What `update` did, as paths within the work folder."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # edited, and the course has moved on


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
    given, changes = _read_manifest(folder), Changes()
    for path in course_files(source):
        name, content, copy = path.as_posix(), (source / path).read_bytes(), folder / path
        latest = _digest(content)
        current = _digest(copy.read_bytes()) if copy.exists() else None
        if current in (None, given.get(name), latest):
            if current != latest:
                write_whole(copy, content)
                (changes.refreshed if current else changes.added).append(name)
            given[name] = latest
        elif given.get(name) != latest:
            changes.outdated.append(name)
    write_whole(folder / MANIFEST, json.dumps(given, indent=1).encode("ascii"))
    return changes


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}  # with no record, any file that differs counts as edited


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=f"the work folder (default: the one you are in, or else ./{DEFAULT_FOLDER})",
    )


def work_folder(named: Path | None = None) -> Path:
    """The folder named, or the work folder that we are inside, or the default."""
    if named:
        return named.expanduser().absolute()
    return enclosing_work_folder() or DEFAULT_FOLDER.absolute()


def run(args: argparse.Namespace) -> int:
    folder = work_folder(args.folder)
    changes = update(folder, course_root())
    print(
        f"The course is in {folder}",
        f"({len(changes.added)} files added, {len(changes.refreshed)} refreshed).",
        flush=True,
    )
    for name in changes.outdated:
        print(f"Kept your edited {name}, which has a newer version.")
    if changes.outdated:
        print("To get a newer version, rename your file and run this command again.", flush=True)
    return 0
