"""Where the voxels of a mask are, and how far each is from another mask."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints, undefined, warn
from bmeg_eval._shared.inputs import as_numbers, as_written, one_of, whole_number
from bmeg_eval.metrics.segmentation.masks import Image, as_crisp_mask, as_mask, paired

MAX_ALPHA_LEVELS = 1000
_VOXELS_PER_QUERY = 12  # a distance transform covers about this many in the time of one query


def box_around(first: Image, second: Image) -> tuple[slice, ...]:
    """A small box that holds both masks. Cutting to it changes no distance or surface."""
    box = [slice(0, None)] * first.ndim
    # Outermost axis in memory first: each cut shrinks what the next has to read.
    for axis in np.argsort(np.abs(first.strides))[::-1].tolist():
        others = tuple(other for other in range(first.ndim) if other != axis)
        used = np.flatnonzero(first[*box].any(axis=others) | second[*box].any(axis=others))
        if used.size:  # with a margin, so that an object in one slice is not taken for a flat image
            box[axis] = slice(max(used[0] - 1, 0), used[-1] + 2)
    return tuple(box)


def cropped(first: Image, second: Image) -> tuple[Image, Image]:
    """Both masks, cut to the box around them."""
    box = box_around(first, second)
    return first[box], second[box]


def surface_of(mask: Bools) -> Bools:
    """The voxels of a mask that share a face with the background or the edge of the image.

    An axis of length 1 is no direction in space, so it has no faces.
    """
    shape, mask = mask.shape, np.atleast_1d(np.squeeze(mask))
    padded, interior = np.pad(mask, 1), mask.copy()
    for axis in range(mask.ndim):
        for neighbour in (slice(None, -2), slice(2, None)):
            interior &= padded[
                tuple(neighbour if at == axis else slice(1, -1) for at in range(mask.ndim))
            ]
    return (mask ^ interior).reshape(shape)


def coordinates(mask: Bools) -> Ints:
    """One row per voxel of the mask: `np.argwhere`, but several times faster on volumes."""
    return np.column_stack(np.unravel_index(np.flatnonzero(mask), mask.shape))


def as_spacing(spacing: ArrayLike | None, axes: int) -> Floats:
    """The size of a voxel along each axis."""
    if spacing is None:
        return np.ones(axes)
    sizes = as_numbers(spacing, "spacing") if np.iterable(spacing) else np.empty(0)
    if len(sizes) != axes or sizes.min() <= 0:
        raise ValueError(
            f"spacing is {spacing!r}. Give {axes} voxel size{'s' * (axes > 1)} above 0: one for "
            "each axis of the masks, in the order of the axes."
        )
    return as_written(sizes, np.dtype("f4"))  # as image headers store them


def distances_to(target: Bools, source: Bools, spacing: Floats) -> Floats:
    """For each voxel of `source`, in array order, the distance to the nearest of `target`."""
    from scipy.ndimage import distance_transform_edt
    from scipy.spatial import KDTree

    outside = ~target[source]
    points = coordinates(source & ~target)
    distances = np.zeros(len(outside))
    if len(points) * _VOXELS_PER_QUERY > source.size:
        nearest = distance_transform_edt(
            ~target, sampling=spacing, return_distances=False, return_indices=True
        )
        steps = nearest[(slice(None), *points.T)].T - points
        distances[outside] = np.linalg.norm(steps * spacing, axis=1)
    elif len(points):
        # From outside a mask, its nearest voxel is always on its surface.
        shell = coordinates(surface_of(target)) * spacing
        tree = KDTree(shell, leafsize=128, balanced_tree=False, compact_nodes=False)
        distances[outside] = tree.query(points * spacing)[0]
    return distances


def nearest_distances(
    truth: ArrayLike, prediction: ArrayLike, spacing: ArrayLike | None, surface: bool
) -> tuple[Floats, Floats]:
    """From each voxel of each mask to the nearest of the other. NaN or inf if a mask is empty."""
    one_of("surface", surface, [False, True])
    first, second = paired(as_crisp_mask, truth, prediction)
    box, sizes = box_around(first, second), as_spacing(spacing, first.ndim)
    first, second = first[box], second[box]
    if not first.any() and not second.any():
        nothing = np.array([undefined("both masks are empty")])
        return nothing, nothing
    if not first.any() or not second.any():
        warn(
            f"The distance is infinite because {'prediction' if first.any() else 'truth'} is "
            "empty. Report such cases by their number; do not drop them from an average."
        )
        return np.array([np.inf]), np.array([np.inf])
    if surface:
        first, second = surface_of(first), surface_of(second)
    return distances_to(second, first, sizes), distances_to(first, second, sizes)


def percentile_of(distances: Floats, percentile: float) -> float:
    """Sort the distances, and read off the one this far along, between neighbours if need be."""
    # Interpolating between infinities would give NaN.
    return float(distances[0] if np.isinf(distances[0]) else np.percentile(distances, percentile))


def alpha_cuts(
    metric: Callable[..., float], truth: ArrayLike, prediction: ArrayLike, k: int, **options: Any
) -> tuple[Floats, Floats]:
    """Keep the voxels whose membership is at least alpha, and measure each pair of crisp masks."""
    k = whole_number("alpha_levels", k)
    if k > MAX_ALPHA_LEVELS:
        raise ValueError(f"alpha_levels is {k:,}. Use at most {MAX_ALPHA_LEVELS:,}.")
    first, second = cropped(*paired(as_mask, truth, prediction))
    alpha = np.arange(1, k + 1) / k
    cuts = alpha - 1e-12  # so that a membership of 0.1 + 0.7 counts as 0.8
    return alpha, np.array([metric(first >= cut, second >= cut, **options) for cut in cuts])


def voxel_clouds(truth: ArrayLike, prediction: ArrayLike) -> tuple[Ints, Ints]:
    """The coordinates of each mask's voxels, from the corner of the box that holds both."""
    first, second = cropped(*paired(as_crisp_mask, truth, prediction))
    true, predicted = (coordinates(np.atleast_1d(np.squeeze(mask))) for mask in (first, second))
    corner = np.concatenate([true, predicted]).min(axis=0, initial=first.size)
    return true - corner, predicted - corner


def pooled_covariance(first: Ints, second: Ints) -> Floats:
    """The mean of the two masks' covariance matrices, weighted by their sizes."""
    weighted = len(first) * np.cov(first.T) + len(second) * np.cov(second.T)
    return np.atleast_2d(weighted / (len(first) + len(second)))
