"""A widget that leaves something to read once its kernel has gone.

A saved notebook keeps only a reference to a widget, which JupyterLab later shows as "model not
found". So a still copy goes out beside the widget, and a style sheet shows one or the other.
"""

from collections.abc import Mapping
from typing import Any

from IPython.display import display

WIDGET = "application/vnd.jupyter.widget-view+json"
WAKE = "To use this, choose Run ▸ Run All Cells."

_OUTPUT, _ALIVE = ".jp-OutputArea-child", ".bmeg-alive:not(.jupyter-widgets-disconnected)"
_DEAD = f"{_OUTPUT}:has(.bmeg-switch) + {_OUTPUT}:not(:has({_ALIVE})) .jp-OutputArea-output"
_SWITCH = (
    '<style class="bmeg-switch">'
    f"{_OUTPUT}:has(.bmeg-switch),"
    f"{_OUTPUT}:has(+ * .bmeg-switch):has(+ * + * {_ALIVE}),"
    # With `> *`, the browser would restyle the whole widget whenever its text changed.
    f"{_DEAD} > :is(div, pre) {{display: none !important}}"
    f"{_DEAD} {{font-size: 0}}"
    f'{_DEAD}::before {{content: "{WAKE}"; font: italic var(--jp-content-font-size1) sans-serif;'
    "color: var(--jp-content-font-color1)}</style>"
)


def lasting_outputs(widget: Any, still: Mapping[str, str]) -> list[dict[str, Any]]:
    """The data and metadata of three outputs: the still copy, the switch and the widget."""
    widget.add_class("bmeg-alive")
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return [
        {"data": dict(still), "metadata": {}},
        {"data": {"text/html": _SWITCH}, "metadata": {"live_only": True}},
        {"data": {WIDGET: view, "text/plain": WAKE}, "metadata": {"live_only": True}},
    ]


def display_lasting(widget: Any, still: Mapping[str, str]) -> None:
    """Show the widget while it is alive, and otherwise `still`, a bundle of MIME types."""
    for output in lasting_outputs(widget, still):
        display(output["data"], metadata=output["metadata"], raw=True)
