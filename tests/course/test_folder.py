"""The work folder: what it gets, and that no update costs anyone their work."""

import hashlib
import json
import os
from pathlib import Path

import nbformat
import pytest

from bmeg_eval._shared.folders import course_root
from bmeg_eval._shared.keeping import Changes
from bmeg_eval.cli import main
from bmeg_eval.course.contents import files_in
from bmeg_eval.course.folder import MANIFEST, prepare, update
from bmeg_eval.course.lessons import find_lesson, work_folder

ONE, TWO, TABLE = "notebooks/01_a.ipynb", "notebooks/02_b.ipynb", "data/lecture/表.csv"
COURSE = {ONE: b"one", TWO: b"two", TABLE: b"table"}
FIRST, SECOND = "notebooks/01_confusion_matrix.ipynb", "notebooks/02_imbalance_and_context.ipynb"


def put(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def contents(root, *names):
    return [(root / name).read_bytes() for name in names]


def with_a_cell_added(path):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("My own remark"))
    return nbformat.writes(notebook).encode()


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def work(tmp_path):
    update(tmp_path / "我的 course", COURSE)
    return tmp_path / "我的 course"


def test_hidden_files_and_caches_are_not_copied(tmp_path):
    put(tmp_path, COURSE | {"notebooks/.ipynb_checkpoints/x": b"", "data/__pycache__/x": b""})
    assert files_in(tmp_path, "notebooks", "data") == COURSE


def test_a_second_run_touches_no_lesson(work):
    put(work, {ONE: b"my work"})
    os.utime(work / TWO, (1000, 1000))
    assert update(work, COURSE) == Changes()
    assert contents(work, ONE) == [b"my work"]
    assert (work / TWO).stat().st_mtime == 1000


def test_an_upgrade_refreshes_untouched_files_and_keeps_edited_ones(work):
    put(work, {ONE: b"my work", TABLE: b"my table"})
    newer = COURSE | {ONE: b"one, better", TWO: b"two, better"}
    assert update(work, newer) == Changes(refreshed=[TWO], outdated=[ONE])
    assert update(work, newer) == Changes(outdated=[ONE])
    assert contents(work, ONE, TWO, TABLE) == [b"my work", b"two, better", b"my table"]

    (work / ONE).rename(work / "notebooks/mine.ipynb")
    assert update(work, newer) == Changes(added=[ONE])
    assert contents(work, ONE, "notebooks/mine.ipynb") == [b"one, better", b"my work"]


def test_a_lesson_that_is_dropped_goes_unless_it_was_worked_in(work):
    put(work, {ONE: b"my work", "notebooks/mine.ipynb": b"mine"})
    assert update(work, {TABLE: b"table"}) == Changes(removed=[TWO], left=[ONE])
    assert contents(work, ONE, "notebooks/mine.ipynb") == [b"my work", b"mine"]
    assert not (work / TWO).exists()


def test_a_students_file_with_the_name_of_a_new_lesson_is_kept(work):
    new = "notebooks/03_c.ipynb"
    put(work, {new: b"mine"})
    assert update(work, COURSE | {new: b"three"}) == Changes(outdated=[new])
    assert contents(work, new) == [b"mine"]


@pytest.mark.parametrize("damage", [b"", b"{", b"3", b"[1]", b"null", b"[[1, 2]]"])
def test_a_damaged_manifest_costs_no_work(work, damage):
    put(work, {ONE: b"my work", MANIFEST: damage})
    assert update(work, COURSE) == Changes(outdated=[ONE])
    assert contents(work, ONE) == [b"my work"]


def test_the_master_copy_and_files_are_refused(work):
    with pytest.raises(ValueError, match="master copy"):
        prepare(course_root())
    with pytest.raises(ValueError, match="is a file"):
        prepare(work / ONE)


def test_inside_a_work_folder_no_second_one_is_started(work, monkeypatch):
    monkeypatch.chdir(work / "notebooks")
    assert work_folder() == work
    monkeypatch.chdir(work.parent)
    assert work_folder() == work.parent / "bmeg-course"


def test_notebooks_spoilt_by_a_failed_save_are_set_aside_and_restored(capsys):
    main(["init"])
    work, third = Path("bmeg-course"), "exercises/01_confusion_matrix.ipynb"
    fresh, saved = contents(work, FIRST, third), with_a_cell_added(work / SECOND)
    blank = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])).encode()
    checkpoint = "notebooks/.ipynb_checkpoints/02_imbalance_and_context-checkpoint.ipynb"
    put(work, {FIRST: b"", SECOND: saved[:5000], checkpoint: saved, third: blank})
    assert main(["init"]) == 0
    assert contents(work, FIRST, third, SECOND) == [*fresh, saved]
    assert contents(work, f"{FIRST}.damaged-1", f"{SECOND}.damaged-1") == [b"", saved[:5000]]
    told = capsys.readouterr().out
    assert f"{FIRST} was empty or damaged" in told
    assert "you have Jupyter's last good copy" in told


def test_students_get_no_notes_but_an_instructor_edits_and_presents_them(capsys):
    main(["init"])
    lesson = Path("bmeg-course", FIRST).absolute()
    assert b"Speaker notes" not in lesson.read_bytes()
    lesson.write_bytes(with_a_cell_added(lesson))
    assert find_lesson("1") == course_root() / FIRST
    assert "--instructor" in capsys.readouterr().err

    lesson.unlink()
    main(["init", "--instructor"])
    main(["init"])  # the folder remembers
    assert contents(Path("bmeg-course"), FIRST, SECOND) == contents(course_root(), FIRST, SECOND)
    lesson.write_bytes(with_a_cell_added(lesson))
    assert find_lesson("1") == lesson


def test_a_folder_of_the_first_release_upgrades_with_nothing_lost():
    """That release copied the full lessons, and recorded each one's SHA-256 by its name."""
    work = Path("bmeg-course").absolute()
    given = files_in(course_root(), FIRST, SECOND)
    manifest = {name: hashlib.sha256(content).hexdigest() for name, content in given.items()}
    put(work, given | {MANIFEST: json.dumps(manifest, indent=1).encode()})
    theirs = {FIRST: with_a_cell_added(work / FIRST), "answers.json": b"{}", "mine.ipynb": b""}
    put(work, theirs)
    assert main(["init"]) == 0
    assert contents(work, *theirs) == list(theirs.values())
    assert b"Speaker notes" not in (work / SECOND).read_bytes()
    assert [find_lesson("1"), find_lesson("2")] == [work / FIRST, course_root() / SECOND]
