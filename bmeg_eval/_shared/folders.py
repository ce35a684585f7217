"""Where the course's files and a student's work are."""

from pathlib import Path

MARKER = ".bmeg-eval"  # the hidden folder at the top of a work folder


def course_root() -> Path:
    """The folder that holds `notebooks/`, `exercises/` and `data/`.

    A wheel carries them inside the package; in a checkout they lie beside it.
    """
    package = Path(__file__).resolve().parent.parent
    return package / "_course" if (package / "_course").is_dir() else package.parent


def enclosing_work_folder() -> Path | None:
    """The work folder that the current folder is in, if any."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / MARKER).is_dir()), None)
