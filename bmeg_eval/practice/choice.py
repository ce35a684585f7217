"""Multiple choice, with a reason for every option."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, NamedTuple

from bmeg_eval._display.blocks import Table
from bmeg_eval.practice.options import bare, read_option
from bmeg_eval.practice.questions import Exercise, Numbers, Verdict
from bmeg_eval.practice.reading import as_saved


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
        if self.correct.upper() not in self.lettered():
            letters = ", ".join(self.lettered())
            raise ValueError(f"correct is {self.correct!r} in {self.id!r}. Use one of {letters}.")

    def lettered(self) -> dict[str, Option]:
        """The options by their letters."""
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def statement(self, numbers: Numbers) -> list[str | Table]:
        listed = (f"{letter}. {option.text}" for letter, option in self.lettered().items())
        return [self.prompt, "\n".join(listed)]

    def record(self, answer: object) -> Any:
        return as_saved(answer)

    def chosen(self, answer: Any) -> str | None:
        """The letter of the option that an answer names."""
        saved = as_saved(answer)
        typed = saved[0] if isinstance(saved, list) and len(saved) == 1 else saved
        return None if typed is False else _named(self, str(typed))

    def judge(self, answer: Any, numbers: Numbers) -> Verdict:
        if as_saved(answer) is None:
            return Verdict("unattempted")
        if not (letter := self.chosen(answer)):
            last = ascii_uppercase[len(self.options) - 1]
            advice = f'That does not name one option. Give its letter, from `"A"` to `"{last}"`.'
            return Verdict("unattempted", advice)
        option = self.lettered()[letter]
        if letter == self.correct.upper():
            return Verdict("correct", option.reason)
        named = (option.misconception,) if option.misconception else ()
        return Verdict("diagnosed", option.reason, named)

    def rejudge(self, attempt: Mapping[str, Any], numbers: Numbers) -> Verdict:
        """In format 1 an option's text came before a letter, and a verdict once given stands."""
        right = self.lettered()[self.correct.upper()]
        was_right = attempt.get("format") == 1 and attempt["outcome"] == "correct"
        if was_right and bare(str(attempt["answer"])) == bare(right.text):
            return Verdict("correct", right.reason)
        return super().rejudge(attempt, numbers)

    def how_to_answer(self, numbers: Numbers) -> str:
        return "Think before you check: only your first answer to a choice earns its mark."

    def was_unread(self, verdict: Verdict) -> bool:
        return True  # every option that was read was right or diagnosed

    def worked(self, numbers: Numbers) -> list[Any]:
        reasons = (f"{letter}. {option.reason}" for letter, option in self.lettered().items())
        return ["\n".join(reasons), f"The answer is {self.correct.upper()}."]


@lru_cache(4096)  # a whole class types the same few letters
def _named(choice: Choice, typed: str) -> str | None:
    return read_option(typed, {letter: option.text for letter, option in choice.lettered().items()})
