import base64
import io

import ipywidgets as widgets
import numpy as np
from PIL import Image

from bmeg_eval.widgets.panel import Panel


class Dot(Panel):
    """A dot on a chart."""

    def __init__(self, x=1):
        self.draws = 0
        super().__init__({"x": widgets.IntSlider(x), "y": widgets.IntSlider(1)}, size=(4, 2))

    def build(self, figure):
        self.ax = figure.add_axes((0.2, 0.2, 0.7, 0.6))

    def draw(self, x, y):
        self.draws += 1
        self.ax.set(xlim=(0, max(5, x + 1)), ylim=(0, 5), title=f"x is {x}")
        self.ax.plot(x, y, "ko")
        return f"<b>${x}$</b>"


def test_a_repaint_looks_like_a_fresh_drawing():
    moved = Dot()
    for x in (3, 40):  # the second also changes the limits
        moved.set(x=x)
        assert np.array_equal(moved.canvas.image(), Dot(x).canvas.image())
        assert len(moved.ax.lines) == 1


def test_moving_several_controls_draws_once():
    panel = Dot()
    panel.set(x=2, y=3)
    assert panel.draws == 2


def test_the_working_stays_text():
    assert "&lt;b&gt;$1$" in Dot().readout.value


def test_without_a_kernel_there_is_a_picture_and_the_working():
    panel = Dot()
    bundle = panel.at_rest()
    assert bundle["text/plain"] == "A dot on a chart.\n<b>$1$</b>"
    still = Image.open(io.BytesIO(base64.b64decode(bundle["image/png"])))
    assert still.height > panel.canvas.image().height
