"""Thresholds, calibration and sub-groups, on simulated risks whose faults are known."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics as sk

from bmeg_eval.metrics.classification import net_benefit
from bmeg_eval.report import make_report


def simulated(n=1500, seed=0):
    """`risk` is each row's true probability."""
    rng = np.random.default_rng(seed)
    odds = rng.normal(-1.5, 1.2, n)
    table = {"y": 1 * (rng.random(n) < expit(odds)), "odds": odds, "risk": expit(odds)}
    return pd.DataFrame(table | {"sex": rng.choice(["F", "M"], n)})


def report_on(table=None, **options):
    return make_report(
        simulated() if table is None else table, **{"truth": "y", "score": "risk"} | options
    )


def test_a_score_at_the_threshold_is_positive_and_the_model_is_one_column():
    table = pd.DataFrame({"y": [1, 1, 1, 0, 0], "risk": [0.9, 0.07, 0.01, 0.07, 0.06]})
    for threshold in (0.07, "0.07", "7%", [0.07], {"risk": 0.07}):
        report = report_on(table, threshold=threshold)
        assert report.matrices["risk"].to_numpy().tolist() == [[2, 1], [1, 1]]
    assert list(report.models) == ["risk"]
    assert {"recall", "roc_auc", "brier_score"} <= set(report.models["risk"])
    assert report.curves["roc"]["risk"].point == (1 / 2, 2 / 3)


@pytest.mark.parametrize("kind", ["float16", "float32", "Float32"])
def test_a_narrow_score_at_the_threshold_is_positive_too(kind):
    for scale in (1, 0.1, 37):
        risks = np.round(np.array([0.9, 0.7, 0.1, 0.7, 0.6]) * scale, 3)
        table = pd.DataFrame({"y": [1, 1, 1, 0, 0], "risk": risks}).astype({"risk": kind})
        report = report_on(table, threshold=risks[1])
        assert report.matrices["risk"].to_numpy().tolist() == [[2, 1], [1, 1]]
    narrow = pd.Series([0.9, 0.7, 0.1, 0.7, 0.6], dtype=kind)
    assert net_benefit(table.y, narrow, threshold=0.7) == pytest.approx((2 - 7 / 3) / 5)


def test_per_cents_on_two_scales_are_refused():
    table = pd.DataFrame({"y": [1, 1, 0, 0], "risk": [90, 45, 60, 0]})
    with pytest.raises(ValueError, match="go up to 90.*without the sign: 50"):
        report_on(table, threshold="50%")
    with pytest.raises(ValueError, match="row 1 is '45', among numbers with a % sign"):
        report_on(table.assign(risk=["90%", "45", "60%", "0"]))


def test_the_curves_are_scikit_learns():
    table = simulated(300).round(2)
    curves = report_on(table).curves
    roc, steps = curves["roc"]["risk"], curves["precision_recall"]["risk"]
    assert np.allclose(
        [roc.x, roc.y], sk.roc_curve(table.y, table.risk, drop_intermediate=False)[:2]
    )
    area = np.diff(steps.x) @ steps.y[1:]
    assert area == pytest.approx(sk.average_precision_score(table.y, table.risk))
    benefit = curves["net_benefit"]["risk"]
    expected = [((table.risk >= t) * (table.y - t) / (1 - t)).mean() for t in benefit.x]
    assert benefit.y == pytest.approx(expected)


def test_a_screening_threshold_is_not_scolded_but_the_same_labels_are():
    table = simulated().assign(called=lambda t: 1 * (t.risk >= 0.06))
    screening, labels = report_on(table, threshold=0.06), report_on(table, score=(), pred="called")
    assert screening.models["risk"]["accuracy"].value < screening.baseline["accuracy"]
    assert screening.cautions == []
    assert "worse" not in {each.verdict for each in screening.comparisons}
    assert any("is below always answering" in text for text in labels.cautions)


def test_a_threshold_sets_one_class_against_the_rest():
    table = pd.DataFrame({"y": list("aabbcc"), "risk": [0.9, 0.2, 0.8, 0.1, 0.1, 0.1]})
    matrix = report_on(table, pos_label="a", threshold=0.5).matrices["risk"]
    assert matrix.to_dict("index") == {"a": {"a": 1, "not a": 1}, "not a": {"a": 1, "not a": 3}}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": "youden"}, "does not search for a threshold"),
        ({"threshold": float("nan")}, "Give a number"),
        ({"threshold": 20}, "lie between 0 and 1.*0.2"),
        ({"threshold": [0.1, 0.2]}, "2 thresholds"),
        ({"threshold": 0.2, "score": (), "pred": "sex"}, "--score"),
        ({"by": "odds"}, "1,500 different values.*bands"),
        ({"by": "y"}, "two roles"),
        ({"tolerance": 1}, "--task segmentation"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        report_on(**options)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        *(
            (pair, str(pair[1]))
            for pair in [(0, 1), (-1, 1), (False, True), ("No", "Yes"), ("-", "+")]
        ),
        ((1, 2), None),
        (("benign", "malignant"), None),
    ],
)
def test_when_the_positive_class_goes_without_saying(labels, positive):
    table = pd.DataFrame({"y": labels * 2, "p": labels * 2, "risk": 0.5})
    report = make_report(table, truth="y", pred="p")
    assert report.pos_label == positive
    assert any(f"{positive!r} was taken" in text for text in report.notices) == bool(positive)
    if positive is None:
        assert any("--pos-label" in text for text in report.cautions)
        with pytest.raises(ValueError, match="--pos-label"):
            report_on(table)


@pytest.mark.parametrize(
    ("stated", "fault"),
    [
        (lambda odds: expit(odds + 1), "too high"),
        (lambda odds: expit(odds - 1), "too low"),
        (lambda odds: expit(2 * odds + 1.2), "too extreme"),
        (lambda odds: expit(0.4 * odds - 0.6), "too timid"),
        (lambda odds: expit(-odds - 3), "reversed"),
        (lambda odds: expit(odds + 2).round(1), "too high"),  # as a forest's: some are exactly 1
        (lambda odds: expit(3 * odds + 1.9).round(1), "wrong in places"),
    ],
)
def test_poor_calibration_is_named(stated, fault):
    report = report_on(simulated().assign(risk=lambda t: stated(t.odds)))
    assert f"the risks from 'risk' are {fault}" in report.conclusion


def test_three_events_where_none_was_expected_show_that_the_risks_are_too_low():
    table = pd.DataFrame(
        {"y": 1 * (np.arange(200) % 70 == 9), "risk": np.linspace(1e-4, 3e-4, 200)}
    )
    assert "too low" in " ".join(report_on(table).cautions)  # Poisson's p is 1e-5


def test_rounded_risks_of_a_few_large_groups_are_still_seen_to_be_too_high():
    rng = np.random.default_rng(0)
    true = rng.beta(1, 49, 4000)
    table = {"y": 1 * (rng.random(4000) < true), "risk": (2.5 * true).round(2)}
    report = report_on(pd.DataFrame(table | {"site": np.arange(4000) // 400}), group="site")
    assert "too high" in " ".join(report.cautions)


def test_true_risks_are_seldom_called_poor():
    reports = [report_on(simulated(400, seed)) for seed in range(40)]
    # The intercept and the slope each have a 5% risk of a false alarm.
    assert sum("poorly calibrated" in " ".join(each.cautions) for each in reports) <= 7


def test_a_score_that_is_no_probability_is_only_ranked():
    report = report_on(score="odds")
    assert list(report.models["odds"]) == ["roc_auc", "average_precision"]
    assert any("Calibration needs probabilities" in text for text in report.notices)


def test_delong_is_for_independent_rows_only():
    table = simulated().assign(other=lambda t: t.risk.round(1), patient=np.arange(1500) // 3)
    for group, is_delong in ((None, True), ("patient", False)):
        pair = report_on(table, score=["risk", "other"], group=group).comparisons[0]
        assert (pair.metric, "DeLong" in pair.difference.method) == ("roc_auc", is_delong)


def test_sub_groups_change_no_overall_score_and_lose_no_row():
    table = simulated()
    table.loc[:7, "sex"] = None
    plain, split = (report_on(table, threshold=0.2, by=by) for by in ((), "sex"))
    assert plain.to_dict()["models"] == split.to_dict()["models"]
    found = {each.name: (each.n, each.too_small) for each in split.subgroups["sex"]}
    sizes = table.sex.value_counts()
    assert found == {"F": (sizes["F"], ""), "M": (sizes["M"], ""), "(no value)": (8, "8 rows")}
    assert split.cautions == ["By sex, too small to judge: '(no value)' (8 rows)."]


def test_a_gap_between_sub_groups_opens_the_report():
    table = simulated().assign(risk=lambda t: t.risk.where(t.sex == "F", t.risk / 3))
    found = [sk.recall_score(rows.y, rows.risk >= 0.2) for _, rows in table.groupby("sex")]
    assert (
        f"sensitivity of 'risk' is {found[1]:.3f} where sex is 'M', but {found[0]:.3f} where"
        in report_on(table, threshold=0.2, by="sex").conclusion
    )


def test_grouping_by_sex_points_to_by():
    report = report_on(group="sex")
    assert "--by" in report.cautions[0]
    assert np.isnan(report.models["risk"]["roc_auc"].low)
    assert any(text.startswith("No interval") for text in report.cautions)


@pytest.mark.parametrize("task", ["classification", "clustering", "regression"])
def test_a_sub_group_of_one_row_or_one_class_still_shows(task):
    table = pd.DataFrame({"y": [0, 1, 1, 0, 1], "p": [0, 1, 0, 0, 1], "site": list("abbcc")})
    scores = {"score": "risk"} if task == "classification" else {}
    report = make_report(
        table.assign(risk=0.3), truth="y", pred="p", by="site", task=task, **scores
    )
    assert [each.n for each in report.subgroups["site"]] == [1, 2, 2]
    assert "a (too small)" in str(report) and "Forest plot" in report.to_html()


@pytest.mark.parametrize("threshold", [None, 0.2])
def test_a_third_code_in_the_truth_is_named_in_the_conclusion(threshold):
    table = simulated()
    table.loc[:99, "y"] = 9
    assert "'0', '9' all count as negative" in (
        report_on(table, pos_label=1, threshold=threshold).conclusion
    )
    report = report_on(table, missing="9", threshold=threshold)
    assert report.models["risk"]["roc_auc"].value == pytest.approx(
        sk.roc_auc_score(table.y[100:], table.risk[100:])
    )


@pytest.mark.parametrize(
    ("actual", "answered"), [("12", "01"), ("012", "123"), (["ill", "well"], ["ill", "healthy"])]
)
def test_two_codings_of_the_same_classes_are_refused(actual, answered):
    table = pd.DataFrame({"y": list(actual) * 10, "p": list(answered) * 10})
    with pytest.raises(ValueError, match="two codings"):
        make_report(table, truth="y", pred="p")


def test_a_sub_group_is_averaged_over_the_classes_that_it_has():
    y = list("abc") * 20 + list("ab") * 30 + ["a"] * 40
    p = [("c" if at % 20 == 0 else each) for at, each in enumerate(y)]
    table = pd.DataFrame({"y": y, "p": p, "site": ["all"] * 60 + ["two"] * 60 + ["one"] * 40})
    report = make_report(table, truth="y", pred="p", by="site")
    parts = {part.name: part.models["p"] for part in report.subgroups["site"]}
    assert parts["two"]["recall"].value == pytest.approx((27 / 30 + 1) / 2)
    assert parts["two"]["f1"].value == pytest.approx((54 / 57 + 1) / 2)
    assert parts["two"]["recall"].low < 0.95 < parts["two"]["recall"].high
    assert parts["one"]["recall"].value == pytest.approx(38 / 40)
    assert np.isnan(parts["one"]["specificity"].value)
    assert any("not every class occurs in 'one', 'two'" in each for each in report.cautions)
