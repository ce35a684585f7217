"""Which items a recommender covers, and the pairs behind a list's diversity."""

from collections import Counter
from itertools import chain, combinations
from math import comb
from typing import Any

import numpy as np

from bmeg_eval._display.blocks import Block, Table
from bmeg_eval.metrics.ranking.coverage import shown_items, useful_items
from bmeg_eval.metrics.ranking.reading import read_recommended
from bmeg_eval.metrics.ranking.variety import pair_differences


def _appearances(items: set[Any], recommended: Any, k: int | None, caption: str) -> list[Block]:
    count = Counter(chain.from_iterable(read_recommended(recommended, k)))
    order = sorted(items, key=lambda item: (-count[item], str(item)))
    rows = ((item, count[item], "yes" if count[item] else "no") for item in order)
    return [Table.of(["item", "lists it is in", "shown"], rows, len(items), caption)]


def _catalogue(catalogue: Any, recommended: Any, k: int | None) -> list[Block]:
    items, _ = shown_items(catalogue, recommended, k)
    return _appearances(items, recommended, k, "Every item in the catalogue.")


def _useful(relevant: Any, recommended: Any, k: int | None) -> list[Block]:
    items, _ = useful_items(relevant, recommended, k)
    return _appearances(items, recommended, k, "The useful items: those relevant to anyone.")


def _pairs(similarity: Any, recommended: Any, k: int | None) -> list[Block]:
    table = np.asarray(similarity, dtype=float)
    for user, items in enumerate(read_recommended(recommended, k), start=1):
        if len(items) > 1:
            pairs = combinations(map(int, items), 2)
            rows = ((a, b, table[a, b], 1 - table[a, b]) for a, b in pairs)
            header = ["item", "other item", "similarity", "difference"]
            return [Table.of(header, rows, comb(len(items), 2), f"The pairs of user {user}.")]
    return []


VIEWS = {shown_items: _catalogue, useful_items: _useful, pair_differences: _pairs}
