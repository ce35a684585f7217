import numpy as np
import pytest
from sklearn import model_selection as sk
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error
from sklearn.naive_bayes import GaussianNB

from bmeg_eval.models import KNN
from bmeg_eval.validation import learning_curve, n_fold, nested_cross_validate

Y = np.arange(60) % 2
X = np.random.default_rng(0).normal(size=(60, 3)) + 0.7 * Y[:, None]


@pytest.mark.parametrize(
    ("model", "y", "grid", "options", "scoring"),
    [
        (KNN(), Y, {"k": [1, 5, 11]}, {}, None),
        (
            Ridge(),
            X[:, 0] + 3 * Y,
            {"alpha": [1000, 1]},
            {"metric": mean_absolute_error},
            "neg_mean_absolute_error",
        ),
    ],
)
def test_nesting_agrees_with_scikit_learn(model, y, grid, options, scoring):
    outer, inner = sk.KFold(3), sk.KFold(4)
    ours = nested_cross_validate(model, X, y, grid, cv=outer, inner_cv=inner, **options)
    search = sk.GridSearchCV(model, grid, cv=inner, scoring=scoring)
    theirs = sk.cross_validate(search, X, y, cv=outer, return_estimator=True)
    assert ours.chosen == [each.best_params_ for each in theirs["estimator"]]
    table = ours.table()
    assert table["score"].tolist() == pytest.approx(abs(theirs["test_score"]))
    inner = [abs(each.best_score_) for each in theirs["estimator"]]
    assert table["inner score"].tolist() == pytest.approx(inner)


def test_inner_folds_keep_patients_together_too():
    # Each patient has two identical rows, so splitting one would let K=1 look its label up.
    twice = np.repeat(np.random.default_rng(0).normal(size=(60, 2)), 2, axis=0)
    result = nested_cross_validate(
        KNN(warn_ties=False),
        twice,
        np.repeat(Y, 2),
        {"k": [1]},
        inner_cv=sk.GroupKFold(3),
        groups=np.arange(120) // 2,
    )
    assert result.inner_scores.max() < 0.7 and result.mean < 0.7


@pytest.mark.parametrize(
    ("change", "message"),
    [({"grid": [1, 3]}, "grid"), ({"grid": {"k": 3}}, "grid"), ({"inner_cv": n_fold(Y)}, "inner")],
)
def test_nesting_refuses_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        nested_cross_validate(KNN(), X, Y, **{"grid": {"k": [1]}, **change})


@pytest.mark.parametrize("sizes", [[0.3, 0.6, 1.0], [10, 40]])
def test_a_learning_curve_agrees_with_scikit_learn(sizes):
    ours = learning_curve(GaussianNB(), X, Y, sizes, cv=sk.StratifiedKFold(3), shuffle=False)
    counts, train, test = sk.learning_curve(GaussianNB(), X, Y, train_sizes=sizes, cv=3)
    assert ours.sizes == counts.tolist()
    np.testing.assert_allclose([ours.train_scores, ours.test_scores], [train, test])
    np.testing.assert_allclose(ours.table(), np.c_[train.mean(1), test.mean(1)])


def test_small_training_sets_keep_the_classes_proportions():
    y, cv = np.repeat([0, 1], [45, 15]), [(np.arange(60), np.arange(60))]
    curve = learning_curve(KNN(1), X, y, [4, 20], cv=cv, metric=lambda t, p: t.mean())
    assert curve.train_scores.ravel().tolist() == [0.25, 0.25]


def test_training_sets_grow_patient_by_patient():
    patient = np.arange(60) % 12
    curve = learning_curve(
        DummyRegressor(), X, patient, [5, 20], groups=patient, metric=lambda t, p: len(set(t))
    )
    assert curve.table()["training"].tolist() == [1, 4]


@pytest.mark.parametrize("sizes", [[0, 10], [49], [0.5, 10], [0.001]])
def test_impossible_sizes_are_refused(sizes):
    with pytest.raises(ValueError, match="from 1 to 48"):
        learning_curve(KNN(), X, Y, sizes)
