"""What the user asked for, checked before any file is read."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass

from bmeg_eval._shared.inputs import one_of
from bmeg_eval.reading.options import option

MAX_MODELS = 20
TASKS = ("classification", "clustering", "regression", "segmentation")
Names = Hashable | Iterable[Hashable]
Numbers = float | str | Iterable[float | str] | None
Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done

_ONLY_FOR = {
    **dict.fromkeys(["score", "pos_label", "threshold"], TASKS[:1]),
    **dict.fromkeys(["group", "by", "sheet", "decimal", "encoding"], TASKS[:3]),
    **dict.fromkeys(["spacing", "tolerance"], TASKS[3:]),
}


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options of `make_report`, each in one form."""

    task: str
    truth: str
    pred: list[str]
    score: list[str]
    pos_label: str | None
    threshold: dict[str, float]  # by score
    group: str | None
    by: list[str]
    missing: list[str]
    keep_case: bool
    sheet: str | None
    decimal: str | None
    encoding: str | None
    spacing: list[float]
    tolerance: float | None
    progress: Progress

    def __post_init__(self) -> None:
        one_of("task", self.task, TASKS)
        for name, tasks in _ONLY_FOR.items():
            if getattr(self, name) not in (None, [], {}) and self.task not in tasks:
                raise ValueError(
                    f"{option(name)} does not belong to {self.task}. Leave it out, or give "
                    f"{option('task', tasks[0])}."
                )
        if not self.pred and not self.score:
            raise ValueError(
                f"Name a folder of predicted masks: {option('pred')}."
                if self.task == "segmentation"
                else f"Name a column with {option('pred')} or {option('score')}."
            )
        if len(self.pred) + len(self.score) > MAX_MODELS:
            raise ValueError(f"A report takes at most {MAX_MODELS} models. Choose fewer.")


def as_texts(names: Names) -> list[str]:
    """One name, several or none."""
    if isinstance(names, Iterable) and not isinstance(names, str):
        return list(dict.fromkeys(map(str, names)))
    return [] if names is None else [str(names)]


class PerCent(float):
    """A fraction that was written with a % sign."""


def as_numbers(name: str, given: Numbers, advice: str) -> list[float]:
    """One number, several or none. Text such as "0.2" and "20%" is a number too."""
    if given is None:
        return []
    numbers = []
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        text = str(each).strip()
        try:
            numbers.append(
                PerCent(f"{text[:-1].rstrip()}e-2") if text.endswith("%") else float(text)
            )
        except ValueError:
            numbers.append(math.nan)
        if not math.isfinite(numbers[-1]):
            raise ValueError(f"{option(name)} is {each!r}. {advice}")
    return numbers


def as_thresholds(given: Numbers | Mapping[str, float], scores: list[str]) -> dict[str, float]:
    """One for all the scores, one for each in order, or some by name."""
    advice = (
        "Give a number, such as 0.2. The report does not search for a threshold: one tuned on "
        "these rows would flatter the model. Take it from the costs of the two mistakes, or from "
        "the training rows."
    )
    names = list(map(str, given)) if isinstance(given, Mapping) else scores
    values = as_numbers(
        "threshold", given.values() if isinstance(given, Mapping) else given, advice
    )
    if not values:
        return {}
    if not names or not set(names) <= set(scores):
        raise ValueError(
            f"A threshold turns a score into decisions. Name its column with {option('score')}."
        )
    if len(values) not in (1, len(names)):
        raise ValueError(
            f"There are {len(values)} thresholds for the scores {', '.join(map(repr, names))}. "
            "Give one for all, or one for each, in the same order."
        )
    return dict(zip(names, values * (len(names) // len(values)), strict=True))
