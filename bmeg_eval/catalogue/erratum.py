"""Where the lecture or the survey differs from the standard form, read from `errata/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from bmeg_eval._display.facts import Facts, card_html, card_text

Kind = Literal["error", "artefact", "ambiguity", "convention"]

KINDS: dict[Kind, str] = {
    "error": "error",
    "artefact": "possibly an artefact of text extraction",
    "ambiguity": "ambiguity",
    "convention": "another convention",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Erratum:
    """One place where following the source to the letter could mislead."""

    where: str
    kind: Kind
    metrics: tuple[str, ...]  # ids of the entries concerned
    equations: tuple[int, ...] = ()
    printed: str
    standard: str
    example: str = ""  # an input on which the two differ, in words
    other: float | str = ""  # what the printed form, or the other reading, gives on it
    call: str = ""  # Python, in the family of the first metric, that gives the standard value
    value: float | str = ""  # the standard value, obtained without this package
    evidence: str  # the program or argument that supports the standard form

    @property
    def title(self) -> str:
        """The place, and the kind of difference."""
        return f"{self.where} ({KINDS[self.kind]})"

    def facts(self) -> Facts:
        """The erratum as labelled sentences."""
        slip = self.kind in ("error", "artefact")
        theirs, ours = ("as printed", "in standard form") if slip else ("the other way", "here")
        outcome = f"{self.example}: {self.other} {theirs}, {self.value} {ours}."
        return [
            ("Printed", self.printed),
            ("Standard" if slip else "Here", self.standard),
            ("Example", self.example and outcome),
            ("Try it", self.call and f"`{self.call}`"),
            ("Evidence", self.evidence),
        ]

    def _repr_html_(self) -> str:
        return card_html(self.title, self.facts())

    def __repr__(self) -> str:
        return card_text(self.title, self.facts())


@cache
def _read() -> tuple[Erratum, ...]:
    found = []
    for path in sorted(Path(__file__).with_name("errata").glob("*.toml")):
        for facts in tomllib.loads(path.read_text(encoding="utf-8"))["erratum"]:
            frozen: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in facts.items()}
            found.append(Erratum(**frozen))
    return tuple(found)


def errata() -> list[Erratum]:
    """Every erratum: the lecture's, then the survey's by subject.

    >>> [note.kind for note in errata() if 160 in note.equations]
    ['error']
    """
    return list(_read())
