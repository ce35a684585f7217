import re

import numpy as np
import pytest

from bmeg_eval.widgets.faulty_scale import FaultyScale
from tests.widgets.sweep import sweep


def test_the_lines_and_the_numbers_are_those_of_the_dots():
    panel = FaultyScale()
    for values in sweep(panel, most=3):
        x, y = panel.pairs.lines[0].get_xydata().T
        dots, _, *lines = panel.differences.lines
        np.testing.assert_allclose(dots.get_xydata(), np.c_[(x + y) / 2, y - x])
        limits = np.mean(y - x) + np.array([0, -1.96, 1.96]) * np.std(y - x, ddof=1)
        assert [line.get_ydata()[0] for line in lines] == pytest.approx(limits)

        r, concordance, *shown = map(float, re.findall(r"-?\d+\.\d+", panel.summary))
        assert shown == pytest.approx(limits, abs=0.05)
        assert r == pytest.approx(np.corrcoef(x, y)[0, 1], abs=5e-4)
        unpaired = x.var() + y.var() + (x.mean() - y.mean()) ** 2
        assert concordance == pytest.approx(1 - np.mean((x - y) ** 2) / unpaired, abs=5e-4)
        assert (r == 0.977) == (values["people"] == "Everyone")
