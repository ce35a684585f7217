"""The fast path for tables of grades against the plain reading, which tuples of users get."""

import numpy as np
import pytest

from bmeg_eval import explain
from bmeg_eval.metrics import ranking
from bmeg_eval.metrics.ranking.dense import dense_lists


def tables(seed):
    rng = np.random.default_rng(seed)
    items = rng.integers(2, 12)
    grades = rng.integers(4, size=(200, items)) * rng.choice([1, 0.37])
    order = [rng.permutation(items).tolist() for _ in grades]
    relevant = [{item: row[item] for item in ids} for row, ids in zip(grades, order, strict=True)]
    return relevant, np.argsort(rng.random(grades.shape))[:, : rng.integers(items) + 1].tolist()


@pytest.mark.filterwarnings("ignore:The score is undefined")
@pytest.mark.parametrize("seed", range(8))
def test_tables_score_as_lists_do(seed):
    relevant, recommended = tables(seed)
    assert dense_lists(relevant, recommended, None)
    for metric in (ranking.dcg, ranking.ndcg):
        for options in ({}, {"k": 1}, {"k": 3, "gain": "linear"}, {"k": 50}):
            plain = metric(tuple(relevant), tuple(recommended), **options)
            assert metric(relevant, recommended, **options) == pytest.approx(plain, rel=1e-12)
    assert (
        str(explain(ranking.ndcg, relevant, recommended)).splitlines()[1:]
        == str(explain(ranking.ndcg, tuple(relevant), recommended)).splitlines()[1:]
    )


@pytest.mark.parametrize(
    ("grades", "shown", "message"),
    [
        ({0: 1, 1: "2"}, [0, 1], "the grade '2'"),
        ({0: 1, 1: np.nan}, [0, 1], "the grade nan"),
        ({0: 1, 1: -1}, [0, 1], "the grade -1"),
        ({0: 1, "1": 1}, [0, 1], "different types"),
        ({0: 1, 1: 1}, [1, 1], "repeats 1"),
        ({0: 1, 1: 1}, [0.5, 1], "looks like a score"),
    ],
)
def test_one_bad_user_among_many_is_still_named(grades, shown, message):
    with pytest.raises(ValueError, match=message):
        ranking.ndcg([{0: 1, 1: 0}] * 200 + [grades], [[0, 1]] * 200 + [shown])


@pytest.mark.parametrize("stranger", [-1, 2])
def test_an_item_outside_the_table_earns_nothing(stranger):
    assert ranking.dcg([{0: 1, 1: 1}] * 200, [[stranger]] * 200) == 0
