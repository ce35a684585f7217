import numpy as np
import pytest

from bmeg_eval.metrics import UndefinedMetricWarning
from bmeg_eval.validation import delong

Y = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
A = [0.9, 0.8, 0.6, 0.6, 0.3, 0.7, 0.6, 0.4, 0.3, 0.2, 0.2, 0.1]
B = [0.7, 0.4, 0.8, 0.3, 0.5, 0.6, 0.2, 0.5, 0.7, 0.1, 0.4, 0.3]
NAN = np.nan


@pytest.mark.parametrize(
    ("scores", "confidence", "expected"),
    [  # from pROC 1.19.1
        ([A], 0.95, [0.8142857143, 0.5641117085, 1, 0.1276421443, 2.4622409468, 0.0138071876]),
        ([B], 0.95, [0.6857142857, 0.3624040760, 1, 0.1649572198, 1.1258330249, 0.2602362026]),
        (
            [A, B],
            0.9,
            [0.1285714286, -0.1803463974, 0.4374892545, 0.1878087028, 0.6845871712, 0.4936044646],
        ),
    ],
)
def test_agrees_with_proc(scores, confidence, expected):
    assert list(delong(Y, *scores, confidence=confidence)) == pytest.approx(expected)
    named = np.where(Y, "ill", "well")
    assert list(delong(named, *scores, pos_label="ill", confidence=confidence)) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((Y, Y), [1, 1, 1, 0, NAN, NAN]),
        ((Y, A, np.exp(A)), [0, 0, 0, 0, NAN, NAN]),
        (([1, 0, 0], [2, 1, 3]), [0.5, *[NAN] * 5]),
        (([0, 0], [1, 2]), [NAN] * 6),
    ],
)
def test_what_is_undefined_says_so(arguments, expected):
    with pytest.warns(UndefinedMetricWarning):
        np.testing.assert_allclose(delong(*arguments), expected)
