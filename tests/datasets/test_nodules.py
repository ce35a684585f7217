"""Expected values are pylidc 0.2.3's: `Annotation.boolean_mask`, `diameter` and `malignancy`."""

from itertools import combinations

import numpy as np
import pytest

from bmeg_eval import datasets

# Name: first annotation, spacing, voxels, diameters, malignancy.
PYLIDC = {
    "large": (84, (2.5, 0.703125), [5905, 4613, 4955, 5498], [32.21, 33.19, 31.96, 33.67], "5554"),
    "small": (1819, (2.5, 0.625), [110, 88, 133, 171], [6.99, 5.59, 7.91, 8.5], "2131"),
    "agreed": (
        1465,
        (2.5, 0.703125),
        [3273, 2975, 3253, 3454],
        [21.88, 20.68, 22.2, 21.28],
        "2455",
    ),
    "disputed": (23, (3, 0.698), [723, 740, 464, 1081], [17.11, 16.47, 13.71, 17.28], "3313"),
}


@pytest.mark.parametrize("name", PYLIDC)
def test_masks_and_ratings_agree_with_pylidc(name):
    first, (depth, pixel), voxels, diameters, malignancy = PYLIDC[name]
    nodule = datasets.load_nodules()[name]
    assert nodule.masks.dtype == bool
    assert nodule.masks.sum(axis=(1, 2, 3)).tolist() == voxels
    assert nodule.spacing == (depth, pixel, pixel)

    rows = datasets.load_nodule_ratings().loc[first : first + 3]
    assert set(rows["patient"]) == {nodule.patient}
    same = datasets.load_nodule_ratings().query(f"nodule == {rows['nodule'].iloc[0]}")
    assert same.index.equals(rows.index)
    assert rows["diameter_mm"].tolist() == diameters
    assert "".join(map(str, rows["malignancy"])) == malignancy
    np.testing.assert_allclose(rows["volume_mm3"], np.array(voxels) * depth * pixel**2, atol=0.06)


def test_the_four_masks_share_one_grid():
    pairs = combinations(datasets.load_nodules()["large"].masks, 2)
    dice = [2 * (a & b).sum() / (a.sum() + b.sum()) for a, b in pairs]
    assert (min(dice), max(dice)) == pytest.approx((0.839, 0.903), abs=5e-4)


@pytest.mark.parametrize("name", PYLIDC)
def test_spacing_follows_the_axes_and_leaves_a_margin(name):
    nodule = datasets.load_nodules()[name]
    voxels = np.argwhere(nodule.masks.any(axis=0))
    margins = np.array([voxels.min(axis=0), nodule.masks.shape[1:] - voxels.max(axis=0) - 1])
    assert (margins == np.ceil(8 / np.array(nodule.spacing))).all()


def test_every_annotation_is_there():
    ratings = datasets.load_nodule_ratings()
    assert len(ratings) == 6859
    assert (ratings.groupby("nodule")["scan"].nunique() == 1).all()
    assert ratings.notna().all(axis=None)
    assert ratings.loc[:, "subtlety":"texture"].isin([1, 2, 3, 4, 5]).all(axis=None)
    fractions = ratings.loc[:, "roundness":"centre_z"]
    assert ((fractions >= 0) & (fractions <= 1)).all(axis=None)
