"""How far apart two masks are. Lower is better.

spacing
    The size of a voxel along each axis, in the order of the array's axes. The distance is in the
    same unit; without it, in voxels.
surface
    If True, only voxels that touch the background by a face are used, as in MedPy.
alpha_levels
    For fuzzy masks: cut both at the memberships 1/k, 2/k, ..., 1 and average the k distances.
    At most 1,000.

If one mask is empty, a Hausdorff distance is infinite, so that a missed lesion cannot vanish from
an average that skips NaN.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import undefined
from bmeg_eval._shared.inputs import one_of, real_number
from bmeg_eval.metrics.segmentation.geometry import (
    alpha_cuts,
    nearest_distances,
    percentile_of,
    pooled_covariance,
    voxel_clouds,
)


def hausdorff_distance(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    spacing: ArrayLike | None = None,
    surface: bool = False,
    directed: bool = False,
    alpha_levels: int | None = None,
) -> float:
    """The farthest that any voxel of one mask lies from the other mask.

    `directed=True` measures from the truth only, and so ignores stray predictions.

    >>> hausdorff_distance([1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 1])
    4.0
    """
    one_of("directed", directed, [False, True])
    if alpha_levels is not None:
        _options = {"spacing": spacing, "surface": surface, "directed": directed}
        alpha, distance = alpha_cuts(
            hausdorff_distance, truth, prediction, alpha_levels, **_options
        )
        return float(np.mean(distance))
    _true_distance, _predicted_distance = nearest_distances(truth, prediction, spacing, surface)
    from_truth = float(np.max(_true_distance))  # the true voxel farthest from the prediction
    if directed:
        return from_truth
    from_prediction = float(np.max(_predicted_distance))  # and the other way round
    return max(from_truth, from_prediction)


def hausdorff_distance_95(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    spacing: ArrayLike | None = None,
    percentile: float = 95,
    combine: Literal["pooled", "max"] = "pooled",
) -> float:
    """HD95: the distance within which 95% of the surface voxels lie from the other surface.

    "pooled" joins the distances of both directions, as MedPy does. "max" takes the percentile of
    each direction and keeps the larger.

    >>> round(hausdorff_distance_95([1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 1]), 4)
    3.4
    """
    one_of("combine", combine, ["pooled", "max"])
    _percentile = real_number("percentile", percentile, 0, 100)
    _true_distance, _predicted_distance = nearest_distances(
        truth, prediction, spacing, surface=True
    )
    if combine == "pooled":
        return percentile_of(np.concatenate([_true_distance, _predicted_distance]), _percentile)
    from_truth = percentile_of(_true_distance, _percentile)
    from_prediction = percentile_of(_predicted_distance, _percentile)
    return max(from_truth, from_prediction)


def average_hausdorff_distance(
    truth: ArrayLike,
    prediction: ArrayLike,
    *,
    spacing: ArrayLike | None = None,
    combine: Literal["max", "mean", "pooled"] = "max",
    surface: bool = False,
    alpha_levels: int | None = None,
) -> float:
    """The mean distance from one mask's voxels to the other mask, in the worse direction.

    `combine="mean"` averages the two directions, as SimpleITK does. `combine="pooled"` with
    `surface=True` is the average symmetric surface distance (ASSD).

    >>> average_hausdorff_distance([1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 1])
    1.25
    """
    one_of("combine", combine, ["max", "mean", "pooled"])
    if alpha_levels is not None:
        _options = {"spacing": spacing, "combine": combine, "surface": surface}
        alpha, distance = alpha_cuts(
            average_hausdorff_distance, truth, prediction, alpha_levels, **_options
        )
        return float(np.mean(distance))
    _true_distance, _predicted_distance = nearest_distances(truth, prediction, spacing, surface)
    if combine == "pooled":
        _distance = np.concatenate([_true_distance, _predicted_distance])
        return float(np.mean(_distance))
    from_truth = float(np.mean(_true_distance))
    from_prediction = float(np.mean(_predicted_distance))
    if combine == "mean":
        return (from_truth + from_prediction) / 2
    return max(from_truth, from_prediction)


def mahalanobis_distance(
    truth: ArrayLike, prediction: ArrayLike, *, alpha_levels: int | None = None
) -> float:
    """The distance between the masks' centres, in standard deviations of their voxels' spread.

    The voxel size cancels, so there is no `spacing`.

    >>> round(mahalanobis_distance([[1, 1, 0], [1, 1, 0]], [[0, 1, 1], [0, 1, 1]]), 4)
    1.7321
    """
    if alpha_levels is not None:
        alpha, distance = alpha_cuts(mahalanobis_distance, truth, prediction, alpha_levels)
        return float(np.mean(distance))
    _true, _predicted = voxel_clouds(truth, prediction)
    if min(len(_true), len(_predicted)) < 2:
        return undefined("a mask has fewer than 2 voxels, and so no spread")
    covariance = pooled_covariance(_true, _predicted)
    if np.linalg.matrix_rank(covariance) < len(covariance):
        return undefined("the masks have no spread in some direction, as in a single slice")
    shift = _true.mean(axis=0) - _predicted.mean(axis=0)  # between the centres, one row per axis
    scaled = np.linalg.solve(covariance, shift)  # the inverse covariance times the shift
    return float(np.sqrt(shift @ scaled))
