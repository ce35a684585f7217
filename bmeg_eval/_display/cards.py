"""A card: a heading with text, code and tables under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bmeg_eval._display.blocks import escape
from bmeg_eval._display.console import for_console


@dataclass(frozen=True)
class Code:
    """Lines of Python."""

    text: str

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.text)}</pre>"

    def __str__(self) -> str:
        return self.text


def prose(text: str) -> str:
    """HTML for plain text in which `backticks` mark code."""
    pieces = escape(text).split("`")
    pieces[1::2] = [f"<code>{piece}</code>" for piece in pieces[1::2]]
    return "".join(pieces)


def as_html(part: Any) -> str:
    """Text becomes paragraphs, with `backticks` as code. Other parts draw themselves."""
    if not isinstance(part, str):
        return str(part._repr_html_()) if hasattr(part, "_repr_html_") else as_html(str(part))
    paragraphs = (text.replace("\n", "<br>") for text in prose(part).split("\n\n") if text)
    return "".join(f'<p style="margin: 0.4em 0; text-align: left">{p}</p>' for p in paragraphs)


@dataclass(frozen=True, repr=False, eq=False)
class Card:
    """A heading, with text, tables and explanations under it."""

    heading: str
    parts: Sequence[Any]
    colour: str = "#0072B2"

    def _repr_html_(self) -> str:
        style = f"border-left: 5px solid {self.colour}; padding: 0.2em 0.9em; max-width: 52em"
        body = "".join(map(as_html, self.parts))
        return f'<div style="{style}"><strong>{escape(self.heading)}</strong>{body}</div>'

    def __repr__(self) -> str:
        return for_console("\n\n".join(filter(None, map(str, [self.heading, *self.parts]))))
