"""KNN and choosing K."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from bmeg_eval import accuracy, explain
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question


def _on_a_line(dice: Dice) -> dict[str, Any] | None:
    """Six patients. No two of the gaps between these marks are equal, so no distances tie."""
    marks = dice.pick([(0, 1, 4, 10, 12, 17), (0, 1, 4, 10, 15, 17), (0, 1, 8, 11, 13, 17)])
    start, labels = dice.whole(10, 40), [dice.pick("AB") for _ in marks]
    return {"x": [start + mark for mark in marks], "y": labels} if len(set(labels)) == 2 else None


def _guesses(n: Numbers, k: int, *, hide: bool = True) -> list[str]:
    guesses = []
    for at, x in enumerate(n.x):
        known = [i for i in range(len(n.x)) if i != at or not hide]
        guesses.append(my_knn([n.x[i] for i in known], [n.y[i] for i in known], x, k))
    return guesses


def _score(n: Numbers, k: int, *, hide: bool = True) -> float:
    return sum(a == b for a, b in zip(n.y, _guesses(n, k, hide=hide), strict=True)) / len(n.y)


def _line_table(n: Numbers) -> list[list[Any]]:
    return [["patient", *range(1, len(n.x) + 1)], ["marker", *n.x], ["class", *n.y]]


def _leave_one_out(X: Any, y: Sequence[str], k: int) -> list[Any]:
    from bmeg_eval.models import KNN
    from bmeg_eval.validation import cross_validate

    guesses = cross_validate(KNN(k), X, list(y), cv="loo").y_pred.tolist()
    told = (
        f"The true classes are {', '.join(y)}. Hidden in turn, they are guessed as "
        f"{', '.join(guesses)}."
    )
    return [told, explain(accuracy, list(y), guesses)]


def _neighbour_table(n: Numbers) -> Any:
    from bmeg_eval.models import KNN

    return explain(KNN(n.k, scale="none").fit([[x] for x in n.x], n.y).predict, [[n.new]])


def _votes(n: Numbers, k: int, sign: int = 1) -> list[int]:
    voters = sorted(zip(n.x, n.y, strict=True), key=lambda p: sign * abs(p[0] - n.new))[:k]
    return [sum(label == name for _, label in voters) for name in "AB"]


def _new_patient(dice: Dice) -> dict[str, Any] | None:
    drawn = _on_a_line(dice)
    if drawn is None:
        return None
    drawn |= {"new": drawn["x"][0] + dice.whole(2, 15) + 0.2, "k": 3}
    return drawn if all(_votes(Numbers(**drawn), 3)) else None


def _distance(n: Numbers) -> Any:
    first = abs(n.x1 - n.x2)  # the size of the gap in the first feature
    second = abs(n.y1 - n.y2)  # the size of the gap in the second feature
    squares = first**2 + second**2  # the sum of the squared gaps
    return math.sqrt(squares)


def _standardised(n: Numbers) -> Any:
    above = n.weight - n.mean  # the weight less the mean
    return above / n.sd


def _four_people(n: Numbers) -> Any:
    right = 2  # the number of right guesses
    guesses = 4  # the number of guesses
    return right / guesses


def _six_patients(n: Numbers) -> Any:
    guesses = zip(n.y, _guesses(n, 3), strict=True)
    marks = [int(a == b) for a, b in guesses]  # the six patients' marks (1 if right, 0 if wrong)
    right = sum(marks)  # the number of right guesses
    return right / len(n.y)


def my_knn(known: list[float], labels: list[str], new: float, k: int) -> str:
    order = sorted(range(len(known)), key=lambda at: abs(known[at] - new))
    votes = [labels[at] for at in order[:k]]
    return max(sorted(set(votes)), key=votes.count)


def _knn_cases() -> list[tuple[Any, ...]]:
    small = [([1, 5], ["A", "B"], new, 1) for new in (0, 2, 4, 6)]
    rows = [
        ([1, 4, 6, 13], list(labels), new, k)
        for labels in sorted(set(permutations("AABB")))
        for new in (2, 8)
        for k in (1, 3)
    ]
    three_classes = [([1, 2, 4, 7, 11], list(labels), 0, 4) for labels in ("AABCC", "ABCCB")]
    return [*small, *rows, *three_classes]


_SELF = (
    "This matches leaving each sample among its own neighbours, where it votes for itself. "
    "Hide it first."
)

QUESTIONS = [
    Question(
        id="two_patients.distance",
        lesson=3,
        prompt="After scaling, two patients have the features ({x1}, {y1}) and ({x2}, "
        "{y2}).\n\nWhat is the Euclidean distance between them?",
        draw=lambda dice: {name: dice.decimal(-2, 2, 1) for name in ("x1", "y1", "x2", "y2")},
        answer=_distance,
        likely=["squares"],
        rate=False,
        mistakes=[
            Mistake(
                "manhattan_instead",
                lambda n: abs(n.x1 - n.x2) + abs(n.y1 - n.y2),
                "This matches the Manhattan distance, which walks along the axes. Euclidean "
                "distance cuts the corner.",
            ),
        ],
    ),
    Question(
        id="weight.standardised",
        lesson=3,
        prompt="In the training set, weight has mean {mean} kg and standard deviation {sd} kg, and "
        "runs from {low} to {high} kg. A new patient weighs {weight} kg.\n\nWhat is that weight "
        "once standardised?",
        draw=lambda dice: {
            "mean": dice.whole(65, 80),
            "sd": dice.whole(8, 15),
            "low": dice.whole(40, 48),
            "high": dice.whole(105, 130),
            "weight": dice.whole(50, 100),
        },
        answer=_standardised,
        likely=["sign_reversed"],
        rate=False,
        mistakes=[
            Mistake(
                "minmax_instead",
                lambda n: (n.weight - n.low) / (n.high - n.low),
                "This matches min-max scaling. Standardising uses the mean and the standard "
                "deviation.",
            ),
            Mistake(
                "variance_for_sd",
                lambda n: (n.weight - n.mean) / n.sd**2,
                "This matches dividing by the square of the standard deviation, which leaves a "
                "unit behind.",
            ),
        ],
    ),
    Question(
        id="new_patient.votes",
        lesson=3,
        prompt="Six patients have one blood marker each. A new patient's marker is {new}.\n\nWith "
        "K = 3, how many votes does each class get?",
        draw=_new_patient,
        table=_line_table,
        parts=("A", "B"),
        answer=lambda n: _votes(n, 3),
        mistakes=[
            Mistake(
                "everyone_votes",
                lambda n: _votes(n, 6),
                "This matches counting all six patients. Only K of them vote.",
            ),
            Mistake(
                "farthest_vote",
                lambda n: _votes(n, 3, -1),
                "This matches the three largest distances. Similar means a small distance.",
            ),
        ],
        hints=[
            "Write down each patient's distance from the new one.",
            "Keep the three smallest, and look up their classes.",
        ],
        working=_neighbour_table,
    ),
    Choice(
        id="units.unscaled",
        lesson=3,
        prompt="KNN is given creatinine (about 0.5 to 2 mg/dL) and platelets (about 150,000 to "
        "450,000 per microlitre), not normalised. What happens?",
        options=[
            Option(
                "Both count equally, since each is one feature",
                "Distance adds up differences, not features. Compare a typical difference in each.",
            ),
            Option(
                "KNN learns to give platelets a smaller weight",
                "KNN learns no weights. It only remembers the samples.",
            ),
            Option(
                "Platelets alone decide who is near",
                "A typical gap in platelets is about 100,000 times one in creatinine.",
            ),
            Option(
                "A larger K would mend it",
                "More neighbours would still be chosen by the same distance.",
            ),
        ],
        correct="C",
        hints=[
            "Work out the distance between (0.5, 200000) and (2, 201000). Which feature made it?"
        ],
    ),
    Question(
        id="people.leave_one_out",
        lesson=3,
        prompt="These are the lecture's four people, P1 (M), P2 (F), P3 (M) and P4 (M). After "
        "standardising, the nearest other person to P1 is P4, to P2 is P3, to P3 is P2, and to P4 "
        "is P1.\n\nWhat is the leave-one-out accuracy for K = 1?",
        answer=_four_people,
        mistakes=[
            Mistake("self_neighbour", lambda n: 1.0, _SELF),
            Mistake(
                "other_k",
                lambda n: 3 / 4,
                "This matches the score for K = 3. With K = 1, check P3 as well as P2.",
            ),
        ],
        hints=[
            "Each hidden person is given the sex of their nearest neighbour.",
            "Mark each of the four guesses right or wrong.",
        ],
        working=lambda n: _leave_one_out(
            [[1.79, 75], [1.64, 54], [1.70, 63], [1.88, 78]], "MFMM", 1
        ),
    ),
    Question(
        id="marker.leave_one_out",
        lesson=3,
        prompt="Here are six patients with one marker each.\n\nWhat is the leave-one-out accuracy "
        "for K = 3?",
        draw=_on_a_line,
        table=_line_table,
        answer=_six_patients,
        mistakes=[
            Mistake("self_neighbour", lambda n: _score(n, 3, hide=False), _SELF),
            Mistake(
                "other_k",
                lambda n: _score(n, 1),
                "This matches asking only the single nearest patient. Three of them vote.",
            ),
        ],
        hints=[
            "Cover patient 1. Which three of the other five are nearest, and how do they vote?",
            "Do that six times, and count the right guesses.",
        ],
        working=lambda n: _leave_one_out([[x] for x in n.x], n.y, 3),
    ),
    Choice(
        id="training_accuracy.k",
        lesson=3,
        prompt="A classmate tries K = 1 to 25, scores each on the very samples that it was trained "
        "on, and finds that K = 1 is perfect. What have they learnt?",
        options=[
            Option(
                "K = 1 is the best choice",
                "Each sample's nearest neighbour was itself. That would be perfect on random "
                "labels too.",
                "self_neighbour",
            ),
            Option(
                "Next to nothing",
                "The result was certain before they began. Only hidden samples can tell values of "
                "K apart.",
            ),
            Option(
                "The classes do not overlap",
                "They may overlap completely, and each sample would still be at distance 0 from "
                "itself.",
                "self_neighbour",
            ),
            Option(
                "They should have used 25 folds",
                "K counts neighbours. It has nothing to do with the number of folds.",
                "k_as_folds",
            ),
        ],
        correct="B",
        hints=["Which sample is nearest to a sample that is in the training set?"],
    ),
    Choice(
        id="huge_k.metric",
        lesson=3,
        prompt="Your training set has 180 healthy people and 20 with a rare arrhythmia. With K = "
        "45, leave-one-out accuracy is 0.90. Which check tells you most?",
        options=[
            Option(
                "None: 0.90 on hidden samples is good",
                "It is exactly what always saying healthy would score.",
                "balanced_as_accuracy",
            ),
            Option(
                "The accuracy on the training set",
                "That is flattering, and it too would mostly describe the healthy.",
                "self_neighbour",
            ),
            Option(
                "The specificity",
                "That will look perfect, because it scores only the healthy.",
                "wrong_positive",
            ),
            Option(
                "The recall for arrhythmia",
                "It must be 0: twenty patients can never win a vote among 45.",
            ),
        ],
        correct="D",
        hints=[
            "How many votes does it take to win with K = 45? How many patients have arrhythmia?"
        ],
    ),
    Coding(
        id="write.knn",
        lesson=3,
        prompt="Write KNN for one feature. `known` lists the training values and `labels` their "
        "classes, two or more. Return the class of the value `new`. There will be no ties.",
        reference=my_knn,
        cases=_knn_cases,
        mistakes=[
            Mistake(
                "signed_distance",
                lambda x, y, new, k: my_knn(x, y, min(x), k),
                "Your function always listens to the smallest values. A distance is never "
                "negative: did you leave out `abs`?",
            ),
            Mistake(
                "other_k",
                lambda x, y, new, k: my_knn(x, y, new, 1),
                "Your function follows the single nearest neighbour, whatever k is.",
            ),
        ],
        hints=[
            "`sorted(zip(distances, labels))` puts the nearest first.",
            "`max(votes, key=votes.count)` is the commonest item in a list.",
        ],
    ),
]
