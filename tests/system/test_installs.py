"""The commands as a student gets them: installed elsewhere, in an awkward folder and locale."""

import csv
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from bmeg_eval.course.rehearsal import each_slide, open_lesson
from tests.tools.browser import chromium, serving

pytestmark = pytest.mark.system
CHECKOUT = Path(__file__).resolve().parents[2]
# Without the last two, Python would swap the C locale for UTF-8.
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}


def run(*words, cwd, env=None):
    done = subprocess.run(words, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def install(requirement, folder):
    """Make a fresh environment, and return its `bmeg-eval`."""
    run("uv", "venv", "-q", "--no-project", "env", cwd=folder)
    run("uv", "pip", "install", "-q", "--python", "env", requirement, cwd=folder)
    return shutil.which(
        "bmeg-eval", path=folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    )


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "my programs"
    run("uv", "build", "-q", "--out-dir", folder, cwd=CHECKOUT)
    [wheel] = folder.glob("*.whl")
    return install(f"bmeg-eval @ {wheel.as_uri()}", folder)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "我的 課程").mkdir()
    return tmp_path / "我的 課程"


def test_lab_runs_the_first_lesson(command, home):
    flag = "--expose-app-in-browser"
    with serving("lab", flag, command=[command], cwd=home, env=ASCII) as url, chromium() as page:
        page.goto(url)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        assert page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')") is True
        assert not page.outside
    assert (home / "bmeg-course/exercises/01_confusion_matrix.ipynb").is_file()


def test_present_shows_a_live_widget_and_changes_no_file(command, home):
    run(command, "init", cwd=home, env=ASCII)
    settings = home / "jupyter settings"
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    env = {**ASCII, "JUPYTER_CONFIG_DIR": str(settings)}
    with serving("present", 1, command=[command], cwd=home, env=env) as url, chromium() as page:
        open_lesson(page, url)
        assert not page.locator("#slide-error:visible").all_inner_texts()
        assert any(page.locator(".slide.current .bmeg-panel").count() for _ in each_slide(page))
    after = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    after.pop(settings / "migrated", None)  # a stamp that any Jupyter command leaves
    assert after == before


def test_report(command, home):
    rows = "truth,model\n病,病\n病,好\n好,好\n好,好\n"
    (home / "結果 1.csv").write_text(rows, encoding="utf-8")
    words = ["結果 1.csv", "--truth", "truth", "--pred", "model", "--out", "報告.html"]
    assert "0.75" in run(command, "report", *words, cwd=home, env=ASCII)
    assert "病" in (home / "報告.html").read_text(encoding="utf-8")


def test_an_answer_is_saved_and_graded(command, home):
    run(command, "init", "陳 大文", cwd=home, env=ASCII)
    code = "from bmeg_eval.practice import *; sign_in('s1'); check('people.accuracy', 0.75)"
    python = Path(command).with_name("python")
    run(python, "-c", code, cwd=home / "陳 大文/exercises", env=ASCII)
    (home / "交 功課").mkdir()
    shutil.copy(home / "陳 大文/answers.json", home / "交 功課/陳.json")
    run(command, "grade", "交 功課", "--out", "成績.csv", cwd=home, env=ASCII)
    [row] = csv.DictReader((home / "成績.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["student"], row["score"]) == ("s1", "1")


def test_the_lectures_lessons_run_from_the_wheel(command, home):
    run(command, "init", "--instructor", cwd=home, env=ASCII)
    lessons = sorted((home / "bmeg-course/notebooks").glob("0[1-6]_*.ipynb"))
    assert len(lessons) == 6
    run(command, "store", *lessons, cwd=home, env=ASCII)


def test_the_wheel_declares_every_licence_with_its_text(command):
    [wheel] = Path(command).parents[2].glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        metadata = archive.read(next(n for n in names if n.endswith("/METADATA"))).decode()
    for licence in ("MIT", "AND GPL-2.0-or-later", "CC-BY-SA-4.0"):
        assert licence in next(line for line in metadata.splitlines() if "Expression:" in line)
    for text in (CHECKOUT / "data/licences").iterdir():
        assert f"License-File: data/licences/{text.name}" in metadata
        assert any(
            name.endswith(f".dist-info/licenses/data/licences/{text.name}") for name in names
        )


def test_feedback_and_working_print_on_a_windows_pipe(command, home):
    code = (
        "from bmeg_eval import *; from bmeg_eval.practice import *;"
        "from bmeg_eval.catalogue import *;"
        "print(check('people.accuracy', 0.75), check('people.accuracy', 0.25), progress(1));"
        "print(explain(rand_index, [0, 0, 1], [0, 1, 1]), search('dunn'))"
    )
    env = {**ASCII, "PYTHONIOENCODING": "cp1252"}
    said = run(Path(command).with_name("python"), "-c", code, cwd=home, env=env)
    assert "+ Correct." in said and "x Not yet" in said and "0 to inf" in said


def test_export(command, home):
    run(command, "export", "0", "--no-pdf", cwd=home, env=ASCII)
    assert "Precision" in (home / "bmeg-export/handouts/formula_sheet.html").read_text("utf-8")


def test_an_install_from_git_carries_the_course(tmp_path, home):
    repository = tmp_path / "repository"
    for name in ("bmeg_eval", "notebooks", "exercises", "data"):
        shutil.copytree(CHECKOUT / name, repository / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(CHECKOUT / name, repository)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
        run("git", *words, cwd=repository)
    run(install(f"git+{repository.as_uri()}", tmp_path), "init", cwd=home, env=ASCII)
    copied = json.loads((home / "bmeg-course/.bmeg-eval/manifest.json").read_bytes())
    tracked = run("git", "ls-files", "notebooks", "exercises", "data", cwd=repository)
    assert set(copied) == set(tracked.splitlines())
