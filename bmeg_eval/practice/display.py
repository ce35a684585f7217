"""How feedback looks, in a notebook and as plain text."""

from dataclasses import dataclass

from bmeg_eval._display.cards import Card
from bmeg_eval.practice.questions import Outcome

# The words and the sign carry the meaning; the colour only repeats it.
_LOOKS = {
    "unattempted": ("○ Not answered yet.", "#888888"),
    "correct": ("✓ Correct.", "#009E73"),
    "diagnosed": ("✗ Not yet, and here is the likely reason.", "#E69F00"),
    "wrong": ("✗ Not yet.", "#D55E00"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` says. `outcome` is "unattempted", "correct", "diagnosed" or "wrong"."""

    outcome: Outcome
    message: str
    misconceptions: tuple[str, ...]
    notices: tuple[str, ...] = ()  # what to do next, and any trouble with saving

    def _card(self) -> Card:
        heading, colour = _LOOKS[self.outcome]
        return Card(heading, [self.message, *self.notices], colour)

    def _repr_html_(self) -> str:
        return self._card()._repr_html_()

    def __repr__(self) -> str:
        return repr(self._card())
