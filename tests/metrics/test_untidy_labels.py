"""Ordinary inputs that once gave a wrong number, tried on every metric that takes their kind."""

import inspect
import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances

from bmeg_eval import accuracy
from bmeg_eval._shared import labels, long_labels
from bmeg_eval.catalogue import entries
from bmeg_eval.catalogue.example import example_call
from bmeg_eval.metrics import UndefinedMetricWarning, clustering, regression
from bmeg_eval.metrics.classification import counting

NAMES = {e.id: list(inspect.signature(e.function).parameters) for e in entries()}
WITH_A_POSITIVE = [e for e in entries() if "pos_label" in NAMES[e.id]]
OF_POINTS = [e for e in entries() if NAMES[e.id][:2] == ["X", "labels"]]
SUMS = {"within_sum_of_squares", "between_sum_of_squares", "cohesion", "separation"}
POINTS = np.c_[[0.0, 1, 3, 7, 8, 12], [1, 0, 2, 5, 3, 3]]


@pytest.mark.parametrize("entry", WITH_A_POSITIVE, ids=lambda entry: entry.id)
def test_the_positive_class_is_assumed_only_where_it_goes_without_saying(entry):
    args, options = example_call(entry)
    expected = entry.function(*args, **options)

    def coded(no, yes, **more):
        labelled = (np.where(a, yes, no) if set(a) <= {0, 1} else a for a in args)
        return entry.function(*labelled, **options, **more)

    for no, yes in ((-1, 1), (False, True), (0.0, 1.0)):
        np.testing.assert_equal(coded(no, yes), expected)
    for no, yes in ((1, 2), (2, 1), (0, 2), ("0", "1")):
        with pytest.raises(ValueError, match="pos_label"):
            coded(no, yes)
        np.testing.assert_equal(coded(no, yes, pos_label=yes), expected)
    with pytest.raises(ValueError, match="pos_label is 'Ill', but the classes are 'ill', 'well'"):
        coded("well", "ill", pos_label="Ill")


def test_values_gathered_in_a_loop_are_plain_values():
    class Tensor:  # like PyTorch's, it is hashed by identity
        ndim = 0

        def __init__(self, value):
            self.value = value

        def item(self):
            return self.value

    for wrap in (np.array, Tensor):
        true, pred = ([wrap(each) for each in row] for row in ([0, 1, 1, 0], [0, 1, 0, 0]))
        assert accuracy(true, pred) == 0.75
        assert regression.mean_absolute_error(true, pred) == 0.25
        assert clustering.rand_index(true, pred) == 0.5


def test_multilabel_rows_are_named():
    with pytest.raises(ValueError, match="multilabel"):
        accuracy([[1, 1, 0], [0, 1, 1]], [[1, 0, 0], [0, 1, 1]])


@pytest.mark.parametrize("entry", OF_POINTS, ids=lambda entry: entry.id)
def test_distances_are_not_taken_for_points(entry):
    for table in (cdist(POINTS, POINTS), pairwise_distances(POINTS + 1, metric="cosine")):
        with pytest.raises(ValueError, match="matrix of distances"):
            entry.function(table, list("aaabbb"))


@pytest.mark.parametrize("entry", OF_POINTS, ids=lambda entry: entry.id)
def test_no_index_rewards_leaving_every_point_alone(entry):
    if entry.function.__name__ in SUMS:
        assert np.isfinite(entry.function(POINTS, range(6))).all()
        return
    with pytest.warns(UndefinedMetricWarning):
        assert math.isnan(np.max(entry.function(POINTS, range(6))))


@pytest.mark.parametrize("seed", range(12))
def test_the_fast_paths_equal_the_readable_ones(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    codes = rng.integers(-3, rng.choice([1, 9, 400]), size=(2, 1200)) * rng.choice([1, 7, 10**9])
    true, pred = codes.astype([int, float, str, bool][seed % 4])
    assert len(true) > max(long_labels.LONG, counting.MANY)
    fast = counting.tally(true, pred)
    monkeypatch.setattr(labels, "LONG", math.inf)
    monkeypatch.setattr(counting, "MANY", math.inf)
    np.testing.assert_equal(fast, counting.tally(true, pred))
