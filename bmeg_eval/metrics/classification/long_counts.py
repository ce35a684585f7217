"""A fast path: counting many samples in one pass, through the cells of the confusion matrix."""

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints

MANY = 1000  # samples


def filled_cells(
    true: Ints, pred: Ints, size: int, weights: Floats | None
) -> tuple[Ints, Ints, Floats]:
    """Each pair of actual and predicted class that occurs, and how many samples have it."""
    cell = np.multiply(true, size, dtype=np.int64)
    cell += pred
    if size**2 <= len(cell) and weights is None:
        count = np.bincount(cell.astype(np.intp, copy=False))
        filled = np.flatnonzero(count)
        count = count[filled]
    else:  # the whole matrix may be mostly empty, and too large for memory
        filled, place = np.unique(cell, return_inverse=True)
        count = np.bincount(place, weights)
    return (filled // size).astype(np.intp), (filled % size).astype(np.intp), count.astype(float)
