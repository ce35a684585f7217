"""Lesson 14: choosing a metric, and testing a formula."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from bmeg_eval.explanation import explain
from bmeg_eval.metrics.classification import from_counts, geometric_mean
from bmeg_eval.practice import Choice, Coding, Mistake, Numbers, Option, Question
from bmeg_eval.practice import neighbours as scores


def overlap(first: set[int], second: set[int]) -> int:
    return len(first & second)


def small_sets() -> Iterator[tuple[set[int], set[int]]]:
    sets = [{1}, {2}, {1, 2}, {2, 3}, {1, 2, 3}, {2, 3, 4, 5}]
    return ((set(first), set(second)) for first, second in product(sets, repeat=2))


def _total_cost(n: Numbers) -> Any:
    misses = n.price * n.fn  # the cost of the misses
    alarms = n.fp  # the cost of the false alarms
    return misses + alarms


def _break_even(n: Numbers) -> Any:
    alarms = n.fp_a - n.fp_b  # the extra false alarms that A accepts
    misses = n.fn_b - n.fn_a  # the misses that A saves
    return alarms / misses


QUESTIONS = [
    Question(
        id="prices.total",
        lesson=14,
        prompt="A screen has TP = {tp}, FN = {fn}, FP = {fp} and TN = {tn}. A false alarm costs 1 "
        "and a miss costs {price}.\n\nWhat do its mistakes cost in all?",
        draw=lambda dice: {
            "tp": dice.whole(40, 90),
            "fn": dice.whole(4, 15),
            "fp": dice.whole(30, 120),
            "tn": dice.whole(500, 900),
            "price": dice.pick([5, 10, 20]),
        },
        answer=_total_cost,
        likely=["misses", lambda n: n.fn + n.fp],
        rate=False,
        mistakes=[
            Mistake(
                "transposed",
                lambda n: n.price * n.fp + n.fn,
                "This matches charging the high price for false alarms. A miss is an ill person "
                "who was called negative.",
            ),
        ],
        hints=["Only two of the four counts are mistakes. Which of them is the miss?"],
    ),
    Question(
        id="prices.break_even",
        lesson=14,
        prompt="On the same people, test A has {fn_a} misses and {fp_a} false alarms. Test B has "
        "{fn_b} misses and {fp_b} false alarms. A false alarm costs 1.\n\nAt what price for a miss "
        "do the two tests cost the same?",
        draw=lambda dice: {
            "fn_a": dice.whole(5, 12),
            "fp_a": dice.whole(200, 300),
            "fn_b": dice.whole(25, 40),
            "fp_b": dice.whole(40, 90),
        },
        answer=_break_even,
        likely=["upside_down", lambda n: n.fp_a / n.fn_a],
        rate=False,
        hints=[
            "Call the price p, and write down the cost of each test.",
            "How many extra false alarms does A accept, and how many misses does that save?",
        ],
        working=lambda n: (
            f"{n.fn_a}p + {n.fp_a} = {n.fn_b}p + {n.fp_b}, so p = {n.fp_a - n.fp_b} / "
            f"{n.fn_b - n.fn_a} = {(n.fp_a - n.fp_b) / (n.fn_b - n.fn_a):.4f}. If a miss costs "
            "more than that, choose A."
        ),
    ),
    Choice(
        id="choose.tiny_lesions",
        lesson=14,
        prompt="A model outlines brain lesions that are three or four voxels across. Each patient "
        "has a dozen, and the doctor needs every one to be noticed. What should you report first?",
        options=[
            Option(
                "Dice",
                "A lesion that is found, but outlined one voxel out, loses much of its overlap. "
                "Dice would mix that up with missing it.",
                "dice_for_small_objects",
            ),
            Option(
                "Accuracy over the voxels",
                "Nearly every voxel is background, so an empty mask would score almost 1.",
                "accuracy_instead",
            ),
            Option(
                "The numbers of lesions missed and invented",
                "The doctor's question is about lesions, so count lesions.",
            ),
            Option(
                "Volumetric similarity",
                "It compares only the total size. Every lesion could be in the wrong place.",
            ),
        ],
        correct="C",
        hints=['Try `choose("segmentation", small_structures=True)`, and read the reasons.'],
    ),
    Choice(
        id="choose.no_truth",
        lesson=14,
        prompt="You have clustered cells from a tissue that nobody has labelled, once into 4 "
        "clusters and once into 9. Which score can help you to pick between the two?",
        options=[
            Option(
                "The silhouette",
                "It needs only the data and the clusters, and does not rise merely because there "
                "are more of them.",
            ),
            Option(
                "The adjusted Rand index",
                "It needs true labels. Between your two clusterings it says how alike they are, "
                "not which is better.",
                "external_without_truth",
            ),
            Option(
                "The within-cluster sum of squares: take the lower",
                "More clusters can always lower it, down to 0 when each cell is alone.",
                "minimised_sum_of_squares",
            ),
        ],
        correct="A",
        hints=["Which of these need the right answers? Which always favour more clusters?"],
    ),
    Question(
        id="misprint.geometric_mean",
        lesson=14,
        prompt="A table prints the geometric mean as √(TP × TN), and says that it runs from 0 to "
        '1. That cannot be right, so look it up with `search("G-mean")`.\n\nWhat is the standard '
        "geometric mean for TP = {tp}, FN = {fn}, FP = {fp} and TN = {tn}?",
        draw=lambda dice: {
            "tp": dice.whole(8, 20),
            "fn": dice.whole(15, 40),
            "fp": dice.whole(4, 20),
            "tn": dice.whole(100, 200),
        },
        answer=scores.g_mean,
        likely=[scores.balanced_accuracy, "product"],
        mistakes=[
            Mistake(
                "misprint_copied",
                lambda n: math.sqrt(n.tp * n.tn),
                "This matches the printed formula. It grows with the number of people, which no "
                "score from 0 to 1 can do.",
            ),
        ],
        hints=["Turn each count into a share of its own row of the confusion matrix."],
        working=lambda n: explain(geometric_mean, *from_counts(tp=n.tp, fn=n.fn, fp=n.fp, tn=n.tn)),
    ),
    Choice(
        id="misprint.telling_test",
        lesson=14,
        prompt="A friend may have typed recall's formula, TP / (TP + FN), into a function named "
        "`precision`. Which input would show it?",
        options=[
            Option(
                "TP = 5, FN = 0, FP = 0",
                "Both formulas give 1. A perfect answer is a good first test, but many wrong "
                "formulas pass it.",
                "perfect_answer_suffices",
            ),
            Option(
                "TP = 6, FN = 2, FP = 2",
                "Both give 0.75. Equal counts hide a swap.",
                "symmetric_test_input",
            ),
            Option("TP = 0, FN = 3, FP = 7", "With no TP, both give 0."),
            Option("TP = 3, FN = 1, FP = 2", "Precision is 0.6 and recall is 0.75."),
        ],
        correct="D",
        hints=["Work out both formulas for each input."],
    ),
    Coding(
        id="misprint.repair_jaccard",
        lesson=14,
        prompt="The Jaccard coefficient of two sets is printed as 2 × overlap / union, and should "
        "run from 0 to 1. Test it on two identical sets, then write the correct function. Neither "
        "set is empty.",
        reference=lambda first, second: overlap(first, second) / len(first | second),
        cases=small_sets,
        mistakes=[
            Mistake(
                "misprint_copied",
                lambda first, second: 2 * overlap(first, second) / len(first | second),
                "Your function behaves like the printed one, which gives 2 for identical sets.",
            ),
            Mistake(
                "dice_instead",
                lambda first, second: 2 * overlap(first, second) / (len(first) + len(second)),
                "Your function behaves like Dice. It passes the test, but it is another metric.",
            ),
            Mistake(
                "overlap_counted_twice",
                lambda first, second: overlap(first, second) / (len(first) + len(second)),
                "Adding the two sizes counts the shared items twice. The union has each once.",
            ),
        ],
        hints=["`first & second` is the overlap, and `first | second` is the union."],
    ),
]
