"""Types, padding and headings that must not change a score. Expected values are by hand."""

import math
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from bmeg_eval import KNN, accuracy
from bmeg_eval.metrics import InputWarning, ranking, regression, segmentation, signals, text
from bmeg_eval.metrics.classification import net_benefit
from bmeg_eval.validation import bootstrap, mcnemar, paired_bootstrap

CUBE = np.pad(np.ones((7, 7, 7), "u1"), 5)
Y = np.array([0, 1] * 20)
DAYS = pd.Series(pd.to_timedelta([1, 2, 4], unit="D"))


@pytest.mark.parametrize("size", [0.8, 0.3, 1.1, 1 / 3])
def test_a_voxel_size_from_an_image_header_meets_its_tolerance(size):
    moved, spacing = np.roll(CUBE, 2, 0), tuple(np.float32([size] * 3))
    assert segmentation.surface_dice(CUBE, moved, tolerance=2 * size, spacing=spacing) == 1


@pytest.mark.parametrize("threshold", [0.6, 6 * 0.1, np.float32(0.6)])
def test_a_computed_threshold_treats_the_risk_that_equals_it(threshold):
    assert net_benefit([1, 1, 0, 0], [0.6, 0.6, 0.2, 0.2], threshold=threshold) == 0.5


@pytest.mark.parametrize("padding", ["", " ", None, math.nan])
def test_a_blank_among_references_is_none(padding):
    references = [["the cat sat on the big red mat today", padding]]
    assert text.bleu(references, ["the cat sat on"]) == pytest.approx(math.exp(1 - 9 / 4))


def test_a_table_of_similarities_is_read_by_its_index():
    values = [[1, 0.9, 0.2], [0.9, 1, 0.4], [0.2, 0.4, 1]]
    for ids in ([1, 2, 3], list("abc")):
        assert ranking.diversity(pd.DataFrame(values, ids, ids), [ids[:2]]) == pytest.approx(0.1)


def test_decimals_are_numbers_and_clicks_may_repeat():
    assert regression.mean_absolute_error([Decimal("1.5"), Decimal(2)], [1, 2]) == 0.25
    assert ranking.recall_at_k([[17, 17, 40]], [[17]], k=1) == 0.5


@pytest.mark.parametrize("heading", ["PatientID", "patient", "No.", "MRN", "subj", "Sample no"])
def test_a_column_of_ids_is_no_rater(heading):
    with pytest.raises(ValueError, match=f"{heading}', which would count as a rater"):
        regression.intraclass_correlation(pd.DataFrame({"Valid": [3, 4], heading: [1, 2]}))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: regression.mean_absolute_error(DAYS, DAYS.astype("m8[s]")), "durations"),
        (lambda: regression.mean_absolute_error(list(DAYS), [1, 2, 3]), "durations"),
        (lambda: ranking.recall_at_k([[0, 0, 0, 0, 1]], [[4, 2]], k=2), "rows of grades"),
        (lambda: ranking.ndcg(np.array([[3, 2, 0, 0, 1]]), [[1, 4, 3]]), "rows of grades"),
        (lambda: ranking.recall_at_k([[False, True]], [[1]], k=1), "rows of grades"),
        (lambda: ranking.recall_at_k([[1, -1], [3, 4]], [[1], [3]], k=1), "padding"),
        (lambda: ranking.precision_at_k([[1]], [[(1, 0.9), (2, 0.2)]], k=1), "id with a score"),
        (lambda: segmentation.multilabel_dice(CUBE, CUBE * 255), "only 0 and 255"),
        (lambda: segmentation.dice(CUBE, CUBE / np.float32(255)), "divided by 255"),
        (lambda: signals.dice_coefficient([0, 255, 255], [255, 0, 0]), "masks"),
        (lambda: mcnemar(Y, 2 * Y - 1, Y), "two codings"),
        (lambda: mcnemar(["no", "yes"], ["no", "yes"], ["No", "Yes"]), "two codings"),
        (lambda: paired_bootstrap(accuracy, Y, Y, Y + 1), "two codings"),
        (lambda: KNN(1).fit(pd.DataFrame({"stay": DAYS, "age": 1}), [0, 1, 0]), "'stay'"),
    ],
)
def test_what_would_be_misread_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_boxes_with_headings_have_their_corners_in_order():
    def boxes(headings):
        return pd.DataFrame([[10, 10, 30, 30]], columns=headings.split())

    assert segmentation.box_iou(boxes("xmin ymin xmax ymax"), boxes("x0 y0 x1 y1")) == 1
    for headings in ("x y w h", "x_min x_max y_min y_max", "x1 x2 y1 y2"):
        with pytest.raises(ValueError, match="in that order"):
            segmentation.box_iou(boxes(headings), [[0, 0, 1, 1]])


def test_two_indexes_draw_a_warning_and_are_paired_by_position():
    truth = pd.Series(np.arange(30.0))
    predicted = pd.Series(np.arange(30.0) + Y[:30], index=truth.index[::-1])
    with pytest.warns(InputWarning, match="paired by position"):
        found = bootstrap(lambda t, p: abs(t - p).mean(), truth, predicted, n_resamples=50)
    assert found.value == 0.5
    with pytest.warns(InputWarning, match="paired by position"):
        KNN(1).fit(truth.to_frame("x"), predicted > 15)
