"""Starting from a printed table of counts, as the lecture does."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval._shared.inputs import as_column, as_floats, whole_number
from bmeg_eval._shared.labels import chosen_labels

MAX_SAMPLES = 100_000_000


class Predictions(NamedTuple):
    """Labels that reproduce a table. Unpack them into any metric: `precision(*table)`."""

    y_true: NDArray[Any]
    y_pred: NDArray[Any]


def from_counts(*, tp: int, fn: int, fp: int, tn: int) -> Predictions:
    """Labels (1 positive, 0 negative) with these four counts.

    The counts go by name, because books and libraries order them differently.

    >>> from_counts(tp=2, fn=0, fp=1, tn=1)
    Predictions(y_true=array([1, 1, 0, 0]), y_pred=array([1, 1, 1, 0]))
    """
    named = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    counts = [whole_number(name, count, minimum=0) for name, count in named.items()]
    return _expand(np.reshape(counts, (2, 2)), np.array([1, 0]), "tp, fn, fp and tn")


def from_matrix(matrix: ArrayLike, labels: ArrayLike | None = None) -> Predictions:
    """Labels with this confusion matrix: rows are actual classes, columns predicted ones.

    `labels` names the rows in order. It defaults to a DataFrame's index, or else to 0, 1, ...
    For the lecture's layout, with TP at the top left, pass `labels=[1, 0]`.

    >>> from_matrix([[2, 0], [1, 1]], labels=["ill", "well"]).y_pred.tolist()
    ['ill', 'ill', 'ill', 'well']
    """
    counts = as_floats(matrix, "matrix")
    if counts.ndim != 2 or counts.shape[0] != counts.shape[1]:
        raise ValueError(
            f"matrix has shape {counts.shape}. Give one row and one column per class, no totals."
        )
    if (bad := counts[(counts < 0) | (counts != np.rint(counts))]).size:
        raise ValueError(f"matrix holds {bad[0]:g}. Give whole counts, 0 or more, not shares.")
    if hasattr(matrix, "columns"):
        frame: Any = matrix
        rows, columns = list(frame.index), list(frame.columns)
        if set(rows) == set(columns):
            counts = counts[:, [columns.index(row) for row in rows]]
        elif labels is None:
            raise ValueError(
                f"matrix has the rows {listed(rows)} but the columns {listed(columns)}. "
                "Name them alike, or pass labels=[...] to pair them by position."
            )
        labels = rows if labels is None else labels
    given = as_column(range(len(counts)) if labels is None else labels, "labels")
    if len(given) != len(counts):
        raise ValueError(f"labels has {len(given)} entries. Name each of the {len(counts)} rows.")
    return _expand(counts, np.array(chosen_labels(given, given.tolist())), "the counts in matrix")


def _expand(counts: NDArray[Any], classes: NDArray[Any], name: str) -> Predictions:
    n = counts.sum(dtype=float)
    if not 0 < n <= MAX_SAMPLES:
        raise ValueError(f"{name} add up to {n:,.0f}. Give 1 to {MAX_SAMPLES:,} samples in all.")
    rows, columns = np.nonzero(counts)
    times = counts[rows, columns].astype(np.intp)
    return Predictions(classes[rows].repeat(times), classes[columns].repeat(times))
