"""Where a student's answers are, who they are, and which numbers they have."""

import contextlib
import hashlib
import os
import platform
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from bmeg_eval._shared.folders import enclosing_work_folder
from bmeg_eval.practice import saved
from bmeg_eval.practice.questions import Exercise, Numbers
from bmeg_eval.practice.registry import find
from bmeg_eval.practice.store import Store

PREVIEW = "BMEG_EVAL_PREVIEW"  # set while a notebook is run only to store what it shows


class Dealt(NamedTuple):
    """A question with one student's numbers."""

    name: str  # its id, with "#2" after it in the second set for revision
    question: Exercise
    seed: str
    variant: int  # negative in revision
    numbers: Numbers

    @property
    def draw(self) -> tuple[str, int] | None:
        """What fixes the numbers, if they can vary."""
        return (self.seed, self.variant) if self.question.varies else None

    def owns(self, attempt: saved.Attempt) -> bool:
        """Whether an attempt was made on these numbers."""
        return self.draw in (None, (attempt["seed"], attempt["variant"]))


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _work_folder(start: Path) -> Path | None:
    with contextlib.suppress(OSError):  # the current folder may have been deleted
        start = start.absolute()
        if marked := enclosing_work_folder(start):
            return marked
        for folder in (start, start.parent):  # a copy may have lost its hidden files
            if (folder / saved.FILE_NAME).is_file():
                return folder if (folder / "exercises").is_dir() else None
    return None


@dataclass
class Kernel:
    """What lasts only until the kernel is restarted."""

    saving: bool = True
    hints_given: Counter[str] = field(default_factory=Counter)
    watchers: dict[str, Callable[[str], None]] = field(default_factory=dict)
    _stores: dict[Path | None, Store] = field(default_factory=dict)
    _last_folder: Path | None = field(default_factory=lambda: _work_folder(Path()))
    _calls: Counter[tuple[str, object]] = field(default_factory=Counter)

    def notebook_folder(self) -> Path:
        """Where the kernel started, whatever `os.chdir` has done since."""
        try:
            return Path(getattr(_shell(), "starting_dir", None) or Path.cwd())
        except OSError:  # the current folder has been deleted
            return Path()

    def work_folder(self) -> Path | None:
        """The work folder, which is not left behind by `os.chdir`."""
        places = filter(None, (self.notebook_folder(), Path(), self._last_folder))
        self._last_folder = next(filter(None, map(_work_folder, places)), None)
        return self._last_folder

    def folder(self) -> Path:
        """Where the answers are kept."""
        return self.work_folder() or self.notebook_folder()

    @property
    def store(self) -> Store:
        saving = self.saving and not os.environ.get(PREVIEW)
        path = self.folder() / saved.FILE_NAME if saving else None
        return self._stores.setdefault(path, Store(path))

    def login(self) -> str:
        """The id that a class server gives, which a student cannot change."""
        name = os.environ.get("BMEG_EVAL_STUDENT") or os.environ.get("JUPYTERHUB_USER") or ""
        return saved.student_id(name) if self.store.path else ""

    def student(self, answers: saved.Answers) -> str:
        return self.login() or str(answers["student"])

    def fresh_seed(self, answers: saved.Answers) -> str:
        """What new numbers are drawn from. Guests too get numbers of their own."""
        student, path = self.student(answers), self.store.path
        if student != saved.GUEST or path is None:
            return student
        place = f"{platform.node()} {path}".encode("utf-8", "replace")
        return f"{saved.GUEST}:{hashlib.sha256(place).hexdigest()[:8]}"

    def deal(self, name: str) -> Dealt:
        """The question with its numbers, which are noted the first time so that they stay."""
        question_id, mark, number = str(name).strip().rpartition("#")
        answers = self.store.read()
        if mark and number.isdecimal() and 1 <= int(number) <= len(answers["revisions"]):
            question, variant = find(question_id), -int(number)
            name, seed = f"{question.id}#{number}", answers["revisions"][-variant - 1]["seed"]
            return Dealt(name, question, seed, variant, question.variant(seed, variant))
        question = find(name)
        if question.varies and question.id not in answers["questions"]:
            self.store.update(self.opening(question.id, answers))
            answers = self.store.read()
        record = self.opening(question.id, answers)(answers)
        seed, variant = record["seed"], record["variant"]
        return Dealt(question.id, question, seed, variant, question.variant(seed, variant))

    def opening(
        self, question_id: str, answers: saved.Answers
    ) -> Callable[[saved.Answers], dict[str, Any]]:
        """A function that finds this question's record in the file, or starts it."""
        kept = "" if self.login() and answers["seed"] == saved.GUEST else answers["seed"]
        seed = kept or self.fresh_seed(answers)
        return lambda latest: saved.entry(latest, question_id, seed)

    def request(self, what: str) -> str:
        """A name for this call that is the same whenever its cell, or script, is run again."""
        shell = _shell()
        parent = getattr(shell, "parent_header", None) or {}
        source = shell.user_ns.get("_ih", [""])[-1] if shell else sys.argv[0]
        cell = str(parent.get("metadata", {}).get("cellId") or source)
        run = what, getattr(shell, "execution_count", None)
        self._calls[run] += 1
        digest = hashlib.sha256(cell.encode("utf-8", "replace")).hexdigest()
        return f"{digest[:8]}/{self._calls[run]}"

    def changed(self, name: str = "") -> None:
        """Tell the forms on the page that this question, or everything, is out of date."""
        for watcher in list(self.watchers.values()):
            watcher(name)
