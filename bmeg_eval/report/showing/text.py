"""The report as plain text."""

import textwrap

from bmeg_eval._display import blocks
from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import opening
from bmeg_eval.report.showing.tables import Table, tables_of
from bmeg_eval.report.wording import printable

_WIDTH = 100


def as_text(result: Result) -> str:
    """The conclusion and the cautions first, since they change how the rest is read."""
    parts = [printable(opening.heading(result)), _wrapped(opening.conclusion(result))]
    parts += [_wrapped(opening.scope(result)), _bullets("Cautions", result.cautions)]
    parts += [_table(part) for table in tables_of(result) for part in table.parts()]
    parts += [_bullets("Notes", result.notices), "Methods\n" + _wrapped(opening.methods(result))]
    return "\n\n".join(filter(None, parts))


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        printable(text),
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
    )


def _bullets(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(_wrapped(item, "- ", "  ") for item in items)]) if items else ""


def _table(table: Table) -> str:
    shown = blocks.Table(table.header, table.rows, caption=table.caption, left=table.words)
    return f"{shown}\n{_wrapped(table.note)}".rstrip()
