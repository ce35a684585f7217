"""A figure with its caption, and what all the figures share."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bmeg_eval.plots.style import COLOURS, GREY, MARKERS, STYLE, as_text, fit_fonts
from bmeg_eval.report.result import Result
from bmeg_eval.report.wording import printable

WIDTH = 4.4  # inches: legible on a telephone, and in one column of a journal
REFERENCE: dict[str, Any] = {"color": GREY, "linewidth": 1, "linestyle": (0, (1, 2))}
_DASHES = ("-", "--", "-.", (0, (4, 1, 1, 1, 1, 1)))
_STYLE = STYLE | {
    "font.size": 11,
    "axes.titlesize": 12,
    "legend.fontsize": 10.5,
    "lines.linewidth": 1.6,
    "svg.hashsalt": "bmeg-eval",
    "pdf.fonttype": 42,  # journals refuse Type 3
}


@dataclass(frozen=True, eq=False)
class Drawing:
    """`name` is for its file, and `description` for a reader who cannot see it."""

    name: str
    section: str
    description: str
    caption: str
    figure: Figure

    def saved(self, kind: str) -> bytes:
        """With no date, so that one input always gives one file."""
        stream, undated = io.BytesIO(), {"Date" if kind == "svg" else "CreationDate": None}
        fit_fonts(self.figure)
        self.figure.savefig(stream, format=kind, metadata=undated)
        return stream.getvalue()


@contextmanager
def styled(kind: str) -> Iterator[None]:
    """For "svg" or "pdf". In an SVG text stays text, which a browser can draw in any script."""
    as_typed = {"svg.fonttype": "none" if kind == "svg" else "path"}
    with matplotlib.style.context(["default", _STYLE, as_typed]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def new_axes(title: str, height: float = 3.4, **settings: Any) -> Axes:
    """One panel."""
    ax = Figure(figsize=(WIDTH, height)).subplots()
    ax.set(title=title, **settings)
    return ax


def figure_of(ax: Axes) -> Figure:
    """The panel's figure."""
    assert isinstance(ax.figure, Figure)
    return ax.figure


def label(text: str, width: int = 36, lines: int = 3) -> str:
    """The user's text, wrapped, and never read as maths."""
    wide = any(ord(character) >= 0x2E80 for character in text)  # Chinese takes twice the room
    return as_text(
        textwrap.fill(printable(text), width // (1 + wide), max_lines=lines, placeholder="…")
    )


def look(result: Result, model: str, **changes: Any) -> dict[str, Any]:
    """A model has one colour, line and marker in every figure."""
    at = list(result.models).index(model)
    return {
        "color": COLOURS[at % len(COLOURS)],
        "linestyle": _DASHES[at % len(_DASHES)],
        "marker": MARKERS[(at + at // len(MARKERS)) % len(MARKERS)],
    } | changes


def add_legend(figure: Figure, entries: Sequence[tuple[Any, str]]) -> None:
    """Under the panel, where it hides nothing. The figure grows to hold it."""
    handles, names = [each for each, _ in entries], [label(name) for _, name in entries]
    columns = 2 if max(map(len, names)) <= 15 else 1
    lines = sum(name.count("\n") + 1 for name in names)
    figure.set_figheight(figure.get_figheight() + 0.1 + 0.22 * -(-lines // columns))
    figure.legend(handles, names, loc="outside lower center", ncols=columns, handlelength=2.6)
