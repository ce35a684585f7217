"""Handing rows of any kind of table to any scikit-learn model."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import is_classifier, is_regressor
from sklearn.utils import _safe_indexing, get_tags

from bmeg_eval._shared.arithmetic import Ints
from bmeg_eval._shared.inputs import as_numbers, check_paired
from bmeg_eval._shared.labels import code_labels


def checked_data(
    model: Any, X: Any, y: ArrayLike, groups: ArrayLike | None
) -> tuple[Any, NDArray[Any]]:
    """X in a form whose rows can be picked, and y as an array of labels or else of floats."""
    if not hasattr(model, "fit") or isinstance(model, type):
        raise ValueError(f"model is {model!r:.60}. Pass a model with its settings, as in KNN(k=5).")
    truth: NDArray[Any]
    if is_classifier(model) or not is_regressor(model) and np.asarray(y).dtype.kind != "f":
        names, codes = code_labels(y, "y")
        truth = np.array(names)[codes]
    else:
        truth = as_numbers(y, "y")
    sparse = hasattr(X, "tocsr")  # which has no len()
    check_paired(y=y, X=range(X.shape[0]) if sparse else X, groups=groups)
    X = X.tocsr() if sparse else X
    if get_tags(model).input_tags.pairwise:
        X = X if sparse else np.asarray(X)
        if X.shape != (len(truth),) * 2:
            raise ValueError(
                f"X has shape {X.shape}, but model takes a precomputed kernel or distances. "
                "Pass a row and a column for every sample."
            )
    return X, truth


def split_rows(model: Any, X: Any, train: Ints, test: Ints) -> tuple[Any, Any]:
    """The rows to train on and to test on. Precomputed distances are to the training rows only."""
    if get_tags(model).input_tags.pairwise:
        return X[np.ix_(train, train)], X[np.ix_(test, train)]
    return _safe_indexing(X, train), _safe_indexing(X, test)
