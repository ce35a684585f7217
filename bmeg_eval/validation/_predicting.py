"""Handing rows to any scikit-learn model, and asking it for what a metric needs."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import is_classifier

from bmeg_eval._shared.arithmetic import Ints
from bmeg_eval._shared.inputs import as_numbers, check_paired
from bmeg_eval._shared.labels import code_labels, unknown_positive


def targets(model: Any, y: ArrayLike) -> NDArray[Any]:
    """y as a checked array: labels for a classifier, numbers otherwise."""
    if not hasattr(model, "fit") or isinstance(model, type):
        raise ValueError(f"model is {model!r:.60}. Pass a model with its settings, as in KNN(k=5).")
    if not is_classifier(model):
        return as_numbers(y, "y")
    names, codes = code_labels(y, "y")
    labels: NDArray[Any] = np.array(names)[codes]
    return labels


def check_rows(X: Any, y: ArrayLike, groups: ArrayLike | None) -> None:
    """Refuse arguments that describe different numbers of samples."""
    sparse = hasattr(X, "tocsr")  # which has no len()
    check_paired(y=y, X=range(X.shape[0]) if sparse else X, groups=groups)


def take(X: Any, rows: Ints) -> Any:
    """These rows of an array, a list or a table."""
    if hasattr(X, "iloc"):
        return X.iloc[rows]
    return X[rows] if hasattr(X, "shape") else [X[row] for row in rows]


def predictor(
    metric: Callable[..., Any], y: NDArray[Any], options: dict[str, Any]
) -> Callable[[Any, Any], NDArray[Any]]:
    """A function of (fitted model, X): its labels, or its scores if the metric takes `y_score`."""
    if not callable(metric):
        raise ValueError(f"metric is {metric!r}. Pass the function itself, as in metric=f1.")
    parameters = inspect.signature(metric).parameters
    if "y_score" not in parameters:
        return lambda fitted, X: np.asarray(fitted.predict(X))
    classes = np.unique(y).tolist()
    settings = {name: parameter.default for name, parameter in parameters.items()} | options
    positive = settings.get("pos_label", classes[-1] if len(classes) == 2 else None)
    if "pos_label" not in settings and settings.get("labels") is not None:
        classes = list(settings["labels"])
    if positive is not None and positive not in classes:
        raise unknown_positive(positive, classes)
    home = getattr(metric, "func", metric).__module__
    if "pos_label" not in settings and home.startswith("bmeg_eval."):
        positive = None  # our metrics of many classes take a column per class, even for two

    def scores(fitted: Any, X: Any) -> NDArray[Any]:
        if hasattr(fitted, "predict_proba"):
            values = fitted.predict_proba(X)
        else:
            values = fitted.decision_function(X)
            values = values if values.ndim == 2 else np.c_[-values, values]
        # A rare class may be missing from a training fold.
        column = dict(zip(fitted.classes_.tolist(), values.T, strict=True))
        table = np.column_stack([column.get(name, np.zeros(len(values))) for name in classes])
        return table if positive is None else table[:, classes.index(positive)]

    return scores
