"""Keeping the answers file whole, whatever else is running or goes wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bmeg_eval._shared.keeping import set_aside
from bmeg_eval._shared.writing import locked, write_whole
from bmeg_eval.practice import saved
from bmeg_eval.practice.saved import Answers

_BACKUP = ".answers.backup"  # what is typed into a form is kept nowhere else

Change = Callable[[Answers], object]


@dataclass
class Store:
    """One answers file. Changes that could not be written are kept, and tried again next time."""

    path: Path | None  # None keeps everything in memory
    _unsaved: list[Change] = field(default_factory=list)
    _notices: list[str] = field(default_factory=list)
    _copy_wanted: bool = False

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

    @property
    def is_saved(self) -> bool:
        """Whether everything so far is in the file."""
        return self.path is not None and not self._unsaved

    def copy_for(self, student: str) -> Path | None:
        """Write the copy to hand in, which every later write keeps up to date."""
        self._copy_wanted = True
        self.update(lambda answers: answers.update(student=student))
        written, self._copy_wanted = not self._copy_wanted, False
        return self.path.with_name(saved.hand_in_name(student)) if self.path and written else None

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
            with locked(self.path):
                try:
                    answers = self._load()
                except saved.Damaged as damage:
                    answers = self._recover(self.path, damage)
                before = saved.encode(answers), answers["student"]
                for change in self._unsaved:
                    change(answers)
                write_whole(self.path, saved.encode(answers))
                self._unsaved.clear()
                write_whole(self.path.with_name(_BACKUP), saved.encode(answers))
                self._renew_copy(self.path, answers, *before)
        except (OSError, saved.TooNew) as error:
            self._could_not_save(error)

    def _renew_copy(self, path: Path, answers: Answers, content: bytes, student: str) -> None:
        """A stale copy would lose marks. One with other work in it is never overwritten."""
        old, new = (path.with_name(saved.hand_in_name(s)) for s in (student, answers["student"]))
        ours = old.is_file() and old.read_bytes() == content
        if ours or self._copy_wanted:
            if new.is_file() and new.read_bytes() not in (content, saved.encode(answers)):
                aside = set_aside(new, f"{new.name}.earlier-{{}}")
                self._notices.append(
                    f"Another `{new.name}` was here. It is kept as `{aside.name}`."
                )
            write_whole(new, saved.encode(answers))
            self._copy_wanted = False
            if ours and old != new:
                old.unlink()

    def _recover(self, path: Path, damage: Exception) -> Answers:
        aside = set_aside(path, f"{path.name}.damaged-{{}}")
        try:
            answers = saved.decode(path.with_name(_BACKUP).read_bytes())
            now = "your work is restored from its backup"
        except (OSError, ValueError):
            answers, now = saved.blank(), "a new one is started. Sign in again"
        self._notices.append(
            f"`{path.name}` was damaged ({damage}). It is kept as `{aside.name}`, and {now}."
        )
        return answers

    def _could_not_save(self, error: Exception) -> None:
        reason = getattr(error, "strerror", None) or error
        self._notices.append(
            f"Your work is not saved in `{saved.FILE_NAME}` ({reason}). Checking still works. "
            "To keep your answers, work in a folder that you can write to."
        )
