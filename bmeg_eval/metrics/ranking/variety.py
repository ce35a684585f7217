"""How much the items in a list differ from one another, and choosing a next item that differs."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, divide, listed, mean, total
from bmeg_eval._shared.inputs import as_floats, as_numbers, as_weights, check_paired, real_number
from bmeg_eval.metrics.ranking.counting import leave_out
from bmeg_eval.metrics.ranking.reading import PerUser, read_recommended


def diversity(similarity: ArrayLike, recommended: PerUser, *, k: int | None = None) -> float:
    """The mean of 1 - similarity over the pairs of items in a list, averaged over users.

    `similarity` is a symmetric item-by-item table, and the lists hold its row numbers,
    or the ids in its pandas index.
    Users with fewer than two items are left out, with a warning.

    >>> similarity = [[1, 0.9, 0.2], [0.9, 1, 0.4], [0.2, 0.4, 1]]
    >>> round(diversity(similarity, [[0, 1, 2], [0, 1]]), 4)
    0.3
    """
    users, n, total_difference = pair_differences(similarity, recommended, k)
    pairs = n * (n - 1) / 2
    mean_difference = divide(total_difference, pairs)
    leave_out(mean_difference, "fewer than two items")
    return mean(mean_difference)


def weighted_similarity(
    feature_similarities: ArrayLike, *, weights: ArrayLike | None = None
) -> float:
    """How alike a query and an item are: the weighted mean of their similarity on each feature.

    >>> weighted_similarity([1, 0.5, 0], weights=[2, 1, 1])
    0.625
    """
    similarity = as_numbers(feature_similarities, "feature_similarities")  # one row per feature
    weight = np.ones(len(similarity)) if weights is None else as_weights(weights, "weights")
    check_paired(feature_similarities=feature_similarities, weights=weights)
    return divide(total(weight * similarity), total(weight), "weights add up to 0")


def relative_diversity(selected_similarities: ArrayLike, *, empty: float = 1.0) -> float:
    """How much a candidate differs from the items already selected: the mean of 1 - similarity.

    With nothing selected yet it is `empty`.

    >>> round(relative_diversity([0.9, 0.3]), 4)
    0.4
    """
    _empty = real_number("empty", empty)
    # between the candidate and each item already selected
    similarity = as_numbers(selected_similarities, "selected_similarities", allow_empty=True)
    if not similarity.size:
        return _empty  # nothing has been selected yet
    return mean(1 - similarity)


def quality(
    query_similarity: float, selected_similarities: ArrayLike, *, empty: float = 1.0
) -> float:
    """How good a candidate is as the next item: like the query, but unlike those already selected.

    >>> round(quality(0.8, [0.9, 0.3]), 4)
    0.32
    """
    query_similarity = real_number("query_similarity", query_similarity)
    difference = relative_diversity(selected_similarities, empty=empty)
    return query_similarity * difference


def pair_differences(
    similarity: ArrayLike, recommended: PerUser, k: int | None
) -> tuple[Ints, Ints, Floats]:
    """For each user, add up 1 - similarity over the pairs among the n items."""
    table, lists = as_floats(similarity, "similarity"), read_recommended(recommended, k)
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise ValueError(
            f"similarity has shape {table.shape}. Pass a square table, one row and column per item."
        )
    lists = _as_row_numbers(lists, similarity, len(table))
    lengths, totals = np.fromiter(map(len, lists), np.intp), np.zeros(len(lists))
    items, starts = np.fromiter(chain.from_iterable(lists), np.intp), np.cumsum(lengths) - lengths
    for gap in range(1, lengths.max()):  # every pair of items this far apart in their list
        users = np.flatnonzero(lengths > gap)
        pairs = lengths[users] - gap
        offsets = np.cumsum(pairs) - pairs
        at = np.repeat(starts[users] - offsets, pairs) + np.arange(pairs.sum())
        alike = table[items[at], items[at + gap]]
        if np.abs(alike - table[items[at + gap], items[at]]).max() > 1e-6:
            raise ValueError("similarity is not symmetric. Pass (similarity + similarity.T) / 2.")
        totals[users] += np.add.reduceat(1 - alike, offsets)
    return np.arange(1, len(lists) + 1), lengths, totals


def _as_row_numbers(lists: list[list[Any]], similarity: Any, rows: int) -> list[list[Any]]:
    """A table's own index names its items."""
    items = set().union(*lists)
    if hasattr(similarity, "iloc") and items <= set(similarity.index):
        place = dict(zip(similarity.index, range(rows), strict=True))
        return [[place[item] for item in each] for each in lists]
    strays = items.difference(range(rows))
    if strays:
        raise ValueError(
            f"recommended has {listed(sorted(strays, key=str))}, but needs row numbers of "
            f"similarity, from 0 to {rows - 1}. Replace each id by the position of its row."
        )
    return lists
