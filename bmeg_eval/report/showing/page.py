"""The report as HTML that needs no other file and no network."""

import base64
import re
from collections import defaultdict
from typing import Any

import jinja2
from wcwidth import wcswidth

from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import opening
from bmeg_eval.report.showing.tables import RISKS, Table, tables_of

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bmeg_eval.report.showing", "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_FIRST = ("Scores", "Differences", "The worst cases", "Curves", RISKS, "Agreement")


def as_html(result: Result, *, whole_page: bool = True) -> str:
    """A page, or just its content for a notebook."""
    from bmeg_eval.report.showing.figures import drawings

    figures: dict[str, list[Any]] = defaultdict(list)
    tables: dict[str, list[Any]] = defaultdict(list)
    for each, content in drawings(result, "svg"):
        svg = base64.b64encode(content).decode("ascii")
        figures[each.section].append((each, f"data:image/svg+xml;base64,{svg}"))
    for table in tables_of(result):
        tables[table.section] += table.parts()
    names = [name for name in dict.fromkeys([*_FIRST, *tables]) if figures[name] or tables[name]]
    return _TEMPLATES.get_template("page.html.jinja").render(
        result=result,
        opening=opening,
        pieces=_pieces,
        narrowest=_narrowest,
        sections=[(name, figures[name], tables[name]) for name in names],
        whole_page=whole_page,
    )


def _pieces(text: str) -> list[str]:
    """A name may break after an underscore, and a very long word anywhere."""
    return re.findall(r"[^\s_]{14}(?=[^\s_]{3})|[^\s_]+[\s_]*|[\s_]+", text)


def _narrowest(table: Table) -> int:
    """How many characters wide the table is, with a line break wherever one may go."""
    columns = zip(table.header, *table.rows, strict=True)
    return sum(
        1 + max((wcswidth(piece.strip()) for cell in cells for piece in _pieces(cell)), default=0)
        for cells in columns
    )
