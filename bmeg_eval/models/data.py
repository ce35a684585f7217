"""scikit-learn's checks on what a model is given."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.inputs import check_paired


def training_data(model: Any, X: ArrayLike, y: ArrayLike) -> tuple[Floats, NDArray[Any]]:
    """X as floats and y as an array; the model learns the features' number and names."""
    if isinstance(y, list | tuple | pd.Series):
        # As an array, a missing label among text would become a class called "nan".
        missing = np.flatnonzero(pd.Series(y, dtype=object).isna())
        if missing.size:
            raise ValueError(
                f"y has a missing label (None or NaN) at position {missing[0]}. "
                "Train on the rows whose label is known."
            )
        if isinstance(y, pd.Series):
            y = y.infer_objects()
        if len({isinstance(label, str) for label in np.array(y, dtype=object).flat}) > 1:
            raise ValueError("y mixes text and numbers. Convert all labels to one type.")
    if isinstance(X, pd.DataFrame):
        check_paired(X=X, y=y if isinstance(y, pd.Series) else None)
        for name in X.select_dtypes(["datetime", "datetimetz", "timedelta"]):
            raise ValueError(
                f"X has dates or durations in {name!r}. Turn them into numbers, such as days."
            )
    points, labels = validate_data(model, X, y, dtype=np.float64)
    check_classification_targets(labels)
    return points, labels


def query_data(model: Any, X: ArrayLike) -> Floats:
    """X as floats, with the features that the model was trained on."""
    check_is_fitted(model)
    rows: Floats = validate_data(model, X, dtype=np.float64, reset=False)
    return rows


def row_names(X: object, count: int) -> NDArray[Any]:
    """A table's index, or else the positions of the rows."""
    return X.index.to_numpy() if isinstance(X, pd.DataFrame) else np.arange(count)
