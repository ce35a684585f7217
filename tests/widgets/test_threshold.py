import pytest
from sklearn import metrics

from bmeg_eval.widgets.scene import Box
from bmeg_eval.widgets.threshold import Threshold
from tests.widgets.sweep import drag, marks_in, sweep


def seated(panel):
    """How many patients are drawn in each cell, which its title must agree with."""
    cells = [mark for mark in panel.marks if isinstance(mark, Box)][1:]
    counts = [len(marks_in(panel, cell, "radius")) for cell in cells]
    titles = [marks_in(panel, cell, "text")[0].text for cell in cells]
    assert titles == [f"{n} = {c}" for n, c in zip(["TP", "FN", "FP", "TN"], counts, strict=True)]
    return counts


def test_it_starts_at_the_lectures_table():
    assert seated(Threshold()) == [2, 0, 50, 50]


@pytest.mark.parametrize("real", [False, True])
def test_every_threshold_seats_the_patients_as_scikit_learn_counts_them(real):
    panel = Threshold()
    group = list(panel.groups)[real]
    ill, scores = zip(*panel.groups[group], strict=True)
    for tenths in range(35, 86):
        panel.set(group=group, threshold=tenths * 0.1)
        flagged = [round(score * 10) >= tenths for score in scores]
        matrix = metrics.confusion_matrix(ill, flagged, labels=[True, False])
        assert seated(panel) == matrix.ravel().tolist()
        assert panel.summary.splitlines()[0].endswith(f"{metrics.recall_score(ill, flagged):.3f}")
        on_chart = [mark for mark in panel.marks if getattr(mark, "shape", "") in ("o", "^")]
        assert [dot.x > panel.grips[0].x for dot in on_chart[: len(ill)]] == flagged


def test_the_buttons_reach_everyone_and_nobody_of_the_chosen_patients():
    panel = Threshold()
    assert list(sweep(panel))
    panel.set(group=list(panel.groups)[1])
    panel.buttons["Flag everyone"].click()
    assert seated(panel) == [20, 0, 40, 0]
    panel.buttons["Flag nobody"].click()
    assert seated(panel) == [0, 20, 0, 40]
    assert "undefined: nobody is flagged" in panel.summary


def test_the_line_goes_to_the_tick_that_it_is_dragged_to():
    panel = Threshold()
    seven = next(mark for mark in panel.marks if getattr(mark, "text", "") == "7")
    drag(panel, "Threshold", seven.x + 2, 0)
    assert (panel.values()["threshold"], panel.grips[0].x) == (7, seven.x)
