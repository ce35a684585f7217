"""A kernel's port can be taken by another program before the kernel opens it."""

import socket
from contextlib import ExitStack

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from bmeg_eval.cli import main
from bmeg_eval.course import store


@pytest.fixture
def notebook(tmp_path):
    path = tmp_path / "mine.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("6 * 7")]), path)
    return path


@pytest.fixture
def to_take(monkeypatch):
    """The port to take at each start, by its name in the connection file."""
    names, start = [], NotebookClient.start_new_kernel

    def start_and_take_a_port(client, **options):
        start(client, **options)
        client.startup_timeout = store.START_PATIENCE
        if names:
            port = client.km.get_connection_info()[names.pop(0)]
            taken.enter_context(socket.create_server(("127.0.0.1", port)))
            client.startup_timeout, client.km.shutdown_wait_time = 1, 0.1

    monkeypatch.setattr(NotebookClient, "start_new_kernel", start_and_take_a_port)
    with ExitStack() as taken:
        yield names


def test_the_notebook_runs_after_a_silent_kernel_and_a_dead_one(notebook, to_take):
    to_take += ["iopub_port", "shell_port"]
    assert main(["store", str(notebook)]) == 0
    assert not to_take
    assert nbformat.read(notebook, 4).cells[0].outputs[0].data["text/plain"] == "42"


def test_a_kernel_that_never_starts_is_named_and_nothing_is_lost(notebook, to_take, capsys):
    to_take += ["shell_port"] * store.STARTS
    before = notebook.read_bytes()
    assert main(["store", str(notebook)]) == 1
    assert "kernel did not start in 3 tries" in capsys.readouterr().err
    assert notebook.read_bytes() == before


def test_a_notebook_with_interact_runs_and_keeps_no_widget_state(tmp_path):
    cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.interact(lambda k=3: print(k))")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    store.execute(notebook, tmp_path, "own")
    assert cell.execution_count == 1 and "widgets" not in notebook.metadata


def test_a_slow_cell_leaves_no_progress_bar_in_its_outputs(tmp_path):
    cell = nbformat.v4.new_code_cell(
        "from bmeg_eval.validation import _parallel\n"
        "_parallel.PATIENCE = 0\n"
        "print(sum(_parallel.with_progress(range(4))))"
    )
    store.execute(nbformat.v4.new_notebook(cells=[cell]), tmp_path, "slow")
    assert [output.text for output in cell.outputs] == ["6\n"]


def test_in_a_live_notebook_a_progress_bar_does_not_look_like_an_error(tmp_path):
    cell = nbformat.v4.new_code_cell(
        "import os; del os.environ['TQDM_DISABLE']\n"
        "from bmeg_eval.validation import _parallel\n"
        "_parallel.PATIENCE = 0\n"
        "rounds = list(_parallel.with_progress(range(4)))"
    )
    store.execute(nbformat.v4.new_notebook(cells=[cell]), tmp_path, "slow")
    assert {output.name for output in cell.outputs} == {"stdout"}
