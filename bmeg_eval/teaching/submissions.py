"""Every file in a course site's download or on a class server. Nothing is unpacked or run."""

import contextlib
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from bmeg_eval._shared.edition import DEFAULT_FOLDER
from bmeg_eval._shared.folders import legible
from bmeg_eval.practice import saved

MAX_FILE, MAX_ZIP = 5_000_000, 200_000_000  # bytes: an answers file, and a zip inside a zip
_ZIPS = 3  # inside one another
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_LITTER = re.compile(
    r"__MACOSX|__pycache__|\._(?!\d+_assignsubmission).*|\.DS_Store|Thumbs\.db|desktop\.ini"
    r"|\.(ipynb_checkpoints|git|venv|bmeg-eval)"
)
_RECEIPT = re.compile(r".*_attempt_\d{4}(-\d\d){5}\.txt")
_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")

Place = tuple[str, ...]
Opener = Callable[[], IO[Any]]


@dataclass(frozen=True, eq=False)
class Found:
    """One file: the answers in it, or else why it has none."""

    place: Place
    answers: saved.Answers | None = None
    reason: str = ""
    broken: bool = False  # it was meant to hold answers
    our_fault: bool = False  # it may be sound, but cannot be read here
    receipt: str | None = None  # the text that Blackboard adds to each attempt

    @property
    def name(self) -> str:
        return legible("/".join(self.place))


def find_submissions(source: Path, skip: Callable[[Path], bool] = lambda _: False) -> list[Found]:
    """Search a folder or a zip file."""
    if source.is_dir():
        return list(_in_folder(source, (), skip))
    if not zipfile.is_zipfile(source):
        raise ValueError(
            f"{source} is not a folder or a zip file. Give the downloaded submissions."
        )
    try:
        return list(_in_zip(source, (), 1))
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is damaged. Download it again.") from None


def find_in_homes(homes: Path, listed: Callable[[str], bool]) -> list[Found]:
    """The answers of each user who has a work folder, or who is `listed` and may have one."""
    if not homes.is_dir():
        raise ValueError(f"--homes is {homes}, which is not a folder. Give one such as /home.")
    found: list[Found] = []
    for home in sorted(homes.iterdir()):
        path = home / DEFAULT_FOLDER / saved.FILE_NAME
        place = path.relative_to(homes).parts
        try:
            path.lstat()
            # A link could lead to a classmate's file, which whoever grades can read.
            if not path.resolve().is_relative_to(home.resolve()) or not path.is_file():
                found.append(Found(place, reason="it is a link, not a file", broken=True))
            else:
                found += _in_file(place, partial(path.open, "rb"), 0)
        except (FileNotFoundError, NotADirectoryError):
            if path.parent.is_dir():
                found.append(Found(place, reason="no answer has been saved"))
        except (OSError, RuntimeError) as error:
            found += [_failure(place, error)] * listed(home.name)
    return found


def _in_folder(folder: Path, place: Place, skip: Callable[[Path], bool]) -> Iterator[Found]:
    children = [child for child in sorted(folder.iterdir()) if not _LITTER.fullmatch(child.name)]
    if place and not children:
        yield Found(place, reason="it is an empty folder")
    for child in (child for child in children if not skip(child)):
        here = (*place, child.name)
        try:
            if child.is_file():
                yield from _in_file(here, partial(child.open, "rb"), 0)
            elif child.is_dir() and not child.is_symlink():
                yield from _in_folder(child, here, skip)
            else:  # it may lead round in a circle
                yield Found(here, reason="it is a link, which is not followed")
        except OSError as error:
            yield _failure(here, error)


def _in_zip(source: Path | IO[bytes], place: Place, zips: int) -> Iterator[Found]:
    with zipfile.ZipFile(source) as archive:
        entries = {entry: _parts(entry) for entry in archive.infolist()}
        filled = {parts[:end] for parts in entries.values() for end in range(len(parts))}
        for entry, parts in sorted(entries.items(), key=lambda item: item[1]):
            if any(map(_LITTER.fullmatch, parts)) or not parts:
                continue
            if not entry.is_dir():
                yield from _in_file(place + parts, partial(archive.open, entry), zips)
            elif parts not in filled:
                yield Found(place + parts, reason="it is an empty folder")


def _parts(entry: zipfile.ZipInfo) -> Place:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS and others write UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))


def _in_file(place: Place, opener: Opener, zips: int) -> list[Found]:
    name = place[-1].lower()
    try:
        if name.endswith(".zip"):
            if zips >= _ZIPS:
                reason = "it is a zip inside too many others; unpack it first"
                return [Found(place, reason=reason, broken=True, our_fault=True)]
            inside = list(_in_zip(io.BytesIO(_read(opener, MAX_ZIP)), place, zips + 1))
            return inside or [Found(place, reason="it is an empty zip file")]
        if _RECEIPT.fullmatch(name):
            return [Found(place, receipt=_read(opener, MAX_FILE).decode("utf-8", "replace"))]
        if re.search(r"\.json(\.txt)?$|answers[^.]*(\.txt)?$", name):
            return [Found(place, saved.decode(_read(opener, MAX_FILE)))]
    except saved.NotAnswers as error:  # a whole work folder holds other JSON files too
        return [Found(place, reason=str(error), broken="answers" in name)]
    except _UNREADABLE as error:
        return [_failure(place, error)]
    if name.endswith(_ARCHIVES):
        return [Found(place, reason="only .zip archives can be opened", broken=True)]
    kind = "a notebook, and answers are not kept in it" if name.endswith(".ipynb") else ""
    return [Found(place, reason=f"it is {kind or 'not an answers file'}")]


def _failure(place: Place, error: Exception) -> Found:
    ours = isinstance(error, saved.TooNew | PermissionError)
    reason = "it is not a zip file that opens" if isinstance(error, zipfile.BadZipFile) else error
    if isinstance(error, PermissionError):
        reason = "you are not allowed to read it"
    return Found(place, reason=str(reason), broken=True, our_fault=ours)


def _read(opener: Opener, limit: int) -> bytes:
    with opener() as file:
        content: bytes = file.read(limit + 1)
    if len(content) > limit:
        raise ValueError(f"it is larger than {limit // 10**6} MB")
    return content
