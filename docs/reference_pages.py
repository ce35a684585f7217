"""The site's metric reference and errata, written as Markdown from the catalogue."""

import inspect
import re
from collections.abc import Iterable

from bmeg_eval.catalogue import Entry, Erratum, entries, errata

FAMILIES = [
    "classification",
    "clustering",
    "segmentation",
    "regression",
    "ranking",
    "text",
    "signals",
]

SOURCES = """\
"The lecture" is Yu Li's BMEG 3105 Lecture 11 (2025). "The survey" is Nouri, Merzah, Mosayyebpour,
Mousa and Hesaraki, *Evaluation Metrics in Learning Systems: A Survey* (2025), in its
[first preprint](https://doi.org/10.20944/preprints202508.1594.v1)."""

CITATIONS = """\
The original citations were not all checked against the papers, so look one up before you quote it.
Where a definition could not be confirmed, its entry says "Not verified"."""

ABOUT_ERRATA = """\
This course owes its scope to these two sources. The notes below are for readers who compute from
them, and find a different number here. Both were read as extracted text, not as typeset pages, and
most of the papers they cite were not consulted. Each note says what its evidence is.

| Kind | Meaning |
|---|---|
| Error | The printed formula, name or direction differs from the standard one. |
| Possibly an artefact | It differs, but extraction may be the cause. The PDF may well be right. |
| Ambiguity | More than one reading is possible. We say which we took. |
| Another convention | Nothing is wrong, but other programs or sources do it differently. |

To run a "Try it" line, import its functions from the family of the first metric named, as in
`from bmeg_eval.metrics.clustering import *`. `np` is NumPy and `linkage` is SciPy's. The tests run
every one of these lines."""


def pages() -> dict[str, str]:
    """The text of each page, by name."""
    families = {family: [] for family in FAMILIES}
    for entry in entries():
        families.setdefault(entry.family, []).append(entry)
    return {
        "index": overview(families),
        "equations": equations(),
        "errata": errata_page(),
        **{family: family_page(family, members) for family, members in families.items()},
    }


def page(*parts: str) -> str:
    return "\n\n".join(parts) + "\n"


def text(plain: str) -> str:
    """Markdown for plain text in which `backticks` mark code."""
    pieces = plain.split("`")
    pieces[::2] = [re.sub(r"([\\*_$<>|\[\]])", r"\\\1", piece) for piece in pieces[::2]]
    return "`".join(pieces)


def bullets(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{label}:** {text(fact)}" for label, fact in facts if fact)


def link(metric: str) -> str:
    return f"{{ref}}`{metric} <{metric}>`"


def target(note: Erratum) -> str:
    return f"erratum-{errata().index(note) + 1}"


def overview(families: Iterable[str]) -> str:
    toctree = "\n".join(["```{toctree}", ":maxdepth: 1", "", *families, "equations", "```"])
    finding = "Every name and alias is in the {ref}`A to Z index <genindex>` and the site's search."
    return page("# Metrics", finding, toctree, SOURCES, CITATIONS)


def family_page(family: str, members: list[Entry]) -> str:
    rows = [f"| {{ref}}`{entry.id}` | {text(entry.meaning)} |" for entry in members]
    return page(
        f"# {family.capitalize()}",
        f"Import these from `{members[0].module}`.",
        CITATIONS,
        "\n".join(["| Metric | Meaning |", "|---|---|", *rows]),
        *map(section, members),
    )


def section(entry: Entry) -> str:
    function = entry.id.partition(".")[2]
    names = dict.fromkeys([entry.name, *entry.aliases, *(f"eq. {n}" for n in entry.equations)])
    # An index entry leads the search to this section, not merely to the page.
    index = [f"! single: {name.replace(';', ',')}" for name in names]
    signature = inspect.signature(entry.function)
    parameters = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    notes = ", ".join(f"{{ref}}`{target(note)}`" for note in entry.errata)
    return page(
        *(f"```{{index}} {line}\n```" for line in index),
        f"({entry.id})=\n## {text(entry.name)}",
        f"```{{math}}\n{entry.formula}\n```",
        bullets(entry.facts()) + f"\n- **Errata:** {notes}" * bool(notes),
        f"```python\n{function}{inspect.Signature(parameters)}\n```",
        f"```pycon\n{inspect.getdoc(entry.function)}\n```",
    )


def equations() -> str:
    rows = []
    for number in sorted({number for entry in entries() for number in entry.equations}):
        metrics = ", ".join(link(entry.id) for entry in entries() if number in entry.equations)
        notes = ", ".join(
            f"{{ref}}`{note.kind} <{target(note)}>`"
            for note in errata()
            if number in note.equations
        )
        rows.append(f"| {number} | {metrics} | {notes} |")
    table = "\n".join(["| Equation | Function | Errata |", "|---|---|---|", *rows])
    return page("# The survey's equations", table)


def errata_page() -> str:
    subjects = {subject: [] for subject in ["lecture", *FAMILIES]}
    for note in errata():
        lecture = note.where.startswith("Lecture")
        subjects["lecture" if lecture else note.metrics[0].partition(".")[0]].append(note)
    parts = []
    for subject, notes in subjects.items():
        parts.append("## The lecture" if subject == "lecture" else f"## The survey: {subject}")
        for note in notes:
            metrics = ", ".join(map(link, note.metrics))
            parts.append(f"({target(note)})=\n### {text(note.title)}")
            parts.append(bullets(note.facts()) + f"\n- **Metrics:** {metrics}" * bool(metrics))
    return page("# Errata", SOURCES, ABOUT_ERRATA, *parts)
