"""The Rand index."""

import math
from itertools import combinations, product
from statistics import fmean
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.clustering import (
    adjusted_rand_index,
    pair_counts,
    rand_index,
    within_sum_of_squares,
)
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question


def _pairs(truth: list[int], found: list[int]) -> list[int]:
    pairs = combinations(range(len(truth)), 2)
    kinds = [(truth[i] == truth[j], found[i] == found[j]) for i, j in pairs]
    return [kinds.count((same, together)) for same in (True, False) for together in (True, False)]


def _cells(truth: list[int], found: list[int]) -> dict[str, Any]:
    counts = _pairs(truth, found)
    return {
        "truth": truth,
        "found": found,
        "pairs": sum(counts),
        **dict(zip("abcd", counts, strict=True)),
    }


def _draw_cells(dice: Dice) -> dict[str, Any]:
    return _cells(sorted([0, 0, 1, 1, *dice.wholes(0, 1, 1)]), dice.wholes(0, 2, 5))


def _table(n: Numbers) -> list[list[Any]]:
    return [
        ["", *(f"C{at + 1}" for at in range(len(n.truth)))],
        ["true type", *n.truth],
        ["cluster", *n.found],
    ]


def _chance(n: Numbers) -> Any:
    return ((n.a + n.b) * (n.a + n.c) + (n.c + n.d) * (n.b + n.d)) / n.pairs**2


def _matching(truth: list[int], found: list[int]) -> float:
    return sum(a == b for a, b in zip(truth, found, strict=True)) / len(truth)


def _squares(*clusters: list[int], power: int = 2) -> float:
    return float(sum(abs(x - sum(each) / len(each)) ** power for each in clusters for x in each))


def _all_pairs(n: Numbers) -> Any:
    partners = n.cells - 1  # the number of partners that one cell has
    ordered = n.cells * partners  # cells × partners
    return round(ordered / 2)


def _rand(n: Numbers) -> Any:
    a = n.a  # a, the number of pairs that are together in both
    d = n.d  # d, the number of pairs that are apart in both
    agreeing = a + d  # the number of pairs that agree
    pairs = n.pairs  # the number of pairs
    return agreeing / pairs


def _within(n: Numbers) -> Any:
    centres = [fmean(n.first), fmean(n.second)]  # the two clusters' means
    gaps = [x - centres[0] for x in n.first] + [x - centres[1] for x in n.second]
    squares = [gap**2 for gap in gaps]  # the four squared distances from a cluster's mean
    return sum(squares)


def _adjusted(n: Numbers) -> Any:
    rand = _rand(n)  # R, the plain Rand index
    chance = _chance(n)  # E, the Rand index expected by chance
    gain = rand - chance  # R − E
    return gain / (1 - chance)


def my_rand_index(truth: list[int], found: list[int]) -> float:
    pairs = list(combinations(range(len(truth)), 2))
    if not pairs:
        return math.nan
    agreeing = sum((truth[i] == truth[j]) == (found[i] == found[j]) for i, j in pairs)
    return agreeing / len(pairs)


def _clusterings() -> list[tuple[list[int], list[int]]]:
    truths = [[0], [0, 0], [0, 1], [0, 0, 1], [0, 0, 1, 2]]
    return [
        (truth, list(found)) for truth in truths for found in product((0, 1), repeat=len(truth))
    ]


_RAND_MISTAKES = [
    Mistake(
        "rand_omits_d",
        lambda n: n.a / n.pairs,
        "This matches counting only the pairs that are together in both. A pair that is apart in "
        "both agrees too.",
    ),
    Mistake(
        "rand_letters",
        lambda n: (n.a + n.b) / n.pairs,
        "This matches (a + b) / pairs. Some books write that, but their b is the lecture's d. Name "
        "the kinds of pair in words.",
    ),
    Mistake(
        "ordered_pairs",
        lambda n: _rand(n) / 2,
        "This matches dividing by n(n − 1), which counts every pair twice.",
    ),
    Mistake(
        "cluster_ids_as_classes",
        lambda n: _matching(n.truth, n.found),
        "This matches the share of cells whose cluster number equals their type. If the clusters "
        "were renamed, should the score move?",
    ),
    Mistake(
        "rand_vs_adjusted",
        _adjusted,
        "This matches the adjusted Rand index. The plain one subtracts nothing for chance.",
    ),
]
_RAND_HINTS = [
    "List the ten pairs. For each, write same or different, for the truth and for the clusters.",
    "A pair agrees if both say same, or both say different.",
]

QUESTIONS = [
    Question(
        id="sample.pairs",
        lesson=6,
        prompt="A sample has {cells} cells.\n\nHow many pairs does the Rand index look at?",
        draw=lambda dice: {"cells": dice.whole(8, 60)},
        answer=_all_pairs,
        mistakes=[
            Mistake(
                "ordered_pairs",
                lambda n: n.cells * (n.cells - 1),
                "This matches counting C1 with C2, and then C2 with C1. That is one pair.",
            ),
            Mistake(
                "self_pairs",
                lambda n: math.comb(n.cells + 1, 2),
                "This matches also pairing each cell with itself.",
            ),
            Mistake(
                "ordered_pairs",
                lambda n: n.cells**2,
                "This matches the whole square table, which has each pair twice and each cell with "
                "itself.",
            ),
        ],
        hints=[
            "How many partners does each cell have?",
            "Check your formula on five cells, which have ten pairs.",
        ],
    ),
    Question(
        id="five_cells.rand_index",
        lesson=6,
        prompt="These are the lecture's five cells.\n\nWhat is the Rand index?",
        numbers=_cells([0, 0, 0, 1, 1], [0, 0, 1, 1, 1]),
        table=_table,
        answer=_rand,
        mistakes=_RAND_MISTAKES,
        hints=_RAND_HINTS,
        working=lambda n: explain(rand_index, n.truth, n.found),
    ),
    Question(
        id="your_cells.pair_counts",
        lesson=6,
        prompt="Here are five other cells.\n\nCount the four kinds of pair, with the lecture's "
        "letters.",
        draw=_draw_cells,
        table=_table,
        parts=tuple("abcd"),
        answer=lambda n: [n.a, n.b, n.c, n.d],
        mistakes=[
            Mistake(
                "transposed",
                lambda n: [n.a, n.c, n.b, n.d],
                "Your b and c look exchanged. b is a pair of one true type that the clustering "
                "split.",
            ),
            Mistake(
                "ordered_pairs",
                lambda n: [2 * n.a, 2 * n.b, 2 * n.c, 2 * n.d],
                "Every count is doubled. Take each pair once.",
            ),
            Mistake(
                "rand_letters",
                lambda n: [n.a, n.d, n.b, n.c],
                "This matches books in which b means apart in both. In the lecture, that is d.",
            ),
        ],
        hints=[
            "a is together in both, and d apart in both.",
            "b is together only in the truth, and c only in the clustering. The four add up to "
            "ten.",
        ],
        working=lambda n: explain(pair_counts, n.truth, n.found),
    ),
    Question(
        id="your_cells.rand_index",
        lesson=6,
        prompt="A program has clustered five more cells.\n\nWhat is the Rand index?",
        draw=_draw_cells,
        table=_table,
        answer=_rand,
        mistakes=_RAND_MISTAKES,
        hints=_RAND_HINTS,
        working=lambda n: explain(rand_index, n.truth, n.found),
    ),
    Choice(
        id="second_run.names",
        lesson=6,
        prompt="You run a clustering twice. It finds the same three groups, but numbers them 0, 1, "
        "2 the first time and 2, 0, 1 the second. What is the Rand index between the two runs?",
        options=[
            Option(
                "0",
                "No cell keeps its number, but the Rand index never compares those numbers.",
                "cluster_ids_as_classes",
            ),
            Option(
                "1/3",
                "That would be guessing among three named classes. These groups have no names.",
                "cluster_ids_as_classes",
            ),
            Option(
                "1",
                "Every pair that was together still is, and every pair that was apart still is.",
            ),
            Option(
                "It depends on the sizes of the groups",
                "Sizes decide how many pairs are of kind a and of kind d. Can any be of kind b or "
                "c?",
            ),
        ],
        correct="C",
        hints=["Pick any two cells. Can one run have them together and the other apart?"],
    ),
    Question(
        id="two_clusters.within",
        lesson=6,
        prompt="With one measurement per cell, a cluster holds {first} and another holds "
        "{second}.\n\nWhat is the within sum of squares?",
        draw=lambda dice: {
            "first": sorted(dice.wholes(1, 8, 2)),
            "second": sorted(dice.wholes(10, 19, 2)),
        },
        answer=_within,
        likely=[lambda n: _squares(n.first, n.second, power=1)],
        rate=False,
        mistakes=[
            Mistake(
                "total_for_within",
                lambda n: _squares(n.first + n.second),
                "This matches measuring from the centre of all four cells. Use each cell's own "
                "cluster's centre.",
            ),
            Mistake(
                "between_for_within",
                lambda n: _squares(n.first + n.second) - _squares(n.first, n.second),
                "This matches the between sum of squares.",
            ),
        ],
        working=lambda n: explain(within_sum_of_squares, n.first + n.second, [0, 0, 1, 1]),
    ),
    Choice(
        id="atlas.metric",
        lesson=6,
        prompt="A cell atlas has 30 types of similar size. A new clustering method, with 30 "
        "clusters, reports a Rand index of 0.94. What should you ask for?",
        options=[
            Option(
                "Nothing: 94% of the cells are in the right cluster",
                "It is 94% of pairs, and nearly all of those are just two different types kept "
                "apart.",
                "cluster_ids_as_classes",
            ),
            Option(
                "The adjusted Rand index",
                "Thirty random clusters would score about 0.94 too. ARI would show whether this is "
                "any better.",
            ),
            Option(
                "The accuracy of the cluster numbers",
                "Cluster numbers are arbitrary, so there is nothing to match them with.",
                "cluster_ids_as_classes",
            ),
            Option(
                "Nothing: the Rand index already allows for chance",
                "Only the adjusted one does.",
                "rand_vs_adjusted",
            ),
        ],
        correct="B",
        hints=[
            "Two cells are picked at random. How often are they of different types, and in "
            "different random clusters?"
        ],
    ),
    Question(
        id="your_cells.adjusted",
        lesson=6,
        prompt="A clustering of five cells has a = {a}, b = {b}, c = {c} and d = {d}.\n\nWhat is "
        "its adjusted Rand index?",
        draw=_draw_cells,
        answer=_adjusted,
        likely=["gain"],
        mistakes=[
            Mistake(
                "rand_vs_adjusted",
                _rand,
                "This matches the plain Rand index. The adjusted one first takes away what chance "
                "would score.",
            ),
        ],
        hints=[
            "What share of the pairs is together in the truth, (a + b) / 10? And in the "
            "clustering?",
            "E is the chance of together in both, plus the chance of apart in both. Then ARI = (R "
            "− E) / (1 − E).",
        ],
        working=lambda n: [
            f"R = {_rand(n):.2f} and E = {_chance(n):.2f}, so ARI = (R − E) / (1 − E). Written in "
            "the four counts, the same sum is:",
            explain(adjusted_rand_index, n.truth, n.found),
        ],
    ),
    Coding(
        id="write.rand_index",
        lesson=6,
        prompt='Write the Rand index for two lists of cluster numbers. Return `float("nan")` if '
        "there are no pairs.",
        reference=my_rand_index,
        cases=_clusterings,
        mistakes=[
            Mistake(
                "rand_omits_d",
                lambda t, f: _pairs(t, f)[0] / sum(_pairs(t, f)),
                "Your function counts only the pairs that are together in both.",
            ),
            Mistake(
                "cluster_ids_as_classes",
                _matching,
                "Your function compares the labels cell by cell. Compare pairs of cells.",
            ),
            Mistake(
                "self_pairs",
                lambda t, f: (2 * sum(_pairs(t, f)[::3]) + len(t)) / len(t) ** 2,
                "Your function also pairs each cell with itself, which always agrees.",
            ),
        ],
        hints=[
            "Loop over i, and over j from i + 1, so that you meet each pair once.",
            "A pair agrees if `(truth[i] == truth[j]) == (found[i] == found[j])`.",
        ],
    ),
]
