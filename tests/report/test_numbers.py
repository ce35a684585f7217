"""The report's numbers against scikit-learn, SciPy and statsmodels."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from bmeg_eval.datasets import load_five_cells, load_screening
from bmeg_eval.report import make_report


def values(report, model):
    return {metric: estimate.value for metric, estimate in report.models[model].items()}


def verdicts(report, metric):
    return {(c.a, c.b): c.verdict for c in report.comparisons if c.metric == metric}


def simulated(n, classes=2):
    rng = np.random.default_rng(1)
    truth = rng.integers(classes, size=n)
    guesses = {
        name: np.where(rng.random(n) < kept, truth, rng.integers(classes, size=n))
        for name, kept in (("good", 0.8), ("poor", 0.3))
    }
    return pd.DataFrame({"y": truth, **guesses, "score": truth + rng.normal(size=n)})


def test_two_classes():
    table = simulated(2100)
    report = make_report(table, truth="y", pred=["good", "poor"], score="score")
    y, good = table["y"], table["good"]
    assert values(report, "good") == pytest.approx(
        {
            "accuracy": sk.accuracy_score(y, good),
            "balanced_accuracy": sk.balanced_accuracy_score(y, good),
            "precision": sk.precision_score(y, good),
            "recall": sk.recall_score(y, good),
            "specificity": sk.recall_score(y, good, pos_label=0),
            "f1": sk.f1_score(y, good),
            "matthews_correlation": sk.matthews_corrcoef(y, good),
            "cohen_kappa": sk.cohen_kappa_score(y, good),
            "negative_predictive_value": sk.precision_score(y, good, pos_label=0),
            "positive_likelihood_ratio": sk.class_likelihood_ratios(y, good)[0],
            "negative_likelihood_ratio": sk.class_likelihood_ratios(y, good)[1],
        }
    )
    assert values(report, "score") == pytest.approx(
        {
            "roc_auc": sk.roc_auc_score(y, table["score"]),
            "average_precision": sk.average_precision_score(y, table["score"]),
        }
    )
    assert np.array_equal(report.matrices["good"], sk.confusion_matrix(y, good, labels=[1, 0]))
    assert verdicts(report, "accuracy")["good", "poor"] == "better"
    assert report.baseline["average_precision"] == pytest.approx(y.mean())


@pytest.mark.parametrize(("classes", "n"), [(12, 600), (45, 21_000)])
def test_many_classes_get_macro_averages(classes, n):
    table = simulated(n, classes)
    report = make_report(table, truth="y", pred="good")
    y, good = table["y"], table["good"]
    f1 = report.models["good"]["f1"]
    assert f1.low < f1.value == pytest.approx(sk.f1_score(y, good, average="macro"))
    assert np.allclose(report.per_class["good"]["recall"], sk.recall_score(y, good, average=None))
    assert "F1 (macro)" in str(report)


def test_one_class_against_the_rest():
    table = simulated(200, 3)
    found = values(make_report(table, truth="y", pred="good", pos_label=2), "good")
    assert found["precision"] == pytest.approx(sk.precision_score(table.y == 2, table.good == 2))
    assert found["accuracy"] == pytest.approx(sk.accuracy_score(table.y, table.good))


def test_the_lectures_screening_test():
    report = make_report(load_screening(), truth="actual", pred="predicted")
    for metric, counts in {"specificity": (50, 100), "accuracy": (52, 102)}.items():
        got = report.models["predicted"][metric]
        assert (got.low, got.high) == pytest.approx(proportion_confint(*counts, method="wilson"))
    # For so few, Brown, Cai and DasGupta put the Poisson limit in place of Wilson's.
    assert report.models["predicted"]["precision"].low == pytest.approx(
        stats.gamma.ppf(0.05, 2) / 52
    )
    assert "predicted: accuracy 0.510 is below always answering 0 (0.980)." in report.cautions
    assert report.comparisons[0].p_value == pytest.approx(stats.binomtest(2, 52).pvalue)
    assert verdicts(report, "accuracy") == {("predicted", None): "worse"}
    assert verdicts(report, "balanced_accuracy") == {("predicted", None): "not distinguishable"}


def test_four_rows_separate_no_models():
    table = pd.DataFrame({"y": list("MFMM"), "right": list("MFMM"), "wrong": list("FMFF")})
    report = make_report(table, truth="y", pred=["right", "wrong"])
    assert {c.verdict for c in report.comparisons} == {"not distinguishable", "too few to tell"}


def test_copies_of_a_patient_add_no_certainty():
    once = simulated(200).reset_index(names="patient")
    copies = pd.concat([once] * 16)
    widths = []
    for table, group in ((once, None), (copies, "patient"), (copies, None)):
        report = make_report(table, truth="y", pred="poor", group=group)
        widths.append(
            report.models["poor"]["accuracy"].high - report.models["poor"]["accuracy"].low
        )
    assert widths[1:] == pytest.approx([widths[0], widths[0] / 4], rel=0.1)


def test_clustering():
    table = simulated(60, 4).assign(good=lambda t: "cluster " + t["good"].astype(str))
    y, good = table["y"], table["good"]
    assert values(make_report(table, truth="y", pred="good", task="clustering"), "good") == (
        pytest.approx(
            {
                "adjusted_rand_index": sk.adjusted_rand_score(y, good),
                "rand_index": sk.rand_score(y, good),
                "normalized_mutual_information": sk.normalized_mutual_info_score(y, good),
                "purity": pd.crosstab(y, good).max().sum() / 60,
            }
        )
    )
    cells = make_report(load_five_cells(), truth="actual", pred="predicted", task="clustering")
    assert cells.models["predicted"]["rand_index"].value == 0.6


def test_regression():
    rng = np.random.default_rng(0)
    y = rng.normal(70, 10, 2100)
    table = pd.DataFrame({"y": y, "near": y + rng.normal(size=2100), "high": y + 20})
    report = make_report(table, truth="y", pred=["near", "high"], task="regression")
    near = table["near"]
    spread = y.var() + near.var(ddof=0) + (near - y).mean() ** 2
    assert values(report, "near") == pytest.approx(
        {
            "mean_absolute_error": sk.mean_absolute_error(y, table["near"]),
            "root_mean_squared_error": sk.root_mean_squared_error(y, table["near"]),
            "mean_squared_error": sk.mean_squared_error(y, table["near"]),
            "pearson_correlation": stats.pearsonr(y, table["near"]).statistic,
            "r_squared": sk.r2_score(y, near),
            "concordance_correlation": 2 * np.cov(y, near, ddof=0)[0, 1] / spread,
            "bias": (near - y).mean(),
            "lower_limit_of_agreement": (near - y).mean() - 1.96 * (near - y).std(),
            "upper_limit_of_agreement": (near - y).mean() + 1.96 * (near - y).std(),
        }
    )
    assert verdicts(report, "mean_absolute_error") == {
        ("near", "high"): "better",
        ("near", None): "better",
        ("high", None): "worse",
    }
    assert any(text.startswith("high: it is too high by 20.000") for text in report.cautions)
    assert report.to_html().count("<img") == 4
