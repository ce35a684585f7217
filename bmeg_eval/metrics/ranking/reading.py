"""Reading and checking each user's relevant items and recommended list."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval._shared.inputs import is_missing, whole_number

PerUser = Collection[Collection[Any]]
Grades = Mapping[Any, float]
_NUMBER = (Real, np.bool_)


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
        items = item_list(entry, f"recommended[{user}]")
        if len(distinct(items, f"recommended[{user}]")) < len(items):
            raise ValueError(
                f"recommended[{user}] repeats {listed([Counter(items).most_common(1)[0][0]])}. "
                "List each item's id once, best first; lists need no padding to equal length."
            )
        lists.append(items[:k])
    return lists


def read_relevant(relevant: PerUser) -> list[Grades]:
    """Each user's grades, by item."""
    grades: list[Grades] = []
    for user, entry in enumerate(_users(relevant, "relevant")):
        if hasattr(entry, "iloc"):
            raise ValueError(
                f"relevant[{user}] is a pandas {type(entry).__name__}, which could mean two "
                "things. Use .tolist() if it holds ids, or .to_dict() if it holds grades by id."
            )
        if not isinstance(entry, Mapping):
            name = f"relevant[{user}]"
            entry = dict.fromkeys(distinct(item_list(entry, name), name), 1)
        grades.append(entry)
    _check_grades(grades)
    return grades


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


def every_grade(grades: list[Grades]) -> Iterator[float]:
    return chain.from_iterable(each.values() for each in grades)


def _check_grades(grades: list[Grades]) -> None:
    numbers = all(issubclass(kind, _NUMBER) for kind in set(map(type, every_grade(grades))))
    if numbers and all(map(math.isfinite, every_grade(grades))):
        return
    for user, each in enumerate(grades):
        for item, grade in each.items():
            if not (isinstance(grade, _NUMBER) and math.isfinite(grade)):
                raise ValueError(
                    f"relevant[{user}] gives {listed([item])} the grade {listed([grade])}. "
                    "Use a finite number, or leave the item out."
                )


def check_ids(**arguments: Iterable[Iterable[Any]]) -> None:
    """Refuse ids that could never match: missing ones, scores, and text among numbers."""
    examples: dict[bool, str] = {}
    for name, users in arguments.items():
        for item in set(chain.from_iterable(users)):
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
    if isinstance(item, float | np.floating) and not float(item).is_integer():
        raise ValueError(
            f"{name} has {item:g}, which looks like a score, not an id. "
            "np.argsort(-scores) turns a row of scores into ids, best first."
        )
