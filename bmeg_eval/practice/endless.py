"""Stopping a student's endless loop, with no signal, thread or process: browsers have none."""

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

_MOST_LINES = 300_000  # the inputs are tiny, so a sound function runs a few thousand at most
_SLOW, _SLOW_LINES, _TOO_SLOW = 3, 500, 30  # seconds, and lines; an import may be slow too


class Endless(BaseException):
    """The function would not finish. `except Exception` does not catch this."""


def call_with_limit(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result. Only the student's own lines count, never those of a library."""
    own = getattr(function, "__globals__", None)
    start, lines, outer, before = time.monotonic(), 0, sys._getframe(), sys.gettrace()
    running, place = True, (-1, "")

    class Stop(Endless):
        def __del__(self) -> None:
            # Python stops tracing once a tracer raises. If a bare `except:` drops this, resume.
            frame: FrameType | None = sys._getframe(1) if running else None
            while frame and frame is not outer:
                frame.f_trace, frame = enter(frame, "", None), frame.f_back
                sys.settrace(enter)

    def enter(frame: FrameType, event: str, _: object) -> Any:
        students = frame.f_globals is own or frame.f_globals.get("__name__") == "__main__"
        # Python 3.11 reports no line for `while True: pass`, an instruction that jumps to itself.
        frame.f_trace_opcodes = students and sys.version_info < (3, 12)
        return count if students else None

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines, place
        previous, place = place, (frame.f_lasti, event)
        if event != "line" and not (event == "opcode" and place == previous):
            return count
        lines += 1
        limit = _SLOW if lines > _SLOW_LINES else _TOO_SLOW
        if lines > _MOST_LINES or time.monotonic() - start > limit:
            raise Stop
        return count

    sys.settrace(enter)
    try:
        return function(*arguments)
    finally:
        running = False
        sys.settrace(before)
