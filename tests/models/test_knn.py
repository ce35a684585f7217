import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from bmeg_eval import explain
from bmeg_eval.datasets import load_people
from bmeg_eval.models import KNN, OneVsRestLogistic, TieWarning, search

SCALERS = {"standard": StandardScaler, "minmax": MinMaxScaler, "none": FunctionTransformer}


@pytest.mark.parametrize("model", [KNN(), OneVsRestLogistic()], ids=lambda m: type(m).__name__)
def test_scikit_learns_estimator_checks(model):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results = check_estimator(model, on_fail=None)
    assert len(results) > 40
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine", "correlation"])
@pytest.mark.parametrize("scale", SCALERS)
def test_it_predicts_as_scikit_learn_does(scale, distance):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(90, 5)) * [1, 10, 100, 1, 1], rng.integers(3, size=90)
    for k in (1, 4, 60):
        peer = KNeighborsClassifier(k, metric=distance, algorithm="brute")
        peer = make_pipeline(SCALERS[scale](), peer).fit(X[:60], y[:60])
        ours = make_pipeline(KNN(k, scale=scale, distance=distance)).fit(X[:60], y[:60])
        assert ours.predict(X[60:]).tolist() == peer.predict(X[60:]).tolist()
        assert ours.predict_proba(X[60:]) == pytest.approx(peer.predict_proba(X[60:]))


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("spread", [3, 1000])  # many duplicates, then few
@pytest.mark.parametrize(("queries", "features"), [(1, 3), (150, 3), (150, 12)])
def test_the_fast_search_equals_a_stable_sort(offset, spread, queries, features):
    rng = np.random.default_rng(1)
    points, queries = (rng.integers(spread, size=(n, features)) + offset for n in (200, queries))
    points[0] = 0  # far from the rest
    table = cdist(queries, points)
    for k in (1, 7, 199, 200):
        rows, apart = search.nearest(queries * 1.0, points * 1.0, k, "euclidean")
        assert rows.tolist() == table.argsort(axis=1, kind="stable")[:, :k].tolist()
        np.testing.assert_allclose(apart, np.sort(table)[:, :k], rtol=1e-7)


@pytest.mark.parametrize("distance", ["euclidean", "manhattan", "cosine", "correlation"])
@pytest.mark.parametrize("features", [3, 12])
@pytest.mark.parametrize("values", [(0, 3), (1, 10**6)])  # ties and rows of zeros, then neither
def test_knn_predicts_and_warns_alike_by_the_lectures_steps_and_the_fast_search(
    distance, features, values, monkeypatch
):
    rng = np.random.default_rng(3)
    X, y = rng.integers(*values, size=(160, features)), rng.choice(list("abc"), 100)
    model, runs = KNN(4, scale="none", distance=distance).fit(X[:100], y), []
    for most in (np.inf, 0):
        monkeypatch.setattr(search, "MANY", most)
        worked = explain(model.predict, X[100:])
        runs.append((worked.value.tolist(), worked.cautions, model.predict_proba(X[100:]).tolist()))
    assert runs[0] == runs[1]


@pytest.mark.parametrize(("low", "high", "middle"), [(1, 5, 3), (0.1, 0.5, 0.3)])
def test_the_earlier_row_wins_a_tie_and_the_user_is_told(low, high, middle):
    for X, y in ([[[low], [high]], ["a", "b"]], [[[high], [low]], ["b", "a"]]):
        with pytest.warns(TieWarning, match="earlier training row"):
            assert KNN(1).fit(X, y).predict([[middle]]) == [y[0]]
    assert KNN(1).fit([[low], [high]], ["a", "a"]).predict([[middle]]) == ["a"]  # harmless tie


def test_a_constant_feature_is_not_blown_up_by_rounding():
    model = KNN(1).fit([[0.1, 0], [0.1, 1], [0.1, 9]], list("abc"))
    assert model.predict([[0.2, 8]]) == ["c"]


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (KNN(4), list("aab"), "k is 4.* 1 to 3"),
        (KNN(1.5), list("aab"), "k is 1.5"),
        (KNN(1, scale="zscore"), list("aab"), "scale is 'zscore'"),
        (KNN(1, distance="l2"), list("aab"), "distance is 'l2'"),
        (KNN(1), ["a", "b", np.nan], "missing label .*position 2"),
        (KNN(1), pd.Series(["a", None, "b"]), "missing label .*position 1"),
        (KNN(1), [1, "1", 0], "mixes text and numbers"),
        (OneVsRestLogistic(C=0), list("aab"), "C is 0"),
    ],
)
def test_bad_input_is_refused(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[0], [1], [2]], y)


def test_the_neighbour_table_of_p5():
    people = load_people()
    X = people[["height_m", "weight_kg"]]
    model = KNN(3, scale="none").fit(X[:4], people["sex"][:4])
    rows = [line.split() for line in str(explain(model.predict, X[4:])).splitlines()]
    # By hand: the weights differ from P5's by 5, 7, 8 and 16 kg, and height adds next to nothing.
    assert [(r[0], round(float(r[3])), r[5]) for r in rows if r and r[0].startswith("P")] == [
        ("P1", 5, "yes"),
        ("P3", 7, "yes"),
        ("P4", 8, "yes"),
        ("P2", 16, "no"),
    ]
    assert rows[-1][-1] == "M."
