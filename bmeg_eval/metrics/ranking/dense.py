"""The fast path for many users who all grade the items 0, 1, 2, ...: their grades form a table."""

import io
import struct
from collections.abc import Iterable
from itertools import starmap
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.metrics.ranking.counting import Lists, rows_of

_MANY_USERS = 200


class DenseLists(Lists):
    """`Lists`, for DCG and nDCG, with one row per user in place of the dicts and lists."""

    def __init__(self, table: Floats, top: NDArray[Any], k: int | None) -> None:
        self.table, self.shown, self.k = table, top, k
        self.n_users, self.every_grade = len(table), table.ravel()

    def grades(self) -> tuple[Ints, Ints, Any, Floats]:
        """Go down each list, and look up the grade that its user gives each item."""
        grade = np.take_along_axis(self.table, self.shown, axis=1)
        return *self._rows(grade), self.shown.ravel(), grade.ravel()

    def ideal(self) -> tuple[Ints, Ints, Floats]:
        """The ideal list has the user's relevant items in order of falling grade."""
        best = np.sort(self.table, axis=1)[:, ::-1][:, : self.k]
        (user, rank), grade = self._rows(best), best.ravel()
        return user[grade > 0], rank[grade > 0], grade[grade > 0]

    def _rows(self, table: Floats) -> tuple[Ints, Ints]:
        return rows_of(np.full(*table.shape))


def dense_lists(relevant: Any, recommended: Any, k: int | None) -> DenseLists | None:
    """The tables, or None if anything is uneven or wrong: `Lists` then reads it, or says why."""
    if not type(relevant) is type(recommended) is list or len(relevant) < _MANY_USERS:
        return None
    if set(map(type, relevant)) != {dict} or set(map(type, recommended)) != {list}:
        return None
    items = len(relevant[0])
    if items < 2 or set(map(len, relevant)) != {items} or len(recommended) != len(relevant):
        return None
    try:
        table = _table(map(itemgetter(*range(items)), relevant), (len(relevant), items), "d")
        lists = _table(recommended, (len(relevant), len(recommended[0])), "i")
    except (KeyError, struct.error):
        return None
    ranked = np.sort(lists, axis=1)
    if not ranked.size or (ranked[:, 1:] == ranked[:, :-1]).any():
        return None
    known = ranked[:, 0].min() >= 0 and ranked[:, -1].max() < items
    return DenseLists(table, lists[:, :k], k) if known and np.isfinite(table).all() else None


def _table(rows: Iterable[Any], shape: tuple[int, int], kind: str) -> NDArray[Any]:
    """`np.array(rows)` in half the time. It refuses text, and a row of another length."""
    pack, memory = struct.Struct(f"{shape[1]}{kind}").pack, io.BytesIO()
    memory.writelines(starmap(pack, rows))
    return np.frombuffer(memory.getbuffer(), kind).reshape(shape)
