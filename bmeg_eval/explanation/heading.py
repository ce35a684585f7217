"""The formula at the top of an explanation, which must be the one that was used."""

import warnings
from functools import cache

from bmeg_eval.catalogue import Entry
from bmeg_eval.catalogue.example import example_call
from bmeg_eval.explanation.replay import Record, Replay, Step


def formula_used(entry: Entry, record: Record) -> str:
    """The catalogue's formula, unless options or the number of classes led to other arithmetic."""
    formulas = _formulas(record)
    if formulas == _usual_formulas(entry):
        return entry.formula
    return formulas[-1] if formulas else ""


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
