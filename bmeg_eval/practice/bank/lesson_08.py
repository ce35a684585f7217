"""Cluster validity."""

import math
from itertools import product
from statistics import fmean, pvariance
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics import clustering
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question

_CELLS = "One gene was measured in five cells. Cluster A is {a} and cluster B is {b}.\n\n"


def _two_clusters(dice: Dice) -> dict[str, Any]:
    steps = dice.wholes(1, 6, 5)
    steps[2] += dice.whole(1, 8)
    cells = [sum(steps[: at + 1]) for at in range(5)]
    return {"a": cells[:2], "b": cells[2:], "cell": cells[2]}


def _clustered(n: Numbers) -> tuple[list[int], list[str]]:
    return n.a + n.b, ["A"] * 2 + ["B"] * 3


def _summed(cell: float, others: list[int]) -> float:
    return sum(abs(cell - other) for other in others)


def _width(a: float, b: float) -> float:
    return (b - a) / max(a, b)


def _diameters(n: Numbers) -> list[int]:
    return [n.a[1] - n.a[0], n.b[2] - n.b[0]]


def _spread(cells: list[int]) -> float:
    return _summed(fmean(cells), cells) / len(cells)


def _between_centroids(n: Numbers) -> float:
    return fmean(n.b) - fmean(n.a)


def _within(n: Numbers) -> float:
    return float(2 * pvariance(n.a) + 3 * pvariance(n.b))


def _between(n: Numbers) -> float:
    return float(5 * pvariance(n.a + n.b)) - _within(n)


def _silhouette(n: Numbers) -> Any:
    a = _summed(n.cell, n.b) / 2  # a, its mean distance to the other cells of B
    b = _summed(n.cell, n.a) / 2  # b, its mean distance to the cells of A
    return (b - a) / max(a, b)


def _dunn(n: Numbers) -> Any:
    gap = n.cell - n.a[1]  # the smallest gap between the clusters
    widths = _diameters(n)  # the two clusters' widths
    return gap / max(widths)


def _davies_bouldin(n: Numbers) -> Any:
    spreads = [_spread(n.a), _spread(n.b)]  # the two clusters' spreads
    distance = _between_centroids(n)  # the distance between the centroids
    return sum(spreads) / distance


def _calinski_harabasz(n: Numbers) -> Any:
    within = _within(n)  # the within sum of squares
    between = _between(n)  # the between sum of squares
    freedom = 5 - 2  # N − K
    return between / (within / freedom)


def my_sse(values: list[float], clusters: list[int]) -> float:
    members = [[v for v, c in zip(values, clusters, strict=True) if c == k] for k in set(clusters)]
    return sum((value - sum(each) / len(each)) ** 2 for each in members for value in each)


def _around_the_overall_mean(values: list[float], clusters: list[int]) -> float:
    return my_sse(values, [0] * len(values))


def _small_clusterings() -> list[tuple[list[int], list[int]]]:
    samples = ([3], [0, 2], [0, 2, 7], [0, 2, 7, 7])
    return [(list(v), list(c)) for v in samples for c in product([1, 5], repeat=len(v))]


QUESTIONS = [
    Question(
        id="border_cell.silhouette",
        lesson=8,
        prompt=_CELLS + "What is the silhouette of the cell at {cell}?",
        draw=_two_clusters,
        rate=False,
        answer=_silhouette,
        likely=["sign_reversed"],
        mistakes=[
            Mistake(
                "self_neighbour",
                lambda n: _width(_summed(n.cell, n.b) / 3, _summed(n.cell, n.a) / 2),
                "This matches counting the cell's distance of 0 to itself. For a, average over "
                "the other cells of its cluster only.",
            ),
            Mistake(
                "nearest_cell_for_b",
                lambda n: _width(_summed(n.cell, n.b) / 2, n.cell - n.a[1]),
                "This matches taking b to the nearest cell of the other cluster. It is the mean "
                "distance to all the cells of that cluster.",
            ),
        ],
        hints=[
            "Find a, its mean distance to the two other cells of B. Then b, to the cells of A.",
            "The silhouette is (b − a) / max(a, b).",
        ],
        working=lambda n: ["It is in row 3.", explain(clustering.silhouette, *_clustered(n))],
    ),
    Question(
        id="five_values.dunn",
        lesson=8,
        prompt=_CELLS + "What is the Dunn index?",
        draw=_two_clusters,
        rate=False,
        answer=_dunn,
        likely=[lambda n: (n.cell - n.a[1]) / min(_diameters(n))],
        mistakes=[
            Mistake(
                "gap_between_centroids",
                lambda n: _between_centroids(n) / max(_diameters(n)),
                "This matches measuring the gap between the centroids. Dunn measures it between "
                "the two closest cells.",
            ),
        ],
        working=lambda n: explain(clustering.dunn, *_clustered(n)),
    ),
    Question(
        id="five_values.davies_bouldin",
        lesson=8,
        prompt=_CELLS + "A cluster's spread is its cells' mean distance from their centroid. What "
        "is the Davies-Bouldin index: the two spreads together, over the centroids' distance?",
        draw=_two_clusters,
        rate=False,
        answer=_davies_bouldin,
        likely=["upside_down"],
        mistakes=[
            Mistake(
                "diameter_for_spread",
                lambda n: sum(_diameters(n)) / _between_centroids(n),
                "This matches each cluster's full width. Measure each cell from its centroid.",
            ),
        ],
        working=lambda n: explain(clustering.davies_bouldin, *_clustered(n)),
    ),
    Question(
        id="five_values.calinski_harabasz",
        lesson=8,
        prompt=_CELLS + "The Calinski-Harabasz index is the between sum of squares over K − 1, "
        "divided by the within sum of squares over N − K. What is it here?",
        draw=_two_clusters,
        rate=False,
        answer=_calinski_harabasz,
        likely=[lambda n: _between(n) / _within(n)],
        mistakes=[
            Mistake(
                "clusters_unweighted",
                lambda n: (
                    sum((fmean(c) - fmean(n.a + n.b)) ** 2 for c in (n.a, n.b)) / (_within(n) / 3)
                ),
                "This matches counting each centroid once. In the between sum of squares it "
                "counts once for each of its cells.",
            ),
        ],
        hints=[
            "Within: square each cell's distance from its own centroid, and add up.",
            "Between: square each centroid's distance from the mean of all five cells, multiply "
            "by the size of its cluster, and add up.",
        ],
        working=lambda n: explain(clustering.calinski_harabasz, *_clustered(n)),
    ),
    Choice(
        id="smallest_sse.k",
        lesson=8,
        prompt="A classmate tries K = 2 to 15, and reports 15 cell types because K = 15 has the "
        "smallest SSE. What do you tell them?",
        options=[
            Option(
                "Good: tighter clusters are better clusters.",
                "Then one cluster per cell would be best of all. Its SSE is 0.",
                "sse_chooses_k",
            ),
            Option(
                "Try K up to 30, to find where the SSE turns up again.",
                "It will not turn up: splitting a cluster never raises the SSE.",
                "sse_chooses_k",
            ),
            Option(
                "SSE falls with K on any data, so use indices that also weigh separation.",
                "The largest K on offer was bound to win, so its winning tells you nothing.",
            ),
            Option(
                "Use the Rand index instead.",
                "That needs the true types, which are what they are trying to find.",
                "external_without_truth",
            ),
        ],
        correct="C",
        hints=["What is the SSE when every cell is a cluster of its own?"],
    ),
    Choice(
        id="gland.rings",
        lesson=8,
        prompt="In a section of a gland, one kind of cell forms a ring around another. You cluster "
        "the cells by position, and find exactly those two groups. The silhouette is 0.05. Why?",
        options=[
            Option(
                "The silhouette assumes compact clusters, and a ring is not one.",
                "A cell of the ring is far from the cells opposite it, so its a is large. An index "
                "that follows chains of neighbours, such as graph Dunn, suits this shape.",
            ),
            Option(
                "The clustering is barely better than chance.",
                "You know that it is right. A low score says only that it is not the kind of "
                "structure that this index looks for.",
                "index_as_truth",
            ),
            Option(
                "For the silhouette, lower is better.",
                "That is Davies-Bouldin. The silhouette runs up to 1, and higher is better.",
                "higher_is_better",
            ),
        ],
        correct="A",
        hints=["Take one cell of the ring. How far is it, on average, from the rest of the ring?"],
    ),
    Coding(
        id="write.sse",
        lesson=8,
        prompt="Write the within-cluster sum of squares for one gene. `values` has each cell's "
        "activity, and `clusters` its cluster number. The numbers need not start at 0.",
        reference=my_sse,
        cases=_small_clusterings,
        mistakes=[
            Mistake(
                "total_for_within",
                _around_the_overall_mean,
                "This matches measuring from the mean of all the cells. Each cell is measured "
                "from the mean of its own cluster.",
            ),
            Mistake(
                "mean_for_sum",
                lambda values, clusters: my_sse(values, clusters) / len(values),
                "This matches the mean of the squares. SSE is their sum.",
            ),
            Mistake(
                "root_for_sum",
                lambda values, clusters: math.sqrt(my_sse(values, clusters)),
                "This matches taking a square root at the end. SSE stays squared.",
            ),
        ],
        hints=["Loop over `set(clusters)`. For each, list its values and find their mean."],
    ),
]
