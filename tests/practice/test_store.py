"""The answers file survives other notebooks, killed kernels, damage and later releases."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bmeg_eval.practice import check, sign_in, store


def attempts(question="screening.precision"):
    saved = json.loads(Path("answers.json").read_text("utf-8"))
    return [attempt["answer"] for attempt in saved["questions"][question]["attempts"]]


def kernel(code):
    return subprocess.Popen([sys.executable, "-c", f"from bmeg_eval.practice import check\n{code}"])


def test_answers_go_to_the_top_of_the_work_folder(tmp_path, monkeypatch):
    (tmp_path / ".bmeg-eval").mkdir()
    (tmp_path / "exercises").mkdir()
    monkeypatch.chdir("exercises")
    check("screening.precision", "2/52")
    monkeypatch.chdir(tmp_path)
    assert attempts() == ["2/52"]


def test_running_a_cell_again_is_no_new_attempt():
    for answer in (1, 1, ..., 0.04, 0.04):
        check("screening.precision", answer)
    assert attempts() == [1, 0.04]


def test_a_long_history_keeps_the_first_try_and_the_first_right_one():
    for answer in (1, 0.04, *range(100, 150)):
        check("screening.precision", answer)
    assert attempts() == [1, 0.04, *range(112, 150)]


def test_two_notebooks_at_once_lose_nothing():
    loop = "for n in range({0}, {0} + 20): check('screening.precision', n)"
    both = [kernel(loop.format(start)) for start in (100, 120)]
    assert [process.wait() for process in both] == [0, 0]
    assert sorted(attempts()) == list(range(100, 140))


def test_a_kernel_killed_during_a_write_leaves_the_file_whole():
    check("screening.precision", 1)
    dying = kernel("import os; os.fsync = lambda _: os._exit(9); check('screening.precision', 5)")
    assert dying.wait() == 9
    check("screening.precision", 0.04)
    assert attempts() == [1, 0.04]


@pytest.mark.parametrize("content", [b"", b'{"format": "bmeg-eval ans', b"\xff\xfe\x00", b"[1]"])
def test_a_damaged_file_is_kept_aside_and_reported(content):
    Path("answers.json.damaged-1").write_text("older", "utf-8")
    Path("answers.json").write_bytes(content)
    feedback = check("screening.precision", 0.04)
    assert feedback.outcome == "correct"
    assert "answers.json.damaged-2" in str(feedback)
    assert Path("answers.json.damaged-2").read_bytes() == content
    assert Path("answers.json.damaged-1").read_text("utf-8") == "older"
    assert attempts() == [0.04]


def test_work_is_restored_after_damage():
    check("screening.precision", 1)
    Path("answers.json").write_bytes(b"")
    assert "restored" in str(check("screening.precision", 0.04))
    assert attempts() == [1, 0.04]


def test_a_later_releases_file_is_left_alone():
    later = '{"format": "bmeg-eval answers", "version": 99}'
    Path("answers.json").write_text(later, "utf-8")
    assert "upgrade" in str(check("screening.precision", 0.04))
    assert Path("answers.json").read_text("utf-8") == later


def test_a_read_only_folder_gives_feedback_and_saves_once_it_can(monkeypatch):
    def refuse(*_):  # permissions would not stop a test that runs as root
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(store, "write_whole", refuse)
        feedback = check("screening.precision", 1)
    assert feedback.outcome == "diagnosed"
    assert "not saved" in str(feedback)
    check("screening.precision", 0.04)
    assert attempts() == [1, 0.04]


def test_nothing_is_written_on_request(tmp_path):
    sign_in(save=False)
    assert check("screening.precision", 0.04).outcome == "correct"
    assert list(tmp_path.iterdir()) == []
