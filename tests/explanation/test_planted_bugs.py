"""An explanation shows the computation that ran, so a bug in that computation shows too."""

import ast
import inspect
import linecache
import pkgutil
import re
import textwrap
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier

from bmeg_eval import KNN, balanced_accuracy, choose_k, cross_validate, explain, precision
from bmeg_eval._display.blocks import number
from bmeg_eval.catalogue import entries, entry_of
from bmeg_eval.catalogue.example import example_call
from bmeg_eval.explanation import followed
from bmeg_eval.metrics.clustering import pair_counts, rand_index
from bmeg_eval.models import OneVsRestLogistic

PEOPLE = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]], list("MFMM")
P5 = [[1.75, 70]]
SNAPSHOTS = Path(__file__).with_name("snapshots")


@contextmanager
def planted(function, edit):
    """Within the block, the function has the edited source, as if its file had been changed."""
    source = textwrap.dedent(inspect.getsource(function))
    edited, name, sound = edit(source), f"<bug in {function.__name__}>", function.__code__
    assert edited != source
    linecache.cache[name] = (len(edited), None, edited.splitlines(keepends=True), name)
    scope = dict(function.__globals__)
    exec(compile(edited, name, "exec"), scope)
    function.__code__ = scope[function.__name__].__code__
    try:
        yield
    finally:
        function.__code__ = sound
        del linecache.cache[name]


def swap(old, new):
    return lambda source: source.replace(old, new)


def one_too_many(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Return):
            node.value = ast.BinOp(node.value, ast.Add(), ast.Constant(1))
    return ast.unparse(tree)


def one_number(entry):
    args, options = example_call(entry)
    return isinstance(entry.function(*args, **options), float)


@pytest.mark.parametrize("entry", [*filter(one_number, entries())], ids=lambda entry: entry.id)
def test_a_bug_in_any_metric_shows_in_its_working(entry):
    args, options = example_call(entry)
    sound = explain(entry.function, *args, **options)
    with planted(entry.function, one_too_many):
        worked = explain(entry.function, *args, **options)
    assert worked.value == sound.value + 1
    assert number(worked.value) in str(worked).split("\n\nCaution.")[0].rpartition("\n\n")[2]
    assert f"{worked}\n" != (SNAPSHOTS / f"{entry.id}.txt").read_text(encoding="utf-8")


def test_knn_prints_the_class_that_it_returns():
    model = KNN(3).fit(*PEOPLE)
    with planted(KNN.predict, swap("argmax", "argmin")):
        worked = explain(model.predict, P5)
    assert worked.value.tolist() == ["F"] and str(worked).endswith("The prediction is F.")


def test_knn_prints_the_neighbours_that_voted():
    model = KNN(1, scale="none").fit(*PEOPLE)
    with planted(KNN.predict, swap("order[:, : self.k]", "order[:, 1 : self.k + 1]")):
        text = str(explain(model.predict, P5))
    assert re.findall(r"(yes|no)$", text, re.MULTILINE) == ["no", "yes", "no"]


def test_logistic_regression_prints_the_class_that_it_returns():
    model = OneVsRestLogistic().fit(*PEOPLE)
    with planted(OneVsRestLogistic.predict, swap("argmax", "argmin")):
        worked = explain(model.predict, P5)
    assert worked.value.tolist() == ["F"] and str(worked).endswith("The prediction is F.")


def test_the_fold_tables_print_the_mean_and_the_k_that_are_returned():
    with planted(cross_validate, swap("np.mean(scores)", "np.max(scores)")):
        worked = explain(cross_validate, KNN(1), *PEOPLE, cv="loo")
    assert worked.value.mean == 1 and "(1 + 0 + 0 + 1) / 4 = 1\n" in str(worked)
    with planted(choose_k, swap("argmax", "argmin")):
        worked = explain(choose_k, *PEOPLE, [1, 3], cv="loo")
    assert worked.value.best_k == 1 and str(worked).endswith("0.5, belongs to K = 1.")


def test_the_pair_table_lists_the_pairs_that_were_counted():
    with planted(pair_counts, swap("len(real.codes), 1)", "len(real.codes), 0)")):
        text = str(explain(rand_index, [0, 0, 1], [0, 1, 1]))
    assert "1, 1" in text and "= 4 / 6" in text


def test_a_random_model_is_cross_validated_once():
    class Counted(RandomForestClassifier):
        fits = 0

        def fit(self, X, y):
            Counted.fits += 1
            return super().fit(X, y)

    worked = explain(cross_validate, Counted(1), *load_breast_cancer(return_X_y=True))
    assert Counted.fits == 5
    added = " + ".join(map(number, worked.value.scores))
    assert f"({added}) / 5 = {number(np.mean(worked.value.scores))}" in str(worked)


@pytest.mark.parametrize(
    ("metric", "options", "heading"),
    [(balanced_accuracy, {}, r"\sum \text{recall}"), (precision, {"average": "macro"}, "mean")],
)
def test_the_heading_is_the_formula_that_was_used(metric, options, heading):
    usual = entry_of(metric).formula
    assert usual in explain(metric, [0, 1, 1], [0, 1, 0])._repr_html_()
    top = explain(metric, [0, 1, 2], [0, 1, 2], **options)._repr_html_().partition("<br>")[0]
    assert heading in top and usual not in top


def test_every_helper_that_is_listed_exists():
    for name in followed.HELPERS | followed.NOT_FOLLOWED:
        assert followed.our_name(pkgutil.resolve_name(f"bmeg_eval.{name}")) == name
