"""A lesson's widget whose picture can be taken hold of, by mouse, touch or arrow keys."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import anywidget
import traitlets
from matplotlib.figure import Figure

from bmeg_eval.widgets.board import Board
from bmeg_eval.widgets.canvas import Canvas
from bmeg_eval.widgets.picture import asset
from bmeg_eval.widgets.scene import WIDTH, Grip, Mark


class Stage(anywidget.AnyWidget):
    """Shows SVG elements, and reports the pointer and the keys. It computes nothing."""

    _esm = asset("stage.js")
    # JSON text, since ipywidgets walks and copies a nested value at both ends.
    value = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    # A trait, since ipywidgets then sends only the latest place while the kernel is busy.
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)


class Handled(Board):
    """A subclass writes `draw`, `drag` and `nudge`. What is dragged is kept in unseen controls."""

    def __init__(
        self,
        controls: Mapping[str, Any],
        *,
        unseen: Collection[str],
        presets: Mapping[str, Any],
        height: int,
        keep: Collection[str] = (),
    ) -> None:
        self.height = height
        self.marks: list[Mark] = []
        self.grips: list[Grip] = []
        stage = Stage()
        stage.observe(lambda _: self.drag(*map(stage.pointer.get, ("grip", "x", "y"))), "pointer")
        stage.on_msg(lambda _, key, __: self.nudge(key["grip"], key["right"], key["up"]))
        for name in unseen:
            controls[name].close()  # it keeps its value here, and no longer tells the page of it
        super().__init__(stage, WIDTH / 100, controls, presets, unseen, keep)

    def draw(self, *args: Any, **values: Any) -> str:
        """Fill `marks` and `grips`; return the working. A mark glides if it keeps its turn."""
        raise NotImplementedError

    def drag(self, grip: Any, x: Any, y: Any) -> None:
        """Set the controls for a grip that has been dragged to this place."""
        raise NotImplementedError

    def nudge(self, grip: str, right: int, up: int) -> None:
        """Set the controls for this many presses of the arrow keys."""
        raise NotImplementedError

    def repaint(self) -> str:
        self.marks, self.grips = [], []
        working = self.draw(**self.values())
        scene = {
            "size": [WIDTH, self.height],
            "marks": [mark.svg() for mark in self.marks],
            "grips": [grip.svg() for grip in self.grips],
        }
        self.picture.value = json.dumps(scene)
        return working

    def still(self) -> Canvas:
        def build(figure: Figure) -> None:
            ax = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(self.height, 0))
            ax.axis("off")
            for order, mark in enumerate(self.marks):
                mark.plot(ax, order)

        canvas = Canvas((WIDTH / 100, self.height / 100), build)
        canvas.repaint(lambda: None)
        return canvas
