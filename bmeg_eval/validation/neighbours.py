"""Choosing KNN's K by cross-validation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.inputs import as_points, check_paired, whole_number
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.models import KNN
from bmeg_eval.models.distances import Distance, check_distance
from bmeg_eval.models.scaling import Scale
from bmeg_eval.validation import _shared_search
from bmeg_eval.validation.cross_validation import cross_validate
from bmeg_eval.validation.splits import as_folds


@dataclass(frozen=True, eq=False, repr=False)
class KChoice:
    """What `choose_k` found. The winner's score was picked for being high, so it is optimistic."""

    ks: list[int]
    fold_scores: Floats  # accuracy, with a row for each K and a column for each fold
    scores: Floats  # the mean accuracy of each K, in the order of `ks`
    best_k: int

    def table(self) -> pd.DataFrame:
        """The mean accuracy of each K."""
        return pd.DataFrame({"accuracy": self.scores}, pd.Index(self.ks, name="K"))

    def __repr__(self) -> str:
        return f"best K of {len(self.ks)} tried: {self.best_k} (accuracy {self.scores.max():.4f})"


def choose_k(
    X: ArrayLike,
    y: ArrayLike,
    ks: Iterable[int],
    *,
    cv: Any = 5,
    scale: Scale = "standard",
    distance: Distance = "euclidean",
    groups: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> KChoice:
    """Cross-validate `KNN` with every K in `ks`, and take the best. Of equals, the first wins.

    `cv` is a number of random folds, "loo" (leave one out) or a splitter.

    >>> people = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]]
    >>> choose_k(people, ["M", "F", "M", "M"], [1, 3], cv="loo").scores.tolist()
    [0.5, 0.75]
    """
    points, (classes, codes) = as_points(X), code_labels(y, "y")
    check_paired(X=X, y=y, groups=groups)
    check_distance(distance)
    folds = as_folds(cv, points, np.array(classes)[codes], groups)
    ks = _candidates(ks, folds.smallest_train())
    knn = KNN(scale=scale, distance=distance, warn_ties=False)

    # 1. For each K, cross-validate KNN. Every K is tested on the same folds.
    if len(ks) * len(points) <= _shared_search.MANY:
        fold_scores = []
        for k in ks:
            result = cross_validate(knn.set_params(k=k), points, codes, cv=folds)
            fold_scores.append(result.scores)
    else:  # the same scores, from one search for each fold's neighbours
        fold_scores = _shared_search.every_k_at_once(knn, points, codes, ks, folds, n_jobs)

    # 2. Take the K with the highest mean accuracy.
    accuracy = np.mean(fold_scores, axis=1)
    best_k = ks[np.argmax(accuracy.round(12))]  # rounded, so that equal means tie
    return KChoice(ks, np.array(fold_scores), accuracy, best_k)


def _candidates(ks: Iterable[int], most: int) -> list[int]:
    tried = []
    for k in ks if isinstance(ks, Iterable) else ():
        tried.append(whole_number("a K in ks", k))
        if tried[-1] > most:
            raise ValueError(
                f"ks holds {k}, but the smallest training fold has {most} samples, so K can be at "
                f"most {most}. Leave out the larger values."
            )
    if not tried:
        raise ValueError(f"ks is {ks!r}. List the values of K to try, such as range(1, 16).")
    return tried
