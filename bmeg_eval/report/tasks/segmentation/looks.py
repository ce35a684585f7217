"""Signs that a mask's values are not the labels that they seem to be."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_WHITE = 255
ALL_ROUND = 0.9  # of the outer edge


def is_smoothed(labels: NDArray[Any], present: NDArray[Any]) -> bool:
    """Whether the values below the highest are the greys of a blurred edge. `present` is sorted."""
    top = present[-1] if len(present) > 1 else 0
    if top == _WHITE and present[-2] >= (201 if len(present) > 16 else 250):
        return True
    if len(present) <= 16:  # then it takes more to tell them from labels
        few = 2 if top <= _WHITE else 3  # one grey, or a few colours
        if len(present) <= few or top < 128 or present[-2] < 64:  # or small labels and a mark
            return False
    if top < 128 and _keep_to_their_places(labels):
        return False
    on_a_slope = np.zeros(labels.shape, dtype=bool)
    for axis in range(labels.ndim):
        along = np.moveaxis(labels, axis, 0)
        rises, falls = along[1:] > along[:-1], along[1:] < along[:-1]
        np.moveaxis(on_a_slope, axis, 0)[1:-1] |= rises[1:] & rises[:-1] | falls[1:] & falls[:-1]
    greys = np.count_nonzero((labels != 0) & (labels != top))
    return bool(np.count_nonzero(on_a_slope) > greys / 4)


def _keep_to_their_places(labels: NDArray[Any]) -> bool:
    """A cell or a vertebra fills a small box. The grey of an edge runs all round the structure."""
    from scipy.ndimage import find_objects

    sizes = [labels[box].size for box in find_objects(labels) if box]
    return bool(sizes and np.median(sizes) < np.count_nonzero(labels) / 4)


def share_of_rim(labels: NDArray[Any]) -> float:
    """The largest part of the array's outer edge that one label has."""
    faces = [np.moveaxis(labels, axis, 0)[end] for axis in range(labels.ndim) for end in (0, -1)]
    rim = np.concatenate([face[face != 0] for face in faces])
    most = np.unique(rim, return_counts=True)[1].max(initial=0)
    return float(most / sum(face.size for face in faces))


def is_inverted(truth: NDArray[Any], prediction: NDArray[Any]) -> bool:
    """Whether the prediction marks the outer edge, and leaves out most of what the truth marks."""
    if share_of_rim(prediction) < ALL_ROUND:
        return False
    return bool(np.count_nonzero(prediction[truth != 0]) < np.count_nonzero(truth) / 2)
