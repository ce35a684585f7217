"""Writing files into someone's folder without ever replacing one that they edited."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from bmeg_eval._shared.writing import write_whole

RECORD = ".bmeg-eval-written.json"


@dataclass
class Changes:
    """What `write_keeping_edits` did, as paths within the folder."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # edited, so the newer version was held back
    removed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # edited, and otherwise it would have gone
    along: list[str] = field(default_factory=list)  # not edited, but of a set with one that is

    def notices(self) -> list[str]:
        """A line for each edited file that was kept."""
        lines = [f"Kept your edited {name}, which has a newer version." for name in self.outdated]
        if self.along:
            lines.append(f"Kept what goes with it too: {', '.join(self.along)}.")
        if lines:
            lines.append("To get a newer version, rename your file and run this command again.")
        return lines + [f"Kept your edited {name}, which is no longer used." for name in self.left]


def write_keeping_edits(
    folder: Path,
    files: Mapping[str, bytes],
    *,
    retire: Callable[[str], bool] = lambda name: False,
    record: str = RECORD,
    durable: Callable[[str], bool] = lambda name: True,
) -> Changes:
    """Write `files`, named with forward slashes, except over a file that is not as we left it.

    A file from an earlier call that is not among `files` is deleted, if it is untouched and
    `retire` says so. The file `record` holds the digest of everything that was written.
    """
    given, changes = _read_record(folder / record), Changes()
    try:
        for name, content in files.items():
            latest, current = _digest(content), _digest_of(folder / name)
            if current in (None, given.get(name), latest):
                if current != latest:
                    write_whole(folder / name, content, durable=durable(name))
                    (changes.refreshed if current else changes.added).append(name)
                given[name] = latest
            elif given.get(name) != latest:
                changes.outdated.append(name)
        for name in [name for name in given if name not in files and retire(name)]:
            inside = (folder / name).resolve().is_relative_to(folder.resolve())
            current = _digest_of(folder / name) if inside else None
            if current == given[name]:
                (folder / name).unlink()
                changes.removed.append(name)
            elif current:
                changes.left.append(name)
            del given[name]
    finally:  # or else the files written before a failure would count as edited
        write_whole(folder / record, json.dumps(given, indent=1).encode("ascii"))
    return changes


def write_together(
    folder: Path, files: Mapping[str, bytes], names: list[str], record: str
) -> Changes:
    """Replace the files called `names` by `files`: all, or none if an edit is in the way."""
    given = _read_record(folder / record)
    edited = [name for name in names if is_edited(folder, name, record)]
    latest = {name: _digest(content) for name, content in files.items()}
    held = [n for n in edited if latest.get(n, "") not in (given.get(n), _digest_of(folder / n))]
    if held:
        return Changes(outdated=held, along=[n for n in names if n in given and n not in held])
    return write_keeping_edits(folder, files, retire=names.__contains__, record=record)


def recorded(folder: Path, record: str) -> list[Path]:
    """The files that were written under this record."""
    return [folder / name for name in _read_record(folder / record)]


def is_edited(folder: Path, name: str, record: str = RECORD) -> bool:
    """Whether the file is there, and is not what `write_keeping_edits` wrote."""
    return _digest_of(folder / name) not in (None, _read_record(folder / record).get(name))


def set_aside(path: Path, pattern: str) -> Path:
    """Rename a file to the first free name that `pattern` gives for 1, 2, 3 and so on."""
    names = (path.with_name(pattern.replace("{}", str(number))) for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.exists() else None


def _read_record(path: Path) -> dict[str, str]:
    try:
        return {str(name): digest for name, digest in dict(json.loads(path.read_bytes())).items()}
    except (FileNotFoundError, TypeError, ValueError):
        return {}  # with no record, any file that differs counts as edited
