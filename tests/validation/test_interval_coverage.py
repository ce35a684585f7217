"""A few of the simulations in benchmarks/, one for each method, where resampling fails."""

import numpy as np
import pytest

from benchmarks.coverage_scenarios import scenarios
from benchmarks.interval_coverage import simulate
from bmeg_eval.metrics.regression import r_squared
from bmeg_eval.metrics.signals import pearson_correlation
from bmeg_eval.validation import Study

BY_NAME = {each.name: each for each in scenarios()}
WIDEST = {  # caps on the median width, so that no method can cover by saying nothing
    "labels rare, 200: balanced_accuracy": 0.45,
    "classes 10 classes, 50: f1 macro": 0.38,
    "groups near 1, 25: recall": 0.11,
    "groups that fail, 20: recall": 0.48,
    "risks confident, 50: brier_score": 0.2,
    "risks confident, 50: calibration_intercept": 12,
    "cases dice with failures, 30: mean": 0.3,
    "scores near 1, 50: roc_auc": 0.125,
    "scores weak, 300: average_precision": 0.35,
    "errors laplace, 40: root_mean_squared_error": 1.25,
    "clusters unrelated and sparse, 50: normalized_mutual_information": 0.65,
    "clusters unrelated, 100: purity": 0.41,
    "clusters near 1, 100: adjusted_rand_index": 0.25,
    "difference groups, 8: accuracy": 0.68,
}


@pytest.mark.parametrize("name", WIDEST)
def test_the_default_holds_the_truth_without_being_wide(name):
    found = simulate(BY_NAME[name], 120, large=100_000)
    assert found.given == 120 and found.holds and found.width < WIDEST[name]


def test_rmse_allows_for_the_large_errors_that_ten_rows_may_lack():
    found = simulate(BY_NAME["errors laplace, 10: root_mean_squared_error"], 1500)
    assert found.coverage > 0.92 and found.width < 2.5


def test_one_error_among_80_grades_leaves_a_high_correlation_high():
    truth = np.arange(80.0) % 5
    study = Study(truth, {"reader": truth + (np.arange(80) == 7)})
    for metric in (r_squared, pearson_correlation):
        assert 0.8 < study.estimate(metric, "reader").low < 0.99


def test_a_nearly_perfect_fit_keeps_its_interval():
    truth, noise = np.random.default_rng(0).normal(size=(2, 100))
    study = Study(truth, {"model": truth + 1e-5 * noise})
    for metric, true_value in ((r_squared, 1 - 1e-10), (pearson_correlation, 1 - 0.5e-10)):
        found = study.estimate(metric, "model")
        assert 1 - 1e-9 < found.low < true_value < found.high < 1


def test_the_simulation_catches_the_percentile_bootstrap():
    scenario = BY_NAME["labels rare, 200: balanced_accuracy"]
    assert not simulate(scenario, 60, "percentile", large=100_000).holds
