import os
import threading
import time
from pathlib import Path

import pytest

from bmeg_eval._shared import writing
from bmeg_eval._shared.writing import taking_turns, write_whole


def refusing(times, monkeypatch):
    """As Windows does while a virus scanner or a sync client holds the file."""
    real, left = Path.replace, [times]

    def replace(draft, path):
        left[0] -= 1
        if left[0] >= 0:
            raise PermissionError(13, "Access is denied")
        return real(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def test_a_file_that_is_held_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusing(3, monkeypatch)
    write_whole(tmp_path / "answers.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_stays_open_is_kept_and_named(tmp_path, monkeypatch):
    write_whole(tmp_path / "grades.csv", b"old")
    refusing(99, monkeypatch)
    with pytest.raises(PermissionError, match="grades.csv is .* open in another program"):
        write_whole(tmp_path / "grades.csv", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_file_that_really_is_open(tmp_path):
    path = tmp_path / "answers.json"
    path.write_bytes(b"old")
    reader = path.open("rb")
    threading.Timer(0.3, reader.close).start()
    write_whole(path, b"new")
    assert reader.closed and path.read_bytes() == b"new"


def test_tabs_that_take_turns_lose_no_update(tmp_path):
    total = tmp_path / "total"
    total.write_bytes(b"")

    def tab():
        for _ in range(5):
            with taking_turns(total):
                before = total.read_bytes()
                time.sleep(0.005)
                total.write_bytes(before + b"x")

    tabs = [threading.Thread(target=tab) for _ in range(3)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, tabs))
    assert total.read_bytes() == b"x" * 15


def test_a_closed_tabs_ticket_is_cleared_and_a_live_one_is_waited_for(tmp_path, monkeypatch):
    (tmp_path / ".answers-turn.0-closed").touch()
    with taking_turns(tmp_path / "answers.json"):
        assert len(list(tmp_path.iterdir())) == 1
        clock = iter([time.time() - writing._PATIENCE + 0.5])  # half a second is left to wait
        monkeypatch.setattr(writing.time, "time", lambda now=time.time: next(clock, now()))
        with pytest.raises(TimeoutError), taking_turns(tmp_path / "answers.json"):
            pytest.fail("two tabs held the turn")
    assert not list(tmp_path.iterdir())
