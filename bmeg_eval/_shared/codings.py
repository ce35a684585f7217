"""Noticing that two columns write the same classes in different ways."""

from collections.abc import Sequence
from typing import Any

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval._shared.labels import code_labels

_ALL_SEEN = 20  # rows; in fewer, a class may be missing from a column by chance


def is_recoded(actual: Sequence[Any], answered: Sequence[Any], n_rows: int) -> bool:
    """Two classes under other names, or numbers that count from 0 in one and 1 in the other."""
    size = len(actual)
    if n_rows < _ALL_SEEN or size < 2 or size != len(answered) or set(actual) == set(answered):
        return False
    counting = [[str(start + at) for at in range(size)] for start in (0, 1)]
    return size == 2 or sorted([*map(str, each)] for each in (actual, answered)) == counting


def refuse_recoded(y_true: object, **predictions: object) -> None:
    """A model that codes its answers otherwise would lose any comparison."""
    actual, codes = code_labels(y_true, "y_true")
    for name, column in predictions.items():
        answered = code_labels(column, name).names
        is_apart = len(answered) > 1 and set(actual).isdisjoint(answered)
        if is_apart or is_recoded(actual, answered, len(codes)):
            raise ValueError(
                f"{name} has the labels {listed(answered)}, but y_true has {listed(actual)}. They "
                "look like two codings of the same classes. Write them the same way in both."
            )
