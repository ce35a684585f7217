"""The indices that judge a clustering by its distances."""

import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist
from sklearn import metrics as sk

from bmeg_eval import explain
from bmeg_eval.catalogue import entries
from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning, clustering
from bmeg_eval.metrics.clustering import distances, graphs, verdict
from tests.metrics.clustering import plain

INTERNAL = [e for e in entries() if e.inputs.endswith("clustered_points")]
quiet = pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")


def blobs(n, features, clusters, seed=0):
    """Coordinates are multiples of 1/1024, so that adding 1e9 to them is exact."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(n) % clusters
    X = rng.normal(size=(n, features)) + 2 * rng.normal(size=(clusters, features))[labels]
    return np.round(X * 1024) / 1024, labels


def awkward():
    X, labels = blobs(50, 5, 3)
    rng = np.random.default_rng(1)
    return {
        "plane": blobs(70, 2, 3),
        "duplicates": (np.vstack([X, X[:15], X[:4]]), np.r_[labels, labels[:15], labels[1:5]]),
        "grid with ties": (rng.integers(6, size=(47, 2)) * 1.0, rng.integers(2, size=47)),
        "sparse labels and a lone point": (X, np.array([10**12, *labels[1:] * 7 - 1], np.int64)),
        "many clusters": blobs(40, 4, 17),
        "line": (np.c_[[0.0, 2, 6, 7, 11]], np.array([0, 0, 1, 1, 1])),
    }


@quiet
@pytest.mark.parametrize("case", awkward())
def test_equal_to_the_plain_definitions_in_small_tiles_and_at_an_offset(case, monkeypatch):
    X, labels = awkward()[case]
    expected = plain.indices(X, labels)
    for offset in (0, 1e9):
        for (name, *options), value in expected.items():
            got = getattr(clustering, name)(X + offset, labels, **dict(options))
            np.testing.assert_allclose(got, value, 1e-9, 1e-13, err_msg=f"{name} {options}")
        monkeypatch.setattr(distances, "TILE", 16)
        monkeypatch.setattr(distances, "BAND", 100)
        monkeypatch.setattr(graphs, "_NEIGHBOURS", 1)


def test_agrees_with_scikit_learn():
    X, labels = blobs(700, 20, 6)
    for ours, peer in [
        (clustering.silhouette_samples, sk.silhouette_samples),
        (clustering.calinski_harabasz, sk.calinski_harabasz_score),
        (clustering.davies_bouldin, sk.davies_bouldin_score),
    ]:
        np.testing.assert_allclose(ours(X, labels), peer(X, labels), rtol=1e-9)
    sample = {"sample_size": 90, "random_state": 4}
    expected = sk.silhouette_score(X, labels, **sample)
    assert clustering.sampled_silhouette(X, labels, **sample) == pytest.approx(expected)


def test_silhouette_is_exact_when_some_clusters_are_far_away():
    X, labels = blobs(300, 8, 4)
    X[labels > 1] += 1e9
    got = clustering.silhouette_samples(X, labels)
    np.testing.assert_allclose(got, plain.silhouettes(X, labels), rtol=1e-12)


def test_silhouette_keeps_no_table_of_all_points_or_all_clusters():
    X, labels = blobs(4000, 4, 2000)
    clustering.silhouette(X[:9], np.arange(9) % 2)
    tracemalloc.start()
    clustering.silhouette(X, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # points by clusters would take 64 MB


def test_one_cluster_is_nan_with_a_warning_where_it_has_no_value():
    defined = {"ball_hall", "cohesion", "negentropy_increment", "score_function", "separation"}
    defined |= {"xu_index", "within_sum_of_squares", "between_sum_of_squares"}
    for metric in (entry.function for entry in INTERNAL):
        if metric.__name__ in defined:
            assert np.isfinite(metric([0, 1, 5], [0, 0, 0])).all()
        else:
            with pytest.warns(UndefinedMetricWarning, match="only one cluster"):
                assert np.isnan(metric([0, 1, 5], [0, 0, 0])).all()


@pytest.mark.parametrize(
    ("X", "labels"),
    [([[0.1] * 5] * 6, [0, 0, 0, 1, 1, 1]), ([0, 1, 5], [0, 1, 2]), ([3], [0])],
    ids=["identical points", "all alone", "one point"],
)
def test_degenerate_data_give_a_number_or_an_explained_nan(X, labels):
    for entry in INTERNAL:
        worked = explain(entry.function, X, labels)
        assert not np.isinf(worked.value).any(), entry.id
        assert bool(worked.cautions) == np.isnan(worked.value).any(), entry.id
        assert all("because" in caution for caution in worked.cautions), entry.id


@pytest.mark.parametrize("scale", [1, 0.1])
@pytest.mark.parametrize(
    "name", ["davies_bouldin", "davies_bouldin_star", "xie_beni", "graph_davies_bouldin"]
)
def test_a_shared_centroid_is_named(name, scale):
    with pytest.warns(UndefinedMetricWarning, match="'in' and 'out' share a centroid"):
        value = getattr(clustering, name)(np.r_[-1, 1, -4, 4] * scale, ["in", "in", "out", "out"])
    assert math.isnan(value)


@pytest.mark.parametrize("name", ["calinski_harabasz", "dunn", "xu_index", "sv_index"])
def test_rounding_does_not_invent_a_spread(name):
    with pytest.warns(UndefinedMetricWarning, match="coincide"):
        assert math.isnan(getattr(clustering, name)([0.1] * 3 + [0.7] * 3, [0] * 3 + [1] * 3))


def test_small_integers_do_not_wrap_round():
    assert clustering.dunn(np.uint8([10, 30, 190, 200]), [0, 0, 1, 1]) == 8


@pytest.mark.parametrize(
    ("X", "labels", "message"),
    [
        ([[0], [np.nan], [1]], [0, 0, 1], r"X has a missing value at position \(1, 0\)"),
        ([0, 1, 2], [0, None, 1], "labels has a missing label at position 1"),
        ([0, 1, 2], [0, 1], "X has 3 .*labels has 2"),
        (pd.DataFrame({"x": [1, 2], "sex": ["F", "M"]}), [0, 1], "X has 'F'"),
        ([1e200, 0], [0, 1], "Change its units"),
    ],
)
def test_bad_input_is_refused(X, labels, message):
    for entry in INTERNAL:
        with pytest.raises(ValueError, match=message):
            entry.function(X, labels)


def test_different_indexes_warn():
    with pytest.warns(InputWarning, match="paired by position"):
        clustering.dunn(pd.DataFrame({"x": [0, 1, 5]}), pd.Series([0, 0, 1], index=[2, 1, 0]))


@pytest.mark.parametrize(
    ("name", "n", "clusters"),
    [
        ("gamma_index", 10_001, 2),
        ("c_index", 10_001, 2),
        ("graph_dunn", 20_002, 2),
        ("silhouette", 500_001, 2),
        ("davies_bouldin", 5_002, 5_001),
        ("separation", 5_001, 5_001),
    ],
)
def test_too_large_a_job_is_refused_with_an_alternative(name, n, clusters):
    with pytest.raises(ValueError, match="at most .*sampled_silhouette"):
        getattr(clustering, name)(np.arange(n), np.arange(n) % clusters)


def test_memberships_of_0_and_1_equal_labels_and_others_are_checked():
    X, labels = blobs(30, 2, 3)
    hard = clustering.xie_beni(X, labels)
    assert clustering.xie_beni(X + 1e9, np.eye(3)[labels]) == pytest.approx(hard, rel=1e-12)
    with pytest.raises(ValueError, match="position 0 .*add up to 1"):
        clustering.xie_beni(X, np.ones((30, 3)))
    with pytest.warns(UndefinedMetricWarning, match="no centroid"):
        assert math.isnan(clustering.xie_beni(X, np.eye(4)[labels]))


@pytest.mark.parametrize("method", ["single", "average", "centroid", "ward"])
@pytest.mark.parametrize("case", ["plane", "grid with ties"])
def test_dendrograms(case, method, monkeypatch):
    monkeypatch.setattr(distances, "BAND", 20)
    X = awkward()[case][0][:25]
    tree = linkage(X, method)
    correlation, gamma = cophenet(tree, pdist(X))[0], plain.cophenetic_gamma(X, tree)
    assert clustering.cophenetic_correlation(X + 1e9, tree) == pytest.approx(correlation, 1e-10)
    assert clustering.cophenetic_gamma(X + 1e9, tree) == pytest.approx(gamma, 1e-12)


@pytest.mark.parametrize("metric", [clustering.cophenetic_correlation, clustering.cophenetic_gamma])
def test_flat_and_broken_dendrograms(metric):
    with pytest.warns(UndefinedMetricWarning, match="one height"):
        assert math.isnan(metric([0, 1, 2], [[0, 1, 0.1, 2], [2, 3, 0.1, 3]]))
    with pytest.raises(ValueError, match="linkage has shape .*X has 3 rows"):
        metric([0, 1, 2], [0, 0, 1])
    for broken in ([[0, 1, 1, 2], [1, 3, 2, 3]], [[0, 3, 1, 2], [1, 2, 2, 3]]):
        with pytest.raises(ValueError, match="not a tree"):
            metric([0, 1, 2], broken)


def test_the_verdict_knows_every_index_and_its_direction():
    single = [e for e in INTERNAL if np.ndim(e.function(*blobs(60, 1, 2))) == 0]
    assert set(verdict.HIGHER_IS_BETTER) == {e.function for e in single if e.better == "higher"}
    assert set(verdict.LOWER_IS_BETTER) == {e.function for e in single if e.better == "lower"}


def test_renamed_candidates_tie_and_undefined_ones_come_last():
    X, labels = blobs(60, 3, 4)
    with pytest.warns(UndefinedMetricWarning):
        ranks = clustering.combined_rank(X, [labels * 0, labels, 3 - labels, labels * 0])
    assert ranks.tolist() == [3.5, 1.5, 1.5, 3.5]


@pytest.mark.parametrize(
    ("candidates", "indices", "message"),
    [
        ([], ["dunn"], "candidates is not a list"),
        ({"a": [0, 0, 1]}, ["dunn"], "candidates is not a list"),
        ([0, 0, 1], ["dunn"], r"candidates\[0\] is the single value"),
        ([[0, 0, 1], [0, 1]], ["dunn"], r"candidates\[1\] has 2"),
        ([[0, 0, 1]], "dunn", "indices is 'dunn'. Pass a list"),
        ([[0, 0, 1]], ["rand_index"], "indices is 'rand_index'. Use one of"),
    ],
)
def test_bad_candidates_and_indices_are_refused(candidates, indices, message):
    with pytest.raises(ValueError, match=message):
        clustering.combined_rank([0, 1, 5], candidates, indices=indices)
