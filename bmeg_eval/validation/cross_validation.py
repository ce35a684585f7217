"""The lecture's cross-validation loop."""

from collections.abc import Callable
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier

from bmeg_eval.metrics.classification import accuracy
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation._parallel import with_progress
from bmeg_eval.validation._parallel_folds import in_parallel
from bmeg_eval.validation._rows import checked_data, split_rows
from bmeg_eval.validation.fold_results import CrossValidation, gather
from bmeg_eval.validation.splits import as_folds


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

    `cv` is a number of random folds, "loo" (leave one out) or a splitter. `groups` keeps each
    patient's rows in one fold. Other options, such as `pos_label`, go to the metric.

    >>> from bmeg_eval import KNN
    >>> cross_validate(KNN(k=1), [[0], [1], [5], [6]], list("aabb"), cv="loo")
    4 fold(s): mean 1.0000, pooled 1.0000
    """
    X, y = checked_data(model, X, y, groups)
    judge = Judge(metric, options, y, model)  # hands the metric labels or scores, as it needs

    # 1. Partition the data at random into disjoint folds, each with its share of every class.
    folds = as_folds(cv, X, y, groups, stratify=is_classifier(model))
    if effective_n_jobs(n_jobs) > 1:
        return in_parallel(model, X, folds, judge, n_jobs)

    # 2. For each fold: fit a fresh model on the rest, predict the fold, and score it.
    predictions, scores = [], []
    for train, test in with_progress(folds):
        X_train, X_test = split_rows(model, X, train, test)
        fitted = clone(model).fit(X_train, y[train])
        predicted = judge.predict(fitted, X_test)
        predictions.append(predicted)
        scores.append(judge.score_fold(test, predicted))

    # 3. The final score is the mean of the folds' scores.
    mean = float(np.mean(scores))
    return gather(mean, scores, predictions, folds, judge)  # with a warning if it would mislead
