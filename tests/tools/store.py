"""Run notebooks from a fresh kernel and store their outputs: python -m tests.tools.store NB..."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from bmeg_eval.course.lessons import folded, slide_type
from bmeg_eval.widgets.lasting import WIDGET

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def store(path):
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook, store_widget_state=False, record_timing=False, resources=resources
    ).execute()
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if slide_type(cell) == "notes":
            cell.source = folded(cell.source)
        for output in cell.get("outputs", []):
            # A stored reference to a widget outlives its kernel, and would hide the picture.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        store(Path(name))
