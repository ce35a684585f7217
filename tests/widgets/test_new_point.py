import re
from itertools import product

import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from bmeg_eval.widgets.new_point import NewPoint
from tests.widgets.sweep import drag, sweep

PEOPLE, SEX = [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]], list("MFMM")


def texts(panel):
    return [mark.text for mark in panel.marks if hasattr(mark, "text")]


@pytest.mark.parametrize(("k", "scaled"), list(product([1, 3], [True, False])))
def test_neighbours_distances_and_vote_agree_with_scikit_learn(k, scaled):
    panel, scaler = NewPoint(), StandardScaler(with_std=scaled).fit(PEOPLE)
    peer = KNeighborsClassifier(k).fit(scaler.transform(PEOPLE), SEX)
    for height, weight in product([1.45, 1.62, 1.75, 1.9, 2.05], [46, 57, 70, 86]):
        panel.set(k=k, scaled=scaled, height=height, weight=weight)
        new = scaler.transform([[height, weight]])
        (distances,), (rows,) = peer.kneighbors(new)
        table = texts(panel)[texts(panel).index("Votes?") + 1 :]
        assert table[: 4 * k : 4] == [f"P{row + 1}" for row in rows]
        assert table[2 : 4 * k : 4] == [f"{distance:.2f}" for distance in distances]
        assert table.count("✓") == sum(getattr(m, "dashed", 0) for m in panel.marks) == k
        assert panel.summary.endswith(f"The guess is {peer.predict(new)[0]}.")
        across, up, result = map(float, re.findall(r"[\d.]+", panel.summary.split("√")[1])[:3])
        assert (across**2 + up**2) ** 0.5 == pytest.approx(result, abs=0.006)


def test_dragged_onto_p2_it_is_a_woman():
    panel = NewPoint()
    assert list(sweep(panel))
    p2 = next(mark for mark in panel.marks if getattr(mark, "shape", "") == "o")
    panel.set(k=1)
    drag(panel, "P5", p2.x, p2.y)
    assert "1.64 m and 54 kg" in panel.summary
    assert "P5: F?" in texts(panel)


def test_the_lessons_example_of_normalising_changes_the_neighbour():
    panel = NewPoint()
    panel.press("Tall and light")
    assert "Nearest is P4" in panel.summary
    panel.set(scaled=False)
    assert "Nearest is P2" in panel.summary
