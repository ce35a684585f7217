"""Find a metric by name, by alias or by its place in the survey."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from bmeg_eval._display.cards import as_html
from bmeg_eval._display.facts import Facts, card_html, card_text, table_html, wrap
from bmeg_eval.catalogue.entry import Entry, entries
from bmeg_eval.catalogue.erratum import Erratum, errata

LONGEST_QUERY = 200
_LAST_EQUATION = 185
_ALIKE = 0.75  # the least share of letters that a misspelling has in common with a name
_EQUATION = re.compile(r"(?:survey )?(?:(?:eq|eqn|equation|formula) ?)?(\d+)")
_TABLE = re.compile(r"(?:survey )?table ?(\d+)")
_FILLER = {"the", "a", "of", "s", "score", "index", "metric", "coefficient", "measure"}


@dataclass(frozen=True, repr=False)
class Matches:
    """What `search` found, best first. Index it, loop over it, or let it display itself."""

    entries: Sequence[Entry]
    errata: Sequence[Erratum] = ()  # of the equation asked for, or else of the best match
    note: str = ""

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __getitem__(self, at: int) -> Entry:
        return self.entries[at]

    def _best(self) -> Facts:
        name = self[0].id.partition(".")[2]
        return [("Function", f"`{self[0].module}.{name}`"), *self[0].facts()]

    def _repr_html_(self) -> str:
        parts = [as_html(self.note)] * bool(self.note)
        if self.entries:
            parts.append(card_html(self[0].name, self._best(), self[0].formula))
        if self.errata:
            notes = "".join(note._repr_html_() for note in self.errata)
            parts.append(_folded(f"Errata ({len(self.errata)})", notes))
        if others := [(e.name, f"`{e.id}`", e.meaning) for e in self.entries[1:]]:
            parts.append(_folded(f"Other matches ({len(others)})", table_html(others)))
        return f'<div class="bmeg-catalogue">{"".join(parts)}</div>'

    def __repr__(self) -> str:
        parts = [wrap(self.note)] * bool(self.note)
        if self.entries:
            parts.append(card_text(self[0].name, [("Formula", self[0].formula), *self._best()]))
        parts += [f"Erratum: {note}" for note in self.errata]
        if others := [(entry.id, entry.name) for entry in self.entries[1:]]:
            parts.append(card_text("Other matches", others))
        return "\n\n".join(parts)


def _folded(summary: str, body: str) -> str:
    return f'<details><summary style="display: list-item">{summary}</summary>{body}</details>'


def search(query: str | int, *, family: str | None = None) -> Matches:
    """The metrics that go by this name, or that the survey prints at "eq. 160" or in "Table 5".

    Case, accents and punctuation are ignored, and a misspelling is forgiven. `family` keeps to
    one sub-package of `bmeg_eval.metrics`. An empty query lists everything.

    >>> search("positive predictive value", family="classification")[0].id
    'classification.precision'
    >>> search("eq. 16")[0].name
    'Recall'
    """
    if not isinstance(query, str | int):
        raise TypeError(f'query is a {type(query).__name__}. Pass text, as in search("recall").')
    if len(str(query)) > LONGEST_QUERY:
        raise ValueError(f"query is over {LONGEST_QUERY} characters long. Use a few words.")
    families = sorted({entry.family for entry in entries()})
    if family not in (None, *families):
        raise ValueError(f"family is {family!r:.40}. Use one of {', '.join(families)}.")
    pool = [entry for entry in entries() if family in (None, entry.family)]
    words = _words(str(query))

    if equation := _EQUATION.fullmatch(" ".join(words)):
        return _by_equation(int(equation[1]), pool)
    if table := _TABLE.fullmatch(" ".join(words)):
        found = [e for e in pool if any(row.startswith(f"Table {table[1]}:") for row in e.tables)]
        return _matches(found)
    if not str(query).strip():
        return _matches(pool)
    if not words:
        return _matches([])
    if found := _by_name(str(query), pool):
        return _matches(found)
    if found := _by_description(words, pool):
        return _matches(found, "No metric has that name, but these descriptions mention it.")
    nearest = _by_spelling(_telling(words), pool)
    return _matches(nearest, "No metric has that name. The nearest spelling:")


def _matches(found: list[Entry], note: str = "") -> Matches:
    if not found:
        return Matches([], note='Nothing matches. Try a name ("recall"), "eq. 160" or "Table 5".')
    return Matches(found, found[0].errata, note)


def _by_equation(number: int, pool: list[Entry]) -> Matches:
    if not 1 <= number <= _LAST_EQUATION:
        return Matches([], note=f"The survey's equations run from 1 to {_LAST_EQUATION}.")
    found = [entry for entry in pool if number in entry.equations]
    notes = [note for note in errata() if number in note.equations]
    return Matches(found, notes) if found else _matches([])


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"is(?=ed|ation)", "iz", plain)))


def _names(entry: Entry) -> list[tuple[str, ...]]:
    return [_words(name) for name in (entry.id.partition(".")[2], entry.name, *entry.aliases)]


def _by_name(query: str, pool: list[Entry]) -> list[Entry]:
    """Whole names before parts of names, and familiar metrics before others."""
    words = _words(query)
    telling = _telling(words)

    def tests(entry: Entry) -> list[bool]:
        names = _names(entry)
        joined = {"".join(name) for name in names}
        return [
            query in (entry.id, *entry.aliases),  # case tells MAP from mAP
            "".join(words) in joined,
            "".join(telling) in joined,
            any(_begins(telling, (entry.family, *name)) for name in names),
        ]

    ranks = {
        entry: (passed.index(True), _obscurity(entry))
        for entry in pool
        if any(passed := tests(entry))
    }
    return sorted(ranks, key=ranks.__getitem__)


def _obscurity(entry: Entry) -> tuple[bool, bool, bool, int]:
    """Among equal matches, the lowest is the one most likely to be meant."""
    name = entry.id.partition(".")[2]
    return not entry.lecture, entry.family != "classification", not entry.equations, len(name)


def _telling(words: Sequence[str]) -> Sequence[str]:
    return [word for word in words if word not in _FILLER] or words


def _begins(words: Sequence[str], text: Sequence[str]) -> bool:
    """Whether each word is in the text or, from three letters up, begins a word that is."""
    return all(
        word in text or (len(word) >= 3 and any(whole.startswith(word) for whole in text))
        for word in words
    )


def _by_description(words: Sequence[str], pool: list[Entry]) -> list[Entry]:
    return [e for e in pool if _begins(words, _words(f"{e.name} {e.meaning} {e.misleads}"))]


def _by_spelling(words: Sequence[str], pool: list[Entry]) -> list[Entry]:
    matcher = SequenceMatcher(b="".join(words))

    def likeness(name: Sequence[str]) -> float:
        matcher.set_seq1("".join(name))
        near = matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE
        return matcher.ratio() if near else 0

    def closest(entry: Entry) -> float:
        names = _names(entry)
        parts = [name[at : at + len(words)] for name in names for at in range(len(name))]
        return max(*map(likeness, names), 0.9 * max(map(likeness, parts)))  # prefer a whole name

    alike = {entry: share for entry in pool if (share := closest(entry))}
    return sorted(alike, key=lambda entry: (-alike[entry], _obscurity(entry)))
