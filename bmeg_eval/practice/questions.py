"""What every kind of question has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

from bmeg_eval._display.blocks import Table

Outcome = Literal["unattempted", "correct", "diagnosed", "wrong"]
Numbers = SimpleNamespace


class Verdict(NamedTuple):
    """The judgement of one answer."""

    outcome: Outcome
    message: str = ""
    misconceptions: tuple[str, ...] = ()


class Mistake(NamedTuple):
    """A wrong way to answer: its name, what it computes, and what to tell the student."""

    id: str
    formula: Callable[..., Any]
    message: str
    also: tuple[str, ...] = ()  # other misconceptions that always give the same answer
    is_another_score: bool = False  # the right value of a neighbouring score


def diagnosis(matches: Sequence[Mistake]) -> Verdict:
    """Offer every explanation that fits."""
    message = "\n\nOr else: ".join(mistake.message for mistake in matches)
    names = dict.fromkeys(name for mistake in matches for name in (mistake.id, *mistake.also))
    return Verdict("diagnosed", message, tuple(names))


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """The base of `Question`, `Choice` and `Coding`."""

    id: str
    lesson: int | str
    prompt: str
    hints: Sequence[str] = ()
    section: str = ""  # the heading, in the lesson's notebook, under which this is taught

    @property
    def text(self) -> str:
        """The question with symbols where a student has numbers."""
        return self.prompt

    @property
    def varies(self) -> bool:
        """Whether it can be asked again with other numbers."""
        return False

    def variant(self, student: str, number: int) -> Numbers:
        """This student's numbers."""
        return Numbers()

    def worded(self, numbers: Numbers) -> str:
        """The prompt, with these numbers in it."""
        return self.prompt

    def statement(self, numbers: Numbers) -> list[str | Table]:
        """The question as it is put, with any table or options."""
        return [self.prompt]

    def how_to_answer(self, numbers: Numbers) -> str:
        """What form the answer should take."""
        return ""

    def all_hints(self) -> Sequence[str]:
        """The hints, gentlest first."""
        return self.hints

    def record(self, answer: object) -> Any:
        """The answer as it is saved, in JSON's types."""
        raise NotImplementedError

    def judge(self, answer: Any, numbers: Numbers) -> Verdict:
        """Mark an answer."""
        raise NotImplementedError

    def rejudge(self, attempt: Mapping[str, Any], numbers: Numbers) -> Verdict:
        """Mark a saved attempt again, quickly enough for a whole class."""
        return self.judge(attempt["answer"], numbers)

    def was_unread(self, verdict: Verdict) -> bool:
        """Whether text that format 1 saved as wrong, and that now gets `verdict`, was not read."""
        return verdict.outcome in ("correct", "unattempted")

    def worked(self, numbers: Numbers) -> list[Any]:
        """The solution: text, tables and explanations."""
        raise NotImplementedError
