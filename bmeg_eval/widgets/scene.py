"""A simple drawing that can be shown live, as SVG, or still, by matplotlib.

It is 960 units wide, with y running down. Text is 19 units high, which a slide shows at 18 px.
"""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

WIDTH = 960
INK, PAPER = "black", "white"
_THEMED = {INK: "var(--jp-content-font-color1, black)", PAPER: "var(--jp-layout-color0, white)"}
_TEXT = 19
_POINTS = 0.72  # to a unit, at 100 units to the inch
_OUTLINES = {
    "o": "M-{r},0a{r},{r} 0 1 0 {d},0a{r},{r} 0 1 0 -{d},0",
    "s": "M-{r},-{r}h{d}v{d}h-{d}z",
    "^": "M0,-{r}l{r},{d}h-{d}z",
    "D": "M0,-{r}l{r},{r}l-{r},{r}l-{r},-{r}z",
}

Element = tuple[str, dict[str, Any], str]  # an SVG tag, its attributes and its text


def _placed(x: float, y: float, glides: bool, **style: Any) -> dict[str, Any]:
    rules = "".join(
        f"{name.replace('_', '-')}:{_THEMED.get(value, value)};" for name, value in style.items()
    )
    return {
        "style": f"{rules}transform:translate({x:.1f}px,{y:.1f}px)",
        "class": "glides" if glides else "",
    }


@dataclass(frozen=True)
class Text:
    """Words, with their middle, start or end at x."""

    x: float
    y: float
    text: str
    anchor: str = "middle"
    bold: bool = False
    colour: str = INK
    glides: bool = False  # to its next place, so that the eye can follow it

    def svg(self) -> Element:
        font = {"font_size": f"{_TEXT}px", "font_weight": 700 if self.bold else 400}
        where = {"text_anchor": self.anchor, "dominant_baseline": "central"}
        style = _placed(self.x, self.y, self.glides, fill=self.colour, **font, **where)
        return "text", style, self.text

    def plot(self, ax: Axes, order: int) -> None:
        side = {"start": "left", "middle": "center", "end": "right"}[self.anchor]
        look: dict[str, Any] = {"weight": "bold" if self.bold else "normal", "color": self.colour}
        ax.text(self.x, self.y, self.text, ha=side, va="center", size=13, zorder=order, **look)


@dataclass(frozen=True)
class Line:
    """A straight line."""

    start: tuple[float, float]
    end: tuple[float, float]
    width: float = 1
    dashed: bool = False

    def svg(self) -> Element:
        dashes = "7 5" if self.dashed else "none"
        style = _placed(0, 0, False, stroke=INK, stroke_width=self.width, stroke_dasharray=dashes)
        path = "M{:.1f},{:.1f}L{:.1f},{:.1f}".format(*self.start, *self.end)
        return "path", {**style, "d": path}, ""

    def plot(self, ax: Axes, order: int) -> None:
        xs, ys = zip(self.start, self.end, strict=True)
        ax.plot(xs, ys, "k--" if self.dashed else "k-", lw=self.width * _POINTS, zorder=order)


@dataclass(frozen=True)
class Box:
    """A rectangle with a pale tint, from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    tint: str = PAPER
    edge: float = 1
    glides: bool = False

    def svg(self) -> Element:
        look = {"fill": self.tint, "fill_opacity": 0.2, "stroke": INK, "stroke_width": self.edge}
        size = {"width": round(self.width, 1), "height": round(self.height, 1)}
        return "rect", {**_placed(self.x, self.y, self.glides, **look), **size}, ""

    def plot(self, ax: Axes, order: int) -> None:
        look: Any = {"fc": to_rgba(self.tint, 0.2), "ec": INK, "lw": self.edge * _POINTS}
        ax.add_patch(Rectangle((self.x, self.y), self.width, self.height, zorder=order, **look))


@dataclass(frozen=True)
class Dot:
    """A marker: "o", "s", "^" or "D", as in matplotlib."""

    x: float
    y: float
    shape: str
    radius: float
    colour: str
    glides: bool = False

    def svg(self) -> Element:
        style = _placed(self.x, self.y, self.glides, fill=self.colour, stroke=INK)
        outline = _OUTLINES[self.shape].format(r=self.radius, d=2 * self.radius)
        return "path", {**style, "d": outline}, ""

    def plot(self, ax: Axes, order: int) -> None:
        size = 2 * self.radius * _POINTS / (2**0.5 if self.shape == "D" else 1)
        look: Any = {"mfc": self.colour, "mec": INK, "mew": _POINTS, "ms": size}
        ax.plot(self.x, self.y, self.shape, zorder=order, **look)


@dataclass(frozen=True)
class Grip:
    """An unseen area, centred on x and y, that takes the pointer and the arrow keys."""

    name: str
    x: float
    y: float
    width: float
    height: float
    spoken: str  # its value, for a screen reader
    value: tuple[float, float, float]  # lowest, present and highest

    def svg(self) -> Element:
        low, now, high = self.value
        corner = _placed(self.x - self.width / 2, self.y - self.height / 2, False, fill="none")
        aria = {"label": self.name, "valuetext": self.spoken}
        numbers = {"valuemin": low, "valuenow": now, "valuemax": high}
        attributes = {f"aria-{key}": value for key, value in {**aria, **numbers}.items()}
        size = {"width": self.width, "height": self.height}
        return "rect", {**corner, **size, **attributes, "role": "slider", "tabindex": 0}, ""


Mark = Text | Line | Box | Dot
