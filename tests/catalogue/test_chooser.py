from itertools import product

import pytest

from bmeg_eval.catalogue import choose, entries
from bmeg_eval.catalogue.chooser import _ANSWERS, _rules

PROBLEMS = [dict(zip(_ANSWERS, answers, strict=True)) for answers in product(*_ANSWERS.values())]


@pytest.mark.parametrize("task", _rules())
def test_every_problem_gets_consistent_advice_and_every_rule_is_used(task):
    known, said = {entry.id for entry in entries()}, set()
    for problem in PROBLEMS:
        advice = choose(task, **problem)
        assert len(advice.use) <= 4
        assert advice.use or "No metric can" in advice.note
        assert not advice.use.keys() & advice.beware.keys()
        assert advice.use.keys() | advice.beware.keys() <= known
        said |= {*advice.use.items(), *advice.beware.items()}
    rules = [*_rules()[task]["use"], *_rules()[task].get("beware", [])]
    assert said == {(rule["metric"], rule["why"]) for rule in rules}


@pytest.mark.parametrize(
    ("task", "problem", "first", "avoided"),
    [
        ("classification", {"imbalanced": True}, "balanced_accuracy", "accuracy"),
        ("classification", {"costly": "misses"}, "recall", "f1"),
        ("classification", {"costly": "false alarms"}, "precision", "f1"),
        ("clustering", {}, "adjusted_rand_index", "purity"),
        ("clustering", {"truth": False}, "silhouette", "within_sum_of_squares"),
        ("segmentation", {}, "dice", "specificity"),
        ("segmentation", {"small_structures": True}, "hausdorff_distance_95", "dice"),
    ],
)
def test_textbook_problems(task, problem, first, avoided):
    advice = choose(task, **problem)
    assert next(iter(advice.use)) == f"{task}.{first}"
    assert f"{task}.{avoided}" in advice.beware
    assert all(first in shown and avoided in shown for shown in (str(advice), advice._repr_html_()))


@pytest.mark.parametrize(
    ("task", "problem", "suggested", "avoided"),
    [
        ("risk", {}, "calibration_curve", "classification.accuracy"),
        ("risk", {"costly": "misses"}, "net_benefit", "classification.accuracy"),
        ("diagnosis", {"costly": "misses"}, "recall", "classification.youden_index"),
        ("agreement", {}, "limits_of_agreement", "signals.pearson_correlation"),
        ("grading", {}, "cohen_kappa", "classification.accuracy"),
    ],
)
def test_clinical_problems(task, problem, suggested, avoided):
    advice = choose(task, **problem)
    assert next(iter(advice.use)).endswith(f".{suggested}")
    assert avoided in advice.beware


def test_an_answer_that_makes_no_difference_is_pointed_out():
    assert "`small_structures` changes nothing" in choose("text", small_structures=True).note
    assert "changes nothing" not in choose("segmentation", small_structures=True).note


def test_bad_answers():
    with pytest.raises(ValueError, match=r"task is 'pictures'.*'segmentation'"):
        choose("pictures")
    with pytest.raises(ValueError, match=r"costly is 'FN'.*'misses'"):
        choose("classification", costly="FN")
    with pytest.raises(ValueError, match="truth is 'no'"):
        choose("clustering", truth="no")
