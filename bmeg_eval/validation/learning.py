"""How the score changes with the amount of training data."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone, is_classifier

from bmeg_eval._shared.arithmetic import Floats, Ints, UndefinedMetricWarning, listed
from bmeg_eval._shared.inputs import as_numbers
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.metrics.classification import accuracy
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation._rows import checked_data, split_rows
from bmeg_eval.validation.fold_results import gather
from bmeg_eval.validation.splits import as_folds


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Scores with a row for each training size and a column for each fold."""

    sizes: list[int]
    train_scores: Floats
    test_scores: Floats
    held_out: Floats  # at each size the mean of the folds, or the pooled score if they are thin

    def table(self) -> pd.DataFrame:
        """The mean score at each size, on the rows trained on and on those held out."""
        means = {"training": self.train_scores.mean(1), "held out": self.held_out}
        return pd.DataFrame(means, pd.Index(self.sizes, name="trained on"))

    def __repr__(self) -> str:
        return self.table().round(4).to_string()


def learning_curve(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    sizes: ArrayLike = (0.2, 0.4, 0.6, 0.8, 1.0),
    *,
    cv: Any = 5,
    metric: Callable[..., Any] = accuracy,
    groups: ArrayLike | None = None,
    shuffle: bool = True,
    random_state: int | None = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> LearningCurve:
    """Cross-validate with more and more of each round's training rows.

    `sizes` are numbers of rows, or fractions of the most that every round has. Rows are added at
    random: group by group if there are `groups`, and otherwise keeping the classes' proportions.
    With `shuffle=False` they are added in their own order.

    >>> from bmeg_eval import KNN
    >>> learning_curve(KNN(k=1), [[2**i] for i in range(10)], list("aaaaabbbbb"), [0.5, 1]).sizes
    [4, 8]
    """
    X, truth = checked_data(model, X, y, groups)
    judge = Judge(metric, options, truth, model)
    folds = as_folds(cv, X, truth, groups, stratify=is_classifier(model))
    counts = _row_counts(sizes, folds.smallest_train())
    turn = np.arange(len(truth), dtype=float)
    if shuffle:
        turn = _turns(truth if is_classifier(model) else 0 * turn, groups, random_state)

    def one_round(size: int, train: Ints, test: Ints) -> tuple[float, NDArray[Any]]:
        used = np.sort(train[np.argsort(turn[train], kind="stable")[:size]])
        X_used, X_test = split_rows(model, X, used, test)
        fitted = clone(model).fit(X_used, truth[used])
        return judge.score(used, judge.predict(fitted, X_used)), judge.predict(fitted, X_test)

    rounds = ((size, *fold) for size in counts for fold in folds)
    trained, predictions = zip(
        *run_all(one_round, rounds, len(counts) * len(folds), "fits", n_jobs), strict=True
    )
    tested, final = [], []
    for start in range(0, len(predictions), len(folds)):
        predicted = list(predictions[start : start + len(folds)])
        tested.append(list(map(judge.score_fold, folds.tests, predicted)))
        with warnings.catch_warnings(action="ignore", category=UndefinedMetricWarning):
            result = gather(float(np.mean(tested[-1])), tested[-1], predicted, folds, judge)
        final.append(result.final)
    train_scores = np.reshape(trained, (len(counts), len(folds)))
    return LearningCurve(counts, train_scores, np.array(tested), np.array(final))


def _row_counts(sizes: ArrayLike, most: int) -> list[int]:
    given = as_numbers(sizes, "sizes")
    counts = np.floor(given * most + 1e-9) if given.max() <= 1 else given
    if counts.min() < 1 or counts.max() > most or (counts % 1).any():
        raise ValueError(
            f"sizes is {listed(given.tolist())}, and a round may have only {most} rows to train "
            f"on. Use whole numbers from 1 to {most}, or fractions that leave at least one row."
        )
    return sorted(set(map(int, counts)))


def _turns(classes: ArrayLike, groups: ArrayLike | None, random_state: int | None) -> Floats:
    """For each row a number from 0 to 1, which says how early it is added."""
    rng = np.random.RandomState(random_state)
    if groups is not None:
        names, group = code_labels(groups, "groups")
        return rng.random_sample(len(names))[group]
    codes = code_labels(classes, "y").codes
    size = np.bincount(codes)
    place = np.argsort(np.lexsort((rng.random_sample(len(codes)), codes)))  # class by class
    turns: Floats = (place - (size.cumsum() - size)[codes]) / size[codes]
    return turns
