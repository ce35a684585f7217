"""Ordinary but less tidy ways to cross-validate. Expected values are scikit-learn's, or by hand."""

from functools import partial

import numpy as np
import pytest
from scipy import sparse
from sklearn import metrics as sk
from sklearn import model_selection as peer
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import load_breast_cancer, load_iris, make_classification, make_regression
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier, SGDClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from bmeg_eval import KNN, accuracy, balanced_accuracy, choose_k, cross_validate, f1, recall
from bmeg_eval.metrics import UndefinedMetricWarning, classification, clustering, regression
from bmeg_eval.validation import (
    corrected_t_test,
    learning_curve,
    nested_cross_validate,
    permutation_test,
    scorer,
)

X, Y = make_classification(60, 5, random_state=0)
REAL = make_regression(60, 3, noise=1, random_state=0)
FOLDS = peer.StratifiedKFold(5)
WEIGHTS = np.arange(1.0, 61)
ROUTINES = {
    "cross_validate": lambda model, X, y, **o: cross_validate(model, X, y, **o).mean,
    "nested": lambda model, X, y, **o: nested_cross_validate(model, X, y, {}, **o).mean,
    "learning": lambda model, X, y, **o: learning_curve(model, X, y, [1], **o).held_out[0],
    "permutation": lambda model, X, y, **o: (
        permutation_test(model, X, y, n_permutations=2, **o).value
    ),
}
each_routine = pytest.mark.parametrize("run", ROUTINES.values(), ids=ROUTINES)


def theirs(model, X, y, scoring=None):
    return pytest.approx(abs(peer.cross_val_score(model, X, y, cv=FOLDS, scoring=scoring).mean()))


@each_routine
def test_a_sorted_table_scores_as_a_shuffled_one(run):
    points, y = load_breast_cancer(return_X_y=True)
    order, model = np.argsort(points[:, 0]), DecisionTreeClassifier(max_depth=4, random_state=0)
    points, y = points[order], y[order]
    shuffled = peer.cross_val_score(
        model, points, y, cv=peer.KFold(5, shuffle=True, random_state=0)
    )
    assert peer.cross_val_score(model, points, y).mean() < shuffled.mean() - 0.06
    assert run(model, points, y, cv=5) == pytest.approx(shuffled.mean(), abs=0.025)


def test_choosing_k_and_grouping_shuffle_too():
    points, y = np.arange(40.0), np.arange(40) // 20
    assert choose_k(points, y, [1], cv=2).scores[0] > 0.9  # in order, 0.75
    folds = cross_validate(KNN(1), np.c_[points**2], y, cv=2, groups=np.arange(40)).folds
    assert folds.tests[0].tolist() not in (list(range(20)), list(range(0, 40, 2)))


@each_routine
@pytest.mark.parametrize(
    ("metric", "name"),
    [
        (sk.log_loss, "neg_log_loss"),
        (sk.brier_score_loss, "neg_brier_score"),
        (sk.roc_auc_score, "roc_auc"),
        (sk.average_precision_score, "average_precision"),
        (classification.brier_score, "neg_brier_score"),
    ],
)
def test_metrics_of_scores_get_scores(run, metric, name):
    model = GaussianNB()
    assert run(model, X, Y, cv=FOLDS, metric=metric) == theirs(model, X, Y, name)


@pytest.mark.parametrize("metric", [sk.roc_auc_score, classification.roc_auc])
def test_an_auc_of_three_classes(metric):
    data, model = load_iris(return_X_y=True), LogisticRegression(C=0.01)
    result = cross_validate(model, *data, cv=FOLDS, metric=metric, multi_class="ovr")
    assert result.mean == theirs(model, *data, "roc_auc_ovr")


def test_a_ranking_uses_decisions_and_a_loss_refuses_them():
    model = SGDClassifier(loss="modified_huber", random_state=0)
    data = make_classification(200, flip_y=0.3, random_state=0)
    result = cross_validate(model, *data, cv=FOLDS, metric=classification.roc_auc)
    assert result.mean == theirs(model, *data, "roc_auc")
    with pytest.raises(ValueError, match="no predict_proba"):
        cross_validate(RidgeClassifier(), X, Y, metric=classification.binary_cross_entropy)


def test_a_class_absent_from_training_ranks_last():
    y = np.repeat([0, 1, 2, 3], [6, 6, 6, 1])
    points = np.eye(3)[y % 3] + np.random.default_rng(0).normal(0, 0.05, (19, 3))
    result = cross_validate(
        RidgeClassifier(), points, y, cv="loo", metric=classification.top_k_accuracy
    )
    assert result.pooled == result.mean == pytest.approx(18 / 19)


@each_routine
def test_precomputed_kernels_and_sparse_tables(run):
    model = SVC(kernel="precomputed")
    assert run(model, X @ X.T, Y, cv=FOLDS) == theirs(model, X @ X.T, Y)
    model = RidgeClassifier()
    assert run(model, sparse.coo_matrix(X), Y, cv=FOLDS) == theirs(model, X, Y)


@each_routine
def test_a_weight_stays_with_its_row(run):
    model = KNeighborsClassifier(3)
    predicted = peer.cross_val_predict(model, X, Y, cv=FOLDS)
    right = np.mean(
        [
            sk.accuracy_score(Y[t], predicted[t], sample_weight=WEIGHTS[t])
            for _, t in FOLDS.split(X, Y)
        ]
    )
    assert run(model, X, Y, cv=FOLDS, sample_weight=WEIGHTS) == pytest.approx(right)
    weighted = partial(accuracy, sample_weight=WEIGHTS)
    assert run(model, X, Y, cv=FOLDS, metric=weighted) == pytest.approx(right)


@each_routine
def test_a_regressor_needs_a_metric_and_classes_1_and_2_a_positive(run):
    with pytest.raises(ValueError, match="regression metric"):
        run(Ridge(), *REAL)
    for metric in (recall, classification.roc_auc):
        with pytest.raises(ValueError, match="pos_label"):
            run(GaussianNB(), X, Y + 1, metric=metric)
    assert run(GaussianNB(), X, Y + 1, cv=FOLDS, metric=recall, pos_label=2) == theirs(
        GaussianNB(), X, Y, "recall"
    )


@pytest.mark.parametrize(
    "metric",
    [sk.mean_squared_error, sk.max_error, sk.r2_score, lambda t, p: np.abs(t - p).mean()],
    ids=["squared", "max", "r2", "own"],
)
def test_the_better_setting_wins_whichever_way_the_metric_runs(metric):
    result = nested_cross_validate(Ridge(), *REAL, {"alpha": [1e4, 0.01]}, metric=metric)
    assert result.chosen == [{"alpha": 0.01}] * 5


def test_the_direction_of_a_function_of_ones_own():
    def brier(y_true, y_score):
        return np.mean((y_true - y_score) ** 2)

    model = GaussianNB().fit(X, Y)
    assert scorer(brier)(model, X, Y) == pytest.approx(
        sk.get_scorer("neg_brier_score")(model, X, Y)
    )
    assert scorer(lambda t, p: np.mean(t == p))(model, X, Y) == model.score(X, Y)
    with pytest.raises(ValueError, match="greater_is_better"):
        scorer(lambda t, p: np.mean(p == "ill"))


@pytest.mark.parametrize(
    "options", [{"metric": f1, "average": "macro"}, {"metric": f1, "average": "weighted"}]
)
def test_folds_that_lack_a_class_have_no_mean(options):
    model, (points, y) = KNeighborsClassifier(5), load_iris(return_X_y=True)
    with pytest.warns(UndefinedMetricWarning, match="lack a class"):
        result = cross_validate(model, points, y, cv=peer.KFold(10), **options)
    predicted = peer.cross_val_predict(model, points, y, cv=peer.KFold(10))
    assert np.isnan(result.mean)
    assert result.pooled == pytest.approx(sk.f1_score(y, predicted, average=options["average"]))
    with pytest.raises(ValueError, match="lack a class"):
        corrected_t_test(result, result)


def test_leaving_one_out_never_passes_one_metric_off_as_another():
    with pytest.warns(UndefinedMetricWarning, match="one sample"):
        result = cross_validate(Ridge(), *REAL, cv="loo", metric=regression.root_mean_squared_error)
    assert np.isnan(result.mean)  # the mean of the folds would be the MAE
    y = (np.arange(60) < 8).astype(int)
    curve = learning_curve(KNN(15), X, y, [1], cv="loo", metric=balanced_accuracy)
    assert curve.table()["held out"].tolist() == [0.5]  # it never says 1; accuracy is 52/60


def test_a_scorer_takes_weights_tunes_a_threshold_and_judges_any_clustering():
    model = LogisticRegression().fit(X, Y)
    assert scorer(accuracy)(model, X, Y, sample_weight=WEIGHTS) == pytest.approx(
        model.score(X, Y, sample_weight=WEIGHTS)
    )
    names = np.where(Y, "ill", "well")
    ours, expected = (
        peer.TunedThresholdClassifierCV(model, scoring=each).fit(X, names).best_threshold_
        for each in (scorer(f1, pos_label="ill"), sk.make_scorer(sk.f1_score, pos_label="ill"))
    )
    assert ours == expected
    tree = AgglomerativeClustering(3).fit(X)
    assert scorer(clustering.silhouette)(tree, X) == pytest.approx(
        sk.silhouette_score(X, tree.labels_)
    )
    assert scorer(clustering.rand_index)(tree, X, Y) == pytest.approx(
        sk.rand_score(Y, tree.labels_)
    )
    assert scorer(sk.davies_bouldin_score)(tree, X) == -sk.davies_bouldin_score(X, tree.labels_)


@each_routine
def test_a_clustering_is_scored_fold_by_fold_and_never_as_a_classifier(run):
    data, model = load_iris(return_X_y=True), KMeans(3, n_init=3, random_state=0)
    assert run(model, *data, cv=FOLDS, metric=clustering.adjusted_rand_index) == theirs(
        model, *data, "adjusted_rand_score"
    )
    for metric in (accuracy, sk.accuracy_score):
        with pytest.raises(ValueError, match="cluster numbers"):
            run(model, *data, metric=metric)
    with pytest.raises(ValueError, match="does not use y"):
        run(model, *data, metric=clustering.silhouette)
    with pytest.raises(ValueError, match="cannot predict new rows"):
        run(AgglomerativeClustering(3), *data, metric=clustering.rand_index)


def test_cluster_numbers_of_different_fits_are_not_pooled():
    data, model = load_iris(return_X_y=True), KMeans(3, n_init=3, random_state=0)
    result = cross_validate(model, *data, cv=FOLDS, metric=clustering.rand_index)
    assert np.isnan(result.pooled) and result.final == theirs(model, *data, "rand_score")
    with pytest.warns(UndefinedMetricWarning, match="fewer, larger folds"):
        cross_validate(model, *data, cv=peer.KFold(5), metric=clustering.rand_index)


def test_an_outlier_detector_needs_its_own_coding():
    model = IsolationForest(n_estimators=10, random_state=0)
    with pytest.raises(ValueError, match="-1 for an outlier"):
        cross_validate(model, X, Y)
    y = 2 * Y - 1
    right = [
        sk.roc_auc_score(y[test], model.fit(X[train]).decision_function(X[test]))
        for train, test in FOLDS.split(X, y)
    ]
    found = cross_validate(model, X, y, cv=FOLDS, metric=classification.roc_auc)
    assert found.scores == pytest.approx(right)


@each_routine
def test_a_function_of_ones_own_gets_the_score_of_the_class_that_is_named(run):
    def auc(y_true, y_score):
        return sk.roc_auc_score(y_true == "cancer", y_score)

    model, names = GaussianNB(), np.where(Y, "cancer", "healthy")
    with pytest.raises(ValueError, match="pos_label"):
        run(model, X, names, metric=auc)
    assert run(model, X, names, cv=FOLDS, metric=auc, pos_label="cancer") == theirs(
        model, X, Y, "roc_auc"
    )


@pytest.mark.parametrize(
    "metric", [lambda t, p: classification.roc_auc(t, p), lambda t, y_pred: sk.log_loss(t, y_pred)]
)
def test_a_metric_of_scores_is_not_fed_labels_through_a_function_of_ones_own(metric):
    with pytest.raises(ValueError, match="second parameter y_score"):
        cross_validate(GaussianNB(), X, Y, metric=metric)
    with pytest.raises(ValueError, match="second parameter y_score"):
        scorer(metric)


def test_scikit_learns_log_loss_with_labels_in_any_order():
    data, model = load_iris(return_X_y=True), GaussianNB()
    result = cross_validate(model, *data, cv=FOLDS, metric=sk.log_loss, labels=[2, 0, 1])
    assert result.mean == theirs(model, *data, "neg_log_loss")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"metric": sk.make_scorer(sk.f1_score)}, "is a scorer"),
        ({"metric": scorer(classification.roc_auc)}, "is a scorer"),
        ({"metric": lambda t, p: 1.0, "sample_weight": WEIGHTS}, "takes no sample_weight"),
        ({"scoring": "f1"}, "accuracy takes no scoring"),
    ],
)
def test_what_the_metric_cannot_take_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        cross_validate(GaussianNB(), X, Y, **options)


def test_a_list_of_grids():
    grids = [{"alpha": [1e4]}, {"alpha": [0.01], "tol": [0.1]}]
    result = nested_cross_validate(Ridge(), *REAL, grids, metric=sk.mean_squared_error)
    assert result.chosen == [{"alpha": 0.01, "tol": 0.1}] * 5
