"""What every interval must obey, and agreement with other software where it has the method."""

import math
from functools import partial

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from bmeg_eval.metrics import classification as cl
from bmeg_eval.metrics import clustering as cu
from bmeg_eval.metrics import regression as rg
from bmeg_eval.metrics.signals import pearson_correlation
from bmeg_eval.validation import METHODS, Study, delong, mean_difference, mean_interval

pytestmark = pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")

OF_LABELS = [
    *(cl.accuracy, cl.precision, cl.recall, cl.negative_predictive_value, cl.f1),
    *(cl.balanced_accuracy, cl.matthews_correlation, cl.cohen_kappa, cl.youden_index),
    *(cl.positive_likelihood_ratio, cl.negative_likelihood_ratio, partial(cl.f1, average="macro")),
    *(cu.adjusted_rand_index, cu.rand_index, cu.normalized_mutual_information, cu.fowlkes_mallows),
]
OF_SCORES = [
    *(cl.brier_score, cl.binary_cross_entropy, partial(cl.net_benefit, threshold=0.3)),
    *(rg.mean_absolute_error, rg.mean_squared_error, rg.root_mean_squared_error, rg.r_squared),
    *(pearson_correlation, rg.concordance_correlation),
]
AREAS = [cl.roc_auc, cl.average_precision]
FITTED = [cl.calibration_slope, cl.calibration_intercept]
EVERY = [*OF_LABELS, cu.purity, *OF_SCORES, *AREAS, *FITTED]


def name(metric):
    return getattr(metric, "func", metric).__name__


def data(metric, n, seed=0, signal=1.5):
    rng = np.random.default_rng(seed)
    truth = (rng.random(n) < 0.45).astype(int)
    odds = rng.normal((truth - 0.5) * [[signal], [signal / 2]])
    risks = (1 / (1 + np.exp(-odds))).round(2).clip(0.01, 0.99)
    columns = (risks > 0.5).astype(int) if metric in (*OF_LABELS, cu.purity) else risks
    return truth, columns, rng.integers(max(n // 4, 1), size=n)


def results(metric, truth, columns, groups):
    study = Study(truth, dict(zip("ab", columns, strict=True)), groups=groups)
    return study.estimate(metric, "a"), study.difference(metric, "a", "b")


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("metric", EVERY, ids=name)
def test_an_interval_holds_its_score_and_agrees_with_its_p_value(metric, grouped):
    given = 0
    for seed, (n, signal) in enumerate([(n, s) for n in (1, 2, 5, 16, 60) for s in (0, 2, 12)]):
        truth, columns, groups = data(metric, n, seed, signal)
        for found in results(metric, truth, columns, groups if grouped else None):
            if found.reason:
                assert np.isnan([found.low, found.high]).all() and not found.method
                continue
            given += 1
            assert found.low <= found.value <= found.high and found.low < found.high
            assert found.method in METHODS
            assert math.isnan(found.p_value) or (found.p_value < 0.05) == found.excludes_zero
    assert given


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("metric", EVERY, ids=name)
def test_the_order_of_rows_and_of_models_does_not_matter(metric, grouped):
    truth, columns, groups = data(metric, 60)
    at = np.random.default_rng(1).permutation(60)
    first = results(metric, truth, columns, groups if grouped else None)
    second = results(metric, truth[at], columns[:, at], groups[at] if grouped else None)
    np.testing.assert_allclose(*([(x.low, x.high) for x in each] for each in (first, second)))
    turned = results(metric, truth, columns[::-1], groups if grouped else None)[1]
    np.testing.assert_allclose([-turned.high, -turned.low], [first[1].low, first[1].high])
    assert not first[0].reason


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("metric", [*OF_LABELS[:-1], *OF_SCORES, *AREAS, *FITTED], ids=name)
def test_the_jackknife_finds_what_leaving_each_unit_out_does(metric, grouped):
    truth, (column, _), groups = data(metric, 120)
    unit = groups if grouped else np.arange(120)
    whole = metric(truth, column)
    expected = [whole - metric(truth[unit != u], column[unit != u]) for u in np.unique(unit)]
    study = Study(truth, {"a": column}, groups=groups if grouped else None)
    changes = study._scored(
        getattr(metric, "func", metric), "a", getattr(metric, "keywords", {})
    ).changes
    # One Newton step stands for a refit, and a group's change in an area for that of its rows.
    approximate = metric in FITTED or (grouped and metric in AREAS)
    np.testing.assert_allclose(
        changes, expected, atol=np.ptp(expected) * (0.1 if approximate else 1e-9)
    )


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (sk.f1_score, partial(cl.f1, pos_label=1)),
        (sk.matthews_corrcoef, cl.matthews_correlation),
        (sk.roc_auc_score, partial(cl.roc_auc, pos_label=2)),
        (sk.average_precision_score, partial(cl.average_precision, pos_label=1)),
        (sk.brier_score_loss, partial(cl.brier_score, pos_label=2)),
        (sk.r2_score, rg.r_squared),
        (sk.adjusted_rand_score, cu.adjusted_rand_index),
    ],
    ids=name,
)
def test_scikit_learns_metrics_get_the_same_limits(theirs, ours):
    truth, (column, _), _ = data(getattr(ours, "func", ours), 50)
    study = Study(truth + 1, {"m": column + (column.dtype.kind == "i")})
    first, second = study.estimate(theirs, "m"), study.estimate(ours, "m")
    assert (first.low, first.high) == pytest.approx((second.low, second.high))


def test_proportions_get_wilsons_limits():
    truth, pred = cl.from_counts(tp=30, fn=10, fp=7, tn=53)
    study = Study(truth, {"m": pred}, confidence=0.9)
    for metric, hits, n in [
        (cl.accuracy, 83, 100),
        (cl.precision, 30, 37),
        (cl.specificity, 53, 60),
    ]:
        found = study.estimate(metric, "m")
        assert (found.low, found.high) == pytest.approx(proportion_confint(hits, n, 0.1, "wilson"))


def test_one_mistake_leaves_room_for_a_nearly_perfect_test():
    found = Study([1] * 30, {"m": [1] * 29 + [0]}).estimate(cl.recall, "m")
    assert (found.high, found.method) == (pytest.approx(1 + math.log(0.95) / 30), "modified Wilson")


def test_a_flawless_score_on_few_patients_is_not_one_on_many_rows():
    truth, patient = np.arange(400) % 2, np.arange(400) // 40
    for metric in (cl.accuracy, cl.f1, cl.roc_auc, cl.average_precision, cu.adjusted_rand_index):
        rows, patients = (
            Study(truth, {0: truth}, groups=g).estimate(metric, 0) for g in (None, patient)
        )
        assert 1 - patients.low > 3 * (1 - rows.low) > 0


@pytest.mark.parametrize(("only_a", "only_b"), [(7, 1), (6, 0), (5, 0), (0, 0), (12, 25), (0, 60)])
def test_accuracy_under_any_name_gets_mcnemars_verdict(only_a, only_b):
    truth, row = np.arange(100) % 2, np.arange(100)
    study = Study(truth, {"a": truth ^ (row >= 100 - only_b), "b": truth ^ (row < only_a)})
    exact = stats.binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1
    names = (
        cl.balanced_accuracy,
        partial(cl.f1, average="micro"),
        partial(cl.recall, average="macro"),
    )
    for metric in (cl.accuracy, cl.error_rate, *names):
        found = study.difference(metric, "a", "b")
        assert found.p_value == pytest.approx(exact) and found.excludes_zero == (exact < 0.05)


def test_two_aucs_get_delongs_test():
    truth, columns, _ = data(cl.roc_auc, 100)
    found, test = results(cl.roc_auc, truth, columns, None)[1], delong(truth, *columns)
    assert found.method == "DeLong"
    assert (found.low, found.high, found.p_value) == pytest.approx(
        (test.low, test.high, test.p_value)
    )


@pytest.mark.parametrize(
    ("metric", "chance"),
    [(cl.roc_auc, 0.5), (cl.balanced_accuracy, 0.5), (cu.adjusted_rand_index, 0)],
)
def test_beating_a_constant_answer_is_having_an_interval_above_chance(metric, chance):
    truth, (column, _), _ = data(metric, 31)
    own, gap = results(metric, truth, [column, np.zeros_like(column)], None)
    assert (gap.low, gap.high) == pytest.approx((own.low - chance, own.high - chance))


def test_means_of_symmetric_values_get_students_limits_and_test():
    a, b = np.array([3.0, 5, 6, 7, 9, 6]), np.ones(6)
    theirs, alone = stats.ttest_rel(a, b), mean_interval(a - b)
    gap = mean_difference(a, b)
    assert (alone.low, alone.high) == pytest.approx(tuple(theirs.confidence_interval()))
    assert (gap.low, gap.high, gap.p_value) == pytest.approx((alone.low, alone.high, theirs.pvalue))


def test_limits_of_agreement_have_an_interval_each():
    truth = np.zeros(4000)
    study = Study(truth, {"m": stats.norm.ppf(np.linspace(0, 1, 4002)[1:-1], 3, 2)})
    # Bland and Altman (1986): the standard errors are s / sqrt(n), and about sqrt(3) times that.
    for part, value, factor in [("bias", 3, 1), ("low", -0.92, 3**0.5), ("high", 6.92, 3**0.5)]:
        found = study.estimate(rg.limits_of_agreement, "m", part=part)
        assert found.value == pytest.approx(value, abs=0.02)
        assert found.high - found.low == pytest.approx(2 * 1.96 * factor * 2 / 4000**0.5, rel=0.03)


@pytest.mark.parametrize("metric", EVERY, ids=name)
def test_two_groups_give_no_interval(metric):
    truth, columns, _ = data(metric, 60)
    own, gap = results(metric, truth, columns, np.arange(60) % 2)
    assert "only 2 groups" in own.reason and gap.reason and not gap.excludes_zero


@pytest.mark.parametrize("metric", [cu.rand_index, cu.normalized_mutual_information])
def test_clusters_of_one_give_no_interval(metric):
    assert "alone" in Study(np.arange(20) % 2, {0: np.arange(20)}).estimate(metric, 0).reason


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.estimate(cl.accuracy, "b"), "model is 'b'"),
        (lambda s: s.estimate(lambda t, p: 1, "a"), "Use bootstrap"),
        (lambda s: s.estimate(rg.limits_of_agreement, "a", part="top"), "part is 'top'"),
        (lambda s: Study([0, 1], {"a": [0]}), "model 'a' has 1"),
        (lambda s: Study([0, 1], [0, 1]), "predictions"),
        (lambda s: mean_interval([0.5, 2], bounds=(0, 1)), "bounds"),
        (lambda s: mean_interval([0.5, math.inf]), "infinite"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call(Study([0, 1, 1], {"a": [0, 1, 0]}))


def test_a_column_vector_gets_the_method_of_a_flat_column():
    from sklearn.metrics import accuracy_score

    y = np.array([0, 1] * 10)
    found = Study(y, {"a": y[:, None]}).estimate(accuracy_score, "a")
    assert (found.method, found.low) == ("Wilson", pytest.approx(20 / (20 + 1.959964**2)))
