"""Writing a file in one step, and one writer at a time."""

import os
import random
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

_PATIENCE = 20  # seconds to wait for another writer
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.5, 1, 1)  # seconds, between tries to replace a file in use


def write_whole(path: Path, content: bytes, *, durable: bool = True) -> None:
    """All or nothing: a program killed half-way leaves the old file as it was.

    A file that can be made again need not be `durable` against a power cut, which is quicker.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft.{uuid.uuid4().hex}")  # a unique suffix: see taking_turns
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(path, draft)
    finally:
        draft.unlink(missing_ok=True)


def _replace(path: Path, draft: Path) -> None:
    """Windows will not replace an open file. A virus scanner soon lets go; Excel does not."""
    for pause in (*_PAUSES, None):
        try:
            draft.replace(path)
            return
        except PermissionError as error:
            if pause is None:
                advice = f"{path.name} is read-only, or open in another program: close it there"
                raise PermissionError(error.errno, advice) from error
            time.sleep(pause)


def locked(path: Path) -> AbstractContextManager[object]:
    """Keep other notebooks from changing this file meanwhile. Waiting too long is an OSError."""
    if sys.platform == "emscripten":
        return taking_turns(path)
    from filelock import FileLock

    return FileLock(path.with_name(f".{path.stem}.lock"), timeout=_PATIENCE)


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """A lock for a browser's tabs, which have none: leave a ticket, and go on if it is alone.

    JupyterLite makes each file as "untitled" plus its suffix, and hangs if two tabs pick one name.
    So what is unique to a ticket is its suffix, and tickets have no folder of their own.
    """
    stem, deadline = f".{path.stem}-turn", time.time() + _PATIENCE
    while time.time() < deadline:
        ticket = path.with_name(f"{stem}.{time.time():.0f}-{uuid.uuid4().hex}")
        ticket.write_bytes(b"")
        try:
            if _stands_alone(ticket):
                yield
                return
        finally:
            ticket.unlink(missing_ok=True)
        time.sleep(random.SystemRandom().uniform(0.02, 0.3))
    raise TimeoutError("another tab is saving")


def _stands_alone(ticket: Path) -> bool:
    try:
        others = [p for p in ticket.parent.iterdir() if p.stem == ticket.stem and p != ticket]
    except FileNotFoundError:  # a file went while the browser was listing them
        return False
    for other in others:
        if abs(time.time() - int(other.suffix[1:].partition("-")[0])) > _PATIENCE / 2:
            other.unlink(missing_ok=True)  # its tab was closed in mid-turn
    return not others
