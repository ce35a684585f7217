"""What runs in the kernel before a lesson on the live slides."""

import base64
import io
import os
from typing import Any

import matplotlib as mpl
from IPython.core.getipython import get_ipython
from matplotlib.text import Text
from PIL import Image

_DPI = 200  # a slide shows 100 pixels to the inch, and a large screen up to twice that
_drawn: list[float] = []  # the size of the smallest text in the latest figure


def prepare(folder: str) -> None:
    """Work beside the lesson, whose code may read files there, and draw sharp figures."""
    os.chdir(folder)
    shell: Any = get_ipython()
    shell.config.InlineBackend.figure_formats = {"retina"}
    shell.display_pub.register_hook(_describe)
    mpl.rcParams.update({"savefig.dpi": _DPI, "figure.hooks": [f"{__name__}:watch"]})


def watch(figure: Any) -> None:
    """Note how small a figure's text is, which nobody can tell from the finished picture."""

    def note(event: object) -> None:
        texts = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
        _drawn[:] = sorted(text.get_fontsize() for text in texts)[:1]

    figure.canvas.mpl_connect("draw_event", note)


def _describe(message: dict[str, Any]) -> dict[str, Any]:
    """Give a figure its width on a slide, and the share of that width that its text is high."""
    content = message["content"]
    if _drawn and isinstance(source := content.get("data", {}).get("image/png"), str):
        picture = Image.open(io.BytesIO(base64.b64decode(source)))
        if dpi := picture.info.get("dpi"):
            inches = picture.width / dpi[0]
            facts = {"width": round(100 * inches), "text_share": _drawn.pop() / 72 / inches}
            content["metadata"] = {**content["metadata"], "image/png": facts}
    return message
