"""A lesson's widget whose picture is a matplotlib figure."""

from collections.abc import Collection, Mapping
from typing import Any

from matplotlib.figure import Figure

from bmeg_eval.widgets.board import Board
from bmeg_eval.widgets.canvas import Canvas, jpeg
from bmeg_eval.widgets.picture import Picture


class Panel(Board):
    """A subclass gives its controls, and writes `build` and `draw`.

    The first line of its docstring becomes the picture's alternative text.
    """

    def __init__(
        self,
        controls: Mapping[str, Any],
        *,
        presets: Mapping[str, Any] | None = None,  # for each button, the values it sets
        size: tuple[float, float] = (9.6, 3.2),
        keep: Collection[str] = (),  # controls that only Reset, or a button naming them, moves
    ) -> None:
        self.controls = dict(controls)
        self.canvas = Canvas(size, self.build)
        super().__init__(Picture(), size[0], controls, presets, keep=keep)

    def build(self, figure: Figure) -> None:
        """Add the axes, and whatever no control changes."""
        raise NotImplementedError

    def draw(self, *args: Any, **values: Any) -> str:
        """Add what the controls' values change (it is removed again), and return the working."""
        raise NotImplementedError

    def repaint(self) -> str:
        working = self.canvas.repaint(lambda: self.draw(**self.values()))
        self.picture.value = jpeg(self.canvas.image())
        return working

    def still(self) -> Canvas:
        return self.canvas
