"""All users' lists laid end to end, one row per item shown, so that formulas work on columns."""

from collections.abc import Sequence, Sized
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints, undefined, warn
from bmeg_eval._shared.inputs import check_paired
from bmeg_eval.metrics.ranking.reading import (
    PerUser,
    check_ids,
    every_grade,
    read_recommended,
    read_relevant,
)

MAX_GRADE = 1000  # 2 ** 1024 is too large for a float


class Lists:
    """The top k of each user's list, beside what that user finds relevant."""

    def __init__(self, relevant: PerUser, recommended: PerUser, k: int | None) -> None:
        self.relevant, self.top = read_relevant(relevant), read_recommended(recommended, k)
        self.n_users, self.every_grade = len(self.top), every_grade(self.relevant)
        check_paired(relevant=relevant, recommended=recommended)
        check_ids(relevant=self.relevant, recommended=self.top)
        self.k = None if k is None else int(k)

    def grades(self) -> tuple[Ints, Ints, list[Any], Floats]:
        """Go down each list, and look up the grade that its user gives each item."""
        pairs = zip(self.relevant, self.top, strict=True)
        looked_up = (map(grades.get, items, repeat(0)) for grades, items in pairs)
        grade = np.fromiter(chain.from_iterable(looked_up), float)
        return *_rows(self.top), list(chain.from_iterable(self.top)), grade

    def hits(self) -> tuple[Ints, Ints, list[Any], Ints]:
        """Go down each list. A hit is an item that is relevant to its user."""
        user, rank, item, grade = self.grades()
        return user, rank, item, (grade > 0).astype(np.intp)

    def ideal(self) -> tuple[Ints, Ints, Floats]:
        """The ideal list has the user's relevant items in order of falling grade."""
        best = [sorted(grades.values(), reverse=True)[: self.k] for grades in self.relevant]
        (user, rank), grade = _rows(best), np.fromiter(chain.from_iterable(best), float)
        return user[grade > 0], rank[grade > 0], grade[grade > 0]

    def count_relevant(self) -> Floats:
        """Relevant items are counted whether they were recommended or not."""
        return self.total_per_user(_rows(self.relevant)[0], self.every_grade > 0)[1]

    def total_per_user(self, user: Ints, values: NDArray[Any]) -> tuple[Ints, Floats]:
        """Add up each user's rows."""
        count = self.n_users
        return np.arange(1, count + 1), np.bincount(user, values, count + 1)[1:].astype(float)

    def check_gains(self, gain: str) -> None:
        """Refuse grades that have no gain."""
        lowest, highest = self.every_grade.min(initial=0), self.every_grade.max(initial=0)
        if lowest < 0:
            raise ValueError(f"relevant has the grade {lowest:g}. Use 0 for not relevant.")
        if gain == "exponential" and highest > MAX_GRADE:
            raise ValueError(
                f"relevant has the grade {highest:g}, but exponential gain takes at most "
                f'{MAX_GRADE}. Pass gain="linear", or use a short scale such as 0 to 3.'
            )


def _rows(lists: Sequence[Sized]) -> tuple[Ints, Ints]:
    return rows_of(np.fromiter(map(len, lists), np.intp))


def rows_of(lengths: Ints) -> tuple[Ints, Ints]:
    """The user and the rank of every row, both counted from 1."""
    user = np.repeat(np.arange(1, len(lengths) + 1), lengths)
    return user, np.arange(1, len(user) + 1) - np.repeat(lengths.cumsum() - lengths, lengths)


def count_so_far(hit: Ints, rank: Ints) -> Ints:
    """The count of hits starts again for each user."""
    running = np.r_[0, hit.cumsum()]
    so_far: Ints = running[1:] - running[np.arange(1, len(hit) + 1) - rank]
    return so_far


def leave_out(scores: Floats, lack: str) -> None:
    """Say how many users have no score (NaN), and so take no part in the mean."""
    missing = np.count_nonzero(np.isnan(scores))
    if missing == len(scores):
        undefined(f"every user has {lack}")
    elif missing:
        warn(
            f"The score is undefined for {missing:,} of the {len(scores):,} users, who have "
            f"{lack}. They are left out of the mean."
        )
