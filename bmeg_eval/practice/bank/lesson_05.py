"""Macro and micro averages."""

from collections.abc import Sequence
from itertools import product
from operator import mul
from statistics import fmean
from typing import Any

from bmeg_eval import explain, f1, precision, recall
from bmeg_eval.metrics.classification import binary_counts, from_matrix, support_weighted_average
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice.bank._two_by_two import COUNTS

TYPES = ("T", "B", "NK")


def _matrix(dice: Dice) -> dict[str, Any]:
    """A common, a middling and a rare cell type."""
    rows = [dice.wholes(1, most, 3) for most in (24, 7, 5)]
    for at, (low, high) in enumerate([(50, 95), (10, 30), (2, 9)]):
        rows[at][at] = dice.whole(low, high)
    right, sizes = [rows[at][at] for at in range(3)], [sum(row) for row in rows]
    called = [sum(column) for column in zip(*rows, strict=True)]
    return {
        "rows": rows,
        "sizes": sizes,
        "total": sum(sizes),
        "accuracy": sum(right) / sum(sizes),
        "recalls": [tp / size for tp, size in zip(right, sizes, strict=True)],
        "precisions": [tp / size for tp, size in zip(right, called, strict=True)],
    }


def _table(n: Numbers) -> list[list[Any]]:
    rows = ([f"actual {name}", *row] for name, row in zip(TYPES, n.rows, strict=True))
    return [["", *(f"called {name}" for name in TYPES)], *rows]


def _b_counts(n: Numbers) -> list[int]:
    tp, fn, fp = n.rows[1][1], n.rows[1][0] + n.rows[1][2], n.rows[0][1] + n.rows[2][1]
    return [tp, fn, fp, n.total - tp - fn - fp]


def _weighted(values: Sequence[float], sizes: Sequence[int]) -> float:
    return sum(value * size for value, size in zip(values, sizes, strict=True)) / sum(sizes)


def _harmonic(p: float, r: float) -> float:
    return 2 * p * r / (p + r)


def _parameters(n: Numbers) -> Any:
    models = n.classes  # the number of yes-or-no models
    each = n.features + 1  # the number of parameters in one of them
    return models * each


def _macro_recall(n: Numbers) -> Any:
    """Macro recall, the plain mean of the rows' scores."""
    recalls = n.recalls  # the three recalls (T, B, NK)
    return fmean(recalls)


def _tissues(n: Numbers) -> Any:
    found = sum(map(mul, n.recalls, n.sizes))  # the total of recall × size
    samples = sum(n.sizes)  # the number of samples
    return found / samples


def _micro(n: Numbers) -> Any:
    """The micro average, which pools the counts and then divides."""
    tp = sum(n.rows[at][at] for at in range(3))  # TP, added up over the three classes
    fp = n.total - tp  # FP, added up over the three classes
    return tp / (tp + fp)


def _micro_f1(n: Numbers) -> Any:
    tp = n.right  # TP, added up over the classes
    fp = n.total - n.right  # FP, added up over the classes
    fn = n.total - n.right  # FN, added up over the classes
    return 2 * tp / (2 * tp + fp + fn)


def _macro_f1(n: Numbers) -> Any:
    """Macro F1, the plain mean of the classes' F1 scores."""
    precisions = n.precisions  # the three precisions (T, B, NK)
    recalls = n.recalls  # the three recalls
    scores = list(map(_harmonic, precisions, recalls))  # the three F1 scores
    return fmean(scores)


def _macro_precision(n: Numbers) -> Any:
    """Macro precision, the plain mean of the columns' scores."""
    return fmean(n.precisions)


_AVERAGES = [_micro, _macro_recall, _macro_precision, _macro_f1]


def my_macro_recall(y_true: list[str], y_pred: list[str]) -> float:
    pairs = list(zip(y_true, y_pred, strict=True))
    recalls = [pairs.count((name, name)) / y_true.count(name) for name in sorted(set(y_true))]
    return sum(recalls) / len(recalls)


def _label_pairs() -> list[tuple[list[str], list[str]]]:
    truths = ["A", "AB", "AAB", "AABC"]
    return [(list(t), list(p)) for t in truths for p in product("ABC", repeat=len(t))]


_CELLS = "A classifier sorts white blood cells into three types.\n\n"

QUESTIONS = [
    Question(
        id="one_vs_rest.parameters",
        lesson=5,
        prompt="One-vs-rest logistic regression is trained on {features} features to tell "
        "{classes} tumour types apart.\n\nHow many parameters does it have?",
        draw=lambda dice: {"features": dice.whole(3, 20), "classes": dice.whole(3, 9)},
        answer=_parameters,
        mistakes=[
            Mistake(
                "intercept_forgotten",
                lambda n: n.classes * n.features,
                "This matches counting the weights alone. Each model has one more parameter.",
            ),
            Mistake(
                "one_intercept",
                lambda n: n.classes * n.features + 1,
                "This matches one intercept shared by all. Every class has a model of its own.",
            ),
            Mistake(
                "always_three",
                lambda n: 3 * n.classes,
                "This matches the lecture's 3 per class. That 3 came from having two features.",
            ),
        ],
    ),
    Question(
        id="b_cells.counts",
        lesson=5,
        prompt=_CELLS
        + "Take B as the positive class, and the other two as negative. What are the four counts?",
        draw=_matrix,
        table=_table,
        parts=COUNTS,
        answer=_b_counts,
        mistakes=[
            Mistake(
                "transposed",
                lambda n: [_b_counts(n)[at] for at in (0, 2, 1, 3)],
                "Your FN and FP look exchanged. B's row holds the real B cells, so its mistakes "
                "are misses.",
            ),
            Mistake(
                "tn_as_diagonal",
                lambda n: [*_b_counts(n)[:3], n.rows[0][0] + n.rows[2][2]],
                "Your TN matches the rest of the diagonal. But a T cell that is called NK was "
                "rightly not called B.",
            ),
        ],
        hints=[
            "FN is the rest of B's row, and FP the rest of B's column.",
            "The four counts must add up to all the cells.",
        ],
        working=lambda n: explain(binary_counts, *from_matrix(n.rows, TYPES), pos_label="B"),
    ),
    Question(
        id="cells.macro_recall",
        lesson=5,
        prompt=_CELLS + "What is its macro-average recall?",
        draw=_matrix,
        table=_table,
        answer=_macro_recall,
        neighbours=_AVERAGES,
        mistakes=[
            Mistake(
                "macro_for_micro",
                lambda n: n.accuracy,
                "This matches the micro average, in which every cell counts once. In the macro "
                "average, every class does.",
            ),
            Mistake(
                "precision_recall_swapped",
                lambda n: fmean(n.precisions),
                "This matches dividing by the column totals, which gives precisions.",
                also=("transposed",),
            ),
        ],
        working=lambda n: explain(recall, *from_matrix(n.rows, TYPES), average="macro"),
    ),
    Question(
        id="tissues.weighted",
        lesson=5,
        prompt="A paper gives the recall and the size of three tissue classes.\n\nWhat is the "
        "lecture's micro-average of the recalls?",
        draw=lambda dice: {
            "recalls": [dice.decimal(0.8, 0.98), dice.decimal(0.5, 0.8), dice.decimal(0.1, 0.5)],
            "sizes": [10 * dice.whole(12, 30), 10 * dice.whole(4, 10), 10 * dice.whole(1, 3)],
        },
        table=lambda n: [
            ["", "normal", "benign", "malignant"],
            ["recall", *n.recalls],
            ["samples", *n.sizes],
        ],
        answer=_tissues,
        likely=[lambda n: _weighted(n.recalls, n.sizes) * sum(n.sizes) / 3],
        mistakes=[
            Mistake(
                "macro_for_micro",
                lambda n: fmean(n.recalls),
                "This matches the macro average. Should a class of a few dozen count as much as "
                "one of hundreds here?",
            ),
        ],
        working=lambda n: explain(support_weighted_average, n.recalls, n.sizes),
    ),
    Question(
        id="cells.micro_precision",
        lesson=5,
        prompt=_CELLS + 'What precision does scikit-learn give with `average="micro"`?',
        draw=_matrix,
        table=_table,
        answer=_micro,
        neighbours=_AVERAGES,
        mistakes=[
            Mistake(
                "weighted_for_micro",
                lambda n: _weighted(n.precisions, n.sizes),
                "This matches weighting each precision by its class's size, which scikit-learn "
                'calls "weighted". That shortcut gives micro only for recall. Pool the counts '
                "first.",
            ),
            Mistake(
                "macro_for_micro",
                lambda n: fmean(n.precisions),
                "This matches the macro average. Micro adds up the counts before it divides.",
            ),
        ],
        hints=[
            "Add up TP over the three classes, and then FP.",
            "Every cell off the diagonal is a false positive for some class.",
        ],
        working=lambda n: explain(precision, *from_matrix(n.rows, TYPES), average="micro"),
    ),
    Question(
        id="cells.micro_f1",
        lesson=5,
        prompt="A classifier gives each of {total} cells one of {classes} types, and gets {right} "
        "of them right.\n\nWhat is its micro-average F1?",
        draw=lambda dice: {
            "total": 10 * dice.whole(20, 30),
            "classes": dice.whole(3, 6),
            "right": dice.whole(110, 185),
        },
        answer=_micro_f1,
        mistakes=[
            Mistake(
                "micro_differs_from_accuracy",
                lambda n: 1 - 2 * (n.total - n.right) / (n.classes * n.total),
                "This matches pooling the true negatives of every class as well. F1 has no use for "
                "them.",
            ),
            Mistake(
                "errors_counted_once",
                lambda n: 2 * n.right / (n.right + n.total),
                "This matches counting each error once. An error is an FN for the true class and "
                "also an FP for the predicted one.",
            ),
        ],
        hints=[
            "Summed over the classes, how many TP are there? How many FP, and how many FN?",
            "F1 = 2TP / (2TP + FP + FN).",
        ],
        working=lambda n: [
            "Which types are confused makes no difference, so put all the errors in one cell.",
            explain(f1, *from_matrix([[n.right, n.total - n.right], [0, 0]]), average="micro"),
        ],
    ),
    Choice(
        id="rare_tumour.average",
        lesson=5,
        prompt="A model sorts brain tumours into eight types. The rarest is 1% of cases and needs "
        "a quite different treatment. Which single number is most likely to reveal that the model "
        "never finds it?",
        options=[
            Option(
                "Micro-average F1",
                "Each patient counts once, so losing that whole type costs about 0.01.",
                "macro_for_micro",
            ),
            Option(
                "Macro-average recall",
                "Each type has an eighth of the say, so losing one costs up to 0.125.",
            ),
            Option(
                "Recall weighted by class size",
                "The rare type's weight is 0.01.",
                "macro_for_micro",
            ),
            Option(
                "Accuracy, which differs from the micro averages",
                "With one label per patient, accuracy is the micro average.",
                "micro_differs_from_accuracy",
            ),
        ],
        correct="B",
        hints=[
            "For each option, how far would it fall if the rare type's recall went from 1 to 0?"
        ],
    ),
    Question(
        id="cells.macro_f1",
        lesson=5,
        prompt=_CELLS + "What is its macro-average F1?",
        draw=_matrix,
        table=_table,
        answer=_macro_f1,
        neighbours=_AVERAGES,
        mistakes=[
            Mistake(
                "macro_f1_of_means",
                lambda n: _harmonic(fmean(n.precisions), fmean(n.recalls)),
                "This matches the F1 of macro precision and macro recall. Some papers do that too, "
                "but here, as in scikit-learn, find each class's F1 first.",
            ),
            Mistake(
                "macro_for_micro",
                lambda n: n.accuracy,
                "This matches micro F1, which is the accuracy.",
            ),
        ],
        hints=[
            "A class's F1 is twice its diagonal cell, over its row total plus its column total.",
            "Take the plain mean of the three.",
        ],
        working=lambda n: explain(f1, *from_matrix(n.rows, TYPES), average="macro"),
    ),
    Coding(
        id="write.macro_recall",
        lesson=5,
        prompt="Write macro-average recall for two lists of labels. Average over the classes that "
        "occur in `y_true`.",
        reference=my_macro_recall,
        cases=_label_pairs,
        mistakes=[
            Mistake(
                "macro_for_micro",
                lambda t, p: fmean([a == b for a, b in zip(t, p, strict=True)]),
                "Your function behaves like the micro average. Find one recall for each class "
                "first.",
            ),
            Mistake(
                "precision_recall_swapped",
                lambda t, p: my_macro_recall(p, t),
                "Your function behaves like macro precision. Divide by each class's size in "
                "`y_true`.",
            ),
        ],
        hints=[
            "`set(y_true)` gives the classes.",
            "For one class, count the positions where both lists have it, and divide by "
            "`y_true.count(name)`.",
        ],
    ),
]
