"""What every lesson's widget shares: controls, a picture, the working, and a reset."""

import base64
import html
import inspect
import textwrap
import warnings
from collections.abc import Collection, Mapping
from typing import Any

import ipywidgets as widgets

from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.widgets.canvas import Canvas, png
from bmeg_eval.widgets.lasting import display_lasting
from bmeg_eval.widgets.picture import Dressing

_PIXELS_PER_INCH = 100
_LETTERS_PER_INCH = 8.8


class Board(widgets.VBox):  # type: ignore[misc]
    """The base of `Panel`, which plots, and of `Handled`, whose picture can be dragged.

    Without a kernel it shows as a still picture with its working. nbval checks the working.
    """

    def __init__(
        self,
        picture: Any,
        inches: float,
        controls: Mapping[str, Any],
        presets: Mapping[str, Any] | None,  # for each button, the values it sets
        unseen: Collection[str] = (),  # controls that the picture itself stands for
        keep: Collection[str] = (),  # controls that only Reset, or a button naming them, moves
    ) -> None:
        self.picture, self.controls, self.presets = picture, dict(controls), dict(presets or {})
        self.summary, self.keep = "", keep
        self._start, self._setting = self.values(), False
        picture.description = (inspect.getdoc(self) or "").partition("\n")[0]
        self.readout = widgets.HTML().add_class("bmeg-readout")
        self.buttons = {name: self._button(name) for name in [*self.presets, "Reset"]}
        for control in self.controls.values():
            control.layout.width = None  # the style sheet shares out the row, and wraps it
            control.observe(self._update, "value")
        seen = [control for name, control in self.controls.items() if name not in unseen]
        buttons = list(self.buttons.values())
        groups = [seen + buttons] if unseen else [seen, buttons]
        rows = [widgets.HBox(group).add_class("bmeg-row") for group in groups]
        rows[-1].add_class("bmeg-buttons")
        if len(seen) == 4:
            rows[0].add_class("bmeg-pairs")
        widest = {"max_width": f"{inches * _PIXELS_PER_INCH:.0f}px"}
        super().__init__([*rows, picture, self.readout, Dressing()], layout=widest)
        self.add_class("bmeg-panel")
        self._update()

    def repaint(self) -> str:
        """Bring the picture into line with the controls, and return the working."""
        raise NotImplementedError

    def still(self) -> Canvas:
        """The picture as it now looks."""
        raise NotImplementedError

    def readout_html(self) -> str:
        """The working as it is shown. An override must escape any text that the user typed."""
        return f"<pre>{html.escape(self.summary)}</pre>"

    def values(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        self._setting = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._setting = False
        self._update()

    def reset(self) -> None:
        """Go back to the lesson's example."""
        self.set(**self._start)

    def press(self, name: str) -> None:
        """What a button does: its own values, and the lesson's example for the rest."""
        kept = {key: self.controls[key].value for key in self.keep if name != "Reset"}
        self.set(**{**self._start, **kept, **self.presets.get(name, {})})

    def _button(self, name: str) -> Any:
        button = widgets.Button(description=name)
        button.on_click(lambda _: self.press(name))
        return button

    def _update(self, change: object = None) -> None:
        if self._setting:
            return
        with warnings.catch_warnings():
            # The working explains an undefined value in its own words.
            warnings.simplefilter("ignore", UndefinedMetricWarning)
            self.summary = self.repaint()
        self.readout.value = self.readout_html()

    def at_rest(self) -> dict[str, str]:
        """What a reader without a kernel gets. The text is the picture's alternative text."""
        canvas = self.still()
        letters = int(canvas.figure.get_figwidth() * _LETTERS_PER_INCH)
        caption = "\n".join(textwrap.fill(line, letters) for line in self.summary.splitlines())
        return {
            "text/plain": f"{self.picture.description}\n{self.summary}",
            "image/png": base64.b64encode(png(canvas.image_with_caption(caption))).decode("ascii"),
        }

    def _ipython_display_(self) -> None:
        display_lasting(self, self.at_rest())
