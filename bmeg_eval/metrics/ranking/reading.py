"""Reading and checking each user's relevant items and recommended list."""

import struct
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Set
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, listed
from bmeg_eval._shared.inputs import is_missing, whole_number

PerUser = Collection[Collection[Any]]
Grades = Mapping[Any, float]
_TOP_GRADE = 10


def read_recommended(recommended: PerUser, k: int | None = None) -> list[list[Any]]:
    """The first k items of each user's list."""
    k = None if k is None else whole_number("k", k)
    lists = []
    for user, entry in enumerate(_users(recommended, "recommended")):
        if type(entry) is not list and isinstance(entry, Set | Mapping):
            raise ValueError(
                f"recommended[{user}] is a {type(entry).__name__}, but needs to be a list of ids, "
                "best first. For a dict of scores, use sorted(scores, key=scores.get)[::-1]."
            )
        name = f"recommended[{user}]"
        items = item_list(entry, name)
        if len(distinct(items, name)) < len(items):
            raise ValueError(
                f"{name} repeats {listed([Counter(items).most_common(1)[0][0]])}. "
                "List each item's id once, best first; lists need no padding to equal length."
            )
        lists.append(items[:k])
    return lists


def read_relevant(relevant: PerUser) -> list[Grades]:
    """Each user's grades, by item."""
    grades: list[Grades] = []
    entries = _users(relevant, "relevant")
    for user, entry in enumerate(entries):
        if hasattr(entry, "iloc"):
            raise ValueError(
                f"relevant[{user}] is a pandas {type(entry).__name__}, which could mean two "
                "things. Use .tolist() if it holds ids, or .to_dict() if it holds grades by id."
            )
        if not isinstance(entry, Mapping):
            name = f"relevant[{user}]"
            entry = dict.fromkeys(distinct(item_list(entry, name), name), 1)
        grades.append(entry)
    _refuse_rows_of_a_table(entries, grades)
    return grades


def _refuse_rows_of_a_table(entries: Any, grades: list[Grades]) -> None:
    """Padding, or scikit-learn's row of grades for each user, would be read as ids."""
    if isinstance(next(iter(entries)), Mapping) or len(set(map(len, entries))) > 1:
        return
    ids = set().union(*grades)
    if padding := ids & {-1, ""}:
        raise ValueError(
            f"relevant holds {listed(list(padding))}, which looks like padding. "
            "Leave it out; lists may differ in length."
        )
    repeats = sum(map(len, grades)) < sum(map(len, entries))
    if repeats and {0} <= ids <= set(range(_TOP_GRADE + 1)) or bool in set(map(type, ids)):
        raise ValueError(
            "relevant looks like rows of grades, one for each item, but a list holds ids, once "
            "each. Pass [dict(enumerate(row)) for row in relevant]."
        )


def _users(argument: Any, name: str) -> Any:
    if not isinstance(argument, Collection) or isinstance(argument, str | Set | Mapping):
        raise ValueError(
            f"{name} is a {type(argument).__name__}. Pass a list with one entry per user, in the "
            f"same order in every argument; for a single user, write [{name}]."
        )
    if not len(argument):
        raise ValueError(f"{name} is empty. Pass one entry per user, even if that entry is [].")
    return argument.to_numpy() if hasattr(argument, "to_numpy") else argument


def item_list(entry: Any, name: str) -> list[Any]:
    """A flat collection of ids, as a list."""
    if type(entry) is list:
        return entry
    if isinstance(entry, str | bytes) or not isinstance(entry, Collection):
        raise ValueError(
            f"{name} is {listed([entry])}, but needs to be a list of ids, or [] "
            "for none. One user's list goes inside another list: [['a', 'b']]."
        )
    return list(entry.tolist() if hasattr(entry, "tolist") else entry)


def distinct(items: Iterable[Any], name: str) -> set[Any]:
    """The different ids among the items."""
    try:
        return set(items)
    except TypeError:
        raise ValueError(f"{name} holds lists where ids belong. Use text or integers.") from None


def every_grade(relevant: list[Grades]) -> Floats:
    """All the users' grades, end to end."""
    with suppress(struct.error):  # unlike NumPy, it takes no text for a number
        grade = np.frombuffer(b"".join([struct.pack(f"{len(g)}d", *g.values()) for g in relevant]))
        if np.isfinite(grade).all():
            return grade
    user, item, value = next(
        (user, item, value)
        for user, grades in enumerate(relevant)
        for item, value in grades.items()
        if not (isinstance(value, Real | np.bool_) and abs(value) < 1e308)
    )
    raise ValueError(
        f"relevant[{user}] gives {listed([item])} the grade {listed([value])}. "
        "Use a finite number, or leave the item out."
    )


def check_ids(**arguments: Iterable[Iterable[Any]]) -> None:
    """Refuse ids that could never match: missing ones, scores, and text among numbers."""
    examples: dict[bool, str] = {}
    for name, users in arguments.items():
        for item in set().union(*users):
            if type(item) not in (int, str):
                _check_unusual_id(item, name)
            if isinstance(item, str) not in examples:
                examples[isinstance(item, str)] = f"{listed([item])} in {name}"
    if len(examples) > 1:
        raise ValueError(
            f"The ids are of different types, such as {examples[True]} and {examples[False]}. "
            "Convert them all to text, or all to integers."
        )


def _check_unusual_id(item: object, name: str) -> None:
    if is_missing(item):
        raise ValueError(f"{name} has a missing id. Leave it out; lists may differ in length.")
    if isinstance(item, tuple) and any(isinstance(part, float | np.floating) for part in item):
        raise ValueError(f"{name} has {item!r}, an id with a score. Pass the ids alone.")
    if isinstance(item, float | np.floating) and not float(item).is_integer():
        raise ValueError(
            f"{name} has {item:g}, which looks like a score, not an id. "
            "np.argsort(-scores) turns a row of scores into ids, best first."
        )
