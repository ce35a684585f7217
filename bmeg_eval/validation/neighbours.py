"""Choosing KNN's K by cross-validation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval._shared.inputs import as_points, check_paired, whole_number
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.models.distances import Distance, check_distance, nearest
from bmeg_eval.models.scaling import Scale, learn_scaling
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation.splits import as_folds


@dataclass(frozen=True, eq=False, repr=False)
class KChoice:
    """What `choose_k` found. The winner's score was picked for being high, so it is optimistic."""

    ks: list[int]
    fold_scores: Floats  # accuracy, with a row for each K and a column for each fold

    @property
    def scores(self) -> Floats:
        """The mean accuracy of each K, in the order of `ks`."""
        scores: Floats = self.fold_scores.mean(axis=1)
        return scores

    @property
    def best_k(self) -> int:
        """The K with the highest mean accuracy; of equals, the first in `ks`."""
        scores = self.scores
        return self.ks[int(np.argmax(scores >= scores.max() - 1e-12))]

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
    cv: Any,
    scale: Scale = "standard",
    distance: Distance = "euclidean",
    groups: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> KChoice:
    """Cross-validate `KNN` for every K in `ks`. `cv` is a number of folds, "loo" or a splitter.

    It gives the same scores as `cross_validate`, but orders each fold's neighbours only once.

    >>> people = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]]
    >>> choose_k(people, ["M", "F", "M", "M"], [1, 3], cv="loo").scores.tolist()
    [0.5, 0.75]
    """
    points, (classes, codes) = as_points(X), code_labels(y, "y")
    check_paired(X=X, y=y, groups=groups)
    check_distance(distance)
    folds = as_folds(cv, points, np.array(classes)[codes], groups)
    tried = _candidates(ks, folds.smallest_train())

    def neighbours_classes(train: Ints, test: Ints) -> Ints:
        known = points.take(train, axis=0)
        scaling = learn_scaling(known, scale)  # the test rows must have no say in it
        rows, _ = nearest(scaling.apply(points[test]), scaling.apply(known), max(tried), distance)
        return codes[train[rows]]

    voters = np.concatenate(run_all(neighbours_classes, folds, len(folds), "folds", n_jobs))
    truth = codes[np.concatenate(folds.tests)]
    sizes = [len(test) for test in folds.tests]
    fold_of = np.repeat(np.arange(len(folds)), sizes)
    votes = np.zeros((len(truth), len(classes)), dtype=np.intp)
    accuracy = {}
    for k, voter in enumerate(voters.T, start=1):  # let one more neighbour vote
        votes[np.arange(len(truth)), voter] += 1
        if k in tried:
            accuracy[k] = np.bincount(fold_of, votes.argmax(axis=1) == truth) / sizes
    return KChoice(tried, np.array([accuracy[k] for k in tried]))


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
