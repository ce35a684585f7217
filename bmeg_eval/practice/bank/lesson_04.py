"""Cross-validation."""

from statistics import fmean
from typing import Any

from bmeg_eval import explain, f1
from bmeg_eval.metrics.classification import macro_average
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice import neighbours as scores
from bmeg_eval.practice.bank import _two_by_two as two


def _hospitals(dice: Dice) -> dict[str, Any]:
    sizes = [dice.pick(options) for options in ([10, 20], [25, 40, 50], [80, 100])]
    return {"sizes": sizes, "right": [dice.whole(size // 2, size) for size in sizes]}


def _fold_scores(n: Numbers) -> list[float]:
    return [right / size for right, size in zip(n.right, n.sizes, strict=True)]


def _few_patients(dice: Dice) -> dict[str, int]:
    return {
        "tp": dice.whole(4, 12),
        "fn": dice.whole(1, 5),
        "fp": dice.whole(1, 6),
        "tn": dice.whole(12, 30),
    }


def _fold_sizes(n: Numbers) -> Any:
    test = n.samples // n.folds  # the size of one fold
    train = n.samples - test  # the number of samples outside that fold
    return [n.folds, train, test]


def _mean_of_folds(n: Numbers) -> Any:
    scores = _fold_scores(n)  # the three folds' accuracies
    return fmean(scores)


def _models_trained(n: Numbers) -> Any:
    rounds = n.samples  # the number of rounds for one value of K
    return rounds * n.candidates


def my_folds(n_samples: int, n_folds: int) -> list[list[int]]:
    return [list(range(fold, n_samples, n_folds)) for fold in range(n_folds)]


def _same_folds(n_samples: int, n_folds: int) -> list[list[int]]:
    return my_folds(n_samples - n_samples % n_folds, n_folds)


QUESTIONS = [
    Question(
        id="folds.sizes",
        lesson=4,
        prompt="You run {folds}-fold cross-validation of KNN with K = {k} on {samples} "
        "samples.\n\nHow many models are trained, and how many samples does each train on and get "
        "tested on?",
        draw=lambda dice: {
            "folds": dice.pick([4, 5, 6, 10]),
            "k": dice.pick([3, 15]),
            "samples": 60 * dice.whole(2, 9),
        },
        parts=("models", "train", "test"),
        answer=_fold_sizes,
        mistakes=[
            Mistake(
                "train_on_the_fold",
                lambda n: [n.folds, n.samples // n.folds, n.samples - n.samples // n.folds],
                "This matches training on one fold and testing on the rest. It is the other way "
                "round.",
            ),
            Mistake(
                "k_as_folds",
                lambda n: [n.k, n.samples - n.samples // n.k, n.samples // n.k],
                "This matches using K as the number of folds. K only counts the neighbours who "
                "vote.",
            ),
            Mistake(
                "test_in_training",
                lambda n: [n.folds, n.samples, n.samples // n.folds],
                "This matches training on everything. The fold being tested must be left out.",
            ),
        ],
        hints=[
            "Each fold is the test set once.",
            "A model trains on all the samples outside its fold.",
        ],
    ),
    Question(
        id="hospitals.mean",
        lesson=4,
        prompt="A model is cross-validated with one hospital as each fold.\n\nFollowing the "
        "lecture's procedure, what is the final accuracy?",
        draw=_hospitals,
        table=lambda n: [
            ["fold", 1, 2, 3],
            ["patients tested", *n.sizes],
            ["predicted correctly", *n.right],
        ],
        answer=_mean_of_folds,
        likely=[lambda n: max(_fold_scores(n))],
        mistakes=[
            Mistake(
                "pooled_for_mean",
                lambda n: sum(n.right) / sum(n.sizes),
                "This matches pooling all the patients, which is reasonable too. But the lecture "
                "scores each fold first, and with unequal folds that gives another number.",
            ),
        ],
        working=lambda n: explain(macro_average, _fold_scores(n)),
    ),
    Question(
        id="search.models",
        lesson=4,
        prompt="You have {samples} samples, and try {candidates} values of K by leave-one-out, "
        "with the plain loop from the lecture.\n\nHow many times is a model trained?",
        draw=lambda dice: {"samples": dice.whole(30, 120), "candidates": dice.whole(3, 12)},
        answer=_models_trained,
        likely=["rounds", lambda n: n.candidates],
        mistakes=[
            Mistake(
                "train_size_as_folds",
                lambda n: (n.samples - 1) * n.candidates,
                "This matches one round too few. Every sample is hidden once, the last included.",
            ),
        ],
        hints=["How many folds does leave-one-out have?"],
    ),
    Question(
        id="stratified.counts",
        lesson=4,
        prompt="A study has {ill} ill and {healthy} healthy people, divided into 5 stratified "
        "folds.\n\nHow many of each are in one test fold?",
        draw=lambda dice: {"ill": 10 * dice.whole(1, 5), "healthy": 10 * dice.whole(12, 40)},
        parts=("ill", "healthy"),
        answer=lambda n: [n.ill // 5, n.healthy // 5],
        mistakes=[
            Mistake(
                "stratified_as_balanced",
                lambda n: [(n.ill + n.healthy) // 10] * 2,
                "This matches making the two classes equal. Stratifying keeps the proportions of "
                "the whole study.",
            ),
            Mistake(
                "train_on_the_fold",
                lambda n: [n.ill * 4 // 5, n.healthy * 4 // 5],
                "This matches the training set, which is the other four folds.",
            ),
        ],
        hints=["Each class is dealt out separately, like two packs of cards."],
        working=lambda n: (
            f"{n.ill} / 5 = {n.ill // 5} ill, and {n.healthy} / 5 = {n.healthy // 5} healthy."
        ),
    ),
    Choice(
        id="scaling.leak",
        lesson=4,
        prompt="Which of these gives an honest estimate for new patients?",
        options=[
            Option(
                "Pick the 50 genes that best separate the classes, then cross-validate",
                "The test samples' labels helped to pick the genes.",
                "selection_leak",
            ),
            Option(
                "Standardise all the rows, then cross-validate",
                "The test rows have shaped the means and spreads. The leak is usually small, but "
                "it is a leak.",
                "selection_leak",
            ),
            Option(
                "In every round, pick the genes and standardise from the training folds alone",
                "Each test fold is then as new to the whole recipe as a future patient would be.",
            ),
            Option(
                "Cross-validate with 100 different shuffles and report the best",
                "The best of 100 is mostly the luckiest of 100.",
                "selection_leak",
            ),
        ],
        correct="C",
        hints=["For each option, ask what the held-out rows have already influenced."],
    ),
    Choice(
        id="heartbeats.folds",
        lesson=4,
        prompt="You have 2,000 heartbeats from each of 40 patients, and your classifier will be "
        "used on new patients. How should you divide the beats?",
        options=[
            Option(
                "Keep all of a patient's beats in one fold",
                "Then each test patient is a stranger to the model, as they will be in use.",
            ),
            Option(
                "Shuffle all the beats into 10 folds",
                "Each test beat then has near copies from the same heart in the training set.",
                "patient_leak",
            ),
            Option(
                "Leave out one beat at a time",
                "The same patient's other 1,999 beats stay in the training set.",
                "patient_leak",
            ),
            Option(
                "Stratify, so that each fold has some beats of every patient",
                "That makes certain that the model has met everyone it is tested on.",
                "patient_leak",
            ),
        ],
        correct="A",
        hints=["What will be new when the model is in use: the beat, or the person?"],
    ),
    Question(
        id="leave_one_out.f1",
        lesson=4,
        prompt="Leave-one-out on a small study gives these held-out results, one patient per "
        "fold.\n\nWhat F1 score should you report?",
        draw=_few_patients,
        table=two.count_table,
        answer=scores.f1,
        likely=[scores.accuracy],
        mistakes=[
            Mistake(
                "mean_of_ratios",
                lambda n: n.tp / (n.tp + n.fn + n.fp + n.tn),
                "This matches averaging one F1 per fold, with 0 for every fold that holds no true "
                "positive. Even a perfect model would do badly that way. Pool the counts, then "
                "divide.",
            ),
            Mistake(
                "mean_of_ratios",
                lambda n: n.tp / (n.tp + n.fn + n.fp),
                "This matches averaging one F1 per fold and skipping the folds where it is "
                "undefined. Pool the counts, then use the F1 formula once.",
            ),
        ],
        hints=[
            "What is the F1 of a fold with one healthy patient, rightly cleared?",
            "Treat all the held-out predictions as one test set.",
        ],
        working=lambda n: explain(f1, *two.labels(n)),
    ),
    Choice(
        id="spread.two_models",
        lesson=4,
        prompt="Over five folds, model A scores 0.95, 0.70, 0.85, 0.90 and 0.75. On the same folds "
        "model B scores 0.80, 0.85, 0.90, 0.70 and 0.85. What can you conclude?",
        options=[
            Option(
                "A is better, since its mean is 0.83 against 0.82",
                "Compare that gap of 0.01 with how much the folds differ.",
            ),
            Option(
                "A is better, since it has the best fold",
                "It has the joint worst fold too. A single fold is mostly luck.",
                "best_fold",
            ),
            Option(
                "B is better, since it wins three folds of five",
                "A coin wins at least three tosses of five half the time.",
            ),
            Option(
                "These results cannot tell them apart",
                "The differences swing from −0.15 to +0.20, and their mean is 0.01.",
            ),
        ],
        correct="D",
        hints=["Subtract B from A in each fold. Do the differences agree with each other?"],
    ),
    Coding(
        id="write.folds",
        lesson=4,
        prompt="Deal the rows 0, 1, 2, … into folds like cards: row 0 to the first fold, row 1 to "
        "the second, and so on round and round. Return a list with each fold's list of rows, in "
        "rising order.",
        reference=my_folds,
        cases=lambda: [(n, folds) for n in range(2, 10) for folds in range(2, min(n, 4) + 1)],
        mistakes=[
            Mistake(
                "remainder_dropped",
                _same_folds,
                "Your function drops the rows left over when the folds cannot be equal. Every "
                "sample must be tested once.",
            ),
            Mistake(
                "counted_from_one",
                lambda n, k: [[row + 1 for row in fold] for fold in my_folds(n, k)],
                "Your rows start at 1. Python's start at 0.",
            ),
        ],
        hints=[
            "Row r goes to fold `r % n_folds`.",
            "Or use `range(start, stop, step)` once for each fold.",
        ],
    ),
]
