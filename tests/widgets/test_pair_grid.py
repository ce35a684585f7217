from collections import Counter

from sklearn.metrics import pair_confusion_matrix, rand_score

from bmeg_eval.widgets.pair_grid import PairGrid
from tests.widgets.sweep import drag, marks_in, sweep

TRUTH = [0, 0, 0, 1, 1]


def pairs_by_letter(panel):
    """The pairs that are drawn inside each of the four titled boxes."""
    boxes = [mark for mark in panel.marks if getattr(mark, "width", 0) > 200]
    inside = [[mark.text for mark in marks_in(panel, box, "text")] for box in boxes]
    return {title[2]: pairs for title, *pairs in inside}


def test_every_move_sorts_the_pairs():
    panel = PairGrid()
    assert "(2 + 4) / (2 + 2 + 2 + 4) = 0.6" in panel.summary
    for values in sweep(panel, most=5):
        found = list(values.values())
        (d, c), (b, a) = pair_confusion_matrix(TRUTH, found) // 2
        assert list(map(len, pairs_by_letter(panel).values())) == [a, b, c, d]
        assert f"= {rand_score(TRUTH, found):.1f}\n" in panel.summary


def test_it_starts_at_the_lectures_table_of_pairs():
    assert pairs_by_letter(PairGrid()) == {
        "a": ["C1,C2", "C4,C5"],
        "b": ["C1,C3", "C2,C3"],
        "c": ["C3,C4", "C3,C5"],
        "d": ["C1,C4", "C1,C5", "C2,C4", "C2,C5"],
    }


def test_dragging_c3_home_mends_its_four_pairs():
    panel = PairGrid()
    drag(panel, "C3", panel.grips[0].x, 0)
    assert list(panel.values().values()) == [1, 1, 1, 2, 2]
    assert "2 from b to a, 2 from c to d" in panel.summary
    assert Counter(getattr(mark, "edge", 0) > 2 for mark in panel.marks)[True] == 4


def test_a_cell_dragged_off_the_picture_stays_in_a_cluster():
    panel = PairGrid()
    drag(panel, "C1", 5000, -80)
    drag(panel, "C5", -5000, 900)
    assert (panel.values()["C1"], panel.values()["C5"]) == (5, 1)
