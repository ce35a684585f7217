"""A fast path: the rounds of `cross_validate`, shared out among cores or a cluster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from bmeg_eval._shared.arithmetic import Ints
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation._rows import split_rows
from bmeg_eval.validation.fold_results import CrossValidation, gather
from bmeg_eval.validation.splits import Folds


def in_parallel(
    model: Any, X: Any, folds: Folds, judge: Judge, n_jobs: int | None
) -> CrossValidation:
    """What the loop in `cross_validate` gives."""

    def one_round(train: Ints, test: Ints) -> NDArray[Any]:
        X_train, X_test = split_rows(model, X, train, test)
        return judge.predict(clone(model).fit(X_train, judge.y[train]), X_test)

    predictions = run_all(one_round, folds, len(folds), "folds", n_jobs)
    scores = list(map(judge.score_fold, folds.tests, predictions))
    return gather(float(np.mean(scores)), scores, predictions, folds, judge)
