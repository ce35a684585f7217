"""A finished report, and its forms: text, page and JSON."""

import json
import math
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from bmeg_eval.report._intervals import Estimate
from bmeg_eval.report._page import as_html, check_destination
from bmeg_eval.report._samples import Samples
from bmeg_eval.report._scoring import Comparison
from bmeg_eval.report._terminal import as_text


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What `make_report` returns. Print it, show it in a notebook, or `save` it as a page."""

    task: str
    truth: str
    group: str | None
    n: int  # rows scored
    left_out: dict[str, int]  # rows not scored, by the first column in which they have no value
    pos_label: str | None  # None if precision, recall, specificity and F1 are macro averages
    models: dict[str, dict[str, Estimate]]  # models[column][metric].value, .low, .high
    baseline_name: str
    baseline: dict[str, float]
    comparisons: list[Comparison]
    matrices: dict[str, pd.DataFrame]  # actual classes are rows
    per_class: dict[str, pd.DataFrame]
    cautions: list[str]
    notices: list[str]  # how the table was read
    _samples: Samples

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self, whole_page=False)

    def to_html(self) -> str:
        """One self-contained page."""
        return as_html(self, whole_page=True)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page. It replaces an earlier report, but no other file."""
        path = Path(path).expanduser()
        check_destination(path)
        path.write_text(self.to_html(), encoding="utf-8")

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, numbers and text, with None for an undefined value."""
        content = {
            "n": self.n,
            "models": {
                model: {metric: _limits(estimate) for metric, estimate in estimates.items()}
                for model, estimates in self.models.items()
            },
            "task": self.task,
            "pos_label": self.pos_label,
            "left_out": self.left_out,
            "baseline": {"name": self.baseline_name, "scores": self.baseline},
            "comparisons": [
                {**vars(each), "difference": _limits(each.difference)} for each in self.comparisons
            ],
            "matrices": {
                model: {"rows": list(m.index), "columns": list(m), "counts": m.to_numpy().tolist()}
                for model, m in self.matrices.items()
            },
            "per_class": {model: t.to_dict("index") for model, t in self.per_class.items()},
            "cautions": self.cautions,
            "notices": self.notices,
        }
        return {key: _without_nan(value) for key, value in content.items()}

    def to_json(self) -> str:
        """`to_dict` as strict JSON."""
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)


def _limits(estimate: Estimate) -> dict[str, Any]:
    return {name: getattr(estimate, name) for name in ("value", "low", "high", "method")}


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_without_nan, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value
