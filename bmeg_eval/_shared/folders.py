"""Where the course's files and a student's work are."""

import sys
from pathlib import Path

MARKER = ".bmeg-eval"  # the hidden folder at the top of a work folder
_BROWSERS = Path("/drive")  # where JupyterLite shows the files that the browser holds


def course_root() -> Path:
    """The folder that holds `notebooks/`, `exercises/` and `data/`.

    A wheel carries them inside the package; in a checkout they lie beside it.
    """
    package = Path(__file__).resolve().parent.parent
    return package / "_course" if (package / "_course").is_dir() else package.parent


def enclosing_work_folder(start: Path | None = None) -> Path | None:
    """The work folder that `start`, or else the current folder, is in, if any."""
    if sys.platform == "emscripten" and _BROWSERS.is_dir():
        return _BROWSERS
    here = start or Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / MARKER).is_dir()), None)


def legible(name: str) -> str:
    """A file's name as text that a page can hold. A byte that is not UTF-8 shows as its code."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
