"""Tables that look inside a function, where replay would show only its result.

A view computes nothing again. Its parameters name variables of the one call that ran, as they
stood when that call ended, and `result` is what it returned. A variable that the call may not
reach needs a default.
"""

import inspect
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from types import FrameType
from typing import Any

from bmeg_eval._display.blocks import Block
from bmeg_eval.explanation.followed import our_name

View = Callable[..., list[Block]]

# For a part of the package, the module here whose `VIEWS` maps its functions to their views.
_HOMES = {
    "metrics.clustering.": "clustering",
    "metrics.ranking.": "ranking",
    "metrics.segmentation.": "segmentation",
    "metrics.signals.": "signals",
    "metrics.text.": "text",
    "models.": "models",
    "validation.": "validation",
}


def view_of(function: Any) -> View | None:
    """The function's view, if it has one."""
    for part, home in _HOMES.items():
        if our_name(function).startswith(part):
            views: dict[Any, View] = import_module(f"{__name__}.{home}").VIEWS
            return views.get(getattr(function, "__func__", function))
    return None


def show(view: View, variables: Mapping[str, Any], result: Any) -> list[Block]:
    """The view's blocks for one call."""
    known = {**variables, "result": result}
    return view(
        **{name: known[name] for name in inspect.signature(view).parameters if name in known}
    )


def watched(
    function: Callable[..., Any], /, *args: Any, **options: Any
) -> tuple[dict[str, Any], Any]:
    """Call the function once, and return its variables as well as its result."""
    frames: list[FrameType] = []
    profiler = sys.getprofile()

    def keep_first_frame(frame: FrameType, event: str, _: Any) -> None:
        if frame.f_code is function.__code__:
            frames.append(frame)  # a frame that is kept keeps its variables
            sys.setprofile(profiler if callable(profiler) else None)

    sys.setprofile(keep_first_frame)
    try:
        result = function(*args, **options)
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
    return dict(frames[0].f_locals), result
