"""Kinds of ordinary input on which metric libraries go wrong, tried on every metric of labels."""

import datetime
import math

import numpy as np
import pandas as pd
import pytest

from bmeg_eval import accuracy, f1
from bmeg_eval._shared.inputs import as_numbers, as_points
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.catalogue import entries
from bmeg_eval.metrics import InputWarning

OF_LABELS = [e.function for e in entries() if e.inputs in ("labels", "binary_labels")]
TRUE, PRED = [1, 0, 1, 1, 0, 0], [1, 0, 0, 1, 1, 1]
FORMS = {
    "floats": lambda y: [float(label) for label in y],
    "booleans": lambda y: np.array(y, dtype=bool),
    "uint8": np.uint8,
    "tuple": tuple,
    "column": lambda y: np.array(y)[:, None],
    "list of rows": lambda y: [[label] for label in y],
    "one-column table": lambda y: pd.DataFrame({"y": y}),
    **{d: lambda y, d=d: pd.Series(y, dtype=d) for d in ("Int64", "boolean", "category", "object")},
}
REFUSED = {
    "NaN among text": (["flu", "cold", np.nan], ["flu"] * 3, "y_true .*missing .*position 2"),
    "None": (["flu"] * 3, ["flu", "cold", None], "y_pred .*missing .*position 2"),
    "Series with a gap": (pd.Series(["a", "b", None]), ["a"] * 3, "missing .*position 2"),
    "pd.NA": (pd.Series([1, 0, None], dtype="Int64"), [1, 0, 1], "missing .*position 2"),
    "long, with NaN": (np.r_[np.ones(999), np.nan], np.ones(1000), "missing .*position 999"),
    "masked": (np.ma.array([1, 0, 1], mask=[0, 0, 1]), [1, 0, 1], "missing .*position 2"),
    "text against numbers": (["1", "0", "1"], [1, 0, 1], r"\(str\) and .*\(int\)"),
    "text among numbers": ([1, "1", 0], ["1", 1, 0], r"y_true mixes .*'1' \(str\)"),
    "probabilities": ([0, 1, 1], [0.1, 0.8, 0.6], "y_pred .*0.1 .*threshold"),
    "unequal lengths": ([0, 1, 1], [0, 1], "y_true has 3 .*y_pred has 2"),
    "empty": ([], [], "y_true is empty"),
    "one-hot rows": (np.eye(2), np.eye(2), "y_true has shape .*argmax"),
    "a column's name": ("sex", "guess", "y_true is the single value 'sex'"),
    "a set": ({0, 1}, [0, 1], "y_true is a set"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_the_labels_changes_nothing(form):
    for metric in OF_LABELS:
        np.testing.assert_equal(metric(FORMS[form](TRUE), PRED), metric(TRUE, PRED))
        np.testing.assert_equal(metric(TRUE, FORMS[form](PRED)), metric(TRUE, PRED))
    assert f1(FORMS[form]([1, 0, 1]), [1, 0, 0]) == pytest.approx(2 / 3)


@pytest.mark.parametrize("fault", REFUSED)
def test_bad_labels_are_refused_with_the_cause(fault):
    y_true, y_pred, message = REFUSED[fault]
    for metric in OF_LABELS:
        with pytest.raises(ValueError, match=message):
            metric(y_true, y_pred)


def test_series_are_paired_by_position_with_a_warning():
    y_true = pd.Series([1, 1, 0, 0], index=list("abcd"))
    y_pred = pd.Series([0, 0, 1, 1], index=list("dcba"))
    with pytest.warns(InputWarning, match="paired by position") as caught:
        assert accuracy(y_true, y_pred) == 0
    assert caught[0].filename == __file__
    assert accuracy(y_true, y_pred.loc[y_true.index]) == 1


@pytest.mark.parametrize(
    "names",
    [
        np.array([-3, 0, 1, 7]),
        np.array([-(2**62), 5, 2**62]),
        np.array([2**63 + 1, 2**63 + 2], dtype=np.uint64),
        np.array([-128, 0, 127], dtype=np.int8),
        np.arange(900),
        np.array([False, True]),
        np.array([0.0, 2.0, 1e300]),
        np.array(["", "NA", "nan", "血", "Ｍ", *map(str, range(400))]),
        np.array([datetime.date(2025, 10, day) for day in (9, 10)]),
    ],
    ids=lambda names: str(names[-1]),
)
@pytest.mark.parametrize("size", [50, 3000])
def test_the_fast_paths_code_labels_as_sorting_does(names, size):
    labels = np.random.default_rng(0).choice(names, size)
    labels[:-1][labels[:-1] == names[1]] = names[0]
    labels[-1] = names[1]  # a class that a sample of the data would miss
    expected_names, expected_codes = np.unique(labels, return_inverse=True)
    found = code_labels(labels, "y")
    assert found.names == expected_names.tolist()
    assert found.codes.tolist() == expected_codes.tolist()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1.0, None], "missing value at position 1"),
        (pd.Series([1.0, None], dtype="Float64"), "missing value at position 1"),
        ([1.0, math.inf], "infinite value at position 1"),
        ([1.0, "2,5"], "'2,5' at position 1, which is not a real number"),
        (np.array([1j]), "not a real number"),
        ([1.0, [2.0, 3.0]], "a list at position 1"),
    ],
)
def test_bad_numbers_are_refused_with_their_position(values, message):
    with pytest.raises(ValueError, match=message):
        as_numbers(values, "y_score")


def test_a_text_column_among_the_features_is_pointed_out():
    with pytest.raises(ValueError, match=r"X has 'M' at position \(0, 1\)"):
        as_points(pd.DataFrame({"height": [1.79, 1.64], "sex": ["M", "F"]}))
