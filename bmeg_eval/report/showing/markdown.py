"""The tables as Markdown."""

import re

from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import opening
from bmeg_eval.report.showing.tables import Table, tables_of
from bmeg_eval.report.wording import printable

# Marks that act anywhere, those that make an address a link, and those that open a list.
_MARKS = re.compile(r"[][\\`*_<>|&~$^#@{}]|:(?=//|\w+:)|(?<=www)\.|^[-+=:(]|(?<=\d)[.)](?= )")


def as_markdown(result: Result) -> str:
    """Pipe tables, as GitHub, Jupyter and pandoc read them."""
    parts = [f"# {_text(opening.heading(result))}", _text(opening.conclusion(result))]
    parts += [_text(opening.scope(result)), *_bullets("Cautions", result.cautions), "## Tables"]
    parts += [_table(part) for table in tables_of(result) for part in table.parts()]
    parts += [*_bullets("Notes", result.notices), "## Methods", _text(opening.methods(result))]
    return "\n\n".join(parts) + "\n\n"


def _text(text: str) -> str:
    return _MARKS.sub(lambda mark: "\\" + mark[0], printable(text).strip())


def _bullets(heading: str, items: list[str]) -> list[str]:
    return [f"## {heading}", "\n".join(f"- {_text(item)}" for item in items)] if items else []


def _table(table: Table) -> str:
    rule = [":--" if at < table.words else "--:" for at in range(len(table.header))]
    rows = [[*map(_text, row[: table.words]), *row[table.words :]] for row in table.rows]
    lines = [f"| {' | '.join(row)} |" for row in [list(map(_text, table.header)), rule, *rows]]
    return "\n\n".join(
        [f"**{_text(table.caption)}**", "\n".join(lines), _text(table.note)]
    ).rstrip()
