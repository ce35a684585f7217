import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import KFold, StratifiedKFold, permutation_test_score
from sklearn.naive_bayes import GaussianNB

from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.metrics.classification import confusion_matrix, false_positive_rate
from bmeg_eval.models import KNN
from bmeg_eval.validation import corrected_t_test, cross_validate, n_fold, permutation_test
from bmeg_eval.validation.significance import _shuffles

Y = np.repeat([0, 1], 15)
X = np.random.default_rng(0).normal(size=(30, 2)) + 0.6 * Y[:, None]
A, B = np.random.default_rng(0).normal([[0.8], [0.77]], 0.03, (2, 10))


def test_without_the_correction_it_is_scipys_paired_t_test():
    ours, theirs = corrected_t_test(A, B, test_size=0, confidence=0.9), stats.ttest_rel(A, B)
    assert (ours.statistic, ours.p_value) == pytest.approx(tuple(theirs))
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval(0.9)))


def test_the_correction_inflates_the_variance_by_1_plus_n_times_test_over_train():
    ours = corrected_t_test(A, B, test_size=0.1)
    statistic = stats.ttest_rel(A, B).statistic / np.sqrt(1 + 10 / 9)
    assert (ours.statistic, ours.df) == pytest.approx((statistic, 9))
    assert ours.p_value == pytest.approx(2 * stats.t.sf(statistic, 9))


def test_the_correction_restores_coverage_when_test_sets_overlap():
    rng, covered = np.random.default_rng(0), np.zeros(2)
    for _ in range(300):
        gain = rng.normal(size=100)  # of a over b on each sample; 0 in the population
        scores = gain[rng.random((15, 100)).argsort()[:, :20]].mean(axis=1)
        for at, test_size in enumerate([0.2, 0]):
            result = corrected_t_test(scores, 0 * scores, test_size=test_size)
            covered[at] += (result.low <= 0 <= result.high) / 300
    assert 0.91 < covered[0] < 0.98 and covered[1] < 0.8


def test_results_of_cross_validate_bring_their_own_sizes():
    a, b = (cross_validate(KNN(k), X, Y) for k in (1, 9))
    expected = corrected_t_test(a.scores, b.scores, test_size=0.2)
    assert corrected_t_test(a, b).p_value == pytest.approx(expected.p_value)
    with pytest.raises(ValueError, match="different folds"):
        corrected_t_test(a, cross_validate(KNN(9), X, Y, cv=n_fold(Y)))


def test_a_t_test_needs_spread_sizes_and_several_folds():
    with pytest.warns(UndefinedMetricWarning, match="same in every fold"):
        assert np.isnan(corrected_t_test([0.9, 0.8], [0.8, 0.7], test_size=0.5).p_value)
    for test_size in (None, 1, 20):
        with pytest.raises(ValueError, match="test_size"):
            corrected_t_test(A, B, test_size=test_size)
    with pytest.raises(ValueError, match="one score each"):
        corrected_t_test([0.9], [0.8], test_size=0.2)


def test_permutations_agree_with_scikit_learn():
    ours = permutation_test(GaussianNB(), X, Y, cv=StratifiedKFold(4), n_permutations=15)
    value, values, p_value = permutation_test_score(
        GaussianNB(), X, Y, cv=StratifiedKFold(4), n_permutations=15
    )
    assert [ours.value, *ours.values, ours.p_value] == pytest.approx([value, *values, p_value])


def test_a_low_score_is_good_for_a_metric_of_errors():
    easy = X + 9 * Y[:, None]
    settings = {"cv": KFold(2, shuffle=True, random_state=0).split(X), "n_permutations": 9}
    assert permutation_test(KNN(1), easy, Y, metric=false_positive_rate, **settings).p_value == 0.1
    with pytest.raises(ValueError, match="neither higher nor lower"):
        permutation_test(KNN(1), X, Y, metric=confusion_matrix)


def test_a_patient_with_one_label_keeps_one_label():
    patient = np.arange(30) // 3
    shuffled = next(_shuffles(Y, patient, np.random.RandomState(0))).reshape(10, 3)
    assert not np.ptp(shuffled, axis=1).any()
    assert shuffled.sum() == 15 and not np.array_equal(shuffled.ravel(), Y)


def test_mixed_labels_are_shuffled_within_each_patient():
    labels, patient = np.arange(30), np.arange(30) % 5
    shuffled = next(_shuffles(labels, patient, np.random.RandomState(0)))
    assert np.array_equal(shuffled % 5, patient)
    assert sorted(shuffled) == labels.tolist() != shuffled.tolist()
