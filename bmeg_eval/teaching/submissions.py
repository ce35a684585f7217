"""Finding the answers files in a course site's download, however it names and nests them."""

import io
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from bmeg_eval.practice import saved

MAX_FILE, MAX_ZIP = 5_000_000, 200_000_000  # bytes: an answers file, and a zip inside a zip
_DEPTH, _ZIPS = 12, 3
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)

Place = Path | zipfile.Path


@dataclass
class Submissions:
    """The answers that were found, by where they were, and what could not be used."""

    answers: dict[str, saved.Answers] = field(default_factory=dict)
    problems: list[tuple[str, str]] = field(default_factory=list)

    def _count(self) -> int:
        return len(self.answers) + len(self.problems)

    def _search(self, folder: Place, where: str, depth: int, zips: int, top: bool) -> None:
        children: list[Place] = [c for c in folder.iterdir() if not c.name.startswith((".", "__"))]
        others = []
        for child in sorted(children, key=lambda child: child.name):
            before, name = self._count(), where + child.name
            try:
                self._visit(child, name, depth, zips, top and len(children) == 1)
            except _UNREADABLE as error:
                self.problems.append((name, f"not graded: {error}"))
            if top and self._count() == before:
                if child.is_dir() or name.lower().endswith(".zip"):
                    self.problems.append((name, f"not graded: it holds no {saved.FILE_NAME}"))
                else:
                    others.append(name)
        if others:
            more = f" and {len(others) - 3} more" if len(others) > 3 else ""
            self.problems.append((", ".join(others[:3]) + more, "passed over: not answers files"))

    def _visit(self, place: Place, name: str, depth: int, zips: int, top: bool) -> None:
        lower = place.name.lower()
        if isinstance(place, Path) and place.is_symlink() and place.is_dir():
            return  # it may lead round in a circle
        if depth > _DEPTH or zips > _ZIPS:
            raise ValueError("it is nested too deeply; unpack it first")
        if place.is_dir():
            self._search(place, f"{name}/", depth + 1, zips, top)
        elif lower.endswith(".zip"):
            source = place if isinstance(place, Path) else io.BytesIO(_read(place, MAX_ZIP))
            with zipfile.ZipFile(source) as archive:
                self._search(zipfile.Path(archive), f"{name}/", depth + 1, zips + 1, top)
        elif lower.endswith((".json", ".json.txt")):
            try:
                self.answers[name] = saved.decode(_read(place, MAX_FILE))
            except saved.NotAnswers:  # a whole work folder holds other JSON files too
                if "answers" in lower:
                    raise


def _read(place: Place, limit: int) -> bytes:
    with place.open("rb") as file:
        content: bytes = file.read(limit + 1)
    if len(content) > limit:
        raise ValueError(f"it is larger than {limit // 10**6} MB")
    return content


def find_submissions(source: Path) -> Submissions:
    """Search a folder or a zip file. Nothing is unpacked, and nothing is run."""
    found = Submissions()
    if source.is_dir():
        found._search(source, "", 0, 0, top=True)
    elif zipfile.is_zipfile(source):
        found._visit(source, source.name, 0, 0, top=True)
    else:
        raise ValueError(
            f"{source} is not a folder or a zip file. Give the downloaded submissions."
        )
    return found
