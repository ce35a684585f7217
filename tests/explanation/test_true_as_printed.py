"""What `explain` prints must be true for the call that was made, options and edge cases too."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.stats import binomtest

from bmeg_eval import KNN, accuracy, choose_k, cross_validate, explain, precision, validation
from bmeg_eval.catalogue import entry_of
from bmeg_eval.metrics import classification, clustering, regression, segmentation, signals, text

TRUE, PRED = [1, 0] * 10, [1, 0, 1, 1, 0] * 4
X = [[at % 7, at % 3] for at in range(20)]


def my_validation(X, y):
    return cross_validate(KNN(1, warn_ties=False), X, y)


@pytest.mark.parametrize(
    ("function", "args"),
    [
        (validation.bootstrap, (accuracy, TRUE, PRED)),
        (validation.paired_bootstrap, (accuracy, TRUE, PRED, TRUE)),
        (validation.mean_interval, ([1, 2, 3, 4, 6],)),
        (my_validation, (X, TRUE)),
    ],
)
def test_a_procedure_shows_the_result_that_it_returned(function, args):
    assert str(explain(function, *args)).endswith(repr(function(*args)))


def test_a_bootstrap_is_run_once():
    calls = []

    def counted(y_true, y_pred):
        calls.append(1)
        return accuracy(y_true, y_pred)

    validation.bootstrap(counted, TRUE, PRED, method="percentile", n_resamples=100)
    plain = len(calls)
    explain(validation.bootstrap, counted, TRUE, PRED, method="percentile", n_resamples=100)
    assert len(calls) == 2 * plain


def test_splits_list_their_rows_and_mcnemar_its_p_value():
    lines = str(explain(validation.leave_one_out, list("abc"))).splitlines()
    assert [line.split() for line in lines[-2:]] == [list("2211"), list("3212")]
    shown = str(explain(validation.mcnemar, TRUE, TRUE, PRED))
    assert f"p = {binomtest(0, 10).pvalue:.4g}" in shown


def test_every_k_every_voter_and_every_class_is_shown():
    assert "more row" not in str(explain(choose_k, X, TRUE, range(1, 16)))
    model = KNN(15, warn_ties=False).fit(X, np.array(["F", "M"])[TRUE])
    assert str(explain(model.predict, [[1, 1]])).count(" yes") == 15
    assert "row F M" in " ".join(str(explain(model.predict_proba, [[1, 1]])).split())
    assert "class TP FN a 1 0" in " ".join(str(explain(accuracy, list("abc"), list("aac"))).split())
    assert "macro avg" in str(explain(classification.classification_report, TRUE, PRED))


@pytest.mark.parametrize(
    ("metric", "args", "options"),
    [
        (regression.limits_of_agreement, ([1, 2, 3], [2, 2, 5]), {"n_sd": 3}),
        (segmentation.hausdorff_distance_95, ([1, 1, 0, 0], [0, 1, 0, 1]), {"percentile": 50}),
        (clustering.contingency_table, (list("aabb"), [5, 5, 5, 7]), {"normalize": "true"}),
    ],
)
def test_the_heading_is_not_the_formula_of_other_options(metric, args, options):
    assert explain(metric, *args)._formula == entry_of(metric).formula
    assert explain(metric, *args, **options)._formula != entry_of(metric).formula


@pytest.mark.parametrize(
    ("metric", "args"),
    [
        (signals.euclidean_similarity, ([1, 2], [1, 2])),
        (classification.f1_of_macro_averages, ([0, 1], [1, 0])),
        (clustering.calinski_harabasz, ([0, 0, 5, 5], list("aabb"))),
    ],
)
def test_an_early_end_does_not_make_a_step_the_heading(metric, args):
    assert explain(metric, *args)._formula == entry_of(metric).formula


def test_near_numbers_are_subtracted_with_enough_figures():
    mae = regression.mean_absolute_error
    assert "120.21 - 120.25 = -0.04" in str(explain(mae, [120.25, 98.64], [120.21, 98.61]))
    assert "12345.1 - 12345.4 = -0.3" in str(explain(mae, [12345.4], [12345.1]))


def empty_is_perfect(shared, size):
    return np.nan_to_num(2 * shared / size, nan=1.0)


def missing_is_zero(true, predicted):
    return np.mean(np.nan_to_num(true) - predicted)


@dataclass(slots=True)
class Total:
    value: float


def total_of(first, second):
    return Total(first + second)


def test_a_students_own_convention_is_not_called_ours():
    with np.errstate(invalid="ignore"):
        own = explain(empty_is_perfect, np.float64(0), np.float64(0))
    assert own.value == 1 and "counts as" not in str(own) and "0 / 0 = 1" not in str(own)
    missing = explain(missing_is_zero, np.array([1, np.nan]), np.array([1, 2]))
    assert "undefined counts as 0" in str(missing) and "0/0" not in str(missing)


def test_a_result_may_be_a_dataclass_with_slots():
    assert explain(total_of, 1, 2).value == Total(3)


def test_a_convention_is_named_where_it_was_needed():
    assert "0/0 counts as 0" in str(explain(text.rouge_n, ["high"], ["high"], n=2))
    assert "counts as" not in str(explain(text.rouge_n, ["high"], ["high"]))
    assert "ln 0 counts as 0" in str(explain(classification.binary_cross_entropy, [1, 0], [1, 0.2]))
    left_out = explain(precision, [0, 1, 2], [0, 0, 2], average="macro", zero_division=math.nan)
    assert "undefined values are left out" in str(left_out)


def test_a_students_numpy_is_shown_as_numpy_does_it():
    def plain_mean(a):
        return np.mean(a)

    def either(t, p):
        return np.sum(t + p)

    assert "(1 + undefined + 3) / 3" in str(explain(plain_mean, np.array([1, math.nan, 3])))
    assert "1 + 1" not in str(explain(either, np.array([True, True]), np.array([True, False])))
