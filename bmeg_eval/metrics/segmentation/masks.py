"""Reading the masks and label maps of one case: a signal, an image or a volume."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Bools
from bmeg_eval._shared.inputs import as_array, as_floats, check_paired
from bmeg_eval.metrics.segmentation.layouts import (
    refuse_cases,
    refuse_extra_axes,
    refuse_misplaced_layers,
    refuse_void,
)

Image = NDArray[Any]


def _as_image(values: ArrayLike, name: str) -> Image:
    refuse_cases(values, name)
    image = _as_numbers(values, name)
    refuse_extra_axes(image, name)
    return image


def _as_numbers(values: ArrayLike, name: str) -> Image:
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
    return _memberships(_as_image(values, name), name)


def as_layers(values: ArrayLike, name: str) -> Image:
    """A stack with one mask per label."""
    stack = _as_numbers(values, name)
    if stack.ndim < 2:
        raise ValueError(f"{name} is flat, but fuzzy=True needs a stack with one mask per label.")
    refuse_misplaced_layers(stack, name)
    return _memberships(stack, name)


def _memberships(image: Image, name: str) -> Image:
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
            f"{name} == label. Leave unlabelled (void) pixels out of both masks."
        )
    if abs(255 * float(image.max()) - 1) < 1e-3 and np.ptp(image[inside]) == 0:
        raise ValueError(f"{name} is a 0/1 mask that was divided by 255. Pass {name} > 0.")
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


def region_maps(
    truth: ArrayLike, prediction: ArrayLike, background: int | None = 0
) -> tuple[Image, Image]:
    """Two label maps whose numbers do not matter, so a 0/255 picture is one object."""
    if background is not None and not isinstance(background, Integral):
        raise ValueError(f"background is {background!r}. Use its label, such as 0, or None.")
    first, second = paired(as_label_map, truth, prediction)
    is_picture = first.max() == 255 and np.isin(first, (0, 255)).all()
    refuse_void(first, second, [background, 255] if is_picture else [background])
    return first, second
