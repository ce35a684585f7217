"""The signal metrics against SciPy, and on the inputs where such code goes wrong."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial import distance

from bmeg_eval.catalogue import entries
from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning, signals

NUMERIC = [e.function for e in entries() if e.inputs in ("two_signals", "two_spectra")]
PEERS = {
    signals.euclidean_distance: distance.euclidean,
    signals.manhattan_distance: distance.cityblock,
    signals.pearson_correlation: lambda p, q: stats.pearsonr(p, q).statistic,
    signals.spearman_correlation: lambda p, q: stats.spearmanr(p, q).statistic,
    signals.cosine_similarity: lambda p, q: 1 - distance.cosine(p, q),
    signals.kl_divergence: stats.entropy,
    signals.hamming_distance: lambda p, q: len(p) * distance.hamming(p, q),
}


@pytest.mark.parametrize("metric", PEERS, ids=lambda metric: metric.__name__)
def test_scipy_agrees_on_data_with_ties_and_zeros(metric):
    rng = np.random.default_rng(0)
    for _ in range(10):
        p, q = rng.integers(0, 6, 40), rng.integers(1, 6, 40)
        assert metric(p, q) == pytest.approx(PEERS[metric](p, q))


def test_minkowski_of_any_order():
    p, q = np.random.default_rng(0).normal(size=(2, 30))
    for order in (1, 1.5, 7, math.inf):
        expected = distance.minkowski(p, q, order)
        assert signals.minkowski_distance(p, q, order=order) == pytest.approx(expected)
    assert signals.minkowski_distance([0, 0], [1e4, 1], order=500) == pytest.approx(1e4)


def test_a_large_offset_changes_nothing():
    p, q = np.random.default_rng(0).integers(0, 9, (2, 50))
    for metric in (signals.euclidean_distance, signals.pearson_correlation):
        assert metric(p + 1e9, q + 1e9) == pytest.approx(PEERS[metric](p, q), rel=1e-9)


def test_the_form_of_the_numbers_changes_nothing():
    p, q = [10, 200, 40], [30, 190, 250]
    for metric in NUMERIC:
        assert metric(np.uint8(p), np.uint8(q)) == metric(p, q)
        assert metric(np.array(p)[:, None], pd.Series(q, dtype="Int64")) == metric(p, q)


def test_badly_paired_numbers_are_pointed_out():
    for metric in [*NUMERIC, signals.hamming_distance]:
        with pytest.raises(ValueError, match="p has 3 entries but q has 2"):
            metric([1, 2, 3], [1, 2])
        with pytest.raises(ValueError, match="q has a missing value at position 1"):
            metric([1, 2, 3], [1, np.nan, 2])
        with pytest.warns(InputWarning, match="paired by position"):
            metric(pd.Series([1, 2, 4]), pd.Series([3, 1, 2], index=[2, 1, 0]))


def test_rounding_never_crosses_the_edge_of_a_range():
    p, q = [3, 5, 6], [0.3, 0.5, 0.6]
    for name in ("hellinger_distance", "bhattacharyya_distance", "angle", "kl_divergence"):
        assert 0 <= getattr(signals, name)(p, q) < 1e-7


@pytest.mark.parametrize(
    ("metric", "p", "q", "expected", "cause"),
    [
        (signals.pearson_correlation, [0.1] * 3, [0.1, 0.1, 0.2], math.nan, "constant"),
        (signals.angle, [0, 0], [1, 2], math.nan, "all zeros"),
        (signals.kl_divergence, [1, 1], [1, 0], math.inf, "wider bins"),
        (signals.symmetric_kl_similarity, [3, 5, 6], [0.3, 0.5, 0.6], math.inf, "identical"),
        (signals.euclidean_similarity, [1, 2], [1, 2], math.inf, "identical"),
        (signals.bhattacharyya_distance, [1, 0], [0, 1], math.inf, "do not overlap"),
        (signals.cosine_coefficient, set(), {1}, math.nan, "empty"),
    ],
)
def test_values_out_of_the_ordinary_say_why(metric, p, q, expected, cause):
    with pytest.warns(UndefinedMetricWarning, match=cause):
        np.testing.assert_equal(metric(p, q), expected)


@pytest.mark.parametrize(
    ("metric", "p", "q", "options", "message"),
    [
        (signals.kl_divergence, [1, -1], [1, 1], {}, "p is -1 at position 1"),
        (signals.hellinger_distance, [1, 1], [0, 0], {}, "q is all zeros"),
        (signals.kl_divergence, [1, 2], [1, 1], {"base": 1}, "base is 1"),
        (signals.itakura_saito_distance, [1, 2], [1, 0], {}, "q is 0 at position 1"),
        (signals.minkowski_distance, [1], [2], {"order": 0.5}, "order is 0.5"),
        (signals.hamming_distance, "101", [1, 0, 1], {}, "holds text"),
        (signals.dice_coefficient, ["a", None], ["a"], {}, "p has a missing value"),
        (signals.dice_coefficient, [1], [[1, 2]], {}, "q cannot be read as a set"),
    ],
)
def test_bad_input_is_refused_with_the_cause(metric, p, q, options, message):
    with pytest.raises(ValueError, match=message):
        metric(p, q, **options)


def test_sets_take_any_collection_and_notice_masks():
    assert signals.jaccard_coefficient({1, 2}, pd.Series([2.0, 2.0, 3.0])) == 1 / 3
    assert signals.jaccard_coefficient([("a", "b"), ("b", "c")], [("a", "b")]) == 1 / 2
    with pytest.raises(ValueError, match="flatnonzero"):
        signals.dice_coefficient([1, 0, 0], [0, 1, 1])


@pytest.mark.parametrize("length", [2**16 + 1, 2**17, 100_003])
def test_long_arrays_are_as_far_apart_as_the_plain_formula_says(length):
    p, q = np.random.default_rng(length).normal(size=(2, length))
    plain = signals.euclidean_distance(p[:, None], q[:, None])
    assert signals.euclidean_distance(p, q) == pytest.approx(plain, rel=1e-12)
    p[-1] = q[-1] = np.inf
    with pytest.raises(ValueError, match=f"p has an infinite value at position {length - 1}"):
        signals.euclidean_distance(p, q)
