"""`bmeg-eval store`: run notebooks from a fresh kernel, and keep their outputs in them."""

import argparse
import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course.contents import as_bytes
from bmeg_eval.course.lessons import folded, read_as_saved, slide_type
from bmeg_eval.practice.kernel import PREVIEW

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
WIDGET = "application/vnd.jupyter.widget-view+json"
PATIENCE = 600  # seconds for one cell
START_PATIENCE = 60  # seconds for a kernel's first reply
STARTS = 3


def start_kernel(client: NotebookClient, environment: dict[str, str]) -> bool:
    """Jupyter picks a kernel's ports before the kernel opens them. If another program takes one
    meanwhile, the kernel dies or stays silent, and only a start on new ports helps."""
    for _ in range(STARTS):
        client.create_kernel_manager()
        client.start_new_kernel(stderr=subprocess.DEVNULL, env=environment)
        with suppress(RuntimeError):
            client.start_new_kernel_client()
            return True
    return False


def execute(notebook: Any, folder: Path, name: object, *, preview: bool = False) -> None:
    """Run the notebook in `folder`. A failure is a ValueError that calls it `name`.

    In a `preview` no answer is saved, and forms show nobody's numbers.
    """
    # A "python3" kernel that the user once registered elsewhere would not have this package.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    ensure_event_loop(prefer_selector_loop=True)  # ZeroMQ warns about Windows' default loop
    started: list[int] = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=PATIENCE,
        startup_timeout=START_PATIENCE,
        record_timing=False,
        resources={"metadata": {"path": str(folder)}},
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
    )
    # On a slow machine, every frame of a progress bar would be kept as output.
    if not start_kernel(client, {**os.environ, PREVIEW: "1" * preview, "TQDM_DISABLE": "1"}):
        raise ValueError(
            f"{name} was not run: Python's kernel did not start in {STARTS} tries. "
            "Run `python -m ipykernel` to see why."
        )
    try:
        client.execute()
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        cause = f"it ran for over {PATIENCE} seconds, or its kernel died"
        if isinstance(error, CellExecutionError):
            cause = re.sub(r"\x1b\[[\d;]*m", "", f"{error.ename}: {error.evalue}").rstrip(": .")
        start = notebook.cells[started[-1]].source.strip().partition("\n")[0][:60]
        raise ValueError(f"{name} stops at the cell that starts {start!r}: {cause}.") from None
    notebook.metadata.pop("widgets", None)  # nbclient needs their state only while it runs


def store(path: Path) -> None:
    """The file is changed only if the whole notebook runs."""
    notebook = read_as_saved(path)
    execute(notebook, path.parent, path, preview=True)
    notebook.metadata.kernelspec = nbformat.from_dict(KERNEL)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if slide_type(cell) == "notes" and cell.cell_type == "markdown":
            cell.source = folded(cell.source)
        for output in cell.get("outputs", []):
            # A stored reference to a widget outlives its kernel, and would hide the picture.
            output.get("data", {}).pop(WIDGET, None)
    write_whole(path, as_bytes(notebook))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notebooks", nargs="+", type=Path, metavar="NOTEBOOK")


def run(args: argparse.Namespace) -> int:
    for path in args.notebooks:
        store(path)
        print(f"Ran {path}, and stored its outputs.", flush=True)
    return 0
