"""Arrays that are not one image or volume of one case, but would be scored as if they were."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

_EACH = "Score each case separately: [metric(t, p) for t, p in zip(truth, prediction)]."
_BRIGHT = 32  # a channel of a visible colour reaches this, and a few labels do not
_VOIDS = {255, 999, 9999, 65_535, -1, -2, -9, -99, -100, -128, -255, -999, -9999, -32_768}
_PICTURE = 8  # the shortest side


def refuse_cases(values: Any, name: str) -> None:
    """Pooling a list of masks would let the large cases hide the small ones."""
    is_list = isinstance(values, list | tuple) or getattr(values, "dtype", None) == np.dtype(object)
    first: Any = (
        next(iter(values)) if is_list and getattr(values, "ndim", 1) == 1 < len(values) else None
    )
    is_array = hasattr(first, "__array__") or hasattr(first, "__array_interface__")
    if is_array and np.ndim(first):
        raise ValueError(
            f"{name} is a list of {len(values):,} masks. {_EACH} If they are the slices of one "
            f"volume, pass np.stack({name})."
        )


def refuse_extra_axes(image: NDArray[Any], name: str) -> None:
    """Every axis must be a direction in space: not cases, classes or colours."""
    whole = image.shape
    while image.ndim > 3 and len(image) == 1:
        image = image[0, ..., 0] if image.ndim > 4 and image.shape[-1] == 1 else image[0]
    if image.ndim < 3:
        return
    for axis in (0, -1):
        if _is_one_hot(np.moveaxis(image, axis, 0)):
            at = axis if axis else len(whole) - image.ndim
            raise ValueError(
                f"{name} has one channel per class along axis {at} (one-hot, or probabilities). "
                f"Pass the label map {name}.argmax(axis={at}), or one class's channel."
            )
    if image.ndim > 3:
        raise ValueError(
            f"{name} has shape {whole}, but one case has at most 3 axes, so another must be a "
            f"batch or channels. {_EACH} For one volume, drop the extra axis."
        )
    if _is_picture(image):
        raise ValueError(
            f"{name} has shape {whole}, like a picture with RGB colour channels. Give each colour "
            "a label, or keep one: (picture == colour).all(axis=-1). If it is a thin volume, pass "
            "it with the slices first, as booleans or as int32 labels."
        )


def _is_one_hot(channels: NDArray[Any]) -> bool:
    corner = np.moveaxis(channels, 0, -1)[(0,) * (channels.ndim - 1)]
    if len(channels) < 2 or channels[0].size < 2 or abs(float(corner.sum()) - 1) > 0.01:
        return False
    varies = np.ptp(channels.argmax(axis=0)) > 0 or channels.max() < 1
    is_short = len(channels) <= 4 and channels[0].size >= _PICTURE**2  # all of it is background
    return bool((varies or is_short) and np.allclose(channels.sum(axis=0), 1, atol=0.01))


def _is_picture(image: NDArray[Any]) -> bool:
    *sides, channels = image.shape
    if len(image) in (3, 4) and image.dtype == np.uint8 and image.max() >= _BRIGHT:
        return True
    if channels in (3, 4) and image.max() >= _BRIGHT:
        return True
    if channels not in (2, 3, 4) or min(sides) < _PICTURE:
        return False
    is_opaque = channels != 3 and image[..., -1].all()
    is_grey = channels == 3 and image.any() and (image == image[..., :1]).all()
    # Matplotlib reads a PNG as floats from 0 to 1.
    return bool(is_opaque or is_grey or channels > 2 and image.dtype == np.float32)


def refuse_misplaced_layers(stack: NDArray[Any], name: str) -> None:
    """A stack of one mask per label has its labels first, and holds one case."""
    for axis in (1, -1) if stack.ndim > 2 and not _is_one_hot(stack) else ():
        if _is_one_hot(np.moveaxis(stack, axis, 0)):
            raise ValueError(
                f"{name} has its channels along axis {axis}, but fuzzy=True needs them first. "
                f"For one case, pass np.moveaxis({name}, {axis}, 0). For a batch: {_EACH}"
            )
    if stack.ndim > 4:
        raise ValueError(f"{name} has shape {stack.shape}, so one axis is a batch. {_EACH}")


def refuse_class_layers(image: NDArray[Any], name: str) -> None:
    """One-hot layers that leave out the background would pass for a volume with one label."""
    image = np.squeeze(image)
    axis = int(np.argmin(image.shape)) if image.ndim == 3 else 1
    if axis == 1 or 2 * image.shape[axis] > sorted(image.shape)[1] or image.max() != 1:
        return
    layers = np.moveaxis(image, axis, 0)
    if np.count_nonzero(layers.any(axis=(1, 2))) > 1 and layers.sum(axis=0).max() == 1:
        raise ValueError(
            f"{name} looks like one-hot layers, one per class, not a label map. Put that axis "
            "first and pass fuzzy=True; for a volume with one label, use dice or jaccard."
        )


def refuse_void(truth: NDArray[Any], prediction: NDArray[Any], declared: Collection[Any]) -> None:
    """Data sets mark unlabelled pixels with a number such as 255 or -1. No model predicts those."""
    for void in _VOIDS.intersection([int(truth.min()), int(truth.max())]).difference(declared):
        counts_up_to_it = void > 0 and (truth == void - 1).any()
        if not counts_up_to_it and not (prediction == void).any():
            raise ValueError(
                f"truth has the label {void}, which prediction never uses. If it marks unlabelled "
                f"pixels, leave them out: keep = truth != {void}, then pass truth[keep] and "
                "prediction[keep]. If it is a structure, give it a small positive label."
            )


def refuse_other_white(truth: NDArray[Any], prediction: NDArray[Any]) -> None:
    """A mask that was saved as a picture has 255 where it had 1."""
    white = int(prediction.max())
    if white in (255, 65_535) and 0 < truth.max() < white and np.isin(prediction, (0, white)).all():
        raise ValueError(
            f"prediction holds only 0 and {white}, a label that truth never uses. Number the "
            "structures the same way in both; for a single one, pass truth > 0 and prediction > 0."
        )
