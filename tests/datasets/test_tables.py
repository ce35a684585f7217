"""Sizes and counts as found in the source packages."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.cbook import get_sample_data
from rapidfuzz.distance import Levenshtein

from bmeg_eval import datasets


def test_nhanes_keeps_unclear_answers_visible():
    adults = datasets.load_nhanes()
    assert " ".join(adults) == "sex age height_cm weight_kg hba1c diabetes reported_weight_kg"
    answers = adults["diabetes"].fillna("missing").value_counts().to_dict()
    assert answers == {"No": 4195, "Yes": 815, "Borderline": 161, "missing": 4}
    assert adults.columns[adults.isna().any()].tolist() == [
        "hba1c",
        "diabetes",
        "reported_weight_kg",
    ]


def test_nhanes_codes_are_the_right_way_round():
    adults = datasets.load_nhanes()
    height = adults.groupby("sex")["height_cm"].mean()
    hba1c = adults.groupby("diabetes")["hba1c"].median()
    assert height["M"] > height["F"]
    assert hba1c["No"] < hba1c["Borderline"] < 6.5 < hba1c["Yes"]  # the diagnostic threshold


def test_reported_weight_is_in_kilograms_without_the_codes_for_no_answer():
    adults = datasets.load_nhanes()
    difference = (adults["reported_weight_kg"] - adults["weight_kg"]).dropna()
    assert len(difference) == 5087
    limits = difference.mean() + np.array([0, -1.96, 1.96]) * difference.std()
    assert limits == pytest.approx([-0.67, -10.25, 8.90], abs=0.005)


def test_the_two_wilms_studies():
    studies = datasets.load_wilms().groupby("study")["relapse"].agg(["size", "sum"])
    assert studies.T.to_dict("list") == {3: [1857, 282], 4: [2171, 289]}


def test_wilms():
    children = datasets.load_wilms()
    table = pd.crosstab(children["central_histology"], children["local_histology"])
    assert table.to_numpy().tolist() == [[3493, 76], [129, 330]]
    relapses = children.groupby("central_histology")["relapse"].mean()
    assert relapses["unfavourable"] > relapses["favourable"]


def test_ratings():
    ratings = datasets.load_ratings()
    assert len(ratings) == 73_421
    assert set(ratings["rating"]) == {1, 2, 3, 4, 5}
    assert not ratings.duplicated(["student", "lecturer"]).any()


def test_eeg_is_matplotlibs():
    eeg = datasets.load_eeg()
    original = np.fromfile(get_sample_data("eeg.dat", asfileobj=False), "<f8").reshape(800, 4)
    np.testing.assert_allclose(eeg, original, rtol=0, atol=1e-6)
    np.testing.assert_allclose(np.diff(eeg.index), 1 / 80)


def test_speech():
    words = datasets.load_speech().map(str.split)
    errors = np.array([Levenshtein.distance(*pair) for pair in words.to_numpy()])
    lengths = words["reference"].map(len)
    assert (len(words), lengths.sum()) == (5, 71)
    assert errors.sum() / lengths.sum() == pytest.approx(0.2817, abs=5e-5)
    assert (errors / lengths).mean() == pytest.approx(0.2668, abs=5e-5)
