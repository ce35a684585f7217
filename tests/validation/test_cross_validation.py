import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as peer
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.metrics import mean_absolute_error
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from bmeg_eval import explain, f1
from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.metrics.classification import roc_auc
from bmeg_eval.models import KNN
from bmeg_eval.validation import _shared_search, choose_k, cross_validate, n_fold

X, Y = load_wine(return_X_y=True)
SIX = [[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1]
FIVE = peer.StratifiedKFold(5)
SPLITTERS = [
    peer.StratifiedKFold(4),
    peer.KFold(3, shuffle=True, random_state=1),
    peer.ShuffleSplit(3, train_size=0.5, test_size=0.2, random_state=0),
]


@pytest.mark.parametrize("cv", SPLITTERS, ids=lambda cv: type(cv).__name__)
def test_fold_scores_are_scikit_learns(cv):
    expected = peer.cross_val_score(GaussianNB(), X, Y, cv=cv)
    result = cross_validate(GaussianNB(), X, Y, cv=cv)
    assert result.scores == pytest.approx(expected)
    assert (result.mean, result.std) == pytest.approx((expected.mean(), expected.std(ddof=1)))


def test_held_out_predictions_come_back_in_row_order():
    table, names = pd.DataFrame(X), pd.Series(Y).map({0: "x", 1: "y", 2: "z"})
    result = cross_validate(GaussianNB(), table, names, cv=FIVE, metric=f1, average="macro")
    assert result.y_pred.tolist() == peer.cross_val_predict(GaussianNB(), table, names).tolist()
    assert result.y_true.tolist() == names.tolist()
    assert result.table()["tested on"].sum() == len(Y)


@pytest.mark.parametrize("model", [GaussianNB(), RidgeClassifier()], ids=repr)
def test_a_metric_of_scores_gets_the_positive_classes_score(model):
    features, benign = load_breast_cancer(return_X_y=True)
    names = np.where(benign, "benign", "malignant")
    expected = peer.cross_val_score(model, features[:, :3], benign, scoring="roc_auc")
    for positive in ("benign", "malignant"):
        result = cross_validate(
            model, features[:, :3], names, cv=FIVE, metric=roc_auc, pos_label=positive
        )
        assert result.scores == pytest.approx(expected)


def test_a_regressor():
    features, y = load_diabetes(return_X_y=True)
    expected = peer.cross_val_score(Ridge(), features, y, scoring="neg_mean_absolute_error")
    assert cross_validate(
        Ridge(), features, y, cv=peer.KFold(5), metric=mean_absolute_error
    ).scores == pytest.approx(-expected)


@pytest.mark.parametrize("metric", [f1, roc_auc])
def test_leave_one_out_pools_before_scoring(metric):
    with pytest.warns(UndefinedMetricWarning, match="Read .pooled") as caught:
        result = cross_validate(KNN(1), *SIX, cv="loo", metric=metric)
    assert result.pooled == result.final == 1 and np.isnan(result.mean)
    assert len(caught) == 1


def test_groups_are_kept_together_or_the_folds_are_refused():
    groups = np.arange(len(Y)) % 9
    for cv, count in ((3, 3), ("loo", 9)):
        folds = cross_validate(GaussianNB(), X, Y, cv=cv, groups=groups).folds
        assert len(folds) == count
        assert all(set(groups[train]).isdisjoint(groups[test]) for train, test in folds)
    with pytest.raises(ValueError, match="one group in both"):
        cross_validate(GaussianNB(), X, Y, cv=n_fold(Y), groups=groups)


@pytest.mark.parametrize("cv", SPLITTERS, ids=lambda cv: type(cv).__name__)
def test_choose_k_equals_grid_search(cv):
    ks = [9, 1, 2, 4, 30]
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
    search = peer.GridSearchCV(pipeline, {"kneighborsclassifier__n_neighbors": ks}, cv=cv).fit(X, Y)
    ours = choose_k(X, Y, ks, cv=cv)
    assert ours.scores == pytest.approx(search.cv_results_["mean_test_score"])
    assert ours.best_k == ks[search.best_index_]


@pytest.mark.parametrize(
    ("cv", "scale", "distance"),
    [
        ("loo", "standard", "euclidean"),
        (3, "minmax", "manhattan"),
        (3, None, "cosine"),
        (3, "standard", "correlation"),
    ],
)
def test_one_search_for_every_k_equals_the_loop_even_with_ties(cv, scale, distance, monkeypatch):
    rng = np.random.default_rng(2)
    points, y = rng.integers(3, size=(30, 3)), rng.choice(list("abc"), 30)
    settings = {"scale": scale, "distance": distance}
    found = []
    for most in (np.inf, 0):
        monkeypatch.setattr(_shared_search, "MANY", most)
        found.append(choose_k(points, y, (1, 2, 6), cv=cv, **settings).fold_scores)
    np.testing.assert_allclose(*found)


def test_rounds_in_parallel_equal_the_loop():
    options = {"metric": f1, "average": "macro", "sample_weight": np.arange(len(Y))}
    alone = cross_validate(GaussianNB(), X, Y, **options)
    with joblib.parallel_config(backend="threading"):
        shared = cross_validate(GaussianNB(), X, Y, n_jobs=2, **options)
    np.testing.assert_equal([shared.scores, shared.y_pred], [alone.scores, alone.y_pred])


@pytest.mark.parametrize(
    ("ks", "cv", "message"),
    [
        ([1, 7], "loo", "at most 5"),
        (range(1, 10**12), "loo", "at most 5"),
        ([0], 2, "K in ks is 0"),
        (3, 2, "List the values"),
        ([1], "five", "cv is 'five'"),
        ([1], 1, "2 or more"),
        ([1], [1, 2], "not a pair of row positions"),
        ([1], iter([]), "used up"),
        ([1], n_fold(range(9)), "made for 9 samples"),
    ],
)
def test_choose_k_refuses_before_any_work(ks, cv, message):
    with pytest.raises(ValueError, match=message):
        choose_k(*SIX, ks, cv=cv)


def test_the_fold_tables_of_the_lectures_four_people():
    people = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]], list("MFMM")
    assert "(1 + 0 + 0 + 1) / 4 = 0.5" in str(explain(cross_validate, KNN(1), *people, cv="loo"))
    assert str(explain(choose_k, *people, [1, 3], cv="loo")).endswith("K = 3.")
