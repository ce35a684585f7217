import subprocess
import sys

import pytest

from bmeg_eval.cli import main
from bmeg_eval.course import rehearsal, server

MINE = b'{"cells": [{"source": "mine"}]}'


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def launches(monkeypatch):
    """The command lines that Jupyter would be started with."""
    seen = []
    monkeypatch.setattr(server, "serve", lambda *given: seen.append(server.arguments(*given[:2])))
    return seen


def test_help_lists_the_commands_and_loads_none_of_them():
    code = "import sys, bmeg_eval.cli as cli; cli.main([]); print(*sys.modules)"
    words = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {"init", "lab", "present", "export", "report", "grade"} <= words
    assert not {"pandas", "sklearn", "nbformat", "jupyterlab", "bmeg_eval.course"} & words


def test_lab_copies_the_course_and_opens_lesson_00_on_loopback(launches, tmp_path):
    assert main(["lab", "--port", "8890", "--no-browser"]) == 0
    [flags] = launches
    assert flags[-3:] == ["--port", "8890", "--no-browser"]
    assert {"--ServerApp.ip=127.0.0.1", f"--ServerApp.root_dir={tmp_path / 'bmeg-course'}"} < {
        *flags
    }
    assert "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb" in flags
    assert (tmp_path / "bmeg-course/notebooks/00_start_here.ipynb").is_file()


@pytest.mark.parametrize("flags", [["--ip=::1"], ["--ip", "::1"], ["--ServerApp.ip=::1"]])
def test_the_users_flag_replaces_ours(flags):
    assert [flag for flag in server.arguments({}, flags) if "ip=" in flag or flag in flags] == flags


def test_init_says_which_edited_files_have_a_newer_version(tmp_path, capsys):
    lesson = tmp_path / "work/notebooks/00_start_here.ipynb"
    lesson.parent.mkdir(parents=True)
    lesson.write_bytes(MINE)
    assert main(["init", "work"]) == 0
    assert "notebooks/00_start_here.ipynb, which has a newer version" in capsys.readouterr().out
    assert lesson.read_bytes() == MINE


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["init", "broken.ipynb"], "is a file"),
        (["init", "broken.ipynb/inside"], "broken.ipynb"),
        (
            ["present", "77"],
            "No lesson matches '77'. Give the number",
        ),
        (["present", "con", "--no-browser"], "Several lessons match"),
        (["present"], "Name a lesson"),
        (["present", "broken.ipynb"], "is not a notebook"),
        (["present", "2", "--check"], "pip install playwright"),
        (["present", "2", "--size", "800x600"], "belong to --check"),
        (["export", "--out", "broken.ipynb"], "which is a file"),
        (["export", "broken.ipynb", "--variants", "0"], "is not a notebook"),
        (["export", "--variants", "-1"], "--variants is -1"),
    ],
)
def test_a_mistake_gets_one_line(words, message, tmp_path, capsys, monkeypatch, launches):
    monkeypatch.setattr(rehearsal, "find_spec", lambda name: None)
    (tmp_path / "broken.ipynb").write_bytes(b"[1")
    assert main(words) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
