"""Keeping the answers file whole, whatever else is running or goes wrong."""

import contextlib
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
            answers = (self.path and _decoded(self.path)) or saved.blank()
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

    def make_room_for(self, student: str) -> None:
        """If the file was taken away and somebody else signs in, its backup is not their work."""
        if self.path and not self.path.exists():
            backup = _decoded(self.path.with_name(_BACKUP))
            if backup and backup["student"] not in (student, saved.GUEST):
                with contextlib.suppress(OSError):
                    aside = set_aside(
                        self.path.with_name(_BACKUP), f"{self.path.name}.earlier-{{}}"
                    )
                    self._notices.append(
                        f"The work of {backup['student']} is kept as `{aside.name}`. "
                        "Sign in with that id, and Hand in adds it again."
                    )

    def _gather(self, path: Path, answers: Answers) -> None:
        """Take in this student's other files here, such as a sync client's conflicted copy.

        All are read at a hand-in. At other times only the one that is about to be replaced is.
        """
        copy = path.with_name(saved.hand_in_name(answers["student"]))
        for file in sorted(path.parent.glob("answers*.json*")) if self._copy_wanted else [copy]:
            other = _decoded(file)
            is_theirs = other and other["student"] == answers["student"]
            if other and is_theirs and not saved.holds_all(answers, other):
                answers.update(saved.merge(answers, other))
                self._notices.append(f"`{file.name}` held more of your work, which is now added.")

    def bring_in(self, other: Answers) -> None:
        """Add the work of another file."""
        self.update(lambda answers: answers.update(saved.merge(answers, other)))

    def notices(self) -> list[str]:
        """What has gone wrong since this was last asked."""
        found, self._notices = list(dict.fromkeys(self._notices)), []
        return found

    def _load(self) -> Answers:
        if self.path and self.path.exists():
            return saved.decode(self.path.read_bytes())
        if self.path and _decoded(self.path.with_name(_BACKUP)):
            raise saved.Damaged("it is missing")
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
                before = answers["student"]
                for change in self._unsaved:
                    change(answers)
                self._gather(self.path, answers)
                content = saved.encode(answers)
                write_whole(self.path, content)
                self._unsaved.clear()
                write_whole(self.path.with_name(_BACKUP), content)
                self._renew_copy(self.path, answers, content, before)
        except (OSError, saved.TooNew) as error:
            self._could_not_save(error)

    def _renew_copy(self, path: Path, answers: Answers, content: bytes, before: str) -> None:
        """A stale copy would lose marks. One with other work in it is never overwritten."""
        old, new = (path.with_name(saved.hand_in_name(s)) for s in (before, answers["student"]))
        if not (self._copy_wanted or old.is_file()):
            return
        for copy in filter(Path.is_file, dict.fromkeys([old, new])):
            held = _decoded(copy)
            if copy != new or not held or not saved.holds_all(answers, held):
                aside = set_aside(copy, f"{copy.name}.earlier-{{}}")
                self._notices.append(f"The earlier `{copy.name}` is kept as `{aside.name}`.")
        write_whole(new, content)
        self._copy_wanted = False

    def _recover(self, path: Path, damage: Exception) -> Answers:
        what = "was missing,"
        if path.exists():
            aside = set_aside(path, f"{path.name}.damaged-{{}}")
            what = f"was damaged ({damage}). It is kept as `{aside.name}`,"
        backup = _decoded(path.with_name(_BACKUP))
        now = (
            "your work is restored from its backup. To start afresh, use a new work folder"
            if backup
            else "a new one is started. Sign in again"
        )
        self._notices.append(f"`{path.name}` {what} and {now}.")
        return backup or saved.blank()

    def _could_not_save(self, error: Exception) -> None:
        reason = getattr(error, "strerror", None) or error
        self._notices.append(
            f"Your work is not saved in `{saved.FILE_NAME}` ({reason}). Checking still works. "
            "To keep your answers, work in a folder that you can write to."
        )


def _decoded(path: Path) -> Answers | None:
    try:
        return saved.decode(path.read_bytes())
    except (OSError, ValueError):
        return None
