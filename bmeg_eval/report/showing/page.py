"""The report as HTML that needs no other file and no network."""

import base64
from collections import defaultdict
from typing import Any

import jinja2

from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import opening
from bmeg_eval.report.showing.tables import RISKS, tables_of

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
        sections=[(name, figures[name], tables[name]) for name in names],
        whole_page=whole_page,
    )
