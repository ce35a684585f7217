"""K nearest neighbours, in the lecture's four steps."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from bmeg_eval._shared.arithmetic import Floats, Ints, warn
from bmeg_eval.models import search
from bmeg_eval.models.data import query_data, row_names, training_data
from bmeg_eval.models.distances import Distance, check_distance, distances
from bmeg_eval.models.scaling import Scale, Scaling, learn_scaling


class TieWarning(UserWarning):
    """Equally distant neighbours decided a prediction, so it depends on the order of the rows."""


class KNN(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Give each sample the commonest class among its `k` nearest training samples.

    `scale` is "standard", "minmax" or "none"; `distance` is "euclidean", "manhattan", "cosine" or
    "correlation". Ties: of equally distant samples the earlier row wins (with a `TieWarning` if
    that mattered), and of classes with equal votes the one that sorts first.
    `explain(model.predict, X)` shows the neighbours.

    >>> KNN(k=1).fit([[1.79, 75], [1.64, 54]], ["M", "F"]).predict([[1.75, 70]]).tolist()
    ['M']
    """

    scaling_: Scaling
    points_: Floats  # the training samples, scaled
    classes_: NDArray[Any]
    codes_: Ints  # each sample's class, as a position in classes_
    names_: NDArray[Any]

    def __init__(
        self,
        k: int = 5,
        *,
        scale: Scale = "standard",
        distance: Distance = "euclidean",
        warn_ties: bool = True,
    ) -> None:
        self.k, self.scale, self.distance, self.warn_ties = k, scale, distance, warn_ties

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn the scaling and remember the samples. KNN does no other training."""
        points, labels = training_data(self, X, y)
        check_distance(self.distance)
        if not isinstance(self.k, Integral) or not 1 <= self.k <= len(points):
            raise ValueError(
                f"k is {self.k!r}, with {len(points)} sample(s) to train on. "
                f"Use a whole number from 1 to {len(points)}."
            )
        self.scaling_ = learn_scaling(points, self.scale)
        self.points_ = self.scaling_.apply(points)
        self.classes_, self.codes_ = np.unique(labels, return_inverse=True)
        self.names_ = row_names(X, len(points))
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row of X."""
        rows = query_data(self, X)
        # 1. Normalise.
        queries = self.scaling_.apply(rows)
        if len(queries) * len(self.points_) <= search.MANY:
            # 2. Compute the distance from each query to every training sample.
            distance = distances(queries, self.points_, self.distance)
            # 3. Sort the samples by distance, and take the K nearest.
            order, distance = np.argsort(distance, kind="stable"), np.sort(distance)
        else:  # the start of the same order, found without sorting every distance
            order, distance = search.nearest(queries, self.points_, self.k + 1, self.distance)
        neighbours = order[:, : self.k]
        # 4. Take their classes, and find the commonest.
        votes = self._votes(neighbours)
        predicted: NDArray[Any] = self.classes_[votes.argmax(axis=1)]
        if self.warn_ties:
            self._report_ties(queries, distance, predicted)
        return predicted

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the votes, in the order of `classes_`."""
        rows = query_data(self, X)
        queries = self.scaling_.apply(rows)
        neighbours, _ = search.nearest(queries, self.points_, self.k, self.distance)
        return self._votes(neighbours) / self.k

    def _votes(self, neighbours: Ints) -> Ints:
        """For each query (row), how many of its neighbours are in each class (column)."""
        votes = np.zeros((len(neighbours), len(self.classes_)), dtype=np.intp)
        np.add.at(votes, (np.arange(len(neighbours))[:, None], self.codes_[neighbours]), 1)
        return votes

    def _report_ties(self, queries: Floats, distance: Floats, predicted: NDArray[Any]) -> None:
        """Warn if the training rows, read from the last to the first, would vote otherwise."""
        if self.k == len(self.points_):
            return
        tied = np.flatnonzero(distance[:, self.k - 1] == distance[:, self.k])
        backwards, _ = search.nearest(queries[tied], self.points_[::-1], self.k, self.distance)
        otherwise = self.classes_[self._votes(len(self.points_) - 1 - backwards).argmax(axis=1)]
        if (decided := tied[otherwise != predicted[tied]]).size:
            warn(
                f"A tie in distance decided {decided.size} prediction(s), first at position "
                f"{decided[0]} of X: the earlier training row won. Try another k, or pass "
                "warn_ties=False.",
                TieWarning,
            )
