"""The object that `explain` returns."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bmeg_eval._display.blocks import Block, escape
from bmeg_eval._display.console import for_console
from bmeg_eval.catalogue import Entry


@dataclass(frozen=True, repr=False, eq=False)
class Explanation:
    """A worked calculation: typeset in a notebook, plain text through `str()`.

    `value` is what the metric returned, and `cautions` holds the warnings that it gave.
    """

    value: Any
    cautions: Sequence[str]
    _title: str
    _formula: str  # LaTeX
    _entry: Entry | None
    _blocks: Sequence[Block]

    def _all_cautions(self) -> list[str]:
        unverified = [self._entry.unverified] if self._entry and self._entry.unverified else []
        return [*self.cautions, *unverified]

    def _repr_html_(self) -> str:
        parts = [f"<strong>{escape(self._title)}</strong>"]
        if self._formula:
            parts.append(rf"&emsp;$\displaystyle {html.escape(self._formula, quote=False)}$")
        if self._entry:
            parts.append(f"<br>{escape(self._entry.meaning)}")
        body = "".join(block._repr_html_() for block in self._blocks)
        for caution in self._all_cautions():
            body += f'<p style="margin: 0.4em 0"><strong>Caution.</strong> {escape(caution)}</p>'
        heading = f'<p style="margin: 0.4em 0">{"".join(parts)}</p>'
        return f'<div class="bmeg-explanation">{heading}{body}</div>'

    def __str__(self) -> str:
        title = f"{self._title}\n{self._entry.meaning}" if self._entry else self._title
        cautions = [f"Caution. {caution}" for caution in self._all_cautions()]
        return for_console("\n\n".join([title, *map(str, self._blocks), *cautions]))

    __repr__ = __str__
