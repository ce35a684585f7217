"""How a model reached its prediction."""

from typing import Any

import numpy as np

from bmeg_eval._display.blocks import Block, Note, Table, number
from bmeg_eval.models import KNN, OneVsRestLogistic
from bmeg_eval.models.data import query_data, row_names
from bmeg_eval.models.distances import distances, nearest

_FEATURES = 4  # more than this do not fit beside the distances
_SCALED = {
    "standard": "subtract each feature's mean and divide by its standard deviation",
    "minmax": "stretch each feature to run from 0 to 1",
}


def _first_query(model: Any, X: Any) -> tuple[Any, str, list[Block]]:
    rows = query_data(model, X)
    name = str(row_names(X, len(rows))[0]) if hasattr(X, "columns") else "the query"
    others = [Note(f"This is the first of {len(rows):,} rows.")] if len(rows) > 1 else []
    return rows[:1], name, list(others)


def _neighbours(model: KNN, X: Any) -> list[Block]:
    row, name, blocks = _first_query(model, X)
    query, k = model.scaling_.apply(row), model.k
    shown = min(len(model.points_), k + 2)
    order = nearest(query, model.points_, shown, model.distance)[0][0]
    apart = distances(query, model.points_[order], model.distance)[0]
    labels = model.classes_[model.codes_[order]]
    features = list(getattr(model, "feature_names_in_", [f"x{i + 1}" for i in range(row.size)]))
    width = len(features) if len(features) <= _FEATURES else 0
    place = f" That puts {name} at ({', '.join(map(number, query[0]))})." if width else ""
    step = _SCALED.get(str(model.scale))
    rows = (
        [
            model.names_[i],
            *model.points_[i, :width],
            apart[at],
            labels[at],
            "yes" * (at < k) or "no",
        ]
        for at, i in enumerate(order)
    )
    votes = np.bincount(model.codes_[order[:k]])
    tally = ", ".join(f"{model.classes_[c]}: {votes[c]}" for c in np.flatnonzero(votes))
    drawn = np.count_nonzero(votes == votes.max()) > 1
    rule = "The vote is tied, and the class that sorts first wins. " if drawn else ""
    return [
        *blocks,
        Note(f"1. Normalise: {step}.{place}" if step else "1. The features are not normalised."),
        Table.of(
            ["sample", *features[:width], "distance", "class", "votes?"],
            rows,
            len(model.points_),
            f"2. Compute {model.distance.title()} distances. 3. Keep the K = {k} nearest.",
        ),
        Note(f"4. Vote ({tally}). {rule}The prediction is {model.classes_[votes.argmax()]}."),
    ]


def _class_scores(model: OneVsRestLogistic, X: Any) -> list[Block]:
    _, name, blocks = _first_query(model, X)
    sums = model.log_odds(X)[0]
    rows = zip(model.classes_, sums, np.exp(-np.logaddexp(0, -sums)), strict=True)
    caption = f"Each class's model weighs the scaled features of {name} and adds its intercept."
    return [
        *blocks,
        Table.of(["class", "sum z", "1 / (1 + exp(−z))"], rows, len(sums), caption),
        Note(f"The highest value wins. The prediction is {model.classes_[sums.argmax()]}."),
    ]


VIEWS = {KNN.predict: _neighbours, OneVsRestLogistic.predict: _class_scores}
