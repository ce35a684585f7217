"""The gene-expression project."""

import math
from statistics import fmean
from typing import Any

from bmeg_eval import balanced_accuracy, explain
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question


def _cell_types(dice: Dice) -> dict[str, Any]:
    sizes = [dice.whole(120, 240), *dice.wholes(8, 60, dice.whole(2, 5))]
    return {"sizes": sizes, "types": len(sizes)}


def _no_skill_working(n: Numbers) -> Any:
    truth = [kind for kind, size in enumerate(n.sizes, start=1) for _ in range(size)]
    return explain(balanced_accuracy, truth, [1] * len(truth))


def _normalised(n: Numbers) -> Any:
    scaled = 10_000 * n.count / n.total  # its count per 10,000 molecules
    return math.log(1 + scaled)


def _no_skill(n: Numbers) -> Any:
    recalls = [1.0] + [0.0] * (n.types - 1)  # the types' recalls, commonest type first
    return fmean(recalls)


def _p_value(n: Numbers) -> Any:
    as_good = n.as_good + 1  # the number of runs that do that well, with the real one
    runs = n.shuffles + 1  # the number of runs, with the real one
    return as_good / runs


def my_normalise(counts: list[int]) -> list[float]:
    total = sum(counts)
    return [math.log(1 + 10_000 * count / total) if total else 0.0 for count in counts]


def _logged_first(counts: list[int]) -> list[float]:
    logs = [math.log(1 + count) for count in counts]
    return [10_000 * value / sum(logs) if sum(logs) else 0.0 for value in logs]


QUESTIONS = [
    Question(
        id="one_gene.normalised",
        lesson=16,
        prompt="A cell has {count} molecules of a gene, among {total:,} in all.\n\nWhat is the "
        "gene's value once it is normalised to 10,000 and logged, as in the lesson?",
        draw=lambda dice: {"count": dice.whole(1, 9), "total": 500 * dice.whole(3, 12)},
        rate=False,
        answer=_normalised,
        likely=[
            "base_ten",
            lambda n: math.log(1 + n.count),
            lambda n: math.log(10_000 * n.count / n.total),
        ],
        hints=["How many would it have if the cell held 10,000 molecules? Then take ln(1 + x)."],
    ),
    Question(
        id="no_skill.balanced_accuracy",
        lesson=16,
        prompt="Your cells are of {types} types, with {sizes} cells each.\n\nWhat balanced "
        "accuracy does a model get by always naming the commonest type?",
        draw=_cell_types,
        answer=_no_skill,
        mistakes=[
            Mistake(
                "balanced_as_accuracy",
                lambda n: n.sizes[0] / sum(n.sizes),
                "This is its accuracy. Balanced accuracy gives each type one equal vote.",
            ),
            Mistake(
                "chance_is_a_half",
                lambda n: 0.5,
                "That is the no-skill score for two classes. Work out each type's recall.",
            ),
        ],
        hints=["What is its recall for the commonest type? And for each of the others?"],
        working=_no_skill_working,
    ),
    Question(
        id="shuffles.p_value",
        lesson=16,
        prompt="You run your recipe on {shuffles} shuffles of the labels. Of these, {as_good} "
        "score at least as well as the real labels.\n\nWhat is the permutation test's p-value?",
        draw=lambda dice: {"shuffles": dice.pick([9, 14, 19, 24]), "as_good": dice.whole(2, 6)},
        answer=_p_value,
        mistakes=[
            Mistake(
                "real_run_left_out",
                lambda n: n.as_good / n.shuffles,
                "This leaves out the real run. If the labels meant nothing, it would be just one "
                "more shuffle, so count it above and below the line.",
            ),
            Mistake(
                "share_beaten",
                lambda n: 1 - n.as_good / n.shuffles,
                "This is the share of shuffles that you beat. A small p is the good news.",
            ),
        ],
        hints=["In the lesson, none of 24 shuffles did as well, and p was 1/25."],
    ),
    Choice(
        id="pipeline.outside",
        lesson=16,
        prompt="Which of these steps may be done once, on the whole table, with no leak at all?",
        options=[
            Option(
                "Keeping the 50 genes that differ most between the classes.",
                "That reads the test patients' labels. It scores well even on shuffled ones.",
                "selection_leak",
            ),
            Option(
                "Standardising each gene by its mean and standard deviation.",
                "The test rows help to set those. The leak is usually small, but it is one.",
                "selection_leak",
            ),
            Option(
                "Dividing each cell's counts by that cell's total.",
                "Each row uses only itself, so a new cell could be treated in just the same way.",
            ),
            Option(
                "Choosing the number of components that gives the best accuracy.",
                "Any choice made by looking at the scores has used the test rows.",
                "selection_leak",
            ),
        ],
        correct="C",
        hints=["Which could you do for one new cell, knowing nothing about any other?"],
    ),
    Choice(
        id="sample_sheet.merge",
        lesson=16,
        prompt="Your matrix and your sample sheet both have 60 rows, so you paste them side by "
        "side. PCA shows two clear groups, but KNN scores 0.5. What do you check first?",
        options=[
            Option(
                "Whether another K does better.",
                "With two clear groups, any small K would work if the labels matched them.",
                "tune_before_checking",
            ),
            Option(
                "Whether the two tables list the samples in the same order.",
                "If not, you have shuffled the labels yourself. Match by name. If they do match, "
                "the groups may be something else, such as two batches.",
            ),
            Option(
                "Whether the model is overfitting.",
                "Overfitting would not hide groups that are plain to the eye.",
                "error_means_overfitting",
            ),
        ],
        correct="B",
        hints=["What did the honest recipe score on shuffled labels?"],
    ),
    Coding(
        id="write.normalise",
        lesson=16,
        prompt="Write the cleaning step for one cell: scale its list of counts to a total of "
        "10,000, and return ln(1 + x) of each. An empty droplet, all zeros, stays all zeros.",
        reference=my_normalise,
        cases=lambda: [([1],), ([0, 0],), ([1, 1],), ([0, 3],), ([5, 0, 15],), ([2, 40, 458],)],
        mistakes=[
            Mistake(
                "not_normalised",
                lambda counts: [math.log(1 + count) for count in counts],
                "This matches logging the raw counts, without scaling them.",
            ),
            Mistake(
                "logged_first",
                _logged_first,
                "This matches logging first and scaling afterwards. Scale first.",
            ),
        ],
        hints=["`math.log1p(x)` is ln(1 + x). Deal with a total of 0 before you divide."],
    ),
]
