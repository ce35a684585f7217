"""Label maps from PNG, TIFF, NumPy and NIfTI files, with the grid that their headers give."""

import math
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval._shared.folders import legible

MAX_VOXELS = 1_000_000_000
COLOUR = 1 << 24  # a colour's label is this plus its six hexadecimal digits
_MM = {"m": 1e3, "meter": 1e3, "cm": 10.0, "mm": 1.0, "nm": 1e-6}
_MM |= dict.fromkeys(["micron", "microns", "micrometer", "um", "µm", "μm", r"\u00B5m"], 1e-3)
_INVERTING = np.arange(255, -1, -1).repeat(3).reshape(-1, 3)


class _Refusal(ValueError):
    """The file was understood, and is not a label map. The text follows the file's name."""


@dataclass(frozen=True, eq=False)
class Mask:
    """Whole numbers on two or three axes. 0 is the background."""

    labels: NDArray[Any]
    spacing: tuple[float, ...] | None = None  # millimetres along each axis
    affine: Floats | None = None  # from a voxel's index to its place in the scanner
    palette: dict[int, tuple[int, ...]] = field(default_factory=dict)  # of the labels in use


def mask_files(folder: Path) -> tuple[dict[str, Path], list[str]]:
    """The masks in a folder by case, which is the name less its ending; and the other files."""
    masks: dict[str, Path] = {}
    others = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.lower() in ("thumbs.db", "desktop.ini"):
            continue
        ending = _ending(path)
        if not ending or path.is_dir() or _holds_probabilities(path):
            others.append(path.name)
        elif masks.setdefault(case := legible(path.name[: -len(ending)]), path) != path:
            raise ValueError(
                f"{masks[case].name!r} and {path.name!r} in {folder.name!r} are both the case "
                f"{case!r}. Keep one of them."
            )
    return masks, others


def read_mask(path: Path) -> Mask:
    """One case. An axis of length 1 is dropped, and each colour of a picture is a label."""
    name = f"{path.parent.name}/{path.name}"
    try:
        return _checked(_READERS[_ending(path)](path))
    except _Refusal as error:
        raise ValueError(f"{name!r} {error}") from None
    except MemoryError:
        raise
    except Exception as error:  # each library has its own kinds, for a damaged file
        raise ValueError(f"{name!r} cannot be read as a mask ({error}). Save it again.") from None


def label_name(label: int) -> str:
    """A number, or a colour as #ff0000."""
    return f"#{label - COLOUR:06x}" if COLOUR <= label < 2 * COLOUR else str(label)


def grid_difference(first: Mask, second: Mask) -> str:
    """Why two masks cannot be laid over each other, or "" if they can."""
    if first.labels.shape != second.labels.shape:
        return f"shapes {_sizes(first.labels.shape)} and {_sizes(second.labels.shape)}"
    if first.spacing and second.spacing and not np.allclose(first.spacing, second.spacing, 1e-3, 0):
        return f"voxels of {_sizes(first.spacing)} mm and {_sizes(second.spacing)} mm"
    if first.affine is not None and second.affine is not None:
        gap, voxel = np.abs(first.affine - second.affine), min(first.spacing or [1.0])
        if gap[:3, :3].max() > 2e-3 * max(first.spacing or [1.0]):
            return "axes that point in different directions"
        if gap[:3, 3].max() > voxel / 10:
            return f"origins {math.hypot(*gap[:3, 3]):.3g} mm apart"
    return ""


def _sizes(sizes: tuple[float, ...]) -> str:
    return " x ".join(f"{size:.6g}" for size in sizes)


def _ending(path: Path) -> str:
    return next((ending for ending in _READERS if path.name.lower().endswith(ending)), "")


def _holds_probabilities(path: Path) -> bool:
    """nnU-Net saves such a file beside each mask."""
    if _ending(path) != ".npz" or not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as file:
        return file.namelist() in (["probabilities.npy"], ["softmax.npy"])


def _check_size(shape: tuple[int, ...]) -> None:
    if math.prod(shape) > MAX_VOXELS:
        raise _Refusal(f"is {_sizes(shape)}, and the limit is {MAX_VOXELS:,} voxels. Crop it.")


def _checked(mask: Mask) -> Mask:
    labels, spacing = mask.labels, mask.spacing
    if labels.ndim > 2:
        long = [size > 1 for size in labels.shape]
        spacing = spacing and tuple(size for size, kept in zip(spacing, long, strict=False) if kept)
        labels = labels.squeeze()
    if labels.ndim not in (2, 3) or not labels.size or labels.dtype.kind not in "biuf":
        raise _Refusal(
            f"holds {labels.dtype} in the shape {mask.labels.shape}, but a mask is numbers on 2 or "
            "3 axes. Save one file for each case, and take the argmax of any channels."
        )
    if labels.dtype.kind == "f":
        rounded = np.rint(labels)  # NIfTI may store whole numbers scaled, and so inexactly
        if not (whole := (np.abs(labels - rounded) < 0.01) & (np.abs(labels) < 2**31)).all():
            raise _Refusal(
                f"holds {labels[~whole][0]:.6g}, but labels are whole numbers. Apply a threshold "
                "or argmax first, and resize masks by nearest neighbour."
            )
        labels = rounded.astype(np.int32)
    if spacing and not all(0 < size < math.inf for size in spacing):
        raise _Refusal(f"has voxels of {_sizes(spacing)} mm. Mend its header.")
    return replace(
        mask, labels=labels.astype(np.uint8) if labels.dtype == bool else labels, spacing=spacing
    )


def _from_channels(pixels: NDArray[Any]) -> NDArray[Any]:
    """Grey, grey and alpha, RGB or RGBA along the last axis. What is transparent is background."""
    if pixels.dtype != np.uint8:
        raise _Refusal("has colours of more than 8 bits. Save it with one number for each pixel.")
    colours = pixels[..., : 3 if pixels.shape[-1] > 2 else 1]
    labels: NDArray[Any] = colours[..., 0]
    if (colours != colours[..., :1]).any():
        packed = colours @ np.array([1 << 16, 1 << 8, 1], dtype=np.int32)
        grey = (colours == colours[..., :1]).all(axis=-1)
        labels = np.where(grey, labels, packed + COLOUR)
    if pixels.shape[-1] in (2, 4) and (alpha := pixels[..., -1]).min() < 255:
        if not labels[alpha > 0].any():  # drawn in black on a clear sheet
            return alpha
        drawn = (labels != 0) & (alpha > 0)
        shades = np.unique(labels[drawn].astype(np.int64) * 256 + alpha[drawn])
        if len(shades) > len(np.unique(labels[drawn])) + 1:  # each colour may have its own opacity
            raise _Refusal("has soft, partly transparent edges. Apply a threshold to its alpha.")
        labels = np.where(alpha > 0, labels, 0)
    return labels


def _picture(path: Path) -> Mask:
    from PIL import Image

    with Image.open(path) as image:
        if image.format == "JPEG":
            raise _Refusal("is a JPEG, which blurs the labels. Save the original mask as PNG.")
        pixels = np.asarray(image)
        if image.mode != "P":
            return Mask(_from_channels(pixels) if pixels.ndim == 3 else pixels)
        image.apply_transparency()
        colours = np.array(image.getpalette("RGBA"), dtype=np.uint8).reshape(-1, 4)
    if np.array_equal(colours[:, :3], _INVERTING):  # ImageJ's way to show a mask, not its values
        return Mask(pixels)
    if (colours[:, :3] == colours[:, :1]).all():  # a grey picture, stored compactly
        return Mask(_from_channels(colours[pixels]))
    return _from_palette(pixels, colours)


def _from_palette(pixels: NDArray[Any], colours: NDArray[Any]) -> Mask:
    """The numbers are the labels. But a program that chose them need not have given black the 0."""
    used, numbers = np.unique(pixels), np.arange(len(colours))
    blank = used[(colours[used, 3] == 0) | ~colours[used, :3].any(axis=1)]
    if len(blank) and blank[0] != 0 and colours[0, 3] and colours[0, :3].any():
        numbers[0], numbers[blank] = blank[0], 0
    palette = {int(numbers[at]): tuple(colours[at, :3]) for at in used}
    return Mask(numbers.astype(np.uint8)[pixels], palette=palette)


def _tiff(path: Path) -> Mask:
    import tifffile
    from PIL import Image, ImageSequence

    with tifffile.TiffFile(path) as file:
        if len(file.series) > 1:
            raise _Refusal("holds several images. Save each case as one image or one whole stack.")
        series, page = file.series[0], file.pages.first
        _check_size(series.shape)
        if "C" in series.axes:
            raise _Refusal("has channels. Save one label map, with a number for each label.")
        if page.compression in tifffile.TIFF.DECOMPRESSORS:
            pixels = series.asarray()
            pixels = (
                np.moveaxis(pixels, series.axes.index("S"), -1) if "S" in series.axes else pixels
            )
        else:  # LZW, which many drawing programs write
            with Image.open(path) as image:
                pixels = np.squeeze([np.asarray(each) for each in ImageSequence.Iterator(image)])
        if "S" in series.axes and file.is_shaped and series.axes[0] == "S":
            return Mask(np.moveaxis(pixels, -1, 0))  # tifffile takes 3 or 4 slices for colours
        labels = _from_channels(pixels) if "S" in series.axes else pixels
        return Mask(labels, _tiff_spacing(file, labels.ndim))


def _tiff_spacing(file: Any, axes: int) -> tuple[float, ...] | None:
    """As OME or ImageJ state it. A plain TIFF's resolution is only a size for printing."""
    from xml.etree import ElementTree

    if file.is_ome:
        pixels = ElementTree.fromstring(file.ome_metadata).find(".//{*}Pixels")
        stated = {} if pixels is None else pixels.attrib
        keys = [f"PhysicalSize{axis}" for axis in "ZYX"[-axes:]]
        if all(key in stated for key in keys):
            return tuple(float(stated[key]) * _MM[stated.get(f"{key}Unit", "µm")] for key in keys)
    elif (stated := file.imagej_metadata or {}).get("unit") in _MM:
        across, down = file.pages.first.resolution
        sizes = {"zunit": stated.get("spacing", 1.0), "yunit": 1 / down, "unit": 1 / across}
        used = [(size, stated.get(key, stated["unit"])) for key, size in sizes.items()][-axes:]
        if all(unit in _MM for _, unit in used):
            return tuple(float(size) * _MM[unit] for size, unit in used)
    return None


def _numpy(path: Path) -> Mask:
    if _ending(path) == ".npy":
        labels = np.load(path, mmap_mode="r")
        _check_size(labels.shape)
    else:
        with np.load(path) as stored:
            if len(stored) != 1:
                raise _Refusal(f"holds the arrays {stored.files}. Save the mask alone.")
            labels = stored[stored.files[0]]
    if labels.ndim == 3 and labels.shape[-1] in (3, 4) and labels.max() >= 128:
        raise _Refusal(
            "may be a colour picture or a volume of few slices. Save a picture as PNG, and a "
            "volume with its slices on the first axis."
        )
    return Mask(np.array(labels))


def _nifti(path: Path) -> Mask:
    import nibabel

    image: Any = nibabel.load(path)
    _check_size(image.shape)
    header = image.header
    millimetres = _MM.get(header.get_xyzt_units()[0], 1.0)
    placed = header["sform_code"] or header["qform_code"]
    if math.prod(image.shape[3:]) > 1:
        raise _Refusal(f"is {_sizes(image.shape)}. Take the argmax of its channels or times.")
    sizes = tuple(map(float, header.get_zooms()[:3]))
    by_affine = tuple(np.linalg.norm(image.affine[:3, : len(sizes)], axis=0).tolist())
    # The header says it twice, and sides of exactly 1 are what is left where nobody said it.
    if not np.allclose(sizes, by_affine, 0.01, 0) and not np.allclose(by_affine, 1):
        if not np.allclose(sizes, 1):
            raise _Refusal(
                f"has voxels of {_sizes(sizes)} by its pixdim, but {_sizes(by_affine)} by its "
                "affine. Mend its header."
            )
        sizes = by_affine
    return Mask(
        np.asarray(image.dataobj),
        tuple(size * millimetres for size in sizes),
        image.affine * millimetres if placed else None,
    )


_READERS: dict[str, Callable[[Path], Mask]] = {
    ".png": _picture,
    ".ome.tif": _tiff,
    ".ome.tiff": _tiff,
    ".tif": _tiff,
    ".tiff": _tiff,
    ".npy": _numpy,
    ".npz": _numpy,
    ".nii": _nifti,
    ".nii.gz": _nifti,
}
