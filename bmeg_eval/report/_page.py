"""The report as HTML that needs no other file and no network."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

from bmeg_eval.report import tables

if TYPE_CHECKING:
    from bmeg_eval.report.result import Report

_SIGNATURE = b'<meta name="generator" content="bmeg-eval report">'
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("bmeg_eval.report", "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_html(report: Report, *, whole_page: bool) -> str:
    """A page, or just its content for a notebook."""
    from bmeg_eval.report._figures import picture_of

    pictures = {
        model: picture_of(report._samples, model, report.task, report.pos_label)
        for model in report.models
    }
    template = _TEMPLATES.get_template("page.html.jinja")
    return template.render(report=report, tables=tables, pictures=pictures, whole_page=whole_page)


def check_destination(path: Path) -> None:
    """Only an earlier report may be replaced."""
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"Cannot write {str(path)!r}. Name a page, such as report.html.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(path.parent)!r}. Create it first.")
    if path.exists():
        with path.open("rb") as file:
            start = file.read(500)
        if start and _SIGNATURE not in start:
            raise FileExistsError(f"{str(path)!r} exists and is not a report. Choose another name.")
