"""The cropped, surface-only search against every pair of voxels."""

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist

from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.metrics import segmentation as seg
from bmeg_eval.metrics.segmentation import geometry

HAUSDORFFS = [seg.hausdorff_distance, seg.hausdorff_distance_95, seg.average_hausdorff_distance]


def blobs(rng, shape):
    field = ndimage.gaussian_filter(rng.random(shape), 1.5)
    return field > np.quantile(field, rng.uniform(0.3, 0.95))


def plain_distances(first, second, spacing, surface):
    if surface:
        first, second = (
            m & ~ndimage.binary_erosion(m.squeeze()).reshape(m.shape) for m in (first, second)
        )
    table = cdist(np.argwhere(first) * spacing, np.argwhere(second) * spacing)
    return table.min(axis=1), table.min(axis=0)


@pytest.mark.parametrize("cost", [0, 10**9], ids=["tree", "transform"])
@pytest.mark.parametrize("shape", [(40,), (14, 17), (1, 9, 12), (7, 9, 8)], ids=str)
def test_both_searches_equal_the_plain_one(shape, cost, monkeypatch):
    monkeypatch.setattr(geometry, "_VOXELS_PER_QUERY", cost)
    rng = np.random.default_rng(0)
    for margin, order in [(0, "C"), (2, "C"), (1, "F")]:
        pair = [np.asarray(np.pad(blobs(rng, shape), margin), order=order) for _ in range(2)]
        spacing = rng.uniform(0.3, 3, len(shape))
        for surface in (False, True):
            there, back = plain_distances(*pair, spacing, surface)
            both, options = np.r_[there, back], {"spacing": spacing, "surface": surface}
            assert [
                seg.hausdorff_distance(*pair, **options),
                seg.hausdorff_distance(*pair, directed=True, **options),
                seg.average_hausdorff_distance(*pair, **options),
                seg.average_hausdorff_distance(*pair, combine="pooled", **options),
            ] == pytest.approx(
                [both.max(), there.max(), max(there.mean(), back.mean()), both.mean()]
            )
        hd80 = seg.hausdorff_distance_95(*pair, spacing=spacing, percentile=80)
        assert hd80 == pytest.approx(np.percentile(both, 80))


@pytest.mark.parametrize("metric", HAUSDORFFS)
def test_an_empty_mask_is_infinitely_far_and_two_are_undefined(metric):
    empty = np.zeros((4, 4))
    with pytest.warns(UndefinedMetricWarning, match="prediction is empty"):
        assert metric(np.eye(4), empty) == np.inf
    with pytest.warns(UndefinedMetricWarning, match="truth is empty"):
        assert metric(empty, np.eye(4)) == np.inf
    with pytest.warns(UndefinedMetricWarning, match="both masks are empty"):
        assert np.isnan(metric(empty, empty))


def test_a_cut_that_empties_one_mask_follows_the_same_rule():
    with pytest.warns(UndefinedMetricWarning, match="prediction is empty"):
        assert seg.hausdorff_distance([1, 0], [0.5, 0], alpha_levels=2) == np.inf


def test_rounding_does_not_drop_a_voxel_from_its_cut():
    assert seg.hausdorff_distance([1, 0.8], [1, 0.1 + 0.7], alpha_levels=5) == 0


def test_mahalanobis_needs_spread_along_every_axis():
    flat = np.zeros((3, 4, 4))
    flat[1, :3, :3] = 1
    with pytest.warns(UndefinedMetricWarning, match="single slice"):
        assert np.isnan(seg.mahalanobis_distance(flat, np.roll(flat, 1, axis=2)))
    assert seg.mahalanobis_distance([1, 1, 1, 0, 0], [0, 0, 1, 1, 1]) == pytest.approx(2)


@pytest.mark.parametrize("spacing", [2, [1], [1, 0], [1, -1], [1, np.nan], [1, 1, 1]], ids=str)
def test_spacing_needs_one_positive_size_per_axis(spacing):
    with pytest.raises(ValueError, match="spacing"):
        seg.hausdorff_distance(np.eye(2), np.eye(2), spacing=spacing)


@pytest.mark.parametrize("metric", [*HAUSDORFFS, seg.mahalanobis_distance])
def test_a_probability_map_is_refused(metric):
    with pytest.raises(ValueError, match="prediction has 0.4 at position 1.*threshold"):
        metric([1, 0], [1, 0.4])


@pytest.mark.parametrize("levels", [0, 2.5, 10**9])
def test_alpha_levels_are_a_modest_count(levels):
    with pytest.raises(ValueError, match="alpha_levels"):
        seg.hausdorff_distance([1, 0], [1, 0.4], alpha_levels=levels)
