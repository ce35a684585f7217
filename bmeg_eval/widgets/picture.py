"""What ipywidgets lacks: a style sheet for panels, names for sliders, and alternative text."""

from pathlib import Path

import anywidget
import traitlets

ASSETS = Path(__file__).with_name("assets")


def asset(name: str) -> str:
    """As text, since anywidget would start a thread to watch a path."""
    return (ASSETS / name).read_text(encoding="utf-8")


class Dressing(anywidget.AnyWidget):
    """Styles the box of class `bmeg-panel` that holds it, and names that box's controls."""

    _esm, _css = asset("keys.js") + asset("dressing.js"), asset("panel.css")


class FormDressing(anywidget.AnyWidget):
    """Styles the form that holds it, and sends what is on the screen when it is submitted."""

    _esm = asset("keys.js") + asset("forms.js")
    _css = asset("panel.css") + asset("forms.css")


class Picture(anywidget.AnyWidget):
    """A JPEG image with alternative text."""

    _esm = asset("picture.js")
    value = traitlets.Bytes().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
