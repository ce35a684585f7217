"""Which items two sets share."""

from typing import Any

from bmeg_eval._display.blocks import Block, Table
from bmeg_eval.metrics.signals.sets import set_sizes


def membership(first: set[Any], second: set[Any]) -> list[Block]:
    """One row per distinct item, the shared ones first."""
    items = sorted(first | second, key=lambda i: (i not in first, i not in second, str(i)))
    rows = ([i, "yes" * (i in first), "yes" * (i in second)] for i in items)
    return [Table.of(["item", "in p", "in q"], rows, len(items))] if items else []


VIEWS = {set_sizes: membership}
