"""Lung nodules as radiologists outlined and rated them in LIDC-IDRI."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bmeg_eval.datasets._files import data_file, stored_table


@dataclass(frozen=True, eq=False)
class Nodule:
    """One nodule, outlined by four radiologists."""

    patient: str
    masks: NDArray[np.bool_]  # axes: radiologist, slice, row, column
    spacing: tuple[float, ...]  # millimetres between slices, rows and columns


def load_nodules() -> dict[str, Nodule]:
    """Four lung nodules ("large", "small", "agreed", "disputed"): `masks`, `spacing`, `patient`.

    `masks[i]` is radiologist i's 3-D mask, with at least 8 mm of background on every side. The
    same i need not be the same person in another nodule. There are no CT pixels.

    From LIDC-IDRI (Armato et al., Medical Physics 38:915-931, 2011).

    >>> nodule = load_nodules()["large"]
    >>> nodule.masks.sum(axis=(1, 2, 3)).tolist(), nodule.spacing
    ([5905, 4613, 4955, 5498], (2.5, 0.703125, 0.703125))
    """
    with np.load(data_file("nodules.npz")) as stored:
        names = [key.removesuffix("/masks") for key in stored if key.endswith("/masks")]
        return {
            name: Nodule(
                patient=stored[f"{name}/patient"].item(),
                masks=stored[f"{name}/masks"],
                spacing=tuple(stored[f"{name}/spacing"].tolist()),
            )
            for name in names
        }


def load_nodule_ratings() -> pd.DataFrame:
    """6,859 annotations, each one radiologist's view of one lung nodule.

    Rows whose outlines overlap share a `nodule` number. Keep each `patient` within one fold; a few
    have more than one `scan`. Computed from the outline: `diameter_mm`, `volume_mm3`, `roundness`,
    and the place in the scan, from 0 to 1 (`centre_x`, `centre_y`, `centre_z`). Rated from 1 to 5:
    `subtlety`, `sphericity`, `margin`, `lobulation`, `spiculation`, `texture` and `malignancy`,
    which is suspicion, not a biopsy result. `calcification` is a category (6 means none).

    From LIDC-IDRI (Armato et al., Medical Physics 38:915-931, 2011).

    >>> load_nodule_ratings().loc[84:87, "patient"].unique().tolist()
    ['LIDC-IDRI-0001']
    """
    return stored_table("nodule_ratings.csv.gz", "annotation")
