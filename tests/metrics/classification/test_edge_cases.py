import math

import numpy as np
import pandas as pd
import pytest

from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning
from bmeg_eval.metrics import classification as c


def test_one_class_still_has_four_counts():
    assert c.binary_counts([0, 0, 0], [0, 0, 0]) == (0, 0, 0, 3)
    with pytest.warns(InputWarning, match="labels="):
        assert c.confusion_matrix([0, 0, 0], [0, 0, 0]).tolist() == [[3]]
    assert c.confusion_matrix([0, 0], [0, 0], labels=[1, 0]).tolist() == [[0, 0], [0, 2]]


@pytest.mark.parametrize("area", [c.roc_auc, c.pr_auc, c.average_precision])
def test_areas(area):
    with pytest.warns(UndefinedMetricWarning, match="y_true has no positive"):
        assert math.isnan(area([0, 0, 0], [0.2, 0.5, 0.9]))
    data = ["cancer", "healthy", "cancer", "healthy"], [0.9, 0.2, 0.7, 0.1]
    with pytest.raises(ValueError, match="pos_label='cancer'"):
        area(*data)
    assert area(*data, pos_label="cancer") == 1


def test_an_absent_class_is_named_and_counts_as_zero():
    data, options = (["a", "b", "a"],) * 2, {"labels": ["a", "b", "c"], "average": "macro"}
    with pytest.warns(UndefinedMetricWarning, match="class 'c' .*zero_division=np.nan"):
        assert c.f1(*data, **options) == pytest.approx(2 / 3)
    assert c.f1(*data, **options, zero_division=np.nan) == 1


def test_weighted_specificity():
    assert c.specificity([0, 0, 1, 1], [0, 1, 1, 1], sample_weight=[3, 1, 5, 5]) == 0.75
    with pytest.warns(UndefinedMetricWarning, match="every sample belongs to it"):
        assert math.isnan(c.specificity([1, 1, 1], [1, 0, 1], sample_weight=[0.1, 0.2, 0.7]))


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        ([0, 1, 2], {}, 'hold 3 classes .*average="macro"'),
        (["M", "F"], {}, "pos_label is not given, and the classes are 'F', 'M'"),
        (["M", "M"], {}, "pos_label is not given"),
        ([0, 2], {}, "pos_label is not given"),
        ([0, 1], {"pos_label": 2}, "pos_label is 2, but the classes are 0, 1"),
        ([0, 1], {"pos_label": [1]}, "Name one class"),
        ([0, 1], {"average": "mean"}, "average is 'mean'. Use one of"),
        ([0, 1], {"zero_division": "skip"}, "zero_division is 'skip'"),
        ([0, 1], {"sample_weight": [1, -1]}, "sample_weight is -1 at position 1"),
        ([0, 1], {"sample_weight": [1]}, "sample_weight has 1"),
        ([0, 1], {"average": None, "labels": ["0", "1"]}, "the data hold only 0, 1"),
        ([0, 1], {"average": None, "labels": [0, 0]}, "labels repeats"),
    ],
)
def test_bad_options(y, options, message):
    with pytest.raises(ValueError, match=message):
        c.precision(y, y, **options)


def test_an_id_column_is_scored_but_not_tabulated():
    ids = np.arange(200_000)
    assert c.accuracy(ids, ids // 2 * 2) == 0.5
    with pytest.raises(ValueError, match="200,000 classes.*ID column"):
        c.confusion_matrix(ids, ids)


def test_the_lectures_screening_table():
    table = c.from_counts(tp=2, fn=0, fp=50, tn=50)
    scores = [m(*table) for m in (c.accuracy, c.precision, c.recall, c.balanced_accuracy)]
    assert scores == pytest.approx([0.5098, 0.0385, 1, 0.75], abs=5e-5)
    assert {type(score) for score in scores} == {float}
    assert c.binary_counts(*c.from_matrix([[2, 0], [50, 50]], [1, 0])) == (2, 0, 50, 50)


def test_a_dataframe_is_read_by_its_names():
    matrix = pd.DataFrame([[1, 5], [7, 2]], index=["ill", "well"], columns=["well", "ill"])
    assert c.binary_counts(*c.from_matrix(matrix), pos_label="ill") == (5, 1, 2, 7)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1, 2, 3], [4, 5, 6]], "one row and one column per class"),
        ([[0.9, 0.1], [0.2, 0.8]], "holds 0.9. Give whole counts"),
        ([[1, -1], [0, 1]], "holds -1"),
        ([[0, 0], [0, 0]], "add up to 0"),
        ([[10**12, 0], [0, 1]], "1 to 100,000,000 samples"),
    ],
)
def test_bad_tables(matrix, message):
    with pytest.raises(ValueError, match=message):
        c.from_matrix(matrix)
