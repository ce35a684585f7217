"""Pairing masks by file name, and reading them one case at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval._shared.folders import legible
from bmeg_eval.reading.masks import Mask, grid_difference, mask_files, read_mask
from bmeg_eval.reading.options import option
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution
from bmeg_eval.report.wording import counted


@dataclass(frozen=True, eq=False)
class Pair:
    """One case's truth and one model's mask, on one grid."""

    case: str
    model: str
    truth: Mask  # its spacing serves both
    prediction: Mask | None  # None if there is no file


@dataclass(eq=False)
class Folders:
    """The masks of the truth and of each model, by case."""

    truth: dict[str, Path]
    models: dict[str, dict[str, Path]] = field(default_factory=dict)
    cautions: list[Caution] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def find_folders(parent: Path, request: Request) -> Folders:
    """A case is a mask in the truth's folder. Every file that has no partner is counted."""
    paths = {name: _folder(parent, name) for name in [request.truth, *request.pred]}
    if any(paths[name].samefile(paths[request.truth]) for name in request.pred):
        raise ValueError(f"The folder {request.truth!r} is chosen for two roles. Choose another.")
    found = {name: mask_files(path) for name, path in paths.items()}
    folders = Folders(found[request.truth][0])
    for name, (masks, others) in found.items():
        if not masks:
            raise ValueError(
                f"The folder {name!r} has no PNG, TIFF, NumPy or NIfTI file"
                + f", only {listed(others, 3)}" * bool(others)
                + ". Save each case's mask there, in one of those formats."
            )
        if others:
            folders.notices.append(f"In {name!r}, these are not masks: {listed(others)}.")
    for given in request.pred:
        name = legible(given)
        masks = folders.models[name] = found[given][0]
        absent = [case for case in folders.truth if case not in masks]
        spare = [case for case in masks if case not in folders.truth]
        if len(absent) == len(folders.truth):
            raise ValueError(
                f"No mask in {name!r} ({listed(spare, 3)}) has the name of one in "
                f"{request.truth!r} ({listed(absent, 3)}). Give a case one name in both."
            )
        if absent:
            text = f"has no file for {len(absent):,} of {counted(len(folders.truth), 'case')}"
            full = f"{name}: it {text} ({listed(absent)}). Each is scored as an empty mask."
            folders.cautions.append(Caution(full, f"{name!r} {text}"))
        if spare:
            text = f"{name}: {counted(len(spare), 'mask')} with no truth could not be scored"
            folders.cautions.append(Caution(f"{text} ({listed(spare)})."))
        if any(_is_nifti(masks[c]) != _is_nifti(folders.truth[c]) for c in masks if c not in spare):
            text = f"{name}: NIfTI is paired with a format that does not say which axis is which."
            folders.cautions.append(Caution(f"{text} Check that no mask is turned or flipped."))
    return folders


def pairs(folders: Folders, request: Request) -> Iterator[Pair]:
    """Only one truth and one prediction are in memory at a time."""
    if not all(text.lstrip("-").isdecimal() for text in request.missing):
        raise ValueError(f"For masks, {option('missing')} is a label's number, such as 255.")
    numbers: dict[tuple[int, ...], int] = {}
    for done, (case, path) in enumerate(folders.truth.items()):
        request.progress(f"Case {done + 1:,} of {len(folders.truth):,}", done / len(folders.truth))
        truth = read_mask(path)
        _refuse_another_palette(truth, numbers, case)
        void = np.isin(truth.labels, list(map(int, request.missing))) if request.missing else None
        for model, files in folders.models.items():
            prediction = read_mask(files[case]) if case in files else None
            if prediction is not None:
                _refuse_another_grid(truth, prediction, f"{request.truth!r} and {model!r}", case)
                _refuse_another_palette(prediction, numbers, case)
            spacing = truth.spacing or (prediction.spacing if prediction else None)
            spaced = replace(truth, spacing=_spacing(spacing, truth, request.spacing, case))
            if void is not None:
                spaced = replace(spaced, labels=np.where(void, 0, truth.labels))
                if prediction is not None:
                    prediction = replace(prediction, labels=np.where(void, 0, prediction.labels))
            yield Pair(case, model, spaced, prediction)


def _folder(parent: Path, name: str) -> Path:
    if not parent.is_dir():
        raise NotADirectoryError(
            f"{str(parent)!r} is not a folder. Name the one that holds the folders of masks."
        )
    for path in (parent / Path(name).expanduser(), Path(name)):
        if path.is_dir():
            return path
    inside = sorted(path.name for path in parent.iterdir() if path.is_dir())
    raise FileNotFoundError(
        f"There is no folder {name!r} in {str(parent)!r}. It holds {listed(inside, 20) or 'none'}."
    )


def _is_nifti(path: Path) -> bool:
    return path.name.lower().endswith((".nii", ".nii.gz"))


def _refuse_another_grid(truth: Mask, prediction: Mask, folders: str, case: str) -> None:
    if difference := grid_difference(truth, prediction):
        raise ValueError(
            f"The grids of case {case!r} differ: {folders} have {difference}. Resample the "
            "prediction onto the truth's grid, by nearest neighbour."
        )


def _refuse_another_palette(mask: Mask, numbers: dict[tuple[int, ...], int], case: str) -> None:
    """`numbers` gathers the label of each colour, from every mask so far."""
    known = dict(numbers)
    numbers |= {colour: label for label, colour in mask.palette.items()}
    if any(known.get(c, numbers[c]) != numbers[c] for c in mask.palette.values()):
        raise ValueError(
            f"A mask of case {case!r} numbers its colours unlike the others. Save them all as RGB."
        )


def _spacing(
    stated: tuple[float, ...] | None, truth: Mask, given: list[float], case: str
) -> tuple[float, ...] | None:
    axes = truth.labels.ndim
    if not given:
        return stated
    if len(given) not in (1, axes) or min(given) <= 0:
        raise ValueError(
            f"Case {case!r} has {axes} axes. For {option('spacing')}, give a size above 0 for each "
            "of them, in the array's order, or one for all."
        )
    sizes = tuple(given * (axes // len(given)))
    if stated and not np.allclose(stated, sizes, rtol=1e-3, atol=0):
        raise ValueError(
            f"The header of case {case!r} gives voxels of {' x '.join(f'{s:.4g}' for s in stated)} "
            f"mm. Leave out {option('spacing')}, or mend the header."
        )
    return sizes
