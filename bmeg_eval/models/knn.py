"""K nearest neighbours, in the lecture's four steps."""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from bmeg_eval.models.data import query_data, row_names, training_data
from bmeg_eval.models.distances import Distance, Ints, check_distance, nearest
from bmeg_eval.models.scaling import Floats, Scale, Scaling, learn_scaling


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
        queries = self.scaling_.apply(rows)  # 1. normalise
        # 2. compute distances, and 3. keep the K nearest
        neighbours, tied = nearest(queries, self.points_, self.k, self.distance)
        winners = self._votes(neighbours).argmax(axis=1)  # 4. take the commonest class
        if self.warn_ties and tied.any():
            self._report_ties(queries[tied], winners[tied], np.flatnonzero(tied))
        predicted: NDArray[Any] = self.classes_[winners]
        return predicted

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the votes, in the order of `classes_`."""
        rows = query_data(self, X)
        neighbours, _ = nearest(self.scaling_.apply(rows), self.points_, self.k, self.distance)
        return self._votes(neighbours) / self.k

    def _votes(self, neighbours: Ints) -> Ints:
        votes = np.zeros((len(neighbours), len(self.classes_)), dtype=np.intp)
        np.add.at(votes, (np.arange(len(neighbours))[:, None], self.codes_[neighbours]), 1)
        return votes

    def _report_ties(self, queries: Floats, winners: Ints, positions: Ints) -> None:
        backwards, _ = nearest(queries, self.points_[::-1], self.k, self.distance)
        decided = positions[self._votes(len(self.points_) - 1 - backwards).argmax(1) != winners]
        if decided.size:
            warnings.warn(
                f"A tie in distance decided {decided.size} prediction(s), first at position "
                f"{decided[0]} of X: the earlier training row won. Try another k, or pass "
                "warn_ties=False.",
                TieWarning,
                stacklevel=3,
            )
