"""The indices that compare two labellings."""

import math
import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from sklearn import metrics as sk

from bmeg_eval import explain
from bmeg_eval.catalogue import entries
from bmeg_eval.datasets import load_five_cells
from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning, clustering
from bmeg_eval.metrics.clustering import long_pairs
from bmeg_eval.metrics.clustering.counting import overlaps

EXTERNAL = [e.function for e in entries() if e.inputs == "partitions"]
PEERS = {
    clustering.rand_index: sk.rand_score,
    clustering.adjusted_rand_index: sk.adjusted_rand_score,
    clustering.fowlkes_mallows: sk.fowlkes_mallows_score,
    clustering.mutual_information: sk.mutual_info_score,
    clustering.normalized_mutual_information: sk.normalized_mutual_info_score,
    clustering.adjusted_mutual_information: sk.adjusted_mutual_info_score,
    clustering.contingency_table: sk.cluster.contingency_matrix,
}


@pytest.mark.parametrize(("n", "groups"), [(12, 3), (300, 90), (6000, 3), (2000, 25)])
def test_agrees_with_scikit_learn_on_sparse_and_negative_labels(n, groups):
    rng = np.random.default_rng(n)
    true = rng.integers(groups, size=n)
    pred = np.where(rng.random(n) < 0.5, true, rng.integers(groups + 2, size=n))
    true, pred = true * 10**12 - 1, -3 * pred
    for ours, peer in PEERS.items():
        np.testing.assert_allclose(ours(true, pred), peer(true, pred), rtol=1e-9)


@pytest.mark.parametrize("method", ["geometric", "min", "max"])
def test_each_mean_of_the_entropies(method):
    pair = [0, 0, 0, 1, 1, 2, 2, 2, 2], [0, 0, 1, 1, 1, 1, 2, 3, 3]
    for ours in (clustering.normalized_mutual_information, clustering.adjusted_mutual_information):
        expected = PEERS[ours](*pair, average_method=method)
        assert ours(*pair, average_method=method) == pytest.approx(expected)


def test_pair_counts_equal_a_visit_to_every_pair():
    true, pred = np.random.default_rng(0).integers(4, size=(2, 40))
    seen = [(true[i] == true[j], pred[i] == pred[j]) for i, j in combinations(range(40), 2)]
    kinds = [(True, True), (True, False), (False, True), (False, False)]
    assert clustering.pair_counts(true, pred) == tuple(map(seen.count, kinds))


def test_products_of_counts_do_not_overflow():
    pair = np.arange(400_000) % 2, np.arange(400_000) % 4
    assert clustering.adjusted_rand_index(*pair) == pytest.approx(0.49999812498828117, rel=1e-14)
    assert clustering.hubert_gamma(pair[0], pair[0]) == pytest.approx(1)


def test_very_many_clusters_need_no_full_table():
    true, pred = np.arange(6000) // 2, np.arange(6000) // 3
    tracemalloc.start()
    for metric in set(EXTERNAL) - {clustering.contingency_table}:
        assert np.isfinite(metric(true, pred)).all()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4e6  # the full table would take 48 MB
    with pytest.raises(ValueError, match="15,000 and 10,000 .*adjusted_rand_index"):
        clustering.contingency_table(np.arange(15_000), np.arange(15_000) % 10_000)


def test_names_need_not_match_and_equal_partitions_score_exactly():
    true, pred = list("aabbbcdddd"), [7, 7, -1, -1, -1, 3, 0, 0, 0, 0]
    assert clustering.adjusted_rand_index(true, pred) == 1
    assert clustering.variation_of_information(true, pred) == 0
    assert clustering.conditional_entropy(true, pred) == 0


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("rand_index", [0]),
        ("adjusted_rand_index", [0, 0, 0]),
        ("adjusted_rand_index", [0, 1, 2]),
        ("fowlkes_mallows", [0, 1, 2]),
        ("normalized_mutual_information", [0, 0, 0]),
        ("adjusted_mutual_information", [0, 0, 0]),
        ("adjusted_mutual_information", list(range(5000))),
    ],
)
def test_zero_over_zero_is_nan_with_a_warning(name, labels):
    with pytest.warns(UndefinedMetricWarning, match="because"):
        assert math.isnan(getattr(clustering, name)(labels, labels))


@pytest.mark.parametrize(
    ("true", "pred", "message"),
    [
        (["a", "b", np.nan], [0, 0, 1], "labels_true .*missing .*position 2"),
        ([0, 0, 1], [1, "1", 0], "labels_pred mixes"),
        ([0, 0, 1], [0.1, 0.8, 0.6], "labels_pred .*not a label"),
        ([0, 0, 1], [0, 1], "labels_true has 3 .*labels_pred has 2"),
        ([], [], "labels_true is empty"),
    ],
)
def test_bad_labels_are_refused(true, pred, message):
    for metric in EXTERNAL:
        with pytest.raises(ValueError, match=message):
            metric(true, pred)


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        ("mutual_information", "base", 1),
        ("pair_f_measure", "beta", -1),
        ("contingency_table", "normalize", "all"),
        ("normalized_mutual_information", "average_method", "mean"),
        ("hubert_gamma", "normalized", "no"),
    ],
)
def test_bad_options_are_refused(name, option, value):
    with pytest.raises(ValueError, match=f"{option} is"):
        getattr(clustering, name)([0, 0, 1], [0, 1, 1], **{option: value})


def test_different_indexes_warn():
    cells = load_five_cells()
    with pytest.warns(InputWarning, match="paired by position"):
        clustering.rand_index(cells["actual"], cells["predicted"][::-1])


def test_explain_shows_the_lectures_ten_pairs():
    cells = load_five_cells()
    text = str(explain(clustering.rand_index, cells["actual"], cells["predicted"]))
    rows = [line.split() for line in text.splitlines() if line.startswith("  C")]
    assert rows[1] == ["C1,", "C3", "Same", "Different", "✗", "b"]
    assert "".join(row[-1] for row in rows) == "abddbddcca"


def test_explain_shows_only_the_first_of_many_pairs():
    labels = np.arange(100) % 7
    assert "4,944 more rows" in str(explain(clustering.rand_index, labels, labels))
    labels = np.arange(100_000) % 4  # 4 groups of 25,000 hold 4 * 312,487,500 pairs
    text = str(explain(clustering.rand_index, labels, labels))
    assert "too many pairs to list" in text and "(1249950000 + 3750000000) /" in text


@pytest.mark.parametrize("seed", range(20))
def test_counting_pairs_by_group_equals_visiting_every_pair(seed):
    rng = np.random.default_rng(seed)
    pair = rng.integers(rng.integers(1, 30), size=(2, rng.integers(1, long_pairs.MANY)))
    assert long_pairs.pairs_by_group(overlaps(*pair)) == clustering.pair_counts(*pair)
