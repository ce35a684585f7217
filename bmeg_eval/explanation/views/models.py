"""How a model reached its prediction."""

from typing import Any

import numpy as np

from bmeg_eval._display.blocks import Block, Note, Table, number
from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.models import KNN, OneVsRestLogistic

_FEATURES = 4  # more than this do not fit beside the distances
_MOST_ROWS = 52  # 50 voters and the next two
_SCALED = {
    "standard": "subtract each feature's mean and divide by its standard deviation",
    "minmax": "stretch each feature to run from 0 to 1",
}


def _first_query(X: Any, count: int) -> tuple[str, list[Block]]:
    name = str(X.index[0]) if hasattr(X, "iloc") else "the query"
    return name, [Note(f"This is the first of {count:,} rows.")] if count > 1 else []


def _neighbours(
    self: KNN,
    X: Any,
    queries: Floats,
    order: Ints,
    distance: Floats,
    neighbours: Ints,
    votes: Ints,
    result: Any,
) -> list[Block]:
    name, blocks = _first_query(X, len(queries))
    numbered = [f"x{at + 1}" for at in range(queries.shape[1])]
    features = list(getattr(self, "feature_names_in_", numbered))
    width = len(features) if len(features) <= _FEATURES else 0
    place = f" That puts {name} at ({', '.join(map(number, queries[0]))})." if width else ""
    step = _SCALED.get(str(self.scale))
    rows = (
        [
            self.names_[row],
            *self.points_[row, :width],
            apart,
            self.classes_[self.codes_[row]],
            "yes" if row in neighbours[0] else "no",
        ]
        for row, apart in zip(order[0, : self.k + 2], distance[0], strict=False)
    )
    cast = votes[0]
    tally = ", ".join(f"{self.classes_[at]}: {cast[at]}" for at in np.flatnonzero(cast))
    drawn = np.count_nonzero(cast == cast.max()) > 1
    rule = "The vote is tied, and the class that sorts first wins. " if drawn else ""
    return [
        *blocks,
        Note(f"1. Normalise: {step}.{place}" if step else "1. The features are not normalised."),
        Table.of(
            ["sample", *features[:width], "distance", "class", "votes?"],
            rows,
            len(self.points_),
            f"2. Compute {self.distance.title()} distances. 3. Keep the K = {self.k} nearest.",
            most=_MOST_ROWS,
        ),
        Note(f"4. Vote ({tally}). {rule}The prediction is {result[0]}."),
    ]


def _class_scores(self: OneVsRestLogistic, X: Any, sums: Floats, result: Any) -> list[Block]:
    name, blocks = _first_query(X, len(sums))
    rows = zip(self.classes_, sums[0], np.exp(-np.logaddexp(0, -sums[0])), strict=True)
    caption = f"Each class's model weighs the scaled features of {name} and adds its intercept."
    return [
        *blocks,
        Table.of(["class", "sum z", "1 / (1 + exp(−z))"], rows, len(self.classes_), caption),
        Note(f"The highest value wins. The prediction is {result[0]}."),
    ]


def _shares(self: KNN | OneVsRestLogistic, result: Floats) -> list[Block]:
    rows = ([at, *row] for at, row in enumerate(result, 1))
    return [Table.of(["row", *self.classes_], rows, len(result), "Each class's probability.")]


VIEWS = {
    KNN.predict: _neighbours,
    OneVsRestLogistic.predict: _class_scores,
    **dict.fromkeys([KNN.predict_proba, OneVsRestLogistic.predict_proba], _shares),
}
