"""How much of two outlines would need no correction."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.segmentation.geometry import as_spacing, cropped, distances_to, surface_of
from bmeg_eval.metrics.segmentation.masks import as_crisp_mask, paired


def surface_dice(
    truth: ArrayLike, prediction: ArrayLike, *, tolerance: float, spacing: ArrayLike | None = None
) -> float:
    """The fraction of both masks' surface voxels that lie within `tolerance` of the other surface.

    `tolerance` is in the unit of `spacing`, the size of a voxel along each axis. Every surface
    voxel counts once, as in MONAI; some papers weight by area instead.

    >>> surface_dice([1, 1, 1, 0, 0, 0, 0], [0, 1, 1, 1, 0, 0, 1], tolerance=1)
    0.8
    """
    true_surface, true_close, predicted_surface, predicted_close = surface_counts(
        truth, prediction, tolerance, spacing
    )
    return divide(
        true_close + predicted_close, true_surface + predicted_surface, "both masks are empty"
    )


def surface_counts(
    truth: ArrayLike, prediction: ArrayLike, tolerance: float, spacing: ArrayLike | None
) -> tuple[int, int, int, int]:
    """Count each mask's surface voxels, and those that are close enough to the other surface."""
    reach = real_number("tolerance", tolerance, low=0) * (1 + 1e-6)  # 3 * 0.1 exceeds 0.3
    first, second = map(surface_of, cropped(*paired(as_crisp_mask, truth, prediction)))
    sizes = as_spacing(spacing, first.ndim)
    if not first.any() or not second.any():
        return int(first.sum()), 0, int(second.sum()), 0
    there, back = distances_to(second, first, sizes), distances_to(first, second, sizes)
    return len(there), int(np.sum(there <= reach)), len(back), int(np.sum(back <= reach))
