"""The pieces of a worked calculation. Each shows itself as HTML and as plain text."""

import html
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, starmap
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from wcwidth import wcswidth

MAX_ROWS = 12
_LINE = 76  # characters of plain text after which a calculation is set one step per line


def number(value: Any, figures: int = 4) -> str:
    """A value as a person would write it, to so many significant figures."""
    if isinstance(value, bool | np.bool_) or not isinstance(value, Real):
        return " ".join(str(value).split())
    if isinstance(value, Integral):
        return str(value) if abs(int(value)) < 1e15 else f"{Decimal(int(value)):.4g}"
    real = float(value) + 0.0  # adding 0 turns -0 into 0
    if math.isnan(real):
        return "undefined"
    if math.isinf(real) or abs(real) >= 1e15:
        return f"{real:.4g}".replace("inf", "∞")
    if abs(real) >= 10**figures:
        return f"{real:.0f}"
    # 0.99996 must not be shown as 1, so add figures until it no longer looks whole.
    texts = [f"{real:.{figures + more}g}" for more in (0, 2, 4)]
    return next((text for text in texts if not float(text).is_integer()), texts[-1])


def escape(text: object) -> str:
    """Text that stays text in a notebook: neither markup nor, between two $ signs, maths."""
    safe = html.escape(str(text))
    # MathJax looks for its delimiters within one element only.
    return safe.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


@dataclass(frozen=True)
class Note:
    """A sentence."""

    text: str

    def _repr_html_(self) -> str:
        return f'<p style="margin: 0.4em 0">{escape(self.text)}</p>'

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Working:
    """One line of arithmetic: name = symbols = numbers = result."""

    latex: Sequence[str]
    text: Sequence[str]
    note: str = ""

    def _repr_html_(self) -> str:
        maths = " = ".join(self.latex)
        if sum(map(len, self.text)) > _LINE * 1.4:  # fractions are narrower when typeset
            steps = r" \\ &= ".join(self.latex[1:])
            maths = rf"\begin{{aligned}} {self.latex[0]} &= {steps} \end{{aligned}}"
        note = f"&emsp;<em>{escape(self.note)}</em>" if self.note else ""
        shown = html.escape(maths, quote=False)
        return rf'<p style="margin: 0.6em 0">$\displaystyle {shown}${note}</p>'

    def __str__(self) -> str:
        line = " = ".join(self.text)
        if len(line) > _LINE:
            indent = " " * len(self.text[0])
            line = f"{self.text[0]} = " + f"\n{indent} = ".join(self.text[1:])
        return f"{line}    ({self.note})" if self.note else line


@dataclass(frozen=True)
class Table:
    """The first rows of a table."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    left_out: int = 0
    caption: str = ""
    left: int = 0  # how many of the first columns hold words, which line up on the left

    @classmethod
    def of(
        cls,
        header: Iterable[Any],
        rows: Iterable[Iterable[Any]],
        total: int,
        caption: str = "",
        most: int = MAX_ROWS,
    ) -> Self:
        """Format up to `most` of the `total` rows; the others are never taken from `rows`."""
        shown = [[number(cell) for cell in row] for row in islice(rows, most)]
        return cls([number(name) for name in header], shown, total - len(shown), caption)

    def _rest(self) -> str:
        return f"… and {self.left_out:,} more row{'s' * (self.left_out > 1)}"

    def _repr_html_(self) -> str:
        def line(cells: Sequence[str], tag: str) -> str:
            tagged = ((tag if cell else "td", escape(cell)) for cell in cells)  # no empty heading
            return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for tag, text in tagged) + "</tr>"

        body = "".join(line(row, "td") for row in self.rows)
        if self.left_out:
            body += f'<tr><td colspan="{len(self.header)}">{self._rest()}</td></tr>'
        caption = Note(self.caption)._repr_html_() if self.caption else ""
        return (
            f'{caption}<table style="margin: 0.4em 0; font-size: inherit">'
            f"<thead>{line(self.header, 'th')}</thead><tbody>{body}</tbody></table>"
        )

    def __str__(self) -> str:
        grid = [self.header, *self.rows]
        widths = [max(map(wcswidth, column)) for column in zip(*grid, strict=True)]

        def pad(at: int, cell: str) -> str:
            gap = " " * (widths[at] - wcswidth(cell))
            return f"  {cell}{gap}" if at < self.left else f"  {gap}{cell}"

        lines = ["".join(starmap(pad, enumerate(row))) for row in grid]
        rest = [f"  {self._rest()}"] if self.left_out else []
        return "\n".join(line.rstrip() for line in [self.caption, *lines, *rest] if line)


Block = Note | Working | Table
