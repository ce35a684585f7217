"""What the questions about a two-by-two table share."""

from itertools import product
from typing import Any

from bmeg_eval.metrics.classification.tables import Predictions, from_counts
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.questions import Numbers

COUNTS = ("TP", "FN", "FP", "TN")


def draw_counts(dice: Dice) -> dict[str, int]:
    return {
        "tp": dice.whole(12, 60),
        "fn": dice.whole(3, 40),
        "fp": dice.whole(3, 70),
        "tn": dice.whole(60, 240),
    }


def count_table(n: Numbers) -> list[list[Any]]:
    return [["", "test positive", "test negative"], ["ill", n.tp, n.fn], ["healthy", n.fp, n.tn]]


def labels(n: Numbers) -> Predictions:
    return from_counts(tp=n.tp, fn=n.fn, fp=n.fp, tn=n.tn)


def small_label_pairs() -> list[tuple[list[int], list[int]]]:
    """Every pair of 0/1 lists of up to three labels, and one longer pair."""
    lists = [[list(each) for each in product((0, 1), repeat=size)] for size in (1, 2, 3)]
    longer = [1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0]
    return [*((true, pred) for same in lists for true in same for pred in same), longer]


def count(y_true: list[int], y_pred: list[int], actual: int, predicted: int) -> int:
    return list(zip(y_true, y_pred, strict=True)).count((actual, predicted))


PRECISION_HINTS = [
    "Precision answers a patient's question: the test flagged me, so how likely am I to be ill?",
    "Only the column of positive tests matters. What share of that column is ill?",
]

F1_HINTS = ["Work out precision P and recall R first.", "F1 = 2 × P × R / (P + R)."]
