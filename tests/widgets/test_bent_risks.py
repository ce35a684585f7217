import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.calibration import calibration_curve

from bmeg_eval.widgets.bent_risks import BentRisks
from tests.widgets.sweep import sweep


def test_the_curves_and_the_working_follow_the_bent_risks():
    panel = BentRisks()
    y, middle = panel.relapsed, panel.log_odds.mean()
    assert (len(y), y.sum()) == (1834, 251)
    for values in sweep(panel):
        risk = expit(middle + values["stretch"] * (panel.log_odds - middle) + values["shift"])
        observed, predicted = calibration_curve(y, risk, strategy="quantile")
        points = panel.calibration.lines[-1].get_xydata()
        np.testing.assert_allclose(points, np.c_[predicted, observed])

        t = round(values["threshold"], 2)
        tp, fp = (int(np.sum((risk >= t) & (y == outcome))) for outcome in (1, 0))
        benefit = (tp - fp * t / (1 - t)) / len(y)
        curve = dict(panel.decision.lines[-2].get_xydata().tolist())
        assert curve[t] == pytest.approx(benefit)
        assert f"({tp} - {fp} * " in panel.summary
        assert float(panel.summary.split()[-1]) == pytest.approx(benefit, abs=5e-4)
        assert panel.summary.startswith("AUC 0.705")


def test_each_button_moves_the_number_that_names_its_fault():
    panel, seen = BentRisks(), {}
    for name in panel.presets:
        panel.press(name)
        found = re.search(r"intercept (\S+) +slope (\S+)", panel.summary)
        seen[name] = float(found[1]), float(found[2])
    assert seen["Too high"][0] < -1 < 1 < seen["Too low"][0]
    assert seen["Too extreme"][1] < 0.5 < 2 < seen["Too timid"][1]
