import os

import pytest

from bmeg_eval.course.folder import MANIFEST, Changes, update, work_folder

ONE, TWO, TABLE = "notebooks/01_a.ipynb", "notebooks/02_b.ipynb", "data/lecture/表.csv"


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def texts(root, *names):
    return [(root / name).read_text(encoding="utf-8") for name in names]


@pytest.fixture
def source(tmp_path):
    put(tmp_path / "source", {ONE: "one", TWO: "two", TABLE: "table"})
    return tmp_path / "source"


@pytest.fixture
def work(tmp_path, source):
    update(tmp_path / "我的 course", source)
    return tmp_path / "我的 course"


def test_the_first_run_copies_the_course_without_litter(tmp_path, source):
    put(source, {"notebooks/.ipynb_checkpoints/x": "", "data/__pycache__/x": "", "tests/x": ""})
    work = tmp_path / "new"
    assert update(work, source) == Changes(added=[ONE, TWO, TABLE])
    copied = {path.relative_to(work).as_posix() for path in work.rglob("*") if path.is_file()}
    assert copied == {ONE, TWO, TABLE, MANIFEST}


def test_a_second_run_touches_no_lesson(work, source):
    put(work, {ONE: "my work"})
    os.utime(work / TWO, (1000, 1000))
    assert update(work, source) == Changes()
    assert texts(work, ONE) == ["my work"]
    assert (work / TWO).stat().st_mtime == 1000


def test_an_upgrade_refreshes_untouched_files_and_keeps_edited_ones(work, source):
    put(work, {ONE: "my work", TABLE: "my table"})
    put(source, {ONE: "one, better", TWO: "two, better"})
    assert update(work, source) == Changes(refreshed=[TWO], outdated=[ONE])
    assert update(work, source) == Changes(outdated=[ONE])
    assert texts(work, ONE, TWO, TABLE) == ["my work", "two, better", "my table"]

    (work / ONE).rename(work / "notebooks/mine.ipynb")
    assert update(work, source) == Changes(added=[ONE])
    assert texts(work, ONE, "notebooks/mine.ipynb") == ["one, better", "my work"]


def test_a_students_file_with_the_name_of_a_new_lesson_is_kept(work, source):
    put(work, {"notebooks/03_c.ipynb": "mine"})
    put(source, {"notebooks/03_c.ipynb": "three"})
    assert update(work, source) == Changes(outdated=["notebooks/03_c.ipynb"])
    assert texts(work, "notebooks/03_c.ipynb") == ["mine"]


@pytest.mark.parametrize("damage", ["", "{", "3", "[1]", "null"])
def test_a_damaged_manifest_costs_no_work(work, source, damage):
    put(work, {ONE: "my work", MANIFEST: damage})
    assert update(work, source) == Changes(outdated=[ONE])
    assert texts(work, ONE) == ["my work"]


def test_the_master_copy_and_files_are_refused(source):
    with pytest.raises(ValueError, match="master copy"):
        update(source, source)
    with pytest.raises(ValueError, match="is a file"):
        update(source / ONE, source)


def test_inside_a_work_folder_no_second_one_is_started(work, monkeypatch):
    monkeypatch.chdir(work / "notebooks")
    assert work_folder() == work
    monkeypatch.chdir(work.parent)
    assert work_folder() == work.parent / "bmeg-course"
