"""Keeping the answers file whole, whatever else is running or goes wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from filelock import FileLock

from bmeg_eval._shared.writing import write_whole
from bmeg_eval.practice import saved
from bmeg_eval.practice.saved import Answers

Change = Callable[[Answers], object]

_WAIT = 20  # seconds to wait for another notebook


@dataclass
class Store:
    """One answers file. Changes that could not be written are kept, and tried again next time."""

    path: Path | None  # None keeps everything in memory
    _unsaved: list[Change] = field(default_factory=list)
    _notices: list[str] = field(default_factory=list)

    def read(self) -> Answers:
        """The answers as they stand."""
        try:
            answers = self._load()
        except saved.Damaged:
            self._write()
            answers = self._load_or_blank()
        except (OSError, saved.TooNew) as error:
            self._could_not_save(error)
            answers = saved.blank()
        for change in self._unsaved:
            change(answers)
        return answers

    def update(self, change: Change) -> None:
        """Apply a change to the file's latest contents."""
        self._unsaved.append(change)
        self._write()

    def notices(self) -> list[str]:
        """What has gone wrong since this was last asked."""
        found, self._notices = list(dict.fromkeys(self._notices)), []
        return found

    def _load(self) -> Answers:
        if self.path is None or not self.path.exists():
            return saved.blank()
        return saved.decode(self.path.read_bytes())

    def _load_or_blank(self) -> Answers:
        try:
            return self._load()
        except (OSError, ValueError):
            return saved.blank()

    def _write(self) -> None:
        if self.path is None:
            return
        try:
            with FileLock(self.path.with_name(".answers.lock"), timeout=_WAIT):
                try:
                    answers = self._load()
                except saved.Damaged as damage:
                    self._set_aside(self.path, damage)
                    answers = saved.blank()
                for change in self._unsaved:
                    change(answers)
                write_whole(self.path, saved.encode(answers))
            self._unsaved.clear()
        except (OSError, saved.TooNew) as error:
            self._could_not_save(error)

    def _set_aside(self, path: Path, damage: Exception) -> None:
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
        self._notices.append(
            f"`{path.name}` was damaged ({damage}). It is kept as `{aside.name}`, and a new one is "
            "started. Run your notebooks again, from `sign_in`, to fill it."
        )

    def _could_not_save(self, error: Exception) -> None:
        reason = getattr(error, "strerror", None) or error
        self._notices.append(
            f"Your work is not saved in `{saved.FILE_NAME}` ({reason}). Checking still works. "
            "To keep your answers, work in a folder that you can write to."
        )
