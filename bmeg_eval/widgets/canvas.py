"""A figure that is drawn once and then repainted only where it changes."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from bmeg_eval.plots.style import STYLE, fit_fonts

DPI = 120
T = TypeVar("T")


class Canvas:
    """Keeps the axes, ticks and labels as pixels, since they take most of the drawing time."""

    def __init__(self, size: tuple[float, float], build: Callable[[Figure], None]) -> None:
        with mpl.rc_context(STYLE):
            self.figure = Figure(size, dpi=DPI)
            self._agg: Any = FigureCanvasAgg(self.figure)
            build(self.figure)
        if not any(ax.get_subplotspec() for ax in self.figure.axes):
            self.figure.set_layout_engine("none")  # axes placed by hand need no layout
        for ax in self.figure.axes:
            ax.autoscale_view()
            ax.set_autoscale_on(False)
        self._fixed = set(self._artists()) - {ax.title for ax in self.figure.axes}
        self._drawn_for: object = None

    def _artists(self) -> list[Artist]:
        inside = [artist for ax in self.figure.axes for artist in ax.get_children()]
        return [*inside, *self.figure.texts, *self.figure.legends]

    def _changing(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._fixed]

    def _frame(self) -> object:
        """What the kept pixels depend on."""
        return [
            (ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel())
            for ax in self.figure.axes
        ]

    def repaint(self, draw: Callable[[], T]) -> T:
        """Replace what `draw` added last time by what it adds now, and return what it returns."""
        for artist in set(self._changing()) - {ax.title for ax in self.figure.axes}:
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
        with mpl.rc_context(STYLE):
            result = draw()
            changing = sorted(self._changing(), key=Artist.get_zorder)
            for artist in changing:
                fit_fonts(artist)
            if self._drawn_for != self._frame():
                for artist in changing:
                    artist.set_animated(True)  # keeps it out of the background
                self._agg.draw()
                self.figure.set_layout_engine("none")  # so that the axes never jump
                self._background = self._agg.copy_from_bbox(self.figure.bbox)
                self._drawn_for = self._frame()
            self._agg.restore_region(self._background)
            for artist in changing:
                self.figure.draw_artist(artist)
                artist.set_animated(False)
        return result

    def image(self) -> Image.Image:
        """The figure as it now looks."""
        size = self._agg.get_width_height(physical=True)
        return Image.frombuffer("RGBA", size, self._agg.buffer_rgba()).convert("RGB")

    def image_with_caption(self, caption: str) -> Image.Image:
        """The figure with lines of text beneath it."""
        top, lines = self.image(), caption.count("\n") + 1

        def write(figure: Figure) -> None:
            figure.text(
                0.01, 0.5, caption, family="monospace", size=13, va="center", parse_math=False
            )

        below = Canvas((self.figure.get_figwidth(), 0.225 * lines + 0.15), write)
        below.repaint(lambda: None)
        both = Image.new("RGB", (top.width, top.height + below.image().height), "white")
        both.paste(top)
        both.paste(below.image(), (0, top.height))
        return both


def jpeg(image: Image.Image) -> bytes:
    """For a live panel: five times quicker to encode than a PNG."""
    buffer = io.BytesIO()
    image.save(buffer, "jpeg", quality=95, subsampling=0)
    return buffer.getvalue()


def png(image: Image.Image) -> bytes:
    """For a picture that is stored in a notebook: small."""
    buffer = io.BytesIO()
    image.quantize(256).save(buffer, "png", compress_level=9)
    return buffer.getvalue()
