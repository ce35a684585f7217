"""Multiple choice, with a reason for every option."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from bmeg_eval._display.blocks import Table
from bmeg_eval.practice.questions import Exercise, Numbers, Verdict
from bmeg_eval.practice.reading import as_saved, tidy_text


class Option(NamedTuple):
    """Something to choose, why it is right or wrong, and the misconception behind a wrong one."""

    text: str
    reason: str
    misconception: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Exercise):
    """A question with lettered options, of which `correct` is the right letter."""

    options: Sequence[Option]
    correct: str

    def __post_init__(self) -> None:
        if self.correct.upper() not in self._lettered():
            letters = ", ".join(self._lettered())
            raise ValueError(f"correct is {self.correct!r} in {self.id!r}. Use one of {letters}.")

    def _lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def statement(self, numbers: Numbers) -> list[str | Table]:
        listed = (f"{letter}. {option.text}" for letter, option in self._lettered().items())
        return [self.prompt, "\n".join(listed)]

    def record(self, answer: object) -> Any:
        return as_saved(answer)

    def judge(self, answer: Any, numbers: Numbers) -> Verdict:
        saved = as_saved(answer)
        if saved is None:
            return Verdict("unattempted")
        typed = _bare(str(saved[0] if isinstance(saved, list) and len(saved) == 1 else saved))
        for letter, option in self._lettered().items():
            if typed in map(_bare, (letter, option.text, f"{letter} {option.text}")):
                if letter == self.correct.upper():
                    return Verdict("correct", option.reason)
                named = (option.misconception,) if option.misconception else ()
                return Verdict("diagnosed", option.reason, named)
        last = ascii_uppercase[len(self.options) - 1]
        return Verdict("wrong", f'Give one letter in quotes, from `"A"` to `"{last}"`.')

    def was_unread(self, verdict: Verdict) -> bool:
        return True  # every option that was read was right or diagnosed

    def worked(self, numbers: Numbers) -> list[Any]:
        reasons = (f"{letter}. {option.reason}" for letter, option in self._lettered().items())
        return ["\n".join(reasons), f"The answer is {self.correct.upper()}."]


def _bare(text: str) -> str:
    """Without the brackets and stops that people put round a letter."""
    return " ".join(re.sub(r"[()\[\]:'\"`]|\.(?!\d)|^option\b", " ", tidy_text(text)).split())
