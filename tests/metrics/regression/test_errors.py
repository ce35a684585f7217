import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning
from bmeg_eval.metrics import regression as ours

NORMALIZED = [ours.normalized_mean_absolute_error, ours.normalized_root_mean_squared_error]


@pytest.mark.parametrize("offset", [0, 1e9])
def test_errors_match_scikit_learn(offset):
    y_true, y_pred = np.random.default_rng(0).normal(offset, 3, (2, 50))
    for name in ("mean_absolute_error", "mean_squared_error", "root_mean_squared_error"):
        expected = getattr(sk, name)(y_true, y_pred)
        assert getattr(ours, name)(y_true, y_pred) == pytest.approx(expected)
        if normalized := getattr(ours, f"normalized_{name}", None):
            assert normalized(y_true, y_pred) == pytest.approx(expected / np.ptp(y_true))


def test_small_integers_do_not_wrap_and_columns_do_not_broadcast():
    y_true, y_pred = np.uint8([10, 200]), np.uint8([30, 190])
    assert ours.mean_absolute_error(y_true, y_pred) == 15
    assert ours.mean_squared_error(y_true, y_pred) == 250
    assert ours.normalized_mean_absolute_error(np.int8([-100, 100]), [-90, 90]) == 0.05
    assert ours.mean_squared_error([[1.0], [2.0], [4.0]], [1, 2, 4]) == 0


@pytest.mark.parametrize("metric", NORMALIZED)
def test_the_scale(metric):
    with pytest.warns(UndefinedMetricWarning, match="value_range"):
        assert math.isnan(metric([0.1, 0.1, 0.1], [0.1, 0.1, 0.2]))
    for bad in (4, (5, 1), (1, 3, 5), (1, None)):
        with pytest.raises(ValueError, match="value_range"):
            metric([1, 2], [2, 2], value_range=bad)


@pytest.mark.parametrize("name", sorted(set(ours.__all__) - {"intraclass_correlation"}))
def test_bad_input(name):
    metric = getattr(ours, name)
    for y_pred, message in [([1, np.nan], "missing"), ([1], "2 entries"), (["1", "2"], "real")]:
        with pytest.raises(ValueError, match=message):
            metric([1, 2], y_pred)
    with pytest.warns(InputWarning, match="by position"):
        metric(pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0]))
