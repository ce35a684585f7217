"""Beyond accuracy."""

import math
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.classification import (
    binary_cross_entropy,
    cohen_kappa,
    geometric_mean,
    matthews_correlation,
)
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice import neighbours as scores
from bmeg_eval.practice.bank import _two_by_two as two


def _chance_both_positive(n: Numbers) -> Any:
    return (n.tp + n.fn) * (n.tp + n.fp) / (n.tp + n.fn + n.fp + n.tn) ** 2


def _chance(n: Numbers) -> Any:
    both_negative = (n.tn + n.fp) * (n.tn + n.fn) / (n.tp + n.fn + n.fp + n.tn) ** 2
    return _chance_both_positive(n) + both_negative


def _kappa(n: Numbers, chance: float) -> Any:
    return (scores.accuracy(n) - chance) / (1 - chance)


def _margins(n: Numbers) -> Any:
    return (n.tp + n.fp) * (n.tp + n.fn) * (n.tn + n.fp) * (n.tn + n.fn)


def _three_risks(dice: Dice) -> dict[str, float]:
    return {name: dice.decimal(0.05, 0.95) for name in "abc"}


def _surprise(*probabilities: float) -> float:
    return -sum(map(math.log, probabilities))


def _cohen_kappa(n: Numbers) -> Any:
    observed = scores.accuracy(n)  # the observed agreement
    chance = _chance(n)  # the agreement expected by chance
    gain = observed - chance  # observed minus chance agreement
    return gain / (1 - chance)


def _mcc(n: Numbers) -> Any:
    top = n.tp * n.tn - n.fp * n.fn  # TP × TN − FP × FN
    bottom = math.sqrt(_margins(n))  # the root of the product of the four totals
    return top / bottom


def _log_loss(n: Numbers) -> Any:
    given = [n.a, 1 - n.b, n.c]  # the three probabilities given to what really happened
    total = sum(-math.log(p) for p in given)  # the total of their charges, −ln p
    return total / 3


def my_log_loss(y_true: list[int], risks: list[float]) -> float:
    given = [p if y == 1 else 1 - p for y, p in zip(y_true, risks, strict=True)]
    charges = [-math.log(p) for p in given]
    return sum(charges) / len(charges)


QUESTIONS = [
    Question(
        id="pathologists.kappa",
        lesson=7,
        prompt="Two pathologists grade the same biopsies.\n\nWhat is Cohen's kappa?",
        draw=two.draw_counts,
        table=lambda n: [
            ["", "second says malignant", "second says benign"],
            ["first says malignant", n.tp, n.fn],
            ["first says benign", n.fp, n.tn],
        ],
        answer=_cohen_kappa,
        likely=["observed", "gain"],
        mistakes=[
            Mistake(
                "chance_is_half",
                lambda n: _kappa(n, 0.5),
                "This matches taking chance agreement as one half. Two people who both mostly say "
                "benign agree by luck more often than that.",
            ),
            Mistake(
                "chance_of_one_class",
                lambda n: _kappa(n, _chance_both_positive(n)),
                "This matches counting only the chance that both say malignant. They can also "
                "agree on benign by luck.",
            ),
        ],
        hints=[
            "Find the share of biopsies that each pathologist calls malignant, and benign.",
            "Chance = (product of the malignant shares) + (product of the benign shares).",
            "Kappa = (observed − chance) / (1 − chance).",
        ],
        working=lambda n: explain(cohen_kappa, *two.labels(n)),
    ),
    Question(
        id="sepsis.mcc",
        lesson=7,
        prompt="A ward tries out a test for sepsis.\n\nWhat is its Matthews correlation?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=_mcc,
        likely=[
            "sign_reversed",
            lambda n: (n.tp * n.tn + n.fp * n.fn) / math.sqrt(_margins(n)),
            lambda n: (n.tp * n.tn - n.fp * n.fn) / _margins(n),
        ],
        hints=[
            "The top is TP × TN − FP × FN.",
            "The bottom is the square root of the product of both row totals and both column "
            "totals.",
        ],
        working=lambda n: explain(matthews_correlation, *two.labels(n)),
    ),
    Question(
        id="arrhythmia.g_mean",
        lesson=7,
        prompt="A watch looks for an irregular heartbeat.\n\nWhat is its G-mean?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=scores.g_mean,
        likely=[
            scores.balanced_accuracy,
            "product",
            lambda n: math.sqrt(scores.recall(n) * scores.precision(n)),
        ],
        working=lambda n: explain(geometric_mean, *two.labels(n)),
    ),
    Question(
        id="relapse.log_loss",
        lesson=7,
        prompt="A model gives three patients a risk of relapse.\n\n"
        "What is its log loss? Use natural logarithms.",
        draw=_three_risks,
        table=lambda n: [
            ["patient", 1, 2, 3],
            ["risk", n.a, n.b, n.c],
            ["relapsed", "yes", "no", "yes"],
        ],
        answer=_log_loss,
        likely=["total", "sign_reversed", "base_ten"],
        rate=False,
        mistakes=[
            Mistake(
                "risk_not_complemented",
                lambda n: _surprise(n.a, n.b, n.c) / 3,
                "This matches using patient 2's risk as it stands. What probability did the model "
                "give to what really happened to that patient?",
            ),
            Mistake(
                "negatives_not_charged",
                lambda n: _surprise(n.a, n.c) / 3,
                "This matches charging nothing for patient 2. A false scare has a price too.",
            ),
        ],
        hints=[
            "For each patient, write the probability given to what really happened.",
            "Take −ln of each, and then the mean.",
        ],
        working=lambda n: explain(binary_cross_entropy, [1, 0, 1], [n.a, n.b, n.c]),
    ),
    Question(
        id="costs.threshold",
        lesson=7,
        prompt="A model gives honest risks. A missed case costs ${miss}, and a false alarm costs "
        "${alarm}.\n\nFrom what risk upwards is it cheaper, on average, to raise the alarm?",
        draw=lambda dice: {"miss": 100 * dice.whole(6, 20), "alarm": 50 * dice.whole(2, 8)},
        answer=lambda n: n.alarm / (n.miss + n.alarm),
        mistakes=[
            Mistake(
                "costs_swapped",
                lambda n: n.miss / (n.miss + n.alarm),
                "This matches exchanging the costs. If misses are dear, should you need more "
                "evidence to raise the alarm, or less?",
            ),
            Mistake(
                "odds_as_probability",
                lambda n: n.alarm / n.miss,
                "This matches the odds, p / (1 − p), at the threshold. Solve for p itself.",
            ),
            Mistake(
                "threshold_always_half",
                lambda n: 0.5,
                "One half is right only when the two mistakes cost the same.",
            ),
        ],
        hints=[
            "At risk p, silence is a miss with probability p. An alarm is false with 1 − p.",
            "Find the p at which the two average costs are equal.",
        ],
        working=lambda n: (
            f"Silence costs {n.miss} × p and an alarm {n.alarm} × (1 − p). They are equal at "
            f"p = {n.alarm} / ({n.miss} + {n.alarm}) = {n.alarm / (n.miss + n.alarm):.4f}."
        ),
    ),
    Choice(
        id="halved.risks",
        lesson=7,
        prompt="A bug halves every risk that a well-made model gives. Which check would reveal it?",
        options=[
            Option(
                "ROC AUC",
                "AUC asks only who is ranked above whom, and halving keeps the order.",
                "ranking_as_calibration",
            ),
            Option(
                "Average precision",
                "It tries every threshold, so it too depends only on the order.",
                "ranking_as_calibration",
            ),
            Option("Log loss", "It reads the probabilities themselves, so it rises."),
            Option(
                "None of them",
                "Two of them look only at the order. One uses the numbers themselves.",
            ),
        ],
        correct="C",
        hints=["Does halving change who has the higher risk?"],
    ),
    Choice(
        id="two_hospitals.kappa",
        lesson=7,
        prompt="Against biopsy, one scanner has a kappa of 0.75 in a cancer clinic and 0.40 in a "
        "screening van. What can you conclude?",
        options=[
            Option(
                "It misses more of the cancers in the van",
                "It might, but kappa cannot tell you. What else differs between the two crowds?",
                "prevalence_ignored",
            ),
            Option(
                "Little, until you see the sensitivity and specificity in each place",
                "Cancer is far rarer in the van, and that alone lowers kappa.",
            ),
            Option(
                "It is right for only 40% of the people in the van",
                "Kappa is not a share of people. Accuracy in the van could well be 99%.",
                "accuracy_instead",
            ),
            Option(
                "MCC would have given the same value in both places",
                "MCC also falls as the disease gets rarer.",
                "prevalence_ignored",
            ),
        ],
        correct="B",
        hints=["What happened to kappa in the lesson when only 1% of tumours were unfavourable?"],
    ),
    Coding(
        id="write.log_loss",
        lesson=7,
        prompt="Write log loss yourself, for a list of 0s and 1s and a list of risks strictly "
        "between 0 and 1. `math.log` is the natural logarithm.",
        reference=my_log_loss,
        cases=lambda: [([1], [0.8]), ([0], [0.8]), ([1, 0], [0.4, 0.1]), ([0, 1, 1], [0.3] * 3)],
        mistakes=[
            Mistake(
                "risk_not_complemented",
                lambda true, risks: _surprise(*risks) / len(true),
                "Your function treats everyone as ill. For a 0, use 1 minus the risk.",
            ),
            Mistake(
                "sum_not_mean",
                lambda true, risks: my_log_loss(true, risks) * len(true),
                "Your function returns the total charge. Divide by the number of patients.",
            ),
        ],
        hints=["The probability given to the truth is `p if y == 1 else 1 - p`."],
    ),
]
