"""Imbalance and context."""

import math
from itertools import product
from typing import Any

from bmeg_eval import balanced_accuracy, explain, f1, precision
from bmeg_eval.metrics.classification import false_positive_rate, roc_auc, specificity
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice import neighbours as scores
from bmeg_eval.practice.bank import _two_by_two as two

SCREENING = {"tp": 2, "fn": 0, "fp": 50, "tn": 50}


def _scores(dice: Dice) -> dict[str, Any]:
    return {"ill": dice.wholes(3, 10, 3), "healthy": dice.wholes(1, 8, 4)}


def _wins(ill: list[Any], healthy: list[Any], tie: float = 0.5) -> float:
    points = [1 if a > b else tie if a == b else 0 for a, b in product(ill, healthy)]
    return sum(points) / len(points)


def _town(n: Numbers) -> Numbers:
    """The counts expected among 10,000 people."""
    ill = 100 * n.percent
    tp, tn = round(ill * n.recall), round((10_000 - ill) * n.specificity)
    return Numbers(tp=tp, fn=ill - tp, fp=10_000 - ill - tn, tn=tn)


def _town_precision(n: Numbers) -> Any:
    ill = 100 * n.percent  # the number who are ill, among 10,000 people
    tp = round(ill * n.recall)  # TP, among those 10,000
    fp = round((10_000 - ill) * (1 - n.specificity))  # FP, among those 10,000
    return tp / (tp + fp)


def _auc(n: Numbers) -> Any:
    pairs = len(n.ill) * len(n.healthy)  # the number of pairs of an ill and a healthy patient
    wins = sum(a > b for a, b in product(n.ill, n.healthy))  # the pairs that the ill one wins
    ties = sum(a == b for a, b in product(n.ill, n.healthy))  # the number of tied pairs
    return (wins + ties / 2) / pairs


def my_balanced_accuracy(y_true: list[int], y_pred: list[int]) -> float:
    ill, healthy = y_true.count(1), y_true.count(0)
    if ill == 0 or healthy == 0:
        return math.nan
    pairs = list(zip(y_true, y_pred, strict=True))
    tp, tn = pairs.count((1, 1)), pairs.count((0, 0))
    return (tp / ill + tn / healthy) / 2


QUESTIONS = [
    Question(
        id="screening.precision",
        lesson=2,
        prompt="This is the lecture's cancer screening test.\n\nWhat is its precision?",
        numbers=SCREENING,
        table=two.count_table,
        answer=scores.precision,
        likely=[scores.recall, scores.npv, scores.accuracy],
        hints=two.PRECISION_HINTS,
        working=lambda n: explain(precision, *two.labels(n)),
    ),
    Question(
        id="screening.f1",
        lesson=2,
        prompt="Here is the lecture's screening test again.\n\nWhat is its F1 score?",
        numbers=SCREENING,
        table=two.count_table,
        answer=scores.f1,
        likely=[scores.ordinary_mean, "halved", scores.precision],
        hints=two.F1_HINTS,
        working=lambda n: explain(f1, *two.labels(n)),
    ),
    Question(
        id="swab.specificity",
        lesson=2,
        prompt="A quick swab test is compared with a laboratory culture.\n\nWhat is its "
        "specificity?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=scores.specificity,
        likely=[scores.npv, scores.recall, scores.fpr],
        working=lambda n: explain(specificity, *two.labels(n)),
    ),
    Question(
        id="monitor.false_positive_rate",
        lesson=2,
        prompt="A heart monitor sounds its alarm for {tp} dangerous episodes and {fp} harmless "
        "ones. It stays silent for {fn} dangerous episodes and {tn} harmless ones.\n\nWhat is its "
        "false positive rate?",
        draw=two.draw_counts,
        answer=scores.fpr,
        likely=[scores.fdr, scores.specificity, lambda n: n.fp / (n.tp + n.fn + n.fp + n.tn)],
        hints=[
            "Which episodes had the chance to become a false positive?",
            "It is 1 − specificity.",
        ],
        working=lambda n: explain(false_positive_rate, *two.labels(n)),
    ),
    Question(
        id="retina.balanced_accuracy",
        lesson=2,
        prompt="A model looks for retinal disease, which most patients do not have.\n\nWhat is its "
        "balanced accuracy?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=scores.balanced_accuracy,
        likely=[scores.accuracy, "total"],
        mistakes=[
            Mistake(
                "balanced_from_columns",
                lambda n: (scores.precision(n) + scores.npv(n)) / 2,
                "This matches averaging the two columns' scores. Balanced accuracy averages the "
                "rows' scores.",
            ),
        ],
        working=lambda n: explain(balanced_accuracy, *two.labels(n)),
    ),
    Choice(
        id="donor_blood.metric",
        lesson=2,
        prompt="A blood bank screens every donation for a virus that 1 in 2,000 carries. A flagged "
        "donation is simply tested again. Which screening test should it buy?",
        options=[
            Option(
                "The one with the highest accuracy",
                "Passing every donation untested would be 99.95% accurate.",
                "balanced_as_accuracy",
            ),
            Option(
                "The one with the highest precision",
                "Precision guards against false alarms, and here a false alarm costs only a second "
                "test.",
                "precision_recall_swapped",
            ),
            Option(
                "The one with the highest specificity",
                "Specificity scores only the clean donations. A test that flags nothing has "
                "specificity 1.",
            ),
            Option(
                "The one with the highest recall, among those whose false alarms it can afford",
                "A miss infects a patient. The limit on false alarms rules out the test that flags "
                "everything.",
            ),
        ],
        correct="D",
        hints=["What follows from a false negative? And from a false positive?"],
    ),
    Question(
        id="town.precision",
        lesson=2,
        prompt="A test has recall {recall} and specificity {specificity}. It is used in a town "
        "where {percent}% of people have the disease.\n\nWhat is its precision there?",
        draw=lambda dice: {
            "recall": dice.decimal(0.7, 0.98),
            "specificity": dice.decimal(0.75, 0.96),
            "percent": dice.whole(2, 12),
        },
        answer=_town_precision,
        mistakes=[
            Mistake(
                "precision_recall_swapped",
                lambda n: n.recall,
                "That is the recall: the chance that an ill person is flagged. You want the chance "
                "that a flagged person is ill.",
            ),
            Mistake(
                "prevalence_ignored",
                lambda n: n.recall / (n.recall + 1 - n.specificity),
                "This matches a town where half the people are ill. Here the healthy are far more "
                "numerous, and so are their false alarms.",
            ),
        ],
        hints=[
            "Imagine 10,000 people. How many are ill, and how many healthy?",
            "Recall gives TP among the ill, and 1 − specificity gives FP among the healthy.",
        ],
        working=lambda n: [
            f"Of 10,000 people, {100 * n.percent} are ill. Apply recall to them, and specificity "
            "to the others.",
            explain(precision, *two.labels(_town(n))),
        ],
    ),
    Question(
        id="risk_score.auc",
        lesson=2,
        prompt="Three ill patients have risk scores {ill}, and four healthy ones have {healthy}. "
        "The clinic flags scores of 6 or more.\n\nWhat is the ROC AUC of the risk score?",
        draw=_scores,
        answer=_auc,
        mistakes=[
            Mistake(
                "auc_from_labels",
                lambda n: _wins([s >= 6 for s in n.ill], [s >= 6 for s in n.healthy]),
                "This matches using the clinic's yes-or-no flags. One threshold is one point of "
                "the curve; AUC needs the scores.",
            ),
            Mistake(
                "wrong_positive",
                lambda n: _wins(n.healthy, n.ill),
                "This matches counting the pairs in which the healthy patient scores higher.",
            ),
            Mistake(
                "ties_dropped",
                lambda n: _wins(n.ill, n.healthy, tie=0),
                "This matches giving nothing for a tie. A tie is worth half a win.",
            ),
        ],
        hints=[
            "Pair each ill patient with each healthy one: 12 pairs.",
            "Count 1 where the ill patient scores higher, and a half for a tie.",
        ],
        working=lambda n: explain(roc_auc, [1] * 3 + [0] * 4, n.ill + n.healthy),
    ),
    Choice(
        id="threshold.lowered",
        lesson=2,
        prompt="You lower a test's threshold, so that it flags more people. Which of these can "
        "never happen?",
        options=[
            Option(
                "Precision rises",
                "It usually falls. But it rises if the newly flagged people all happen to be ill.",
            ),
            Option(
                "Recall falls",
                "Everyone who was flagged still is, so TP cannot shrink, and the number who are "
                "ill is fixed.",
            ),
            Option(
                "AUC stays the same",
                "This always happens: AUC describes all thresholds at once.",
                "auc_from_labels",
            ),
            Option(
                "Accuracy falls",
                "With a rare disease it usually does, since most of the newly flagged are healthy.",
            ),
        ],
        correct="B",
        hints=[
            "People move only from the negative column to the positive one. Which counts can grow?"
        ],
    ),
    Coding(
        id="write.balanced_accuracy",
        lesson=2,
        prompt='Write balanced accuracy for two lists of 0s and 1s. Return `float("nan")` if '
        "`y_true` lacks one of the classes.",
        reference=my_balanced_accuracy,
        cases=two.small_label_pairs,
        mistakes=[
            Mistake(
                "balanced_as_accuracy",
                lambda t, p: (two.count(t, p, 1, 1) + two.count(t, p, 0, 0)) / len(t),
                "Your function behaves like plain accuracy. Score each actual class on its own.",
            ),
            Mistake(
                "balanced_from_columns",
                lambda t, p: my_balanced_accuracy(p, t),
                "Your function divides by the sizes of the predicted classes. Use those of the "
                "actual classes.",
            ),
        ],
        hints=[
            "`y_true.count(1)` is the number who are ill.",
            "Check both class sizes before you divide.",
        ],
    ),
]
