"""Ratings and ranking."""

import math
from statistics import fmean
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics import ranking
from bmeg_eval.metrics.regression import root_mean_squared_error
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question

_PAPERS = list("ABCDEFGH")


def _errors(n: Numbers) -> list[int]:
    return [guess - real for real, guess in zip(n.real, n.predicted, strict=True)]


def _search(dice: Dice) -> dict[str, Any]:
    wanted = sorted(dice.shuffled(_PAPERS)[: dice.whole(3, 4)])
    return {"wanted": wanted, "names": ", ".join(wanted), "shown": dice.shuffled(_PAPERS)[:5]}


def _results(n: Numbers) -> list[list[Any]]:
    return [["rank", *range(1, len(n.shown) + 1)], ["paper", *n.shown]]


def _hit_ranks(n: Numbers) -> list[int]:
    return [rank for rank, paper in enumerate(n.shown, 1) if paper in n.wanted]


def _precisions(n: Numbers) -> float:
    return sum(hits / rank for hits, rank in enumerate(_hit_ranks(n), 1))


def _dcg(grades: list[int], linear: bool = False) -> float:
    gains = grades if linear else [2**grade - 1 for grade in grades]
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))


def _best(grades: list[int]) -> list[int]:
    return sorted(grades, reverse=True)[:3]


def _clinics(dice: Dice) -> dict[str, Any]:
    return {"size": dice.whole(10, 16), "lists": [dice.shuffled(_PAPERS)[:3] for _ in range(3)]}


def _rmse(n: Numbers) -> Any:
    squares = [error**2 for error in _errors(n)]  # the four squared errors
    mse = fmean(squares)  # the MSE
    return math.sqrt(mse)


def _recall_at_3(n: Numbers) -> Any:
    hits = sum(rank <= 3 for rank in _hit_ranks(n))  # the number of relevant papers in the top 3
    relevant = len(n.wanted)  # the number of relevant papers
    return hits / relevant


def _average_precision(n: Numbers) -> Any:
    total = _precisions(n)  # the sum of the precisions at the hits
    relevant = len(n.wanted)  # the number of relevant papers
    return total / relevant


def _ndcg(n: Numbers) -> Any:
    dcg = _dcg(n.grades)  # the DCG of the list that was shown
    ideal = _dcg(_best([*n.grades, n.missed]))  # the DCG of the best possible list
    return dcg / ideal


def _coverage(n: Numbers) -> Any:
    shown = len(set().union(*n.lists))  # the number of different leaflets shown
    return shown / n.size


def my_reciprocal_rank(relevant: list[str], results: list[str]) -> float:
    ranks = [rank for rank, item in enumerate(results, start=1) if item in relevant]
    return 1 / ranks[0] if ranks else 0.0


QUESTIONS = [
    Question(
        id="pain.rmse",
        lesson=12,
        prompt="A model predicts four patients' pain, from 0 to 10.\n\nWhat is its RMSE?",
        draw=lambda dice: {"real": dice.wholes(1, 9, 4), "predicted": dice.wholes(2, 8, 4)},
        table=lambda n: [["patient", 1, 2, 3, 4], ["real", *n.real], ["predicted", *n.predicted]],
        answer=_rmse,
        likely=["mse"],
        rate=False,
        mistakes=[
            Mistake(
                "mae_instead",
                lambda n: sum(map(abs, _errors(n))) / 4,
                "This matches the MAE. Take the mean of the squares before you take the root.",
            ),
            Mistake(
                "root_before_mean",
                lambda n: math.sqrt(sum(e**2 for e in _errors(n))) / 4,
                "This matches dividing by 4 after the square root. The mean goes inside the root.",
            ),
        ],
        hints=["Read the name backwards: error, square, mean, root."],
        working=lambda n: explain(root_mean_squared_error, n.real, n.predicted),
    ),
    Question(
        id="search.recall_at_3",
        lesson=12,
        prompt="The relevant papers are {names}. A search returns these five.\n\n"
        "What is its recall at 3?",
        draw=_search,
        table=_results,
        answer=_recall_at_3,
        mistakes=[
            Mistake(
                "precision_recall_swapped",
                lambda n: sum(rank <= 3 for rank in _hit_ranks(n)) / 3,
                "This matches precision at 3. Recall divides by all that there was to find.",
            ),
            Mistake(
                "cutoff_ignored",
                lambda n: len(_hit_ranks(n)) / len(n.wanted),
                "This matches counting hits in all five results. The reader stops after three.",
            ),
        ],
        working=lambda n: explain(ranking.recall_at_k, [n.wanted], [n.shown], k=3),
    ),
    Question(
        id="search.average_precision",
        lesson=12,
        prompt="In another search, the relevant papers are {names}. These five are returned.\n\n"
        "What is the average precision, as the lesson defines it?",
        draw=_search,
        table=_results,
        answer=_average_precision,
        mistakes=[
            Mistake(
                "divided_by_hits",
                lambda n: _precisions(n) / len(_hit_ranks(n)),
                "This matches dividing by the number of hits. Then a search would lose nothing by "
                "leaving a relevant paper out.",
            ),
            Mistake(
                "reciprocal_ranks_instead",
                lambda n: sum(1 / rank for rank in _hit_ranks(n)) / len(n.wanted),
                "This matches using 1 / rank at each hit. At the second hit, the precision so far "
                "is 2 / rank.",
            ),
            Mistake(
                "order_ignored",
                lambda n: len(_hit_ranks(n)) / 5,
                "This matches the plain precision of the list, which ignores where the hits are.",
            ),
        ],
        hints=[
            "At each hit, write down (hits so far) / rank.",
            "Add those up, and divide by the number of relevant papers, returned or not.",
        ],
        working=lambda n: explain(ranking.mean_average_precision, [n.wanted], [n.shown]),
    ),
    Question(
        id="trials.ndcg",
        lesson=12,
        prompt="A system suggests three trials for a patient, and an oncologist grades them. It "
        "left out one more trial, of grade {missed}.\n\n"
        "What is the nDCG at 3, with a gain of `2**grade - 1`?",
        draw=lambda dice: {"grades": dice.wholes(0, 3, 3), "missed": dice.whole(2, 3)},
        table=lambda n: [["rank", 1, 2, 3], ["grade", *n.grades]],
        answer=_ndcg,
        likely=["dcg"],
        mistakes=[
            Mistake(
                "ideal_from_shown",
                lambda n: _dcg(n.grades) / _dcg(_best(n.grades)),
                "This matches building the ideal list from the three trials shown. The best "
                "possible list may use the one that was left out.",
            ),
            Mistake(
                "linear_gain",
                lambda n: _dcg(n.grades, True) / _dcg(_best([*n.grades, n.missed]), True),
                "This matches using the grade itself as the gain, as scikit-learn does.",
            ),
        ],
        hints=[
            "Divide the gains at ranks 1, 2 and 3 by 1, 1.585 and 2, and add.",
            "Do the same for the best three of all four trials, in falling order. Then divide.",
        ],
        working=lambda n: explain(
            ranking.ndcg,
            [dict(zip("ABCD", [*n.grades, n.missed], strict=True))],
            [list("ABC")],
            k=3,
        ),
    ),
    Question(
        id="leaflets.coverage",
        lesson=12,
        prompt="A clinic has {size} leaflets, named by letter. An app picks three for each of its "
        "three patients.\n\nWhat is its catalogue coverage?",
        draw=_clinics,
        table=lambda n: [
            ["patient", "first", "second", "third"],
            *([patient, *leaflets] for patient, leaflets in enumerate(n.lists, 1)),
        ],
        answer=_coverage,
        mistakes=[
            Mistake(
                "repeats_counted",
                lambda n: 9 / n.size,
                "This matches counting a leaflet again for each patient who gets it.",
            ),
            Mistake(
                "divided_by_places",
                lambda n: len(set().union(*n.lists)) / 9,
                "This matches dividing by the nine places in the lists. How many leaflets could "
                "have been shown?",
            ),
            Mistake(
                "coverage_per_user",
                lambda n: 3 / n.size,
                "This matches the share that one patient sees. Pool all the lists first.",
            ),
        ],
        working=lambda n: explain(
            ranking.catalogue_coverage, list("ABCDEFGHIJKLMNOP"[: n.size]), n.lists
        ),
    ),
    Choice(
        id="shifted.ratings",
        lesson=12,
        prompt="A model's predicted ratings are about right on average. A bug adds 2 to every one "
        "of them. Each user's list is sorted by predicted rating. What happens?",
        options=[
            Option(
                "RMSE and nDCG both get worse",
                "nDCG sees only the order of a list. Does adding 2 to everything change that?",
                "error_as_order",
            ),
            Option(
                "RMSE gets worse, and nDCG stays the same",
                "The numbers are now too high, but every list is in the same order as before.",
            ),
            Option(
                "RMSE stays the same, and nDCG gets worse",
                "RMSE compares each prediction with the real rating, and the real ones did not "
                "move.",
            ),
            Option(
                "RMSE gets worse, and nDCG gets better",
                "The gains in nDCG come from the real grades, and never from the predictions.",
                "gain_from_prediction",
            ),
        ],
        correct="B",
        hints=["Add 2 to the predictions 3.1, 4.0 and 2.5. Which is largest now?"],
    ),
    Coding(
        id="write.reciprocal_rank",
        lesson=12,
        prompt="Write the reciprocal rank for one user, from a list of relevant items and a list "
        "of results, best first. With no hit, return 0.",
        reference=my_reciprocal_rank,
        cases=lambda: [
            (list(relevant), list(results))
            for relevant in ("a", "ca", "dbc")
            for results in ("", "a", "ba", "abc", "xycb")
        ],
        mistakes=[
            Mistake(
                "every_hit_counted",
                lambda wanted, shown: sum(1 / r for r, x in enumerate(shown, 1) if x in wanted),
                "Your function adds up every hit, which gives ARHR. Stop at the first.",
            ),
            Mistake(
                "ranks_from_zero",
                lambda wanted, shown: next((1 / r for r, x in enumerate(shown) if x in wanted), 0),
                "Your function counts ranks from 0, as Python does. The top result has rank 1.",
            ),
            Mistake(
                "rank_not_inverted",
                lambda wanted, shown: next((r for r, x in enumerate(shown, 1) if x in wanted), 0),
                "Your function returns the rank itself. An earlier hit should score more.",
            ),
        ],
        hints=["`enumerate(results, start=1)` gives each item with its rank."],
    ),
]
