"""The course's look: text that reads from the back of a hall, and colour-blind-safe colours.

Lessons opt in with `plt.style.use(STYLE)`. Colour never carries a meaning alone: pair it with a
marker, a line style, a hatch or a label.
"""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.font_manager import fontManager, get_font
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

__all__ = ["BLUE", "COLOURS", "GREEN", "GREY", "MARKERS", "ORANGE", "PURPLE", "RED", "STYLE"]

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
GREY = "#666666"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, "#56B4E9", "#000000", "#B8A800", GREY, "#7B3F00")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<", ">")
_BUNDLED = "DejaVu Sans"  # matplotlib's own font

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=list(COLOURS)),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 14,
    "figure.constrained_layout.use": True,
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.figsize": (8, 3.8),
    "font.size": 13,
    "legend.fontsize": 13,
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def as_text(label: object) -> str:
    """A user's label, as matplotlib must be given it. Call `fit_fonts` once it is on the figure.

    `$` starts no formula, and a leading `_` does not hide it from the legend. A character that no
    installed font has is spelt by its number, since empty boxes would make all labels look alike.
    """
    text = re.sub("^_", "\u200b_", str(label).replace("$", r"\$"))
    if rcParams["svg.fonttype"] == "none":  # the reader's browser draws it, with its own fonts
        return text
    return "".join(c if c.isascii() or _font_with(c) else f"[{ord(c):04X}]" for c in text)


def fit_fonts(drawing: Artist) -> None:
    """Let each text of a figure or axes fall back on installed fonts, for Chinese and the like."""
    for text in drawing.findobj(Text):
        needed = {_font_with(c) for c in text.get_text() if not c.isascii()} - {"", _BUNDLED}
        if needed:
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *sorted(needed)])))


@cache
def _font_with(character: str) -> str:
    """The name of an installed font that can draw it, or ""."""
    upright = (f for f in fontManager.ttflist if f.style == "normal" and "Resort" not in f.name)
    for font in sorted(upright, key=lambda f: (f.name != _BUNDLED, f.weight != 400, f.name)):
        with suppress(OSError, RuntimeError):  # it was removed after matplotlib listed it
            if get_font(font.fname).get_char_index(ord(character)):
                return font.name
    return ""
