"""Evaluate the predictions in your own table: `make_report`, or `bmeg-eval report`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bmeg_eval.report.forms import Report
    from bmeg_eval.report.making import make_report

__all__ = ["Report", "make_report"]

# Loaded on first use, so that `bmeg-eval --help` need not wait for pandas.
_LATER = {"Report": "forms", "make_report": "making"}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'bmeg_eval.report' has no attribute {name!r}")
    return getattr(import_module(f"bmeg_eval.report.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
