"""The formula at the top of an explanation, which must be the one that was used."""

import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any

from bmeg_eval.catalogue import Entry
from bmeg_eval.catalogue.example import example_call
from bmeg_eval.explanation.replay import Record, Replay, Step

# Options whose default is written into the catalogue's formulas, as 1.96 or "max" is.
_SPELT_OUT = {
    *("alpha_levels", "base", "combine", "directed", "form", "gain", "interpolation"),
    *("multi_class", "n_sd", "normalize", "normalized", "percentile", "smooth", "surface"),
    "variant",
}


def formula_used(entry: Entry, options: Mapping[str, Any], record: Record, value: Any) -> str:
    """The catalogue's formula, unless options or the number of classes led to other arithmetic."""
    defaults = entry.function.__kwdefaults__ or {}
    as_catalogued = all(options[name] == defaults[name] for name in _SPELT_OUT & options.keys())
    formulas = _formulas(record)
    if as_catalogued and formulas == _usual_formulas(entry)[: len(formulas)]:  # it may end early
        return entry.formula
    last = next((step for step in reversed(record) if isinstance(step, Step)), None)
    if last and last.working and not isinstance(value, tuple):
        return last.working.latex[1]
    return ""


def _formulas(record: Record) -> list[str]:
    return [step.working.latex[1] for step in record if isinstance(step, Step) and step.working]


@cache
def _usual_formulas(entry: Entry) -> list[str]:
    """Those of the metric's own example, which is the case that the catalogue describes."""
    record: Record = []
    args, options = example_call(entry)
    with warnings.catch_warnings(action="ignore"):
        Replay(entry.function, entry.function.__name__, record).run(*args, **options)
    return _formulas(record)
