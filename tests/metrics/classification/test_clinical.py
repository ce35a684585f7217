"""The clinical metrics: against other programs, against a known truth, and at their edges."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn import calibration, metrics
from sklearn.linear_model import LogisticRegression

from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning
from bmeg_eval.metrics import classification as c

OF_RISKS = [
    c.brier_score,
    c.calibration_curve,
    c.calibration_intercept,
    c.calibration_slope,
    lambda y, p, **options: c.net_benefit(y, p, threshold=0.3, **options),
]
Y, P = [1, 0, 1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1, 0.3, 0.7]


def patients(seed, n, shift=0.0, stretch=1.0):
    """Outcomes whose true log-odds are shift + stretch * those of the risks."""
    rng = np.random.default_rng(seed)
    log_odds = rng.normal(-1, 1.5, n)
    return rng.random(n) < expit(shift + stretch * log_odds), expit(log_odds)


@pytest.mark.parametrize("seed", range(10))
def test_scikit_learn_agrees_on_risks(seed):
    y, p = patients(seed, 80)
    p = p.round(1)  # ties, and risks on the edges of bins
    assert c.brier_score(y, p) == pytest.approx(metrics.brier_score_loss(y, p))
    for strategy in ("uniform", "quantile"):
        options = {"n_bins": seed + 1, "strategy": strategy}
        np.testing.assert_allclose(
            c.calibration_curve(y, p, **options), calibration.calibration_curve(y, p, **options)
        )
    called = p >= 0.3
    ratios = c.positive_likelihood_ratio(y, called), c.negative_likelihood_ratio(y, called)
    assert ratios == pytest.approx(metrics.class_likelihood_ratios(y, called))
    assert c.negative_predictive_value(y, called) == metrics.precision_score(~y, ~called)
    assert c.youden_index(y, called) == pytest.approx(
        metrics.balanced_accuracy_score(y, called, adjusted=True)
    )
    fpr, tpr, _ = metrics.roc_curve(y, p, drop_intermediate=False)
    for least in (0, 0.5, 1 - fpr[2], 1):
        best = tpr[fpr <= 1 - least + 1e-12].max()
        assert c.sensitivity_at_specificity(y, p, min_specificity=least) == pytest.approx(best)


@pytest.mark.parametrize("n", [60, 100_000], ids=["short", "started from a sample"])
def test_the_slope_is_that_of_an_unpenalised_logistic_regression(n):
    y, p = patients(0, n, 0.5, 0.7)
    fit = LogisticRegression(C=1e15, solver="newton-cholesky", tol=1e-13).fit(logit(p)[:, None], y)
    assert c.calibration_slope(y, p) == pytest.approx(fit.coef_.item(), rel=1e-9)


def test_a_planted_shift_and_stretch_are_found():
    assert c.calibration_intercept(*patients(1, 200_000, shift=-1.5)) == pytest.approx(-1.5, 0.02)
    assert c.calibration_slope(*patients(2, 200_000, 1, -0.4)) == pytest.approx(-0.4, 0.03)


def test_true_risks_gain_most_when_cut_at_the_threshold():
    y, p = patients(3, 200_000)
    gains = {s: c.net_benefit(y, expit(logit(p) + s), threshold=0.2) for s in (-1, -0.3, 0, 0.3, 1)}
    assert max(gains, key=gains.get) == 0


@pytest.mark.parametrize(
    ("low", "high"), [(0.2, 0.7), (1e-300, 1 - 1e-15), (1e-12, 2e-12), (0.5, 0.500001)]
)
def test_two_distinct_risks_have_a_closed_form(low, high):
    """The line must pass through the log-odds of both groups, 1 in 4 and 3 in 4."""
    y, p = [1, 0, 0, 0, 1, 1, 1, 0], [low] * 4 + [high] * 4
    ends = [math.log(risk / (1 - risk)) for risk in (low, high)]
    assert c.calibration_slope(y, p) == pytest.approx(math.log(9) / (ends[1] - ends[0]), rel=1e-9)
    assert c.calibration_intercept(y, p) == pytest.approx(-sum(ends) / 2, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize(
    ("y", "p", "cause"),
    [
        ([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.4], "do not overlap"),
        ([1, 1, 0, 0], [0.1, 0.3, 0.3, 0.4], "do not overlap"),
        ([0, 1, 0], [0.3] * 3, "every risk is the same"),
        ([1, 1], [0.3, 0.6], "only one class"),
        ([0, 1, 0, 1], [0, 0.3, 0.6, 0.7], "exactly 0 or 1"),
    ],
)
def test_a_slope_that_does_not_exist_says_why(y, p, cause):
    with pytest.warns(UndefinedMetricWarning, match=cause):
        assert math.isnan(c.calibration_slope(y, p))


@pytest.mark.parametrize("metric", OF_RISKS)
def test_untidy_risks_give_the_same_value_or_are_refused(metric):
    words = ["ill" if outcome else "well" for outcome in Y]
    np.testing.assert_equal(metric(words, pd.DataFrame({"p": P}), pos_label="ill"), metric(Y, P))
    np.testing.assert_equal(metric(np.uint8(Y), pd.Series(P, dtype="Float64")), metric(Y, P))
    for y, p, message in [
        (Y, np.multiply(P, 100), "percentages"),
        (Y, [*P[:-1], None], "missing"),
        (P, Y, "looks like a score"),
        (words, P, "pos_label"),
        (Y, np.c_[P, P], "two columns"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(y, p)


@pytest.mark.parametrize(
    ("metric", "option", "values"),
    [
        (c.net_benefit, "threshold", [1, 20, -0.1, math.nan, [0.1, 0.2]]),
        (c.sensitivity_at_specificity, "min_specificity", [95, -0.1, "0.9"]),
        (c.calibration_curve, "n_bins", [0, 2.5, 10**9]),
        (c.calibration_curve, "strategy", ["equal"]),
    ],
)
def test_bad_options_are_named(metric, option, values):
    for value in values:
        with pytest.raises(ValueError, match=option):
            metric(Y, P, **{option: value})


@pytest.mark.parametrize("average", ["macro", "weighted"])
@pytest.mark.parametrize("multi_class", ["ovr", "ovo"])
def test_multi_class_auc_follows_labels_in_any_order(multi_class, average):
    rng = np.random.default_rng(0)
    y, scores = rng.choice(4, 90, p=[0.1, 0.2, 0.3, 0.4]), rng.multinomial(8, [0.25] * 4, 90) / 8
    options = {"multi_class": multi_class, "average": average}
    order = [2, 0, 3, 1]
    ours = c.roc_auc(y, 7 * scores[:, order], labels=order, **options)
    assert ours == pytest.approx(metrics.roc_auc_score(y, scores, **options))


def test_headed_columns_are_read_by_name_and_reported_in_the_order_of_labels():
    y = ["B", "NK", "T", "T"]
    table = pd.DataFrame({"T": [9, 9, 1, 1], "B": [9, 1, 1, 1], "NK": [5, 5, 5, 5]})
    options = {"multi_class": "ovr", "average": None}
    assert c.roc_auc(y, table, **options).tolist() == [1, 0.5, 0]
    assert c.roc_auc(y, table, labels=["NK", "T", "B"], **options).tolist() == [0.5, 0, 1]


def test_multi_class_auc_at_its_edges():
    y, scores = ["B", "T", "B"], [[0.7, 0.1, 0.2], [0.2, 0.3, 0.5], [0.5, 0.1, 0.4]]
    labels = ["B", "NK", "T"]
    with pytest.warns(UndefinedMetricWarning, match="'NK'"):
        each = c.roc_auc(y, scores, multi_class="ovr", labels=labels, average=None)
    np.testing.assert_equal(each, [1, np.nan, 1])
    with pytest.warns(UndefinedMetricWarning, match="'NK'"):
        assert math.isnan(
            c.roc_auc(y, scores, multi_class="ovr", labels=labels, average="weighted")
        )
    for options, message in [
        ({"pos_label": "B"}, "multi_class"),
        ({"multi_class": "ovr"}, "a column for each"),
        ({"multi_class": "ovo", "labels": labels, "average": None}, "average is None"),
        ({"multi_class": "ovr", "labels": ["B", "NK", "mono"]}, "'T', which is not in labels"),
    ]:
        with pytest.raises(ValueError, match=message):
            c.roc_auc(y, scores, **options)


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
def test_weighted_kappa_counts_steps_along_labels(weights):
    scale = ["none", "mild", "unused", "moderate", "severe"]
    first, second = np.random.default_rng(0).choice([*scale[:2], *scale[3:]], (2, 50))
    options = {"weights": weights, "labels": scale}
    expected = metrics.cohen_kappa_score(first, second, **options)
    assert c.cohen_kappa(first, second, **options) == pytest.approx(expected)
    with pytest.warns(InputWarning, match="labels lacks 'Mild'"):
        mistyped = c.cohen_kappa([*first, "Mild"], [*second, "mild"], **options)
    assert mistyped == pytest.approx(expected)


def test_grades_in_words_need_their_order():
    with pytest.raises(ValueError, match="order of the grades"):
        c.cohen_kappa(["none", "mild"], ["mild", "severe"], weights="linear")
    with pytest.raises(ValueError, match="weights is 'square'"):
        c.cohen_kappa([1, 2], [2, 2], weights="square")
