"""The catalogue's entries, read from the TOML files in `entries/`."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from bmeg_eval._display.facts import Facts
from bmeg_eval.catalogue.erratum import Erratum, errata


@dataclass(frozen=True, kw_only=True)
class Entry:
    """The facts about one metric."""

    id: str  # "family.name", for bmeg_eval.metrics.family.name
    name: str
    meaning: str  # one sentence
    formula: str  # LaTeX
    range: tuple[float, float]
    better: Literal["higher", "lower", "neither"]
    misleads: str  # when not to trust it
    citation: str  # where it was first published, or that it is folklore
    aliases: tuple[str, ...] = ()
    lecture: bool = False  # whether the lecture defines it
    equations: tuple[int, ...] = ()  # equation numbers in the survey
    tables: tuple[str, ...] = ()  # rows of the survey's tables, as "Table 1: Precision"
    sections: tuple[str, ...] = ()  # sections of the survey, where it has no number
    unverified: str = ""  # what in the definition could not be checked against a source
    inputs: str  # the kind of arguments it takes
    perfect: float | None = None  # the score of a flawless answer, if that is one fixed number
    properties: tuple[Literal["symmetric", "order_free", "name_free"], ...] = ()

    @property
    def family(self) -> str:
        """The sub-package of `bmeg_eval.metrics` that holds it."""
        return self.id.partition(".")[0]

    @property
    def module(self) -> str:
        """Where users import it from."""
        return f"bmeg_eval.{'metrics.' * (self.family != 'validation')}{self.family}"

    @property
    def function(self) -> Callable[..., Any]:
        """The metric itself."""
        module = import_module(self.module)
        function: Callable[..., Any] = getattr(module, self.id.partition(".")[2])
        return function

    @property
    def errata(self) -> list[Erratum]:
        """Where the lecture or the survey could mislead about it."""
        return [note for note in errata() if self.id in note.metrics]

    @property
    def scale(self) -> str:
        """The range and direction, in words."""
        low, high = (f"{end:g}".replace("inf", "∞") for end in self.range)
        return f"{low} to {high}" + (f", {self.better} is better" * (self.better != "neither"))

    def facts(self) -> Facts:
        """The entry as labelled sentences."""
        places = [
            *["the lecture"] * self.lecture,
            *[f"survey eq. {', '.join(map(str, self.equations))}"] * bool(self.equations),
            *(f"survey section {section}" for section in self.sections),
            *(f"survey {table}" for table in sorted({t.partition(":")[0] for t in self.tables})),
        ]
        return [
            ("Meaning", self.meaning),
            ("Range", self.scale),
            ("Take care", self.misleads),
            ("Not verified", self.unverified),
            ("Also called", ", ".join(self.aliases)),
            ("Found in", "; ".join(places)),
            ("Origin", self.citation),
        ]


@cache
def _read(family: str) -> dict[str, Entry]:
    found = {}
    for path in sorted(Path(__file__).with_name("entries").glob(f"{family}*.toml")):
        for group, metrics in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for name, facts in metrics.items():
                frozen: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in facts.items()}
                found[f"{group}.{name}"] = Entry(id=f"{group}.{name}", **frozen)
    return found


def entries() -> list[Entry]:
    """Every metric's entry, family by family."""
    return list(_read("").values())


def entry_of(metric: object) -> Entry | None:
    """The entry of a metric function, or None if it is not one of ours.

    >>> from bmeg_eval import recall
    >>> entry_of(recall).id
    'classification.recall'
    """
    match str(getattr(metric, "__module__", "")).split("."):
        case ["bmeg_eval", "metrics", family, *_] | ["bmeg_eval", "validation" as family, *_]:
            entry = _read(family).get(f"{family}.{getattr(metric, '__name__', '')}")
            return entry if entry and entry.function is metric else None
    return None
