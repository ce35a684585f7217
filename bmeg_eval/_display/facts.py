"""Labelled sentences, as a card or as a table."""

import html
import textwrap
from collections.abc import Iterable, Sequence

from bmeg_eval._display.cards import prose
from bmeg_eval._display.console import for_console

Facts = Sequence[tuple[str, str]]  # label and text; a fact with no text is left out

_CELL = 'style="text-align: left; vertical-align: top; padding: 0.2em 0.6em; max-width: none"'


def table_html(rows: Iterable[Sequence[str]]) -> str:
    """A table whose first column names the rows."""
    body = "".join(
        f"<tr><th {_CELL}>{prose(name)}</th>"
        + "".join(f"<td {_CELL}>{prose(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    style = "margin: 0.4em 0; font-size: inherit; table-layout: auto"
    return f'<table style="{style}"><tbody>{body}</tbody></table>'


def card_html(title: str, facts: Facts, formula: str = "") -> str:
    maths = rf"&emsp;$\displaystyle {html.escape(formula, quote=False)}$" if formula else ""
    lines = "".join(
        f'<div style="padding-left: 2em; text-indent: -1em"><em>{label}:</em> {prose(text)}</div>'
        for label, text in facts
        if text
    )
    return f'<div style="margin: 0.5em 0"><strong>{prose(title)}</strong>{maths}{lines}</div>'


def wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(for_console(text), 88, initial_indent=indent, subsequent_indent=indent * 2)


def card_text(title: str, facts: Facts) -> str:
    return "\n".join(
        [for_console(title), *(wrap(f"{label}: {text}", "  ") for label, text in facts if text)]
    )
