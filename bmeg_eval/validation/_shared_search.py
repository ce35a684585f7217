"""A fast path for `choose_k`: one search for each fold's neighbours serves every K."""

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.models import KNN
from bmeg_eval.models.scaling import learn_scaling
from bmeg_eval.models.search import nearest
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation.splits import Folds

MANY = 100  # predictions in all, past which the fast path is taken


def every_k_at_once(
    knn: KNN, points: Floats, codes: Ints, ks: list[int], folds: Folds, n_jobs: int | None
) -> list[Floats]:
    """For each K, the accuracy in each fold that `cross_validate` would give."""

    def neighbours_classes(train: Ints, test: Ints) -> Ints:
        known = points.take(train, axis=0)
        scaling = learn_scaling(known, knn.scale)  # the test rows must have no say in it
        rows, _ = nearest(scaling.apply(points[test]), scaling.apply(known), max(ks), knn.distance)
        return codes[train[rows]]

    voters = np.concatenate(run_all(neighbours_classes, folds, len(folds), "folds", n_jobs))
    truth = codes[np.concatenate(folds.tests)]
    sizes = [len(test) for test in folds.tests]
    fold_of = np.repeat(np.arange(len(folds)), sizes)
    votes = np.zeros((len(truth), codes.max() + 1), dtype=np.intp)
    accuracy = {}
    for k, voter in enumerate(voters.T, start=1):  # let one more neighbour vote
        votes[np.arange(len(truth)), voter] += 1
        if k in ks:
            accuracy[k] = np.bincount(fold_of, votes.argmax(axis=1) == truth) / sizes
    return [accuracy[k] for k in ks]
