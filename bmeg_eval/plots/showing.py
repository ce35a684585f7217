"""How a lesson shows a figure, with words for those who cannot see it, or a computed sentence."""

import base64
import io

import matplotlib.pyplot as plt
from IPython.display import display

from bmeg_eval._display.blocks import Note, escape
from bmeg_eval.plots.style import fit_fonts

__all__ = ["say", "show"]

_UNSEEN = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)"


def show(description: str) -> None:
    """Like `plt.show()`, with alternative text: a sentence that says what the figure shows."""
    figure, picture = plt.gcf(), io.BytesIO()
    fit_fonts(figure)
    figure.savefig(picture, format="png", bbox_inches="tight", metadata={"Software": None})
    plt.close(figure)
    encoded = base64.b64encode(picture.getvalue()).decode("ascii")
    display({"image/png": encoded, "text/plain": description}, raw=True)
    # JupyterLab gives an image no alt attribute, so a screen reader gets the words after it.
    spoken = f'<span style="{_UNSEEN}">Figure: {escape(description)}</span>'
    display({"text/html": spoken}, raw=True, metadata={"live_only": True})


def say(*sentences: str) -> None:
    """Show a paragraph that was computed from the data. Names in it stay plain text."""
    note = Note(" ".join(filter(None, sentences)))
    display({"text/html": note._repr_html_(), "text/plain": str(note)}, raw=True)
