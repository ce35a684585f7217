"""The confusion matrix."""

import math
from typing import Any

from bmeg_eval import accuracy, explain, f1, precision, recall
from bmeg_eval.metrics.classification import binary_counts
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice import neighbours as scores
from bmeg_eval.practice.bank import _two_by_two as two


def _ten_patients(dice: Dice) -> dict[str, Any]:
    return {"actual": dice.wholes(0, 1, 10), "predicted": dice.wholes(0, 1, 10)}


def _counted(n: Numbers, *cells: tuple[int, int]) -> list[int]:
    return [two.count(n.actual, n.predicted, *cell) for cell in cells]


def _five_people(n: Numbers) -> Any:
    right = 3  # the number of right predictions
    marked = 4  # the number of people who can be marked
    return right / marked


def _false_alarms(n: Numbers) -> Any:
    tp = n.recall * n.ill  # TP, the ill who were flagged
    flagged = tp / n.precision  # the number flagged
    return round(flagged - tp)


def my_precision(y_true: list[int], y_pred: list[int]) -> float:
    tp = sum(actual == 1 and called == 1 for actual, called in zip(y_true, y_pred, strict=True))
    flagged = sum(y_pred)
    return tp / flagged if flagged else math.nan


TP, FN, FP, TN = (1, 1), (1, 0), (0, 1), (0, 0)

QUESTIONS = [
    Question(
        id="people.accuracy",
        lesson=1,
        prompt="These are the lecture's five people and the answers of its second method.\n\n"
        "What is the method's accuracy?",
        table=lambda n: [
            ["", "P1", "P2", "P3", "P4", "P5"],
            ["actual", *"MFMM", "??"],
            ["predicted", *"FFMMF"],
        ],
        answer=_five_people,
        likely=["complement"],
        mistakes=[
            Mistake(
                "unknown_as_wrong",
                lambda n: 3 / 5,
                "This matches counting P5 as a mistake. Can you mark an answer when you do not "
                "know the truth?",
            ),
            Mistake(
                "unknown_as_right",
                lambda n: 4 / 5,
                "This matches counting P5 as correct. Can you mark an answer when you do not know "
                "the truth?",
            ),
        ],
        hints=[
            "Tick each person whose prediction equals the truth.",
            "Divide by the number of people whom you could mark.",
        ],
        working=lambda n: [
            "P5 has no known truth, so is left out.",
            explain(accuracy, list("MFMM"), list("FFMM")),
        ],
    ),
    Question(
        id="ward.counts",
        lesson=1,
        prompt="Ten patients are tested for an infection. 1 means infected, and 0 means not.\n\n"
        "Count the four kinds of result.",
        draw=_ten_patients,
        table=lambda n: [
            ["patient", *range(1, 11)],
            ["actual", *n.actual],
            ["predicted", *n.predicted],
        ],
        parts=two.COUNTS,
        answer=lambda n: _counted(n, TP, FN, FP, TN),
        mistakes=[
            Mistake(
                "transposed",
                lambda n: _counted(n, TP, FP, FN, TN),
                "Your FN and FP look exchanged. The second word is what the test said: a false "
                "negative is an infected patient who was called negative.",
            ),
            Mistake(
                "wrong_positive",
                lambda n: _counted(n, TN, FP, FN, TP),
                "This matches taking 0 as positive. Positive means what the test looks for: the "
                "infection.",
            ),
        ],
        hints=[
            "Go one patient at a time, and keep four tallies.",
            "Positive or negative is what was predicted. True or false is whether that was right.",
        ],
        working=lambda n: explain(binary_counts, n.actual, n.predicted),
    ),
    Question(
        id="clinic.precision",
        lesson=1,
        prompt="A clinic tries a new blood test.\n\nWhat is its precision?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=scores.precision,
        likely=[scores.recall, scores.npv, scores.accuracy],
        hints=two.PRECISION_HINTS,
        working=lambda n: explain(precision, *two.labels(n)),
    ),
    Question(
        id="mammogram.recall",
        lesson=1,
        prompt="A program reads mammograms. It flags {tp} that show a cancer and {fp} that do not. "
        "It passes {tn} clear ones, and also {fn} that show a cancer.\n\nWhat is its recall?",
        draw=two.draw_counts,
        answer=scores.recall,
        likely=[scores.precision, scores.specificity],
        working=lambda n: explain(recall, *two.labels(n)),
    ),
    Question(
        id="clinic.f1",
        lesson=1,
        prompt="A second clinic tries the test on its own patients.\n\nWhat is its F1 score there?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=scores.f1,
        likely=[scores.ordinary_mean, "halved"],
        hints=two.F1_HINTS,
        working=lambda n: explain(f1, *two.labels(n)),
    ),
    Question(
        id="scikit_learn.layout",
        lesson=1,
        prompt="With 1 for ill and 0 for healthy, scikit-learn's `confusion_matrix(y_true, "
        "y_pred)` "
        "prints `[[{tn}, {fp}], [{fn}, {tp}]]`.\n\nRead off the four counts.",
        draw=lambda dice: dict(zip(("tp", "fn", "fp", "tn"), dice.wholes(5, 90, 4), strict=True)),
        parts=two.COUNTS,
        answer=lambda n: [n.tp, n.fn, n.fp, n.tn],
        mistakes=[
            Mistake(
                "tp_top_left",
                lambda n: [n.tn, n.fp, n.fn, n.tp],
                "This matches reading it in the lecture's layout. scikit-learn sorts the labels, "
                "so class 0 has the first row and the first column.",
            ),
            Mistake(
                "transposed",
                lambda n: [n.tp, n.fp, n.fn, n.tn],
                "The diagonal is right, but this matches taking rows as predictions. Each row is "
                "one actual class.",
            ),
        ],
        hints=[
            "Which class has the first row?",
            "The first inner list is everyone who is healthy: first those called 0, then those "
            "called 1.",
        ],
        working=lambda n: explain(binary_counts, *two.labels(n)),
    ),
    Choice(
        id="surgery.metric",
        lesson=1,
        prompt="Everyone whom a model flags will have part of a lung removed. Those it does not "
        "flag are scanned again in three months. Which number does the surgeon most need to be "
        "high?",
        options=[
            Option(
                "Recall",
                "Recall guards against misses, and a miss here gets a second chance. Which mistake "
                "cannot be undone?",
                "precision_recall_swapped",
            ),
            Option(
                "Accuracy",
                "Accuracy counts both kinds of mistake alike, and here they are far from alike.",
                "accuracy_instead",
            ),
            Option("Precision", "Precision is the share of operations that were needed."),
            Option(
                "The number of true negatives",
                "A count grows with the number of people scanned, and says nothing about those who "
                "were flagged.",
            ),
        ],
        correct="C",
        hints=[
            "Which is worse here, a false positive or a false negative?",
            "Which score has that mistake in its formula?",
        ],
    ),
    Choice(
        id="arguments.swapped",
        lesson=1,
        prompt="By accident you call `precision(y_pred, y_true)`, with the arguments the wrong way "
        "round. What do you get?",
        options=[
            Option(
                "The precision, as usual",
                "That would hold for accuracy. But exchanging truth and prediction turns every FP "
                "into an FN.",
                "transposed",
            ),
            Option(
                "The recall",
                "FP and FN change places, so TP / (TP + FP) becomes TP / (TP + FN), with no error "
                "to warn you.",
            ),
            Option(
                "An error",
                "Both arguments are lists of labels, so the function cannot tell which is which.",
            ),
            Option(
                "One minus the precision",
                "TP is the same either way round, so it is still on top of the fraction.",
            ),
        ],
        correct="B",
        hints=[
            "Take one false positive: actual 0, predicted 1. What does the function think it is?"
        ],
    ),
    Question(
        id="abstract.false_alarms",
        lesson=1,
        prompt="A paper says only that {ill} of its patients were ill, and that its test had "
        "recall "
        "{recall} and precision {precision}.\n\nHow many false positives were there?",
        draw=lambda dice: {
            "ill": 60 * dice.whole(1, 6),
            "recall": dice.pick([0.5, 0.7, 0.8, 0.9]),
            "precision": dice.pick([0.2, 0.25, 0.4, 0.6, 0.75]),
        },
        answer=_false_alarms,
        likely=["flagged"],
        mistakes=[
            Mistake(
                "transposed",
                lambda n: round(n.ill * (1 - n.recall)),
                "This matches the ill people who were missed: the false negatives.",
            ),
            Mistake(
                "precision_recall_swapped",
                lambda n: round(n.ill * (1 - n.precision)),
                "This matches taking precision as a share of the ill. It is a share of the "
                "flagged.",
            ),
        ],
    ),
    Coding(
        id="write.precision",
        lesson=1,
        prompt='Write precision yourself, for two lists of 0s and 1s. Return `float("nan")` where '
        "it is undefined.",
        reference=my_precision,
        cases=two.small_label_pairs,
        mistakes=[
            Mistake(
                "precision_recall_swapped",
                lambda true, pred: my_precision(pred, true),
                "Your function behaves like recall. Divide by the number flagged.",
            ),
        ],
        hints=[
            "`zip(y_true, y_pred)` gives you one patient at a time.",
            "`sum(y_pred)` is TP + FP. What if it is 0?",
        ],
    ),
]
