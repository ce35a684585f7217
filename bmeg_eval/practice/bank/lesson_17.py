"""Your own data."""

from typing import Any

from bmeg_eval import accuracy, explain
from bmeg_eval.practice import Choice, Dice, Mistake, Numbers, Option, Question


def _with_unknowns(dice: Dice) -> dict[str, Any]:
    right, wrong, unknown = dice.whole(40, 90), dice.whole(8, 30), dice.whole(10, 40)
    return {"right": right, "wrong": wrong, "unknown": unknown, "rows": right + wrong + unknown}


def _marked(right: int, wrong: int) -> Any:
    return explain(accuracy, ["ill"] * (right + wrong), ["ill"] * right + ["well"] * wrong)


def _three_grades(dice: Dice) -> dict[str, Any]:
    return {"sizes": dice.shuffled([dice.whole(90, 200), *dice.wholes(10, 60, 2)])}


def _baseline_working(n: Numbers) -> Any:
    truth = [grade for grade, size in enumerate(n.sizes, start=1) for _ in range(size)]
    return explain(accuracy, truth, [n.sizes.index(max(n.sizes)) + 1] * len(truth))


def _known_accuracy(n: Numbers) -> Any:
    marked = n.right + n.wrong  # the number of rows that can be marked
    return n.right / marked


def _baseline(n: Numbers) -> Any:
    commonest = max(n.sizes)  # the number of tumours of the commonest grade
    tumours = sum(n.sizes)  # the number of tumours
    return commonest / tumours


def _worst_case(n: Numbers) -> Any:
    right = n.right  # the number of right answers
    scans = n.rows  # the number of scans that needed an answer
    return right / scans


QUESTIONS = [
    Question(
        id="unknown_truth.accuracy",
        lesson=17,
        prompt='Your spreadsheet has {rows} rows. In {unknown} the truth is "??". Of the others, '
        "the model gets {right} right and {wrong} wrong.\n\nWhat accuracy should you report?",
        draw=_with_unknowns,
        answer=_known_accuracy,
        mistakes=[
            Mistake(
                "unknown_as_wrong",
                lambda n: n.right / n.rows,
                'This matches treating "??" as a class, which the model always misses. A row with '
                "no truth cannot be marked: leave it out, and say how many there were.",
            ),
            Mistake(
                "unknown_as_right",
                lambda n: (n.right + n.unknown) / n.rows,
                "This matches giving the model the benefit of the doubt on the unknown rows.",
            ),
        ],
        hints=["What did the lecture do with P5?"],
        working=lambda n: _marked(n.right, n.wrong),
    ),
    Question(
        id="three_grades.baseline",
        lesson=17,
        prompt="Your model grades tumours.\n\nWhat is the accuracy of the trivial baseline, the "
        "best that one fixed answer can do?",
        draw=_three_grades,
        table=lambda n: [["true grade", 1, 2, 3], ["tumours", *n.sizes]],
        answer=_baseline,
        mistakes=[
            Mistake(
                "baseline_is_a_guess",
                lambda n: 1 / 3,
                "This matches guessing each grade equally often. One fixed answer does better.",
            ),
            Mistake(
                "chance_is_a_half", lambda n: 0.5, "A half suits only two classes of equal size."
            ),
        ],
        hints=["If you had to give every tumour the same grade, which would you choose?"],
        working=_baseline_working,
    ),
    Question(
        id="skipped_scans.worst_case",
        lesson=17,
        prompt="All {rows} scans have a truth, but your program crashed on {unknown} of them. Of "
        "the rest it gets {right} right.\n\nIf a crash counts as a mistake, what is its accuracy?",
        draw=_with_unknowns,
        answer=_worst_case,
        mistakes=[
            Mistake(
                "hard_cases_dropped",
                lambda n: n.right / (n.right + n.wrong),
                "This is the accuracy on the scans that it could read, which is what a report "
                "shows for empty cells. These patients still needed an answer.",
            )
        ],
        hints=["Unlike a missing truth, a missing prediction is the model's own fault."],
        working=lambda n: _marked(n.right, n.wrong + n.unknown),
    ),
    Choice(
        id="probability.column",
        lesson=17,
        prompt="Your model's column holds 0.93, 0.08, 0.41 and so on. The truth is Yes or No. How "
        "do you give that column to the report?",
        options=[
            Option(
                "As a prediction.",
                "A prediction is one of the classes. Each decimal would be a class of its own.",
                "score_as_label",
            ),
            Option(
                "Rounded to 0 or 1, and then as a score.",
                "Rounding throws away the order within each half, which is what AUC measures.",
                "auc_from_labels",
            ),
            Option(
                "As a score, with Yes as the positive class.",
                "You get curves and their areas. To judge one threshold as well, add a column of "
                "Yes and No as a prediction.",
            ),
        ],
        correct="C",
        hints=["A score ranks the rows. A prediction names a class."],
    ),
    Choice(
        id="two_eyes.group",
        lesson=17,
        prompt="Your table has ten photographs from each of 30 patients. What should change when "
        "you name the patient column?",
        options=[
            Option(
                "The scores fall.",
                "The same rows are marked in the same way. Only the uncertainty changes.",
                "interval_cures_bias",
            ),
            Option(
                "The intervals widen, and the scores stay the same.",
                "Photographs of one patient tend to be right or wrong together, so they are worth "
                "less than 300 separate patients.",
            ),
            Option(
                "Any leak between the training and test rows is removed.",
                "A report sees only finished predictions. Patients must be kept apart when the "
                "folds are made.",
                "selection_leak",
            ),
        ],
        correct="B",
        hints=["How many independent pieces of evidence do you really have?"],
    ),
    Choice(
        id="perfect_report.next_step",
        lesson=17,
        prompt="You fit KNN with K = 1 to your whole table, add its predictions as a column, and "
        "run the report. Accuracy is 1.000 (0.992 to 1.000). What now?",
        options=[
            Option(
                "Report it: the interval is narrow.",
                "An interval allows for luck, not for an unfair test.",
                "interval_cures_bias",
            ),
            Option(
                "Report balanced accuracy instead.",
                "That is 1 too. No metric can mend predictions that have seen their answers.",
                "metric_cures_leak",
            ),
            Option(
                "Fill the column with held-out predictions from cross-validation.",
                "Each row was its own nearest neighbour, so the model only read back the labels.",
            ),
        ],
        correct="C",
        hints=["Who is each row's nearest neighbour?"],
    ),
]
