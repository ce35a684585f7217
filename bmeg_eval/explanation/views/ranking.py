"""Which items a recommender covers, and the pairs behind a list's diversity."""

from collections import Counter
from itertools import chain, combinations
from math import comb
from typing import Any

from bmeg_eval._display.blocks import Block, Table
from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.metrics.ranking.counting import Lists
from bmeg_eval.metrics.ranking.coverage import shown_items, useful_items
from bmeg_eval.metrics.ranking.variety import pair_differences

Sets = tuple[set[Any], set[Any]]


def _appearances(top: list[list[Any]], result: Sets, caption: str) -> list[Block]:
    (items, shown), count = result, Counter(chain.from_iterable(top))
    order = sorted(items, key=lambda item: (-count[item], str(item)))
    rows = ((item, count[item], "yes" if item in shown else "no") for item in order)
    return [Table.of(["item", "lists it is in", "shown"], rows, len(items), caption)]


def _catalogue(top: list[list[Any]], result: Sets) -> list[Block]:
    return _appearances(top, result, "Every item in the catalogue.")


def _useful(lists: Lists, result: Sets) -> list[Block]:
    return _appearances(lists.top, result, "The useful items: those relevant to anyone.")


def _pairs(table: Floats, lists: list[list[Any]]) -> list[Block]:
    for user, items in enumerate(lists, start=1):
        if len(items) > 1:
            pairs = combinations(map(int, items), 2)
            rows = ((a, b, table[a, b], 1 - table[a, b]) for a, b in pairs)
            header = ["item", "other item", "similarity", "difference"]
            return [Table.of(header, rows, comb(len(items), 2), f"The pairs of user {user}.")]
    return []


VIEWS = {shown_items: _catalogue, useful_items: _useful, pair_differences: _pairs}
