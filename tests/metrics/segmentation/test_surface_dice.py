import numpy as np
import pytest
from scipy.ndimage import binary_erosion
from scipy.spatial.distance import cdist

from bmeg_eval.metrics.segmentation import surface_dice


@pytest.mark.parametrize("shape", [(14, 17), (6, 9, 8)])
@pytest.mark.parametrize("fill", [0.05, 0.8])
def test_it_equals_a_count_over_every_pair_of_surface_voxels(shape, fill):
    masks = np.random.default_rng(0).random((2, *shape)) < fill
    spacing = [2.5, 0.7, 0.6][: len(shape)]
    apart = cdist(*(np.argwhere(mask & ~binary_erosion(mask)) * spacing for mask in masks))
    nearest = np.r_[apart.min(axis=0), apart.min(axis=1)]
    for tolerance in (0, 1, 2.6):
        found = surface_dice(*masks, tolerance=tolerance, spacing=spacing)
        assert found == pytest.approx(np.mean(nearest <= tolerance))


def test_a_distance_equal_to_the_tolerance_counts_despite_rounding():
    assert surface_dice([1, 0, 0, 0], [0, 0, 0, 1], tolerance=0.3, spacing=[0.1]) == 1


def test_a_missed_object_scores_0_without_a_warning():
    assert surface_dice(np.eye(4), np.zeros((4, 4)), tolerance=100) == 0


def test_a_negative_tolerance_is_refused():
    with pytest.raises(ValueError, match="tolerance is -1"):
        surface_dice(np.eye(4), np.eye(4), tolerance=-1)


def test_a_lesion_one_slice_thick_is_all_surface():
    truth, prediction = np.zeros((2, 5, 9, 9), dtype=bool)
    truth[2, 1:8, 1:8] = prediction[2, 2:5, 2:5] = True
    assert surface_dice(truth, prediction, tolerance=0) == 2 * 9 / (49 + 9)
    assert surface_dice(truth[2], prediction[2], tolerance=1) == 0.34375  # as MONAI gives
