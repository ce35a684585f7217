"""What holds for the data folder and for every loader."""

import runpy
import shutil

import pytest

from bmeg_eval import datasets
from bmeg_eval._shared import folders

DATA = folders.course_root() / "data"
LOADERS = [name for name in datasets.__all__ if name.startswith("load_")]


@pytest.mark.parametrize("name", LOADERS)
def test_each_call_reads_afresh(name):
    load = getattr(datasets, name)
    assert load() is not load()


def test_the_readme_accounts_for_every_loader_and_file():
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    files = [*DATA.glob("*.*"), *DATA.glob("licences/*"), *DATA.glob("scripts/make_*.py")]
    names = {*LOADERS, *(path.name for path in files)} - {"README.md"}
    assert [name for name in names if name not in readme] == []


def test_the_data_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in DATA.rglob("*")) < 3_000_000


@pytest.mark.parametrize("root", ["bmeg_eval/_course", "."], ids=["wheel", "checkout"])
def test_the_course_is_found(tmp_path, root):
    site = tmp_path.resolve() / "我的 课程"
    (site / "bmeg_eval/datasets").mkdir(parents=True)
    (site / root / "data").mkdir(parents=True)
    module = shutil.copy(folders.__file__, site / "bmeg_eval/datasets")
    assert runpy.run_path(module)["course_root"]() == site / root
