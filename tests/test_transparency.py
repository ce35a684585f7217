"""What a student finds on looking inside the lecture's functions."""

import inspect
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import bmeg_eval
from bmeg_eval import KNN, accuracy, choose_k, cross_validate, precision, rand_index
from bmeg_eval.cli import main

PACKAGE = Path(bmeg_eval.__file__).parent
PEOPLE = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]], list("MFMM")
FAST_PATHS = {"long_labels", "long_counts", "long_pairs", "_shared_search", "_parallel_folds"}


def calls(function, *args, **options):
    """(module, function) for each call of one of our functions, in order."""
    found = []

    def note(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if event == "call" and path.is_relative_to(PACKAGE):
            found.append((path.stem, frame.f_code.co_name))

    sys.setprofile(note)
    try:
        function(*args, **options)
    finally:
        sys.setprofile(None)
    return found


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
@pytest.mark.parametrize(("no", "yes", "options"), [(0, 1, {}), ("F", "M", {"pos_label": "M"})])
def test_precision_checks_counts_and_divides_in_twelve_functions(form, no, yes, options):
    run = calls(precision, form([yes, yes, no]), form([yes, no, yes]), **options)
    names = [name for _, name in dict.fromkeys(run)]
    assert len(names) <= 12
    assert names.index("check_paired") < names.index("positive_class") < names.index("divide")


def test_the_lectures_inputs_run_the_readable_bodies():
    run = [
        *calls(accuracy, list("MFMM"), list("MMMM")),
        *calls(rand_index, [0, 0, 0, 1, 1], [0, 0, 1, 1, 1]),
        *calls(choose_k, *PEOPLE, [1, 3], cv="loo"),
    ]
    assert all(any(PACKAGE.rglob(f"{module}.py")) for module in FAST_PATHS)
    assert not {module for module, _ in run} & {*FAST_PATHS, "search"}
    assert run.count(("cross_validation", "cross_validate")) == 2
    assert run.count(("knn", "predict")) == 8


@pytest.mark.parametrize("function", [cross_validate, choose_k, KNN.predict])
def test_a_procedure_fits_on_one_screen(function):
    assert len(inspect.getsource(function).splitlines()) <= 45


def test_the_top_level_loads_the_heavy_half_only_when_asked():
    code = "import sys, bmeg_eval as b; print('sklearn' in sys.modules, b.KNN.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "False",
        "KNN",
    ]


def test_the_version_is_the_changelogs_latest(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"bmeg-eval {bmeg_eval.__version__}\n"
    changes = Path(__file__).parents[1].joinpath("CHANGELOG.md").read_text(encoding="utf-8")
    assert changes.split("\n## ")[1].startswith(bmeg_eval.__version__)
