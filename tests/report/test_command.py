"""`bmeg-eval report`: its text, JSON and page."""

import io
import json
import subprocess
import sys

import pytest
from wcwidth import wcswidth

from bmeg_eval.cli import main

ROWS = "<b>,<b>\n$x$,<b>\n正常,正常\n正常,$x$\n??,正常\n"
COLUMNS = ["--truth", "y", "--pred", "<i>"]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("y,<i>\n" + ROWS, encoding="utf-8")
    return path


def run(file, *options):
    return main(["report", str(file), *COLUMNS, *map(str, options)])


def test_json_is_strict_and_alone(file, capsys):
    file.write_text("y,<i>\n1,0\n0,0\n", encoding="utf-8")
    assert run(file, "--json", "--out", file.with_suffix(".html")) == 0
    content = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (content["n"], content["models"]["<i>"]["accuracy"]["value"]) == (2, 0.5)
    assert content["models"]["<i>"]["precision"]["value"] is None


def test_chinese_labels_line_up(file, capsys):
    assert run(file) == 0
    lines = capsys.readouterr().out.split("predictions across\n")[1].split("\n\n")[0].splitlines()
    assert lines[-1].split() == ["正常", "1", "0", "1"]
    assert len(set(map(wcswidth, lines))) == 1


def test_any_label_prints_on_any_terminal(file, monkeypatch):
    file.write_text("y,<i>\n" + ROWS.replace("$x$", "\x1b[2J"), encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert run(file) == 0
    sys.stdout.seek(0)
    printed = sys.stdout.read()
    assert "\\u6b63" in printed
    assert "\x1b" not in printed


def test_json_is_ascii_so_that_any_console_keeps_it_whole(file, capsys):
    assert run(file, "--json") == 0
    printed = capsys.readouterr().out
    assert printed.isascii() and "正常" in json.loads(printed)["per_class"]["<i>"]


def test_the_page_keeps_labels_as_text_and_needs_no_other_file(file):
    page = file.with_suffix(".html")
    assert run(file, "--out", page) == run(file, "--out", page) == 0
    html = page.read_text(encoding="utf-8")
    assert all(text in html for text in ("&lt;b&gt;", "&lt;i&gt;", "$x$", "正常"))
    assert not any(text in html for text in ("<b>", "<i>", "<script", "<link", "http"))


@pytest.mark.parametrize("name", ["results.csv", "mine.html", "other.pdf", "nowhere/page.html"])
def test_no_file_of_the_users_is_overwritten(file, name, capsys):
    (file.parent / "mine.html").write_text("<p>My thesis</p>", encoding="utf-8")
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    assert run(file, "--out", file.parent / name) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


@pytest.mark.parametrize(("content", "message"), [(b"", "empty"), (b"a,b\n1,2", "'a', 'b'")])
def test_bad_input_is_one_line_and_no_output(file, content, message, capsys):
    file.write_bytes(content)
    assert run(file, "--json") == 1
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 1)
    assert message in printed.err


def test_the_options_load_without_pandas():
    code = "import sys, bmeg_eval.report.command; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_refusal_of_a_windows_file_offers_the_encoding(file, capsys):
    file.write_bytes("y,<i>\nbénin,bénin\nmalin,bénin\n".encode("cp1252"))
    assert run(file, "--json") == 1
    assert "--encoding" in capsys.readouterr().err
    assert run(file, "--json", "--encoding", "cp1252") == 0
    assert json.loads(capsys.readouterr().out)["matrices"]["<i>"]["rows"] == ["bénin", "malin"]


def test_running_out_of_memory_is_one_line(file, capsys, monkeypatch):
    def full(*_, **__):
        raise MemoryError

    monkeypatch.setattr("bmeg_eval.report.making.read_cells", full)
    assert run(file) == 1
    assert "too little free memory" in capsys.readouterr().err


def test_a_long_run_shows_progress_beside_its_json(file, capsys, monkeypatch):
    monkeypatch.setattr("bmeg_eval.report.command._QUIET_SECONDS", 0)
    assert run(file, "--json") == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["source"] == "results.csv"
    assert "Reading row 5..." in printed.err and "Scoring (50%)..." in printed.err


def test_a_page_with_something_added_after_its_checksum_is_kept(file):
    page = file.with_suffix(".html")
    assert run(file, "--out", page) == 0
    page.write_bytes(edited := page.read_bytes() + b"<p>" + b"My discussion. " * 9 + b"</p>")
    assert run(file, "--out", page) == 1
    assert page.read_bytes() == edited


def test_figures_of_an_earlier_run_are_named(file, tmp_path, capsys):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "calibration.svg").write_text("<svg/>", encoding="utf-8")
    assert run(file, "--figures", tmp_path / "figures") == 0
    assert "not from this run: 'calibration.svg'" in "".join(capsys.readouterr())
