"""Reading masks and label maps, which may have any number of dimensions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Bools
from bmeg_eval._shared.inputs import as_array, as_floats, check_paired

Image = NDArray[Any]


def _as_image(values: ArrayLike, name: str) -> Image:
    image = as_array(values, name)
    if not image.size:
        raise ValueError(f"{name} has no voxels. For a mask with nothing in it, pass zeros.")
    return image if image.dtype.kind in "biuf" else as_floats(image, name)


def _first(image: Image, bad: Bools) -> str:
    at = tuple(map(int, np.unravel_index(np.argmax(bad), image.shape)))
    value = "a missing value" if np.isnan(image[at]) else image[at]
    return f"{value} at position {at[0] if image.ndim == 1 else at}"


def as_mask(values: ArrayLike, name: str) -> Image:
    """A crisp mask as booleans, or a fuzzy one as floats from 0 to 1."""
    image = _as_image(values, name)
    if image.dtype == bool:
        return image
    if image.dtype == np.uint8 and image.max() <= 1:
        return image.view(bool)  # The usual type in image files needs no copy.
    inside: Bools = image != 0
    if np.count_nonzero(inside) == np.count_nonzero(image == 1):
        return inside
    if not (image.min() >= 0 and image.max() <= 1):
        raise ValueError(
            f"{name} has {_first(image, ~((image >= 0) & (image <= 1)))}, but a mask holds values "
            f"from 0 to 1. For a 0/255 picture pass {name} > 0; for one label of several, "
            f"{name} == label."
        )
    return image.astype(np.float64, copy=False)


def as_crisp_mask(values: ArrayLike, name: str) -> Bools:
    """A mask in which every voxel is wholly in or wholly out."""
    mask = as_mask(values, name)
    if mask.dtype != bool:
        raise ValueError(
            f"{name} has {_first(mask, (mask > 0) & (mask < 1))}, but a distance needs a mask of "
            f"0s and 1s. Apply a threshold ({name} >= 0.5), or pass alpha_levels if the metric "
            "has that option."
        )
    return mask


def as_label_map(values: ArrayLike, name: str) -> Image:
    """An image of whole numbers, one for each region."""
    image = _as_image(values, name)
    if image.dtype.kind != "f":
        return image
    whole = (image == np.rint(image)) & (np.abs(image) < 2.0**62)
    if not whole.all():
        raise ValueError(
            f"{name} has {_first(image, ~whole)}, but a label map holds whole numbers. Apply a "
            "threshold or argmax first, and resize label maps by nearest neighbour."
        )
    return image.astype(np.int64)


def paired(
    read: Callable[[ArrayLike, str], Image], truth: ArrayLike, prediction: ArrayLike
) -> tuple[Image, Image]:
    """Both images, read in the same way and checked to lie on the same grid."""
    first, second = read(truth, "truth"), read(prediction, "prediction")
    if first.shape != second.shape:
        raise ValueError(
            f"truth has shape {first.shape} but prediction has shape {second.shape}. They must "
            "cover the same voxels: check the order of the axes, or resample one onto the other."
        )
    check_paired(truth=truth, prediction=prediction)
    return first, second
