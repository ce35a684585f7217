"""Top-K metrics that count the relevant items shown, whatever their order."""

import numpy as np

from bmeg_eval._shared.arithmetic import divide, mean
from bmeg_eval._shared.inputs import whole_number
from bmeg_eval.metrics.ranking.counting import Lists, leave_out
from bmeg_eval.metrics.ranking.reading import PerUser


def precision_at_k(relevant: PerUser, recommended: PerUser, *, k: int) -> float:
    """The fraction of the top `k` places that hold a relevant item, averaged over users.

    An empty place counts as a miss.

    >>> precision_at_k([["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "b", "e"]], k=3)
    0.5
    """
    _lists = Lists(relevant, recommended, whole_number("k", k))
    users, rank, item, hit = _lists.hits()
    users, hits = _lists.total_per_user(users, hit)
    precision = hits / k
    return mean(precision)


def recall_at_k(relevant: PerUser, recommended: PerUser, *, k: int) -> float:
    """The fraction of a user's relevant items that reach the top `k`, averaged over users.

    Users with nothing relevant are left out, with a warning.

    >>> round(recall_at_k([["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "b", "e"]], k=3), 4)
    0.8333
    """
    _lists = Lists(relevant, recommended, k)
    users, rank, item, hit = _lists.hits()
    users, hits = _lists.total_per_user(users, hit)
    relevant_items = _lists.count_relevant()
    recall = divide(hits, relevant_items)
    leave_out(recall, "no relevant item")
    return mean(recall)


def hit_rate_at_k(relevant: PerUser, recommended: PerUser, *, k: int) -> float:
    """The fraction of users with at least one relevant item in their top `k`.

    >>> hit_rate_at_k([["a", "c", "f"], ["b"]], [["a", "b", "c"], ["d", "e", "f"]], k=3)
    0.5
    """
    _lists = Lists(relevant, recommended, k)
    users, rank, item, hit = _lists.hits()
    users, hits = _lists.total_per_user(users, hit)
    any_hit = np.minimum(hits, 1)
    return mean(any_hit)
