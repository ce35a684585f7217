"""Top-K metrics that reward putting the relevant items first."""

from typing import Literal

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints, divide, mean, warn
from bmeg_eval._shared.inputs import one_of, whole_number
from bmeg_eval.metrics.ranking.counting import Lists, count_so_far, leave_out
from bmeg_eval.metrics.ranking.dense import dense_lists
from bmeg_eval.metrics.ranking.reading import PerUser

Gain = Literal["exponential", "linear"]


def mean_reciprocal_rank(relevant: PerUser, recommended: PerUser, *, k: int | None = None) -> float:
    """MRR: 1 / (rank of the first relevant item), or 0 without one, averaged over users.

    >>> mean_reciprocal_rank([["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "b", "e"]])
    0.75
    """
    _lists = Lists(relevant, recommended, k)
    users, rank, item, hit = _lists.hits()
    first_hit = hit * np.equal(count_so_far(hit, rank), 1)
    credit = first_hit / rank
    users, reciprocal_rank = _lists.total_per_user(users, credit)
    return mean(reciprocal_rank)


def average_reciprocal_hit_rank(
    relevant: PerUser, recommended: PerUser, *, k: int | None = None
) -> float:
    """ARHR: the sum of 1 / rank over every relevant item shown, averaged over users.

    >>> relevant, recommended = [["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "b", "e"]]
    >>> round(average_reciprocal_hit_rank(relevant, recommended), 4)
    0.9167
    """
    _lists = Lists(relevant, recommended, k)
    users, rank, item, hit = _lists.hits()
    credit = hit / rank
    users, total_credit = _lists.total_per_user(users, credit)
    return mean(total_credit)


def average_precision(relevant: PerUser, recommended: PerUser, *, k: int | None = None) -> Floats:
    """AP, one value per user: the mean of the precision at each of the user's relevant items.

    A relevant item outside the top `k` counts as 0, even if there was no room for it.

    >>> relevant, recommended = [["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "b", "e"]]
    >>> average_precision(relevant, recommended).round(4).tolist()
    [0.5556, 0.5]
    """
    average_precision = precision_at_hits(Lists(relevant, recommended, k))
    if _missing := np.count_nonzero(np.isnan(average_precision)):
        warn(f"The result is NaN for {_missing:,} of the users, who have no relevant item.")
    return average_precision


def mean_average_precision(
    relevant: PerUser, recommended: PerUser, *, k: int | None = None
) -> float:
    """MAP: average precision, averaged over the users who have a relevant item.

    >>> relevant, recommended = [["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "b", "e"]]
    >>> round(mean_average_precision(relevant, recommended), 4)
    0.5278
    """
    ap = precision_at_hits(Lists(relevant, recommended, k))
    leave_out(ap, "no relevant item")
    return mean(ap)


def dcg(
    relevant: PerUser, recommended: PerUser, *, k: int | None = None, gain: Gain = "exponential"
) -> float:
    """DCG: the sum of gain / log2(rank + 1) down each list, averaged over users.

    The gain is 2**grade - 1, or with `gain="linear"` the grade itself, as in scikit-learn.

    >>> dcg([{"a": 3, "c": 2, "f": 1}], [["c", "b", "a"]])
    6.5
    """
    _lists = _graded_lists(relevant, recommended, k, gain)
    users, rank, item, grade = _lists.grades()
    credit = discounted_gain(grade, rank, gain)
    users, total_credit = _lists.total_per_user(users, credit)
    return mean(total_credit)


def ndcg(
    relevant: PerUser, recommended: PerUser, *, k: int | None = None, gain: Gain = "exponential"
) -> float:
    """nDCG: each user's DCG as a fraction of the best possible, averaged over users.

    The gain is 2**grade - 1, or with `gain="linear"` the grade itself, as in scikit-learn.
    Users with nothing relevant are left out, with a warning.

    >>> round(ndcg([{"a": 3, "c": 2, "f": 1}], [["c", "b", "a"]]), 4)
    0.692
    """
    _lists = _graded_lists(relevant, recommended, k, gain)
    users, rank, item, grade = _lists.grades()
    credit = discounted_gain(grade, rank, gain)
    _, _dcg = _lists.total_per_user(users, credit)
    users, rank, ideal_grade = _lists.ideal()
    credit = discounted_gain(ideal_grade, rank, gain)
    _users, _ideal_dcg = _lists.total_per_user(users, credit)
    users, dcg, ideal_dcg = _users, _dcg, _ideal_dcg  # add up each user's credit in both tables
    normalized_dcg = divide(dcg, ideal_dcg)
    leave_out(normalized_dcg, "no relevant item")
    return mean(normalized_dcg)


def _graded_lists(relevant: PerUser, recommended: PerUser, k: int | None, gain: Gain) -> Lists:
    one_of("gain", gain, ("exponential", "linear"))
    k = None if k is None else whole_number("k", k)
    lists = dense_lists(relevant, recommended, k) or Lists(relevant, recommended, k)
    lists.check_gains(gain)
    return lists


def discounted_gain(grade: Floats, rank: Ints, kind: str) -> Floats:
    """What an item is worth to its user, reduced for standing low in the list."""
    gain = 2**grade - 1 if kind == "exponential" else grade
    return divide(gain, np.log2(rank + 1))


def precision_at_hits(lists: Lists) -> Floats:
    """Each user's average precision."""
    users, rank, item, hit = lists.hits()
    hits_so_far = count_so_far(hit, rank)
    credit = hit * hits_so_far / rank  # at each hit, the precision of the list so far
    users, total_credit = lists.total_per_user(users, credit)
    relevant_items = lists.count_relevant()
    return divide(total_credit, relevant_items)
