"""How feedback looks, in a notebook and as plain text."""

import base64
import html
from dataclasses import dataclass
from urllib.parse import quote

from bmeg_eval._display.blocks import escape
from bmeg_eval._display.cards import Card, prose
from bmeg_eval.practice.questions import Outcome

# The words and the sign carry the meaning; the colour only repeats it.
_LOOKS = {
    "unattempted": ("○ Not answered yet.", "#888888"),
    "correct": ("✓ Correct.", "#009E73"),
    "diagnosed": ("✗ Not yet, and here is the likely reason.", "#E69F00"),
    "wrong": ("✗ Not yet.", "#D55E00"),
}


class Advice(str):
    """A sentence about which call to make, which a form leaves out because it has buttons."""


@dataclass(frozen=True)
class Link:
    """A sentence that ends in a link to a section of a notebook."""

    lead: str
    text: str
    path: str
    anchor: str = ""

    def _repr_html_(self) -> str:
        address = quote(self.path) + f"#{quote(self.anchor)}" * bool(self.anchor)
        return _sentence(self.lead, self.text, f'href="{address}"')

    def __str__(self) -> str:
        return f"{self.lead}{self.text} ({self.path})"


@dataclass(frozen=True)
class Download:
    """A sentence that ends in a file. The link holds the file, so it works on any server."""

    lead: str
    name: str
    content: bytes

    def _repr_html_(self) -> str:
        address = f"data:application/json;base64,{base64.b64encode(self.content).decode()}"
        attributes = f'href="{address}" download="{html.escape(self.name)}"'
        return _sentence(self.lead, f"download {self.name}", attributes)

    def __str__(self) -> str:
        return f"{self.lead}{self.name}"


def _sentence(lead: str, text: str, attributes: str) -> str:
    style = "color: inherit; font-weight: bold; text-decoration: underline"
    link = f'<a {attributes} style="{style}">{escape(text)}</a>'
    return f'<p style="margin: 0.4em 0; text-align: left">{prose(lead)}{link}</p>'


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` says. `outcome` is "unattempted", "correct", "diagnosed" or "wrong"."""

    outcome: Outcome
    message: str
    misconceptions: tuple[str, ...]
    notices: tuple[str, ...] = ()  # what to do next, and any trouble with saving

    def card(self) -> Card:
        heading, colour = _LOOKS[self.outcome]
        if self.outcome == "unattempted" and self.message:
            heading = "○ Not marked, and not counted as a try."
        return Card(heading, [self.message, *self.notices], colour)

    def _repr_html_(self) -> str:
        return self.card()._repr_html_()

    def __repr__(self) -> str:
        return repr(self.card())
