"""Comparing partitions."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics import clustering
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question


def _counts(dice: Dice) -> dict[str, Any]:
    return {"b": dice.wholes(1, 9, 3), "t": dice.wholes(1, 9, 3)}


def _table(n: Numbers) -> list[list[Any]]:
    return [["", "cluster 1", "cluster 2", "cluster 3"], ["B cells", *n.b], ["T cells", *n.t]]


def _labels(n: Numbers) -> tuple[list[str], list[int]]:
    clusters = [at + 1 for row in (n.b, n.t) for at, count in enumerate(row) for _ in range(count)]
    return ["B"] * sum(n.b) + ["T"] * sum(n.t), clusters


def _sizes(n: Numbers) -> list[int]:
    return [b + t for b, t in zip(n.b, n.t, strict=True)]


def _pairs(sizes: Sequence[int]) -> int:
    return sum(math.comb(size, 2) for size in sizes)


def _one_mixed(dice: Dice) -> dict[str, Any]:
    pure, mixed = dice.whole(2, 12), dice.whole(2, 12)
    return {"b": [pure, mixed, 0], "t": [0, mixed, pure]}


def _purity(n: Numbers) -> Any:
    largest = list(map(max, n.b, n.t))  # the three clusters' largest counts
    cells = sum(_sizes(n))  # the number of cells
    return sum(largest) / cells


def _pair_recall(n: Numbers) -> Any:
    together = _pairs([*n.b, *n.t])  # the number of pairs with the same type and the same cluster
    same_type = _pairs([sum(n.b), sum(n.t)])  # the number of pairs with the same type
    return together / same_type


def _information(n: Numbers) -> Any:
    before = math.log2(2)  # the doubt about a cell's type at the start, in bits
    left = n.b[1] / sum(n.b)  # the doubt that is left once its cluster is known
    return before - left


def _ami(n: Numbers) -> Any:
    gain = n.nmi - n.luck  # the score's lead over luck
    most = 1 - n.luck  # a perfect score's lead over luck
    return gain / most


def my_purity(types: list[int], clusters: list[int]) -> float:
    table = Counter(zip(types, clusters, strict=True))
    largest = [max(table[kind, cluster] for kind in set(types)) for cluster in set(clusters)]
    return sum(largest) / len(types)


def _small_partitions() -> list[tuple[list[int], list[int]]]:
    truths = ([0, 0], [0, 1], [0, 0, 1], [0, 0, 1, 2])
    return [(list(t), list(c)) for t in truths for c in product(range(3), repeat=len(t))]


QUESTIONS = [
    Question(
        id="cells.purity",
        lesson=9,
        prompt="Cells of two known types were put into three clusters.\n\nWhat is the purity?",
        draw=_counts,
        table=_table,
        answer=_purity,
        mistakes=[
            Mistake(
                "purity_by_class",
                lambda n: (max(n.b) + max(n.t)) / sum(_sizes(n)),
                "This matches taking the largest count in each row. Purity is about the clusters, "
                "which are the columns.",
            ),
            Mistake(
                "clusters_unweighted",
                lambda n: sum(max(b, t) / (b + t) for b, t in zip(n.b, n.t, strict=True)) / 3,
                "This matches the plain mean of the three clusters' purities. Every cell counts "
                "once, so a large cluster counts for more.",
            ),
        ],
        hints=["In each cluster, count the cells of its commonest type. Then add up."],
        working=lambda n: explain(clustering.purity, *_labels(n)),
    ),
    Question(
        id="cells.pair_recall",
        lesson=9,
        prompt="Here is another clustering.\n\nOf the pairs of cells that have the same type, what "
        "share are in the same cluster?",
        draw=_counts,
        table=_table,
        answer=_pair_recall,
        mistakes=[
            Mistake(
                "precision_recall_swapped",
                lambda n: _pairs([*n.b, *n.t]) / _pairs(_sizes(n)),
                "This matches pair precision: you divided by the pairs that share a cluster.",
            ),
            Mistake(
                "over_all_pairs",
                lambda n: _pairs([*n.b, *n.t]) / _pairs([sum(_sizes(n))]),
                "This matches dividing by all pairs. Only pairs of one type belong underneath.",
            ),
        ],
        hints=[
            "A group of m cells holds m(m − 1)/2 pairs.",
            "Count the pairs within each of the six entries, then within each whole row.",
        ],
        working=lambda n: explain(clustering.pair_recall, *_labels(n)),
    ),
    Question(
        id="cells.mutual_information",
        lesson=9,
        prompt="Two of these clusters are pure, and one is an even mixture.\n\nWhat is the mutual "
        "information between type and cluster, in bits?",
        draw=_one_mixed,
        table=_table,
        rate=False,
        answer=_information,
        likely=["left"],
        mistakes=[
            Mistake(
                "nats_for_bits",
                lambda n: _information(n) * math.log(2),
                "This matches natural logarithms, which give nats. Bits need base 2.",
            ),
            Mistake(
                "clusters_unweighted",
                lambda n: 2 / 3,
                "This matches giving each cluster an equal say. Weight each by its share of the "
                "cells.",
            ),
        ],
        hints=[
            "The two types are equally common, so the doubt starts at 1 bit.",
            "How much doubt is left in each cluster, and what share of the cells is there?",
        ],
        working=lambda n: explain(clustering.mutual_information, *_labels(n), base=2),
    ),
    Question(
        id="shuffle.adjusted",
        lesson=9,
        prompt="A clustering has an NMI of {nmi}. When its labels are shuffled among the cells, "
        "the NMI averages {luck}.\n\nWhat is its AMI?",
        draw=lambda dice: {"nmi": dice.decimal(0.5, 0.85), "luck": dice.decimal(0.15, 0.4)},
        answer=_ami,
        likely=["gain", lambda n: (n.nmi - n.luck) / n.nmi],
    ),
    Choice(
        id="resolution.score",
        lesson=9,
        prompt="You have clustered 500 cells of known type in three ways, into 5, 40 and 200 "
        "clusters. Which score compares the three fairly?",
        options=[
            Option(
                "Purity",
                "Splitting a cluster can never lower purity, so it favours the 200.",
                "splitting_rewarded",
            ),
            Option(
                "NMI",
                "It runs from 0 to 1, but its score for random clusters grows with their number.",
                "normalised_as_adjusted",
            ),
            Option("AMI", "Random clusters score about 0, however many there are."),
            Option(
                "Mutual information",
                "Splitting a cluster can never lower it: one cluster per cell gets the maximum.",
                "splitting_rewarded",
            ),
        ],
        correct="C",
        hints=["What would each score give to 200 random clusters?"],
    ),
    Choice(
        id="pairs.diagnose",
        lesson=9,
        prompt="A clustering has pair precision 0.98 and pair recall 0.31. What is wrong with it?",
        options=[
            Option(
                "It splits types into several clusters",
                "Cells that share a cluster nearly always share a type, but most pairs of one type "
                "have been parted.",
            ),
            Option(
                "It merges different types",
                "A merge joins pairs that should be apart, which would lower the precision.",
                "precision_recall_swapped",
            ),
            Option(
                "Its cluster numbers do not match the types' numbers",
                "Pair counts only ask who is together, so the numbers never matter.",
                "names_matter",
            ),
        ],
        correct="A",
        hints=["Which is large: b, the pairs wrongly parted, or c, those wrongly joined?"],
    ),
    Coding(
        id="write.purity",
        lesson=9,
        prompt="Write purity for two lists: each sample's true type, and its cluster.",
        reference=my_purity,
        cases=_small_partitions,
        mistakes=[
            Mistake(
                "purity_by_class",
                lambda types, clusters: my_purity(clusters, types),
                "Your function finds each type's commonest cluster. It should find each cluster's "
                "commonest type.",
            ),
            Mistake(
                "names_matter",
                lambda types, clusters: sum(map(int.__eq__, types, clusters)) / len(types),
                "This behaves like accuracy. Cluster 0 need have nothing to do with type 0.",
            ),
        ],
        hints=[
            "For each cluster, make a list of its samples' types.",
            "`max(members.count(kind) for kind in members)` is the commonest type's count.",
        ],
    ),
]
