"""The report as plain text."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from wcwidth import wcswidth

from bmeg_eval.report import tables

if TYPE_CHECKING:
    from bmeg_eval.report.result import Report

_WIDTH = 100


def as_text(report: Report) -> str:
    """Cautions first, since they change how the rest is read."""
    parts = [_printable(f"{report.task.capitalize()}: {tables.headline(report)}")]
    parts.append(_bullets("Cautions", report.cautions))
    parts += map(_table, [*tables.score_tables(report, 2), tables.comparison_table(report)])
    for model in report.models:
        details = (tables.matrix_table(report, model), tables.class_table(report, model))
        parts += [_table(table, f"{model}. ") for table in details if table]
    parts.append(_bullets("Notes", [*report.notices, *tables.method_notes(report)]))
    return "\n\n".join(filter(None, parts))


def _printable(text: str) -> str:
    """A line break or an escape code in a label must not act on the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        _printable(text),
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
    )


def _bullets(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(_wrapped(item, "- ", "  ") for item in items)]) if items else ""


def _table(table: tables.Table, prefix: str = "") -> str:
    rows = [list(map(_printable, row)) for row in (table.header, *table.rows)]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = [_printable(prefix + table.caption)]
    for row in rows:
        cells = [
            " " * (width - wcswidth(cell)) + cell
            if prefix and at  # a model's own tables hold numbers, which line up on the right
            else cell + " " * (width - wcswidth(cell))
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        lines.append("  ".join(cells).rstrip())
    lines.insert(2, "  ".join("-" * width for width in widths))
    return "\n".join([*lines, _wrapped(table.note)]).rstrip()
