import pytest

from tests.widgets.working import check_sums


def test_the_reader_redoes_sums_and_notices_a_wrong_one():
    assert (
        check_sums("a = TP / all = (2 + 1) / 4 = 0.750   b = 2 / 52 = 0.04\nP1: √(3² + 4²) = 5")
        == 3
    )
    with pytest.raises(AssertionError, match="not 0.871"):
        check_sums("mean = (1.00 + 0.62 + 0.88 + 0.86 + 1.00) / 5 = 0.871")
