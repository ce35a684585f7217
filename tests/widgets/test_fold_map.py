import numpy as np
import pytest
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from bmeg_eval.widgets.fold_map import FoldMap
from tests.widgets.sweep import sweep


def test_the_drawn_folds_give_the_drawn_scores():
    panel, peer = FoldMap(), make_pipeline(StandardScaler(), KNeighborsClassifier(3))
    for values in sweep(panel, most=3):
        centres = np.array(
            [p.vertices[:4].mean(axis=0) for p in panel.map.collections[1].get_paths()]
        )
        sample, fold = (
            np.rint(centres[:, 0]).astype(int),
            (centres[:, 1] * values["count"]).astype(int),
        )
        tests = [sample[fold == at] for at in range(values["count"])]
        splits = [(np.setdiff1d(sample, test), test) for test in tests]
        right = cross_val_predict(peer, panel.X, panel.y, cv=splits) == panel.y
        scores = [right[test].mean() for test in tests]
        assert panel.scores.lines[0].get_xdata() == pytest.approx(scores)
        assert panel.map.lines[0].get_xdata().tolist() == np.flatnonzero(~right).tolist()
        assert f"= {np.mean(scores):.3f}" in panel.summary
        if values["dealing"] == "stratified":
            assert np.ptp([sum(panel.y[test] == "AML") for test in tests]) <= 1
        else:
            shuffle = values["dealing"] == "at random"
            expected = KFold(
                len(tests), shuffle=shuffle, random_state=values["seed"] if shuffle else None
            )
            assert list(map(list, tests)) == [list(test) for _, test in expected.split(sample)]


def test_the_working_adds_up_as_printed():
    panel = FoldMap()
    for _ in sweep(panel):
        _, working, result = panel.summary.splitlines()[0].split(" = ")
        assert f"{eval(working):.3f}" == result


def test_the_shuffle_is_switched_off_when_nothing_is_shuffled():
    panel = FoldMap()
    panel.press("Three folds in file order")
    assert panel.controls["seed"].disabled
    panel.reset()
    assert not panel.controls["seed"].disabled
