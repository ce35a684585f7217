"""Measures of agreement: against a known truth, and at their edges."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from bmeg_eval.metrics import UndefinedMetricWarning, segmentation
from bmeg_eval.metrics import regression as r

TABLE = np.array([[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9]])


def test_the_limits_hold_95_in_100_normal_differences():
    rng = np.random.default_rng(0)
    truth, error = rng.uniform(50, 100, 50_000), rng.normal(-2, 3, 50_000)
    bias, low, high = r.limits_of_agreement(truth, truth + error)
    assert bias == pytest.approx(-2, abs=0.05)
    assert np.mean((low < error) & (error < high)) == pytest.approx(0.95, abs=0.003)
    assert r.r_squared(truth, truth + error) == pytest.approx(r2_score(truth, truth + error))
    variance = 50**2 / 12
    expected = 2 * variance / (2 * variance + 3**2 + 2**2)
    assert r.concordance_correlation(truth, truth + error) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("1,1", 4 / 7),
        ("2,1", 4 / 7),
        ("3,1", 4 / 5),
        ("1,k", 4 / 5),
        ("2,k", 4 / 5),
        ("3,k", 12 / 13),
    ],
)
def test_each_icc_recovers_its_share_of_planted_variances(form, expected):
    """Subjects have variance 4, raters 2 and the error 1."""
    rng, n = np.random.default_rng(0), 40_000
    own_raters = rng.normal(0, 2**0.5, (n, 3))
    raters = own_raters if form.startswith("1") else 2**0.5 * np.array([-1, 0, 1])
    ratings = rng.normal(0, 2, (n, 1)) + raters + rng.normal(size=(n, 3))
    assert r.intraclass_correlation(ratings, form=form) == pytest.approx(expected, abs=0.01)


def test_the_icc_of_masks_is_form_1_1():
    first, second = np.random.default_rng(0).random((2, 30))
    assert r.intraclass_correlation(np.c_[first, second], form="1,1") == pytest.approx(
        segmentation.intraclass_correlation(first, second)
    )


def test_a_constant_that_rounding_hides():
    tenths = [0.1] * 3
    assert r.limits_of_agreement([0] * 3, tenths) == (0.1, 0.1, 0.1)
    assert r.concordance_correlation(tenths, [0.1, 0.1, 0.2]) == 0
    for undefined in (
        lambda: r.r_squared(tenths, [0.1, 0.1, 0.2]),
        lambda: r.concordance_correlation(tenths, tenths),
        lambda: r.concordance_correlation([1], [2]),
        lambda: r.limits_of_agreement([1], [2]).low,
        lambda: r.intraclass_correlation([tenths, tenths]),
        lambda: r.intraclass_correlation([[0.1, 0.7]] * 3, form="3,1"),
        lambda: r.intraclass_correlation([[1, 5], [4, 2], [3, 4], [5, 2]], form="2,k"),
        lambda: r.intraclass_correlation([[1], [2]]),
    ):
        with pytest.warns(UndefinedMetricWarning):
            assert math.isnan(undefined())


def test_neither_a_small_type_nor_a_large_level_costs_digits():
    expected = r.intraclass_correlation(TABLE)
    assert r.intraclass_correlation(np.uint8(TABLE)) == expected
    assert r.intraclass_correlation(TABLE + 1e15) == expected
    assert r.limits_of_agreement(np.uint8([30, 200]), np.uint8([10, 190])).bias == -15


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        ([1, 2, 3], "a row per subject"),
        ([[1, 2], [3, None]], "missing value"),
        ([[1, 2], [3]], "a row per subject|equally long"),
        (pd.DataFrame(TABLE).reset_index(), "'index', which would count as a rater"),
        (pd.DataFrame({"Patient ID": [1, 2], "A": [3, 4], "B": [3, 5]}), "set_index"),
        (pd.DataFrame({"subject": [1, 1], "rater": [1, 2], "score": [3, 5]}), "pivot"),
    ],
)
def test_what_is_no_table_of_ratings_is_refused(ratings, message):
    with pytest.raises(ValueError, match=message):
        r.intraclass_correlation(ratings)


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="form is '2,4'.*'2,k'"):
        r.intraclass_correlation(TABLE, form="2,4")
    with pytest.raises(ValueError, match="n_sd is 0"):
        r.limits_of_agreement([1, 2], [2, 4], n_sd=0)
