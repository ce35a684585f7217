"""A fast path: coding a long array of labels without visiting each one in Python."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Ints

LONG = 256  # up to here a Python set is quicker than setting up array operations


def code_long_array(column: NDArray[Any]) -> tuple[list[Any], Ints] | None:
    """What `code_labels` gives, or None if the labels need its checks."""
    kind = column.dtype.kind
    if kind == "U":
        return _code_text(column)
    if kind == "f" and np.all((column == np.rint(column)) & (np.abs(column) < 2.0**62)):
        return _code_integers(column.astype(np.int64))
    return _code_integers(column) if kind in "biu" else None


def _code_integers(column: NDArray[Any]) -> tuple[list[Any], Ints]:
    low, high = int(column.min()), int(column.max())
    if high - low > len(column) or max(high, -low) > np.iinfo(np.intp).max:
        names, codes = np.unique(column, return_inverse=True)
        return names.tolist(), codes
    codes = column.astype(np.intp, copy=False)
    if low:
        codes = codes - low
    present = np.ones(high - low + 1, dtype=bool)
    # Usually the first few samples already show that the range has no gap.
    if high - low > 1 and not np.bincount(codes[: 8 * LONG], minlength=len(present)).all():
        present = np.bincount(codes) > 0
        codes = (np.cumsum(present) - 1)[codes]
    return (np.flatnonzero(present) + low).astype(column.dtype).tolist(), codes


def _code_text(column: NDArray[Any]) -> tuple[list[Any], Ints]:
    """Look each label up among those of a sample, which spares sorting all the text."""
    names = np.unique(column[:: len(column) // LONG])
    codes = np.searchsorted(names, column)
    unseen = names.take(codes, mode="clip") != column
    if unseen.any():
        sampled, names = names, np.union1d(names, column[unseen])
        codes = np.searchsorted(names, sampled).take(codes, mode="clip")
        codes[unseen] = np.searchsorted(names, column[unseen])
    return names.tolist(), codes
