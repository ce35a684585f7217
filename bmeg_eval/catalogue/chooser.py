"""From a description of a problem to a short list of metrics. The rules are in `advice.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from bmeg_eval._display.cards import as_html
from bmeg_eval._display.facts import card_text, table_html, wrap

Costly = Literal["neither", "misses", "false alarms"]

_MOST = 4
# The first answer to each question is its default.
_ANSWERS: dict[str, tuple[object, ...]] = {
    "imbalanced": (False, True),
    "costly": ("neither", "misses", "false alarms"),
    "truth": (True, False),
    "scores": (False, True),
    "small_structures": (False, True),
}


@dataclass(frozen=True, repr=False)
class Advice:
    """What `choose` suggests. `use` and `beware` map a metric's id to the reason."""

    use: Mapping[str, str]
    beware: Mapping[str, str]
    note: str

    def _repr_html_(self) -> str:
        rows = [
            ("" if at else heading, f"`{metric}`", reason)
            for heading, reasons in (("Report", self.use), ("Beware", self.beware))
            for at, (metric, reason) in enumerate(reasons.items())
        ]
        return f'<div class="bmeg-catalogue">{table_html(rows)}{as_html(self.note)}</div>'

    def __repr__(self) -> str:
        parts = [
            card_text(heading, list(reasons.items()))
            for heading, reasons in (("Report", self.use), ("Beware", self.beware))
            if reasons
        ]
        return "\n\n".join([*parts, wrap(self.note)])


@cache
def _rules() -> dict[str, dict[str, list[dict[str, Any]]]]:
    return tomllib.loads(Path(__file__).with_name("advice.toml").read_text(encoding="utf-8"))


def choose(
    task: str,
    *,
    imbalanced: bool = False,
    costly: Costly = "neither",
    truth: bool = True,
    scores: bool = False,
    small_structures: bool = False,
) -> Advice:
    """Up to four metrics to report, the most important first, and those to beware of.

    task: "classification", "multiclass", "diagnosis" (a clinical test), "risk" (probabilities
        to act on), "regression", "agreement" (two measurements), "grading" (ordered grades),
        "ranking", "clustering", "segmentation", "detection", "text", "speech", "signals" or
        "distributions".
    imbalanced: some classes or groups are far larger than others.
    costly: the mistake that costs more: "misses", "false alarms" or "neither".
    truth: there are correct answers to compare with.
    scores: the model gives a score or a probability, not only a label.
    small_structures: the objects in the images are only a few voxels across.

    >>> list(choose("classification", imbalanced=True, costly="misses").use)[:2]
    ['classification.recall', 'classification.precision']
    """
    problem = dict(
        zip(_ANSWERS, (imbalanced, costly, truth, scores, small_structures), strict=True)
    )
    for name, answer in {"task": task, **problem}.items():
        allowed = _ANSWERS.get(name, tuple(_rules()))
        if answer not in allowed:
            raise ValueError(f"{name} is {answer!r:.40}. Use one of {str(allowed)[1:-1]}.")
    use, beware, notes = _apply(task, problem)
    idle = [
        name
        for name, (default, *_) in _ANSWERS.items()
        if problem[name] != default
        and _apply(task, problem | {name: default}) == (use, beware, notes)
    ]
    if idle:
        notes.append(f"Your answer to {' and '.join(f'`{n}`' for n in idle)} changes nothing here.")
    return Advice(use, beware, " ".join(notes))


def _apply(task: str, problem: dict[str, Any]) -> tuple[dict[str, str], dict[str, str], list[str]]:
    def holding(part: str) -> list[dict[str, Any]]:
        """The rules whose conditions are met. A rule needs the truth unless it says otherwise."""
        return [
            rule
            for rule in _rules()[task].get(part, [])
            if ({"truth": True} | rule.get("when", {})).items() <= problem.items()
        ]

    use: dict[str, str] = {}
    for rule in holding("use"):
        if len(use) < _MOST:
            use.setdefault(rule["metric"], rule["why"])
    beware = {rule["metric"]: rule["why"] for rule in holding("beware")}
    return use, beware, [rule["text"] for rule in holding("note")]
