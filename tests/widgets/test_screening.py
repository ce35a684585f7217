import pytest
from sklearn import metrics

from bmeg_eval.datasets import load_nhanes
from bmeg_eval.widgets.screening import Screening
from tests.widgets.sweep import sweep


def counts(panel):
    return [int(text.get_text().split()[1].replace(",", "")) for text in panel.matrix.texts]


def dot(ax):
    (marker,) = (line for line in ax.lines if line.get_marker() == "o")
    return marker.get_xydata()[0]


def test_it_starts_at_the_lectures_table():
    panel = Screening()
    assert counts(panel) == [2, 0, 50, 50]
    assert "2 / 52 = 0.0385" in panel.summary
    assert "0.5098, balanced 0.7500" in panel.summary


def test_the_dots_follow_the_matrix():
    panel = Screening()
    for values in sweep(panel):
        tp, fn, fp, tn = counts(panel)
        assert (tp + fn) / (tp + fn + fp + tn) == pytest.approx(
            values["prevalence"] / 100, abs=0.005
        )
        assert dot(panel.roc) == pytest.approx([fp / (fp + tn), tp / (tp + fn)])
        if tp + fp:
            assert dot(panel.pr) == pytest.approx([tp / (tp + fn), tp / (tp + fp)])
        else:
            assert "undefined: nobody is flagged" in panel.summary


@pytest.mark.parametrize(
    ("button", "ages", "quoted"),
    [("HbA1c, under 40", "age < 40", 0.12), ("HbA1c, 60 and over", "age >= 60", 0.44)],
)
def test_the_age_buttons_show_the_real_groups_of_the_text(button, ages, quoted):
    group = load_nhanes().query(f"diabetes in ['Yes', 'No'] and {ages}").dropna(subset="hba1c")
    y = group["diabetes"] == "Yes"
    panel = Screening()
    panel.buttons[button].click()
    expected = metrics.confusion_matrix(y, group["hba1c"] >= 5.7, labels=[1, 0])
    assert counts(panel) == expected.ravel().tolist()
    assert round(dot(panel.pr)[1], 2) == quoted
    x, recall = panel.roc.lines[1].get_data()
    assert metrics.auc(x, recall) == pytest.approx(metrics.roc_auc_score(y, group["hba1c"]))


def test_flag_everyone_clears_nobody_and_keeps_the_test():
    panel = Screening()
    for test in panel.tests:
        panel.set(test=test, prevalence=20)
        panel.buttons["Flag everyone"].click()
        assert counts(panel)[1::2] == [0, 0]
        assert (panel.values()["test"], panel.values()["prevalence"]) == (test, 20)
