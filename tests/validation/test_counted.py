"""The fast path gives what the metric gives on the resample written out in full."""

import numpy as np
import pytest

from bmeg_eval.metrics import classification
from bmeg_eval.validation import Study, bootstrap, paired_bootstrap
from bmeg_eval.validation.intervals import counted

pytestmark = pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")


def settings(name):
    """Each way to call the metric, with the number of classes that it is tried on."""
    if name in counted.OF_POSITIVE:
        return [(2, {}), (3, {"pos_label": 2})]
    if name not in counted.RATES:
        return [(2, {}), (4, {}), (70, {})]
    binary = [(2, {}), (2, {"pos_label": 0}), (2, {"zero_division": 1})]
    extras = [{}, {"labels": [2, 0]}, {"zero_division": 1}, {"zero_division": np.nan}]
    averages = ("macro", "weighted", "micro")
    return binary + [(4, {"average": each, **extra}) for each in averages for extra in extras]


@pytest.mark.parametrize("name", sorted(counted.NAMES))
def test_counts_give_the_metrics_own_value(name):
    metric, rng = getattr(classification, name), np.random.default_rng(0)
    for classes, options in settings(name):
        truth = np.r_[np.arange(classes), np.zeros(6, int)]
        pred = np.where(rng.random(len(truth)) < 0.6, truth, rng.integers(classes, size=len(truth)))
        table, formula = Study(truth, {"m": pred}).counted(metric, "m", options)
        compared = 0
        for rows in rng.integers(len(truth), size=(30, len(truth))):
            try:
                expected = metric(truth[rows], pred[rows], **options)
            except ValueError:  # the resample lacks a class that the options name
                continue
            sums = np.bincount(table.cell[rows], minlength=len(table.count)) @ table.worth
            got = formula(counted.Counts.of(sums))
            np.testing.assert_allclose(got, expected, atol=1e-12, err_msg=str(options))
            compared += np.isfinite(expected)
        assert compared


def test_many_rows_get_the_same_value_and_the_same_refusals():
    truth, pred = np.random.default_rng(0).integers(3, size=(2, 100_001))
    study = Study(truth, {"m": pred})
    expected = classification.f1(truth, pred, average="macro")
    assert study.estimate(classification.f1, "m", average="macro").value == pytest.approx(expected)
    for options, message in [({"pos_label": 1}, "3 classes"), ({"average": "mean"}, "average")]:
        with pytest.raises(ValueError, match=message):
            study.estimate(classification.f1, "m", **options)


@pytest.mark.parametrize("groups", [None, np.arange(60) // 4])
@pytest.mark.parametrize("procedure", [bootstrap, paired_bootstrap])
def test_drawing_counts_is_drawing_rows(procedure, groups):
    from scipy.stats import ks_2samp

    rng = np.random.default_rng(0)
    truth, luck = rng.integers(2, size=60), rng.random(15).repeat(4)
    columns = [truth ^ (luck < 0.3), truth ^ (luck < 0.2)][: 1 + (procedure is paired_bootstrap)]
    quick, plain = (
        procedure(metric, truth, *columns, groups=groups, method="percentile").values.round(9)
        for metric in (classification.accuracy, lambda t, p: np.mean(t == p))
    )
    assert ks_2samp(quick, plain, method="asymp").pvalue > 0.001


@pytest.mark.parametrize(
    ("metric", "options"),
    [
        (classification.cohen_kappa, {"weights": "linear"}),
        (classification.accuracy, {"sample_weight": [1, 2, 3]}),
        (classification.f1, {"average": "macro", "labels": [0, 9]}),
    ],
)
def test_other_options_go_to_the_metric_itself(metric, options):
    assert Study([0, 1, 2], {"m": [0, 2, 2]}).counted(metric, "m", options) is None
