"""Writing a file in one step."""

import os
import uuid
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """All or nothing: a program killed half-way leaves the old file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
