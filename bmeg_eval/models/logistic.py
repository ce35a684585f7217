"""Logistic regression for many classes: one yes-or-no model for each class."""

from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.models.data import query_data, training_data
from bmeg_eval.models.scaling import Scale, Scaling, learn_scaling


class OneVsRestLogistic(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fit "this class or any other?" for every class, and predict the class that scores highest.

    Each model has one weight per feature and an intercept. A smaller `C` holds the weights closer
    to 0, as in scikit-learn. `explain(model.predict, X)` shows the scores.

    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]]
    >>> OneVsRestLogistic().fit(X, list("abcdef")).n_parameters_
    18
    """

    scaling_: Scaling
    classes_: NDArray[Any]
    coef_: Floats  # a row of weights for each class
    intercept_: Floats

    def __init__(self, C: float = 1.0, *, scale: Scale = "standard") -> None:
        self.C, self.scale = C, scale

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train one model per class."""
        points, labels = training_data(self, X, y)
        if not isinstance(self.C, Real) or not self.C > 0:
            raise ValueError(f"C is {self.C!r}. Use a number above 0.")
        self.classes_ = np.unique(labels)
        if len(self.classes_) < 2:
            raise ValueError("y holds only one class. Train on samples of at least two.")
        self.scaling_ = learn_scaling(points, self.scale)
        points = self.scaling_.apply(points)
        fitted = np.array([_fit_one(points, labels == name, self.C) for name in self.classes_])
        self.coef_, self.intercept_ = fitted[:, :-1], fitted[:, -1]
        self.n_parameters_ = fitted.size
        return self

    def parameters(self) -> pd.DataFrame:
        """One row per class: the weights of the scaled features, then the intercept."""
        check_is_fitted(self)
        unnamed = [f"x{at + 1}" for at in range(self.n_features_in_)]
        columns = [*getattr(self, "feature_names_in_", unnamed), "intercept"]
        return pd.DataFrame(np.c_[self.coef_, self.intercept_], self.classes_, columns)

    def log_odds(self, X: ArrayLike) -> Floats:
        """Each class's weighted sum of the features, plus its intercept."""
        rows = query_data(self, X)
        sums: Floats = self.scaling_.apply(rows) @ self.coef_.T + self.intercept_
        return sums

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class whose model gives the highest value."""
        sums = self.log_odds(X)
        predicted: NDArray[Any] = self.classes_[sums.argmax(axis=1)]
        return predicted

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The models' probabilities, rescaled to add up to 1."""
        return softmax(log_expit(self.log_odds(X)), axis=1)


def _fit_one(points: Floats, in_class: NDArray[np.bool_], C: float) -> Floats:
    """The weights and intercept that minimise the log loss plus a penalty on large weights."""
    centre = points.mean(axis=0)  # moves only the intercept, and helps the search to converge
    centred, sign = points - centre, np.where(in_class, 1.0, -1.0)

    def loss_and_slope(parameters: Floats) -> tuple[float, Floats]:
        weights, intercept = parameters[:-1], parameters[-1]
        log_odds = centred @ weights + intercept
        loss = -log_expit(sign * log_odds).sum() + weights @ weights / (2 * C)
        error = expit(log_odds) - in_class
        return loss, np.append(error @ centred + weights / C, error.sum())

    start = np.zeros(points.shape[1] + 1)
    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", tol=1e-12).x
    return np.append(best[:-1], best[-1] - best[:-1] @ centre)
