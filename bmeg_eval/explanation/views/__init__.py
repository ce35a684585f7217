"""Tables that look inside a counting helper, where replay shows only the result.

A module here is named after a metric family or a room, and holds `VIEWS`: for a function, a view
that takes the same arguments and returns blocks to show where that function is called.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bmeg_eval._display.blocks import Block

View = Callable[..., list[Block]]


def view_of(function: Any) -> View | None:
    """The function's view, if it has one."""
    match str(getattr(function, "__module__", "")).split("."):
        case ["bmeg_eval", "metrics", home, *_] | ["bmeg_eval", home, *_]:
            if find_spec(f"{__name__}.{home}"):
                views: dict[Any, View] = import_module(f"{__name__}.{home}").VIEWS
                return views.get(function)
    return None
