"""Signs that a mask's values are not the labels that they seem to be."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_WHITE = 255


def is_smoothed(labels: NDArray[Any], present: NDArray[Any]) -> bool:
    """Whether the values below white are the greys of a blurred edge. `present` is sorted."""
    if len(present) < 2 or not 128 <= present[-1] <= _WHITE:
        return False
    if present[-1] == _WHITE and present[-2] >= (201 if len(present) > 16 else 250):
        return True
    if len(present) == 2 or present[-2] < 64:  # one grey, or small labels beside a mark of 255
        return False
    on_a_slope = np.zeros(labels.shape, dtype=bool)
    for axis in range(labels.ndim):
        along = np.moveaxis(labels, axis, 0)
        rises, falls = along[1:] > along[:-1], along[1:] < along[:-1]
        np.moveaxis(on_a_slope, axis, 0)[1:-1] |= rises[1:] & rises[:-1] | falls[1:] & falls[:-1]
    greys = np.count_nonzero((labels != 0) & (labels != _WHITE))
    return bool(np.count_nonzero(on_a_slope) > greys / 4)


def share_of_rim(labels: NDArray[Any]) -> float:
    """How much of the array's outer edge is not background."""
    faces = [np.moveaxis(labels, axis, 0)[end] for axis in range(labels.ndim) for end in (0, -1)]
    return float(sum(map(np.count_nonzero, faces)) / sum(face.size for face in faces))
