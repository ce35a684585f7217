"""The lecture's cross-validation loop."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone, is_classifier

from bmeg_eval._shared.arithmetic import Floats, Ints, UndefinedMetricWarning, warn
from bmeg_eval.metrics.classification import accuracy
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation._predicting import check_rows, predictor, take, targets
from bmeg_eval.validation.splits import Folds, as_folds


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """What `cross_validate` found."""

    scores: Floats  # one per fold
    pooled: float  # all held-out predictions, scored together
    rows: Ints  # the rows that were held out, in rising order
    y_true: NDArray[Any]  # their true values
    y_pred: NDArray[Any]  # and what was predicted for them while they were held out
    folds: Folds

    @property
    def mean(self) -> float:
        """The lecture's final score: the mean of the folds' scores."""
        return float(self.scores.mean())

    @property
    def std(self) -> float:
        """The standard deviation between folds (divisor n - 1). It is not a margin of error."""
        return float(self.scores.std(ddof=1)) if len(self.scores) > 1 else math.nan

    def table(self) -> pd.DataFrame:
        """Each fold's sizes and score."""
        sizes = [(len(train), len(test)) for train, test in self.folds]
        index = pd.RangeIndex(1, len(sizes) + 1, name="fold")
        return pd.DataFrame(sizes, index, ["trained on", "tested on"]).assign(score=self.scores)

    def __repr__(self) -> str:
        return f"{len(self.scores):,} fold(s): mean {self.mean:.4f}, pooled {self.pooled:.4f}"


def cross_validate(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    cv: Any = 5,
    metric: Callable[..., Any] = accuracy,
    groups: ArrayLike | None = None,
    n_jobs: int | None = None,
    **options: Any,
) -> CrossValidation:
    """Train on all folds but one and test on that one, until each fold has been tested.

    `cv` is a number of folds (not shuffled, as in scikit-learn), "loo" or a splitter. `groups`
    keeps each patient's rows in one fold. Other options, such as `pos_label`, go to the metric.

    >>> from bmeg_eval.models import KNN
    >>> cross_validate(KNN(k=1), [[0], [1], [5], [6]], list("aabb"), cv="loo")
    4 fold(s): mean 1.0000, pooled 1.0000
    """
    truth = targets(model, y)
    check_rows(X, y, groups)
    predict = predictor(metric, truth, options)

    # 1. Partition the data into disjoint folds.
    folds = as_folds(cv, X, truth, groups, stratify=is_classifier(model))

    # 2. For each fold: train a fresh model on all other data, and predict that fold.
    def one_round(train: Ints, test: Ints) -> NDArray[Any]:
        fitted = clone(model).fit(take(X, train), truth[train])
        return predict(fitted, take(X, test))

    predictions = run_all(one_round, folds, len(folds), "folds", n_jobs)

    # 3. Score each fold. The result's `mean` averages them.
    return _score(lambda *pair: metric(*pair, **options), truth, folds, predictions)


def _score(
    metric: Callable[..., Any], truth: NDArray[Any], folds: Folds, predictions: list[NDArray[Any]]
) -> CrossValidation:
    tested = np.concatenate(folds.tests)
    order = np.argsort(tested, kind="stable")
    rows, y_pred = tested[order], np.concatenate(predictions)[order]
    pooled = metric(truth[rows], y_pred)
    if np.ndim(pooled):
        raise ValueError('metric gives several numbers. Use one that gives one: average="macro".')
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UndefinedMetricWarning)  # said once, below
        pairs = zip(folds.tests, predictions, strict=True)
        scores = np.array([metric(truth[test], predicted) for test, predicted in pairs], float)
    if undefined := np.count_nonzero(np.isnan(scores)):
        cause = f"The metric is undefined in {undefined} of {len(folds)} folds, so .mean is NaN."
    elif len(rows) == len(folds) and not np.isclose(scores.mean(), pooled):
        cause = "Each fold tests one sample, which is too few for this metric, so .mean misleads."
    else:
        cause = ""
    if cause:
        warn(f"{cause} Read .pooled, which scores all held-out predictions together.")
    return CrossValidation(scores, float(pooled), rows, truth[rows], y_pred, folds)
