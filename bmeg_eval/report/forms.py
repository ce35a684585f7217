"""A result that can show and save itself."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from bmeg_eval.report.result import Result
from bmeg_eval.report.showing import files
from bmeg_eval.report.showing.data import as_dict
from bmeg_eval.report.showing.opening import conclusion, methods
from bmeg_eval.report.showing.page import as_html
from bmeg_eval.report.showing.text import as_text


class Report(Result):
    """What `make_report` returns. Print it, show it in a notebook, or `save` it."""

    @property
    def conclusion(self) -> str:
        """Which model is better, by how much, how sure that is, and what to be careful of."""
        return conclusion(self)

    @property
    def methods(self) -> str:
        """A paragraph on what was computed, how, and with which version."""
        return methods(self)

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self, whole_page=False)

    def to_html(self) -> str:
        """One self-contained page."""
        return as_html(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, numbers and text, with None for an undefined value."""
        return as_dict(self)

    def to_json(self) -> str:
        """`to_dict` as strict JSON."""
        return json.dumps(as_dict(self), indent=2, allow_nan=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page (.html) or the tables (.csv, .xlsx, .md, .tex).

        It replaces an earlier report that nobody has edited, but no other file.
        """
        files.save(self, Path(path).expanduser())

    def save_figures(self, folder: str | PathLike[str]) -> list[Path]:
        """Write each figure as SVG and as PDF, and return their paths."""
        return files.save_figures(self, Path(folder).expanduser())
