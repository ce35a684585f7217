import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.metrics import classification as ours

ANY_CLASSES = [
    ours.error_rate,
    ours.average_accuracy,
    ours.average_error_rate,
    ours.chance_agreement,
    ours.cohen_kappa,
    ours.matthews_correlation,
    ours.geometric_mean,
    ours.f1_of_macro_averages,
]
TWO_CLASSES = [ours.optimized_precision, ours.optimized_accuracy_recall_precision]
OF_TABLES = [
    ours.categorical_cross_entropy,
    ours.weighted_categorical_cross_entropy,
    ours.top_k_accuracy,
]
OF_PROBABILITIES = [
    ours.binary_cross_entropy,
    ours.weighted_binary_cross_entropy,
    ours.real_world_weight_cross_entropy,
]


def labels_of(matrix):
    return np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel().tolist()), len(matrix))


@pytest.mark.parametrize("seed", range(6))
def test_metrics_of_labels_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y_true, y_pred = labels_of(rng.integers(1, 9, (2 + seed % 4,) * 2))
    p, r, _, _ = sk.precision_recall_fscore_support(y_true, y_pred)
    each = [sk.accuracy_score(y_true == c, y_pred == c) for c in set(y_true)]
    expected = {
        ours.error_rate: sk.zero_one_loss(y_true, y_pred),
        ours.cohen_kappa: sk.cohen_kappa_score(y_true, y_pred),
        ours.matthews_correlation: sk.matthews_corrcoef(y_true, y_pred),
        ours.geometric_mean: stats.gmean(r),
        ours.f1_of_macro_averages: stats.hmean([p.mean(), r.mean()]),
        ours.average_accuracy: np.mean(each),
        ours.average_error_rate: 1 - np.mean(each),
        ours.chance_agreement: np.mean(y_true[:, None] == y_pred),
    }
    for metric, value in expected.items():
        assert metric(y_true, y_pred) == pytest.approx(value, abs=1e-12), metric


@pytest.mark.parametrize("seed", range(4))
def test_metrics_of_probabilities_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, table, weight = rng.permutation(40) % 4, rng.dirichlet(np.ones(4), 40), rng.random(4)
    assert ours.categorical_cross_entropy(y, table) == pytest.approx(sk.log_loss(y, table))
    assert ours.weighted_categorical_cross_entropy(y, table, class_weight=weight) == pytest.approx(
        sk.log_loss(y, table, sample_weight=weight[y], normalize=False) / 40
    )
    tied = table.round(1)
    for k in (1, 2, 3):
        assert ours.top_k_accuracy(y, tied, k=k) == sk.top_k_accuracy_score(y, tied, k=k)
    y, p = y % 2, table[:, 0]
    assert ours.real_world_weight_cross_entropy(y, p, fn_cost=7, fp_cost=2) == pytest.approx(
        sk.log_loss(y, p, sample_weight=2 + 5 * y, normalize=False) / 40
    )


@pytest.mark.parametrize("metric", ANY_CLASSES + TWO_CLASSES)
def test_large_counts_do_not_overflow(metric):
    matrix = np.array([[9, 1], [2, 8]])
    expected = metric(*labels_of(matrix))
    assert type(expected) is float
    assert metric(*labels_of(matrix * 10_000)) == pytest.approx(expected, rel=1e-12)


def test_the_geometric_mean_of_many_classes_does_not_underflow():
    y_true = np.repeat(np.arange(2000), 2)
    y_pred = np.where(np.arange(4000) % 2, y_true, -1)
    assert ours.geometric_mean(y_true, y_pred) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("metric", "y_true", "y_pred", "cause"),
    [
        (ours.matthews_correlation, [0, 1, 0, 1], [1, 1, 1, 1], "y_pred holds only one class"),
        (ours.matthews_correlation, [1, 1], [0, 1], "y_true holds only one class"),
        (ours.cohen_kappa, ["a", "a"], ["a", "a"], "one and the same class"),
        (ours.optimized_precision, [0, 1], [1, 0], "nothing is right"),
        (ours.optimized_precision, [0, 0], [1, 0], "no positives"),
        (ours.optimized_accuracy_recall_precision, [0, 1], [1, 1], "y_pred has no negatives"),
    ],
)
def test_undefined_values_name_their_cause(metric, y_true, y_pred, cause):
    with pytest.warns(UndefinedMetricWarning, match=cause):
        assert math.isnan(metric(y_true, y_pred))


@pytest.mark.parametrize("metric", TWO_CLASSES)
def test_a_third_class_is_refused(metric):
    with pytest.raises(ValueError, match="this metric needs two"):
        metric([0, 1, 2], [0, 1, 1])


def test_columns_follow_labels():
    y_true, y_score = ["sick", "well"], [[0.1, 0.9], [0.8, 0.2]]
    loss = ours.categorical_cross_entropy(y_true, y_score, labels=["well", "sick"])
    assert loss == pytest.approx(-math.log(0.9 * 0.8) / 2)
    table = pd.DataFrame(y_score, columns=["well", "sick"])
    assert ours.categorical_cross_entropy(y_true, table, labels=table.columns) == loss
    assert ours.categorical_cross_entropy(y_true, table) == loss
    assert ours.top_k_accuracy(y_true, table, k=1) == 1
    assert ours.roc_auc(y_true, table, multi_class="ovr") == 1
    assert ours.categorical_cross_entropy(["sick"], table[:1]) == pytest.approx(-math.log(0.9))


@pytest.mark.parametrize(
    ("classes", "headings"),
    [
        (["flu", "cold"], ["Flu", "Cold"]),
        (["melanoma", "mole"], ["P(melanoma)", "P(mole)"]),
        (["T cell", "B cell"], ["prob_t_cell", "prob_b_cell"]),
        ([10, 9], ["10", "9"]),
        ([2, 1], ["p2", "p1"]),
        (["a", "b"], ["p9", "p10"]),
        ([0, 1], ["setosa", "other"]),
    ],
)
def test_columns_follow_headings_as_people_write_them(classes, headings):
    table = pd.DataFrame([[0.9, 0.1], [0.2, 0.8]], columns=headings)
    assert ours.categorical_cross_entropy(classes, table) == pytest.approx(-math.log(0.72) / 2)


def test_unsorted_headings_that_are_not_the_classes_need_labels():
    classes = ["nevus", "melanoma"]
    table = pd.DataFrame([[0.9, 0.1], [0.2, 0.8]], columns=["NV", "MEL"])
    with pytest.raises(ValueError, match="labels="):
        ours.top_k_accuracy(classes, table, k=1)
    assert ours.top_k_accuracy(classes, table, k=1, labels=classes) == 1


def test_an_ordered_categorical_gives_weighted_kappa_its_scale():
    scale = pd.CategoricalDtype(["mild", "severe", "critical"], ordered=True)
    first, second = [0, 1, 2, 2, 0, 1], [0, 2, 2, 1, 1, 1]
    grades = (pd.Series(pd.Categorical.from_codes(each, dtype=scale)) for each in (first, second))
    # Three of six differ by one step; by chance the 36 pairs differ by 30 steps in all.
    assert ours.cohen_kappa(*grades, weights="linear") == pytest.approx(1 - (3 / 6) / (30 / 36))


def test_certainty_that_proves_wrong_costs_infinity_unless_its_weight_is_zero():
    with pytest.warns(UndefinedMetricWarning, match="infinite.*position 1"):
        assert ours.binary_cross_entropy([0, 1], [0.5, 0]) == math.inf
    loss = ours.weighted_binary_cross_entropy([0, 1], [0.5, 0], pos_weight=0)
    assert loss == pytest.approx(math.log(2) / 2)


@pytest.mark.parametrize("metric", OF_PROBABILITIES)
def test_bad_probabilities(metric):
    for y_true, y_score, message in [
        ([0, 1], [0.2, 80], "80.0 at position 1"),
        ([0, 1], [0.2, None], "missing value"),
        ([0, 1], np.full((2, 2), 0.5), r"y_score\[:, 1\]"),
        ([0, 1], [0.2], "2 entries"),
        (["cancer", "healthy"], [0.9, 0.2], "pos_label"),
        ([2, 4], [0.2, 0.8], "pos_label"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(y_true, y_score)


@pytest.mark.parametrize("metric", OF_TABLES)
def test_bad_tables(metric):
    with pytest.raises(ValueError, match="absent from y_true"):
        metric([0, 1], np.full((2, 4), 0.25))
    with pytest.raises(ValueError, match="holds 5, which is not in labels"):
        metric([0, 5], np.eye(2), labels=[0, 1])


def test_bad_weights_and_rows():
    for weights in ([1], {0: 1, 1: 2}, [1, -1]):
        with pytest.raises(ValueError, match="class_weight"):
            ours.weighted_categorical_cross_entropy([0, 1], np.eye(2), class_weight=weights)
    with pytest.raises(ValueError, match="Row 1 of y_score adds up to 1.5"):
        ours.categorical_cross_entropy([0, 1], [[0.5, 0.5], [0.6, 0.9]])
