"""Steps that several ranking metrics share."""

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints, divide
from bmeg_eval.metrics.ranking.counting import Lists, count_so_far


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
