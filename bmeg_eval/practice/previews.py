"""A question as it reads before its notebook is run, with a box for each of a student's numbers."""

import re

from bmeg_eval._display.blocks import Table
from bmeg_eval._display.cards import Card
from bmeg_eval.practice.questions import Exercise

_BOX, _SAMPLES = "□", 12


def blanked(text: str) -> str:
    """A question's text with a box for each number."""
    return re.sub(r"‹\w+›", _BOX, text)


def preview(question: Exercise) -> Card:
    """No figure is shown that could change, lest somebody start to work with it."""
    samples = [question.statement(question.variant("sample", at)) for at in range(_SAMPLES)]
    if not question.varies:
        return Card("Question", samples[0])
    story, _, asked = blanked(question.text).rpartition("\n\n")
    tables = [part for sample in samples for part in sample if isinstance(part, Table)]
    shown = [_what_is_shared(tables)] if tables else []
    return Card("Question", [story, *shown, asked, f"Your own numbers will fill each {_BOX}."])


def _what_is_shared(tables: list[Table]) -> Table:
    grids = [[table.header, *table.rows] for table in tables]
    header, *rows = (
        [cells[0] if len(set(cells)) == 1 else _BOX for cells in zip(*lines, strict=False)]
        for lines in zip(*grids, strict=False)
    )
    return Table(header, rows)
