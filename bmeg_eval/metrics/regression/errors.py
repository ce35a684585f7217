"""The typical size of the gap between a predicted number and the true one."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide, undefined
from bmeg_eval._shared.inputs import as_numbers, paired_numbers

_NO_RANGE = "the scale has no width; pass value_range=(lowest, highest)"


def mean_absolute_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """MAE: the mean size of the errors, in the units of the data.

    >>> mean_absolute_error([4, 3, 5, 1], [3, 3, 4, 5])
    1.5
    """
    actual, predicted = paired_numbers(y_true=y_true, y_pred=y_pred)
    error = predicted - actual
    return float(np.mean(np.abs(error)))


def mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """MSE: the mean of the squared errors, so an error twice as large counts four times.

    >>> mean_squared_error([4, 3, 5, 1], [3, 3, 4, 5])
    4.5
    """
    actual, predicted = paired_numbers(y_true=y_true, y_pred=y_pred)
    error = predicted - actual
    return float(np.mean(error**2))


def root_mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """RMSE: the square root of the MSE, which brings it back to the units of the data.

    >>> round(root_mean_squared_error([4, 3, 5, 1], [3, 3, 4, 5]), 4)
    2.1213
    """
    mse = mean_squared_error(y_true, y_pred)
    return float(np.sqrt(mse))


def normalized_mean_absolute_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, value_range: tuple[float, float] | None = None
) -> float:
    """NMAE: the MAE as a fraction of the scale, which by default is the range of `y_true`.

    >>> normalized_mean_absolute_error([4, 3, 5, 1], [3, 3, 4, 5], value_range=(1, 5))
    0.375
    """
    mae = mean_absolute_error(y_true, y_pred)
    low, high = _scale(y_true, value_range)
    return divide(mae, high - low, _NO_RANGE)


def normalized_root_mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, value_range: tuple[float, float] | None = None
) -> float:
    """NRMSE: the RMSE as a fraction of the scale, which by default is the range of `y_true`.

    >>> round(normalized_root_mean_squared_error([4, 3, 5, 1], [3, 3, 4, 5], value_range=(1, 5)), 4)
    0.5303
    """
    rmse = root_mean_squared_error(y_true, y_pred)
    low, high = _scale(y_true, value_range)
    return divide(rmse, high - low, _NO_RANGE)


def r_squared(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """R²: the share of the squared error of always predicting the mean that the model removes.

    It is negative for a model worse than that, so it is not the square of a correlation.

    >>> r_squared([2, 4, 6, 8], [3, 4, 5, 10])
    0.7
    """
    actual, predicted = paired_numbers(y_true=y_true, y_pred=y_pred)
    if actual.min() == actual.max():
        return undefined("y_true is constant, so there is no variation to explain")
    mean_actual = np.mean(actual)
    sse = np.sum((actual - predicted) ** 2)  # the model's squared error
    sst = np.sum((actual - mean_actual) ** 2)  # that of always predicting the mean
    return float(1 - sse / sst)


def _scale(y_true: ArrayLike, value_range: tuple[float, float] | None) -> tuple[float, float]:
    """The two ends of the scale."""
    if value_range is None:
        values = as_numbers(y_true, "y_true")
        return float(values.min()), float(values.max())
    ends = as_numbers(value_range, "value_range") if np.shape(value_range) == (2,) else None
    if ends is None or ends[0] > ends[1]:
        raise ValueError(f"value_range is {value_range!r}. Pass (lowest, highest), such as (1, 5).")
    return float(ends[0]), float(ends[1])
