import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

from bmeg_eval import accuracy, f1, recall
from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.metrics.classification import categorical_cross_entropy, roc_auc
from bmeg_eval.validation import bootstrap, paired_bootstrap

percentile = partial(bootstrap, method="percentile")
paired_percentile = partial(paired_bootstrap, method="percentile")


def two_models(n, seed=0):
    rng = np.random.default_rng(seed)
    truth, luck = rng.integers(2, size=n), rng.random(n)
    return truth, truth ^ (luck < 0.15), truth ^ ((luck < 0.1) | (luck > 0.85))


def plain_f1(true, pred, axis=-1):
    return 2 * (true & pred).sum(axis) / (true.sum(axis) + pred.sum(axis))


def plain_auc(true, score, axis=-1):
    p, n = true.sum(axis), (1 - true).sum(axis)
    return ((stats.rankdata(score, axis=axis) * true).sum(axis) - p * (p + 1) / 2) / (p * n)


def scipy_limits(statistic, *data, **options):
    result = stats.bootstrap(
        data, statistic, paired=True, method="percentile", random_state=1, **options
    )
    # With 4,000 resamples or more, a limit wanders by about a twentieth of a standard error.
    return pytest.approx(tuple(result.confidence_interval), abs=result.standard_error / 5)


@pytest.mark.parametrize("metric", [f1, plain_f1])
@pytest.mark.parametrize("confidence", [0.95, 0.5])
def test_limits_agree_with_scipy(metric, confidence):
    truth, a, _ = two_models(200)
    result = percentile(metric, truth, a, n_resamples=4000, confidence=confidence)
    assert result.value == pytest.approx(sk.f1_score(truth, a))
    assert (result.low, result.high) == scipy_limits(
        plain_f1, truth, a, confidence_level=confidence
    )
    assert result.values.shape == (4000,) and result.n_undefined == 0


def test_paired_limits_agree_with_scipy():
    truth, a, b = two_models(200)
    result = paired_percentile(f1, truth, a, b, n_resamples=4000)
    assert result.value == pytest.approx(sk.f1_score(truth, a) - sk.f1_score(truth, b))
    assert (result.low, result.high) == scipy_limits(
        lambda t, a, b, axis: plain_f1(t, a) - plain_f1(t, b), truth, a, b
    )


def test_roc_auc_agrees_with_scipy():
    truth = two_models(100)[0]
    score = np.random.default_rng(1).normal(truth).round(1)
    result = percentile(roc_auc, truth, score, n_resamples=4000)
    assert (result.low, result.high) == scipy_limits(plain_auc, truth, score)


@pytest.mark.parametrize("metric", [accuracy, lambda t, p: np.mean(t == p)])
def test_groups_agree_with_scipy_on_patient_totals(metric):
    rng = np.random.default_rng(0)
    patient = rng.permutation(np.repeat(np.arange(40), rng.integers(1, 9, 40).tolist()))
    right = rng.random(len(patient)) < rng.beta(1, 0.5, 40)[patient]
    names = [f"p{each}" for each in patient]
    result = percentile(metric, np.ones_like(right), right, groups=names, n_resamples=4000)
    assert (result.low, result.high) == scipy_limits(
        lambda hits, n, axis: hits.sum(axis) / n.sum(axis),
        np.bincount(patient, right),
        np.bincount(patient),
    )


def test_coverage_is_near_95_percent():
    # In the population, model a has accuracy 0.85 and b 0.75.
    alone = paired = 0
    for seed in range(300):
        truth, a, b = two_models(300, seed)
        one = percentile(accuracy, truth, a, n_resamples=500, random_state=seed)
        both = paired_percentile(accuracy, truth, a, b, n_resamples=500, random_state=seed)
        alone += one.low <= 0.85 <= one.high
        paired += both.low <= 0.1 <= both.high
    assert 0.91 < alone / 300 < 0.98
    assert 0.91 < paired / 300 < 0.98


def test_only_drawing_patients_covers_when_their_samples_are_alike():
    rng, patient = np.random.default_rng(0), np.repeat(np.arange(60), 10)
    covered = np.zeros(2)
    for _ in range(200):
        right = rng.random(600) < rng.beta(0.7, 0.3, 60)[patient]  # 0.7 on average
        for at, groups in enumerate([patient, None]):
            result = percentile(accuracy, right | True, right, groups=groups, n_resamples=300)
            covered[at] += (result.low <= 0.7 <= result.high) / 200
    assert covered[0] > 0.9 and covered[1] < 0.7


def test_undefined_resamples_are_counted_and_reported():
    truth = [1] + [0] * 9
    with pytest.warns(UndefinedMetricWarning, match="of 2,000 resamples") as caught:
        result = percentile(recall, truth, truth)
    assert len(caught) == 1
    assert result.n_undefined / 2000 == pytest.approx(0.9**10, abs=0.03)
    assert (result.low, result.high) == (1, 1)


def test_a_score_that_is_never_defined():
    with pytest.warns(UndefinedMetricWarning):
        result = percentile(recall, [0, 0, 0], [0, 1, 0], n_resamples=50)
    assert result.n_undefined == 50 and np.isnan([result.value, result.low, result.high]).all()


def test_infinite_scores_give_an_infinite_limit():
    result = percentile(lambda t, p: max(p), [0] * 3, [1, 1, math.inf], n_resamples=200)
    assert (result.low, result.high) == (1, math.inf)


@pytest.mark.parametrize("container", [list, partial(pd.Series, index=[7, 7, 2])])
def test_ragged_samples_stay_paired_and_in_their_container(container):
    references = container([["a b", "a"], ["c"], ["d e f", "d", "e"]])
    candidates = container(["a b", "c", "d e f"])

    def matches(refs, texts):
        assert type(refs) is type(references)
        return sum(each[0] == text for each, text in zip(refs, texts, strict=True))

    assert set(percentile(matches, references, candidates, n_resamples=30).values) == {3}


def test_weights_stay_with_their_samples():
    weights = [1] * 20 + [0] * 20  # only the right answers count
    for metric in (accuracy, sk.accuracy_score):
        weighted = partial(metric, sample_weight=weights)
        assert set(percentile(weighted, [1] * 40, weights, n_resamples=20).values) == {1}


def test_the_seed_decides_the_result_and_a_partial_does_not():
    truth, a, _ = two_models(50)
    first = bootstrap(f1, truth, a, pos_label=0).values
    assert np.array_equal(first, bootstrap(partial(f1, pos_label=0), truth, a).values)
    assert not np.array_equal(first, bootstrap(f1, truth, a, pos_label=0, random_state=1).values)


def test_a_model_does_not_differ_from_itself():
    truth, a, _ = two_models(50)
    for metric in (f1, plain_f1, roc_auc):
        assert not paired_percentile(metric, truth, a, a, n_resamples=50).values.any()


def test_a_resample_without_the_rare_class_still_has_a_score():
    truth = np.repeat([0, 1, 2], [15, 14, 1])
    scores = np.where(np.eye(3)[truth], 0.8, 0.1)
    scores[-1] = [0.6, 0.39, 0.01]
    # 36% of the resamples lack the one row with another loss than -ln 0.8.
    for procedure, table in [(bootstrap, scores), (percentile, scores.tolist())]:
        result = procedure(categorical_cross_entropy, truth, table, n_resamples=200)
        assert (result.low, result.n_undefined) == (pytest.approx(-math.log(0.8)), 0)


@pytest.mark.parametrize("metric", [accuracy, sk.accuracy_score])
def test_the_default_is_not_certain_of_a_perfect_score(metric):
    result = bootstrap(metric, [0, 1] * 22, [0, 1] * 22, n_resamples=20)
    assert (result.low, result.high) == pytest.approx((44 / (44 + 1.959964**2), 1))
    assert result.method == "Wilson" and set(result.values) == {1}


def test_an_unknown_metric_gets_scipys_bca_limits_at_a_higher_level():
    errors = np.random.default_rng(0).exponential(size=40)
    result = bootstrap(lambda t, p: p.mean(), errors, errors, n_resamples=8000)
    level = 2 * stats.norm.cdf(stats.t.ppf(0.975, 39) * math.sqrt(40 / 39)) - 1
    theirs = stats.bootstrap((errors,), np.mean, confidence_level=level, random_state=1)
    assert result.method == "BCa bootstrap"
    assert (result.low, result.high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.04)


@pytest.mark.parametrize(
    ("metric", "groups", "reason"),
    [
        (lambda t, p: np.mean(t == p), None, "every resample has the same score"),
        (lambda t, p: len(set(p)), None, "repeating samples shifts"),
        (lambda t, p: 1 / int(np.sum(p == 0)), None, "resamples have no score"),
        (accuracy, np.arange(30) % 2, "only 2 groups"),
    ],
)
def test_where_no_interval_is_honest_there_is_none(metric, groups, reason):
    with pytest.warns(UndefinedMetricWarning, match=f"no interval: .*{reason}"):
        result = bootstrap(metric, np.arange(30), np.arange(30), groups=groups, n_resamples=100)
    assert np.isnan([result.low, result.high]).all() and reason in repr(result)


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("kind", ["labels", "numbers", "texts", "tables"])
def test_the_order_of_the_rows_changes_no_resample(kind, grouped):
    rng = np.random.default_rng(0)
    truth, numbers = rng.integers(2, size=30), rng.random(30)
    metric, column = {
        "labels": (f1, truth ^ (numbers < 0.3)),
        "numbers": (roc_auc, numbers),
        "texts": (lambda t, p: sum(map(len, p)), np.array([str(x) for x in numbers], object)),
        "tables": (categorical_cross_entropy, np.c_[numbers, 1 - numbers]),
    }[kind]
    group = np.arange(30) % 7
    first, second = (
        percentile(
            metric, truth[at], column[at], groups=group[at] if grouped else None, n_resamples=40
        )
        for at in (np.arange(30), rng.permutation(30))
    )
    np.testing.assert_allclose(first.values, second.values)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"metric": "f1"}, "not a function"),
        ({"average": None}, "one number"),
        ({"y_pred": [0, 1]}, "y_pred has 2"),
        ({"y_pred": "abcd"}, "y_pred is a str"),
        ({"y_true": [], "y_pred": []}, "empty"),
        ({"groups": [1, 2]}, "groups has 2"),
        ({"groups": [1, 1, 1, 1]}, "single group"),
        ({"groups": [1, 1, None, 2]}, "groups has a missing"),
        ({"method": "bca"}, "percentile"),
        ({"confidence": 95}, "such as 0.95"),
        ({"n_resamples": 0}, "n_resamples"),
        ({"n_resamples": 10**12}, "at most"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        bootstrap(**{"metric": f1, "y_true": [0, 1, 0, 1], "y_pred": [0, 1, 1, 1], **change})
