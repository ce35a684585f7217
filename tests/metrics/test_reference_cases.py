"""Reference values, each with its source.

Most come from another program. A source that says "model-computed" means that a language model
worked the value out from the definition: that catches a slip in the code, but not a misreading.
"""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from bmeg_eval import explain
from bmeg_eval.catalogue import entries

CASES = defaultdict(list)
for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl")):
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        CASES[case["metric"]].append(case)

METRICS = {entry.id: entry for entry in entries()}
# No program that computes these has been found.
ONLY_MODEL_COMPUTED = {
    "classification.optimized_accuracy_recall_precision",
    "clustering.xu_index",
    "ranking.quality",
    "ranking.weighted_prediction_coverage",
}


def is_independent(case):
    return "model-computed" not in case["source"]


def test_every_metric_but_those_listed_is_checked_against_an_independent_source():
    unchecked = {metric for metric in METRICS if not any(map(is_independent, CASES[metric]))}
    assert unchecked == ONLY_MODEL_COMPUTED


@pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")
@pytest.mark.parametrize("metric", sorted(CASES.keys() | METRICS.keys()))
def test_reference_cases(metric):
    assert CASES[metric], "every metric needs a reference case"
    function = METRICS[metric].function
    for case in CASES[metric]:
        options = {key: np.nan if v == "nan" else v for key, v in case["kwargs"].items()}
        expected = np.asarray(case["expected"], dtype=float)
        worked = explain(function, *case["args"], **options)
        for value in (function(*case["args"], **options), worked.value):
            got = np.asarray(value, dtype=float)
            np.testing.assert_allclose(
                got, expected, rtol=case["rtol"], atol=1e-12, strict=True, err_msg=case["source"]
            )
        assert "Only the result" not in worked._repr_html_(), "the working must be shown"
        assert worked.cautions or not np.isnan(expected).any(), "NaN must come with a warning"
