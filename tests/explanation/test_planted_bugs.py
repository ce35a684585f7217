"""An explanation shows the computation that ran, so a bug in that computation shows too."""

import ast
import inspect
import linecache
import pkgutil
import re
import textwrap
from contextlib import contextmanager
from functools import partial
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
from bmeg_eval.metrics import ranking, segmentation, signals, text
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
        printed = str(explain(model.predict, P5))
    assert re.findall(r"(yes|no)$", printed, re.MULTILINE) == ["no", "yes", "no"]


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
        printed = str(explain(rand_index, [0, 0, 1], [0, 1, 1]))
    assert "1, 1" in printed and "= 4 / 6" in printed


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


SAID, HEARD = ["no pain at rest"], ["no pain today"]
BOXES = [[1, "a", 0, 0, 4, 4]], [[1, "a", 0, 0, 4, 4, 0.9]]
VIEWED = {
    "bleu": (text.modified_precision, SAID, HEARD),
    "rouge": (text.rouge_n, SAID, HEARD),
    "chrf": (text.chrf, SAID, HEARD),
    "self_bleu": (partial(text.self_bleu, max_order=1), SAID + HEARD),
    "rouge_l": (text.rouge_l, SAID, HEARD),
    "wer": (text.word_error_rate, SAID, HEARD),
    "novelty": (text.novelty, ["no pain", "a rash"], HEARD),
    "sets": (signals.jaccard_coefficient, "ab", "bc"),
    "catalogue": (ranking.catalogue_coverage, ["a", "b"], [["a"], ["b"]]),
    "useful": (ranking.weighted_catalogue_coverage, [["a"], ["b"]], [["a"], ["b"]]),
    "diversity": (ranking.diversity, [[1, 0.5], [0.5, 1]], [[0, 1]]),
    "dice": (segmentation.dice, [1, 0.5], [1, 0.25]),
    "hausdorff": (segmentation.hausdorff_distance, [1, 0, 0], [0, 0, 1]),
    "boxes": (segmentation.mean_average_precision, *BOXES),
}


@pytest.mark.parametrize(
    ("case", "helper", "old", "new", "shown"),
    [
        ("bleu", "text.ngrams._shared", "np.minimum(", "0 * np.minimum(", "– no · pain · today"),
        ("rouge", "text.ngrams._shared", "np.minimum(", "0 * np.minimum(", "– no · pain · today"),
        ("chrf", "text.ngrams._shared", "np.minimum(", "0 * np.minimum(", "1 – n · o · p"),
        ("self_bleu", "text.diversity._found_elsewhere", "runner_up[leaders]", "1", "at · rest –"),
        (
            "rouge_l",
            "text.overlap.shared_subsequences",
            "overlap], float)",
            "overlap], float) + 5",
            "reference 1: 7 ",
        ),
        ("wer", "text.speech.word_edits", "np.intp)", "np.intp) + 5", "needs 7 edits"),
        ("novelty", "text.diversity.nearest_sentences", "argmax", "argmin", "like sentence 2"),
        ("sets", "signals.sets.set_sizes", "as_sets(p, q)", "as_sets(p, p)", "a yes yes"),
        ("catalogue", "ranking.coverage.shown_items", "(*top)", "(*top[:1])", "b 1 no"),
        ("useful", "ranking.coverage.useful_items", "(*lists.top)", "(*lists.top[:1])", "b 1 no"),
        (
            "diversity",
            "ranking.variety.pair_differences",
            "table, lists = ",
            "table, lists = 0.5 * ",
            "0 1 0.25 0.75",
        ),
        (
            "dice",
            "segmentation.counting.count_voxels",
            "np.minimum",
            "np.maximum",
            "0.5 0.25 0.5 0 ",
        ),
        (
            "hausdorff",
            "segmentation.geometry.nearest_distances",
            "first, sizes), ",
            "first, 3 * sizes), ",
            "truth 1 6 6",
        ),
        (
            "boxes",
            "segmentation.boxes.class_precisions",
            "(hit, found",
            "(hit, 4 * found",
            "0.9 yes 0.25",
        ),
    ],
)
def test_a_view_lays_out_what_the_helper_did(case, helper, old, new, shown):
    def words():
        return " ".join(str(explain(*VIEWED[case])).split())

    assert shown not in words()
    with planted(pkgutil.resolve_name(f"bmeg_eval.metrics.{helper}"), swap(old, new)):
        assert shown in words()
