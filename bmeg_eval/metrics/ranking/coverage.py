"""How many of the items a recommender ever shows, and how many of the users it serves."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide, listed, mean, total
from bmeg_eval._shared.inputs import as_weights, check_paired
from bmeg_eval.metrics.ranking.counting import Lists
from bmeg_eval.metrics.ranking.reading import (
    PerUser,
    check_ids,
    distinct,
    item_list,
    read_recommended,
)


def catalogue_coverage(
    catalogue: Collection[Any], recommended: PerUser, *, k: int | None = None
) -> float:
    """The fraction of the catalogue, a flat list of ids, that is in anyone's top `k`.

    >>> catalogue_coverage(["a", "b", "c", "d", "e"], [["a", "b"], ["b", "c"], ["a", "b"]])
    0.6
    """
    _all, _shown = shown_items(catalogue, recommended, k)
    items_shown = len(_shown)  # each counts once, however many lists it is in
    items_in_catalogue = len(_all)
    return divide(items_shown, items_in_catalogue, "catalogue is empty")


def weighted_catalogue_coverage(
    relevant: PerUser, recommended: PerUser, *, k: int | None = None
) -> float:
    """Of the items that are relevant to anyone, the fraction that are in anyone's top `k`.

    >>> weighted_catalogue_coverage([["a", "d"], ["c", "e"]], [["a", "b"], ["b", "c"]])
    0.5
    """
    _useful, _shown = useful_items(relevant, recommended, k)
    useful_and_shown = len(_useful & _shown)  # whoever they were shown to
    useful = len(_useful)  # items that are relevant to at least one user
    return divide(useful_and_shown, useful, "no user has a relevant item")


def prediction_coverage(recommended: PerUser) -> float:
    """The fraction of users who are recommended anything. Pass [] for a user who is not.

    >>> prediction_coverage([["a", "b"], [], ["c"], ["a"]])
    0.75
    """
    users, list_length = _list_lengths(recommended)
    served = np.minimum(list_length, 1)
    return mean(served)


def weighted_prediction_coverage(usefulness: ArrayLike, recommended: PerUser) -> float:
    """Prediction coverage in which each user counts by how useful a list would be to them.

    >>> weighted_prediction_coverage([1, 6, 2, 1], [["a", "b"], [], ["c"], ["a"]])
    0.4
    """
    users, list_length = _list_lengths(recommended)
    weight = as_weights(usefulness, "usefulness")  # how useful a list would be to this user
    check_paired(usefulness=usefulness, recommended=recommended)
    served = np.minimum(list_length, 1)
    return divide(total(weight * served), total(weight), "usefulness adds up to 0")


def shown_items(
    catalogue: Collection[Any], recommended: PerUser, k: int | None
) -> tuple[set[Any], set[Any]]:
    """The items in the catalogue, and those in anyone's top k."""
    items = distinct(item_list(catalogue, "catalogue"), "catalogue")
    top = read_recommended(recommended, k)
    check_ids(catalogue=[items], recommended=top)
    shown = set().union(*top)
    if not shown <= items:
        raise ValueError(
            f"recommended has {listed(sorted(shown - items, key=str))}, which catalogue lacks. "
            "Pass every item that could be recommended as catalogue."
        )
    return items, shown


def useful_items(
    relevant: PerUser, recommended: PerUser, k: int | None
) -> tuple[set[Any], set[Any]]:
    """The items that are relevant to anyone, and those in anyone's top k."""
    lists = Lists(relevant, recommended, k)
    useful = {item for grades in lists.relevant for item, grade in grades.items() if grade > 0}
    return useful, set().union(*lists.top)


def _list_lengths(recommended: PerUser) -> tuple[Any, Any]:
    """A user is served if their list has at least one item."""
    lists = read_recommended(recommended)
    check_ids(recommended=lists)
    return np.arange(1, len(lists) + 1), np.fromiter(map(len, lists), np.intp)
