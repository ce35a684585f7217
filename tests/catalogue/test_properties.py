"""What the catalogue claims of a metric must hold, and what holds must be claimed."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import bmeg_eval.metrics
from bmeg_eval.catalogue import entries
from tests.catalogue.inputs import all_inputs

DRAWS = 25
INPUTS = all_inputs()
NOT_METRICS = {"from_counts", "from_matrix", "classification_report"}
FAMILIES = sorted(p.parent.name for p in Path(bmeg_eval.metrics.__path__[0]).glob("*/__init__.py"))

pytestmark = pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")


def score(entry, args):
    value = entry.function(*args, **INPUTS[entry.inputs].options)
    if "thresholds" in getattr(value, "_fields", ()):
        value = value[:-1]
    if "p_value" in getattr(value, "_fields", ()):
        value = value.value
    return np.asarray(value, dtype=float).ravel()


def same(first, second):
    return first.shape == second.shape and np.allclose(first, second, 1e-9, 1e-7, equal_nan=True)


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.id)
def test_claims(entry):
    inputs, rng = INPUTS[entry.inputs], np.random.default_rng(0)
    draws = [inputs.draw(rng) for _ in range(DRAWS)]
    scores = [score(entry, args) for args in draws]
    seen = np.concatenate(scores)
    assert np.isnan(seen).mean() < 0.5, "the draws should mostly be ordinary cases"
    seen = seen[~np.isnan(seen)]

    low, high = entry.range
    assert low - 1e-12 <= seen.min() <= seen.max() <= high + 1e-12
    assert low >= 0 or seen.min() < 0, "the range allows negative values, but none occurs"
    assert high <= 1 or seen.max() > 1, "the range allows values above 1, but none occurs"

    if inputs.perfect and entry.better != "neither":
        flawless = np.concatenate([score(entry, inputs.perfect(rng, *args)) for args in draws])
        flawless = flawless[~np.isnan(flawless)]
        # LR+ has none: it divides by the false positives, and a flawless answer makes none.
        steady = flawless.size and np.allclose(flawless, flawless[0], atol=1e-7)
        assert entry.perfect == (pytest.approx(flawless[0], abs=1e-7) if steady else None)
        if flawless.size:
            assert (flawless.mean() > seen.mean()) == (entry.better == "higher")
    else:
        assert entry.perfect is None, "a perfect score is claimed but cannot be tested"

    for claim in ("symmetric", "order_free", "name_free"):
        change = getattr(inputs, claim)
        holds = change is not None and all(
            same(score(entry, change(rng, *args)), before)
            for args, before in zip(draws, scores, strict=True)
        )
        assert holds == (claim in entry.properties), claim


@pytest.mark.parametrize("family", FAMILIES)
def test_every_public_metric_has_an_entry(family):
    public = set(import_module(f"bmeg_eval.metrics.{family}").__all__) - NOT_METRICS
    assert {f"{family}.{name}" for name in public} == {
        e.id for e in entries() if e.family == family
    }
