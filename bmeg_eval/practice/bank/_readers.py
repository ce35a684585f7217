"""Lesson 19, second half: several readers, and ordered grades."""

from statistics import correlation, fmean, variance
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.classification import cohen_kappa, from_matrix
from bmeg_eval.metrics.regression import intraclass_correlation
from bmeg_eval.practice import Choice, Dice, Mistake, Numbers, Option, Question


def _icc_of_sds(n: Numbers) -> Any:
    subjects = n.between**2  # the variance between babies
    readings = n.within**2  # the variance between readings of one baby
    return subjects / (subjects + readings)


def _draw_readings(dice: Dice) -> dict[str, list[int]] | None:
    first = [dice.whole(7, 10), dice.whole(11, 15), dice.whole(16, 22)]
    second = [reading + 2 * dice.whole(-2, 3) for reading in first]  # whole means
    return None if (sum(first) + sum(second)) % 6 else {"first": first, "second": second}


def _mean_squares(n: Numbers) -> tuple[float, float]:
    pairs = list(zip(n.first, n.second, strict=True))
    return 2 * variance(map(fmean, pairs)), fmean((a - b) ** 2 / 2 for a, b in pairs)


def _one_reading(msr: float, msw: float) -> float:
    return (msr - msw) / (msr + msw)


def _icc(n: Numbers) -> Any:
    msr = _mean_squares(n)[0]  # MSR, the mean square between nodules
    msw = _mean_squares(n)[1]  # MSW, the mean square within nodules
    return (msr - msw) / (msr + msw)


def _pearson(n: Numbers) -> Any:
    """The correlation, which forgives a shift between the two readings."""
    return correlation(n.first, n.second)


def _draw_grades(dice: Dice) -> dict[str, list[list[int]]]:
    ranges = [(8, 20), (2, 9), (0, 3)]  # by how many grades apart
    return {"counts": [[dice.whole(*ranges[abs(i - j)]) for j in range(3)] for i in range(3)]}


def _costs(n: Numbers, power: int) -> tuple[float, float]:
    """The total cost of the disagreements, and that expected by chance."""
    rows, columns = list(map(sum, n.counts)), list(map(sum, zip(*n.counts, strict=True)))
    cells = [(i, j, abs(i - j) ** power) for i in range(3) for j in range(3) if i != j]
    by_chance = sum(cost * rows[i] * columns[j] for i, j, cost in cells) / sum(rows)
    return sum(cost * n.counts[i][j] for i, j, cost in cells), by_chance


def _quadratic_kappa(n: Numbers) -> Any:
    cost = _costs(n, 2)[0]  # the total cost, at 1 for one step apart and 4 for two
    by_chance = _costs(n, 2)[1]  # the total cost expected by chance
    return 1 - cost / by_chance


def _agreement(n: Numbers) -> Any:
    """The share of photographs with the same grade, which makes no allowance for chance."""
    return 1 - _costs(n, 0)[0] / sum(map(sum, n.counts))


def _weighted_agreement(n: Numbers) -> Any:
    """The weighted agreement, before any allowance for chance."""
    return 1 - _costs(n, 2)[0] / 4 / sum(map(sum, n.counts))


_GRADES = ["mild", "moderate", "severe"]

QUESTIONS = [
    Question(
        id="babies.icc",
        lesson=19,
        section="The intraclass correlation",
        prompt="Babies' true lengths differ with an SD of {between} mm. Midwives' measurements of "
        "one baby differ with an SD of {within} mm.\n\nWhat is the ICC of one measurement?",
        draw=lambda dice: {"between": dice.whole(15, 28), "within": dice.whole(6, 13)},
        answer=_icc_of_sds,
        likely=["complement"],
        mistakes=[
            Mistake(
                "sd_as_variance",
                lambda n: n.between / (n.between + n.within),
                "This matches a share of the SDs. It is variances that add up.",
            ),
        ],
        hints=["Square each SD.", "What share of the total variance lies between the babies?"],
        working=lambda n: (
            f"The variances are {n.between**2} and {n.within**2}, so the ICC is {n.between**2} / "
            f"{n.between**2 + n.within**2} = {_icc_of_sds(n):.4f}."
        ),
    ),
    Question(
        id="nodules.icc",
        lesson=19,
        section="The intraclass correlation",
        prompt="Three nodules are each measured twice, in millimetres, by whoever is on duty.\n\n"
        "What is ICC(1,1)? With two readings it is (MSR − MSW) / (MSR + MSW).",
        draw=_draw_readings,
        table=lambda n: [["nodule", "A", "B", "C"], ["first", *n.first], ["second", *n.second]],
        answer=_icc,
        neighbours=[_pearson],
        mistakes=[
            Mistake(
                "icc_of_the_mean",
                lambda n: 1 - _mean_squares(n)[1] / _mean_squares(n)[0],
                "This matches form 1,k, which judges the mean of the two readings.",
            ),
            Mistake(
                "msr_without_k",
                lambda n: _one_reading(_mean_squares(n)[0] / 2, _mean_squares(n)[1]),
                "This matches taking MSR as the variance of the three means. Multiply that by "
                "the number of readings.",
            ),
        ],
        hints=[
            "MSR is 2 times the variance of the three nodules' means, dividing by 3 − 1.",
            "For MSW, square each reading's distance from its nodule's mean. Add all six, and "
            "divide by 3.",
        ],
        working=lambda n: explain(
            intraclass_correlation, list(zip(n.first, n.second, strict=True)), form="1,1"
        ),
    ),
    Choice(
        id="two_clinics.icc",
        lesson=19,
        section="There is more than one ICC",
        prompt="The same nurses use the same tape to measure height. Their ICC is 0.99 in a "
        "children's clinic, and 0.80 in a team of rowers. What is the likeliest reason?",
        options=[
            Option(
                "Their errors, in centimetres, are far larger for the rowers",
                "The ICC would fall with exactly the same errors. What else does it depend on?",
                "spread_ignored",
            ),
            Option(
                "The rowers differ less in height than the children do",
                "The same error is a larger share of a smaller variance.",
            ),
            Option(
                "There are fewer rowers than children",
                "Fewer subjects make an ICC less certain, but not this much lower as a rule.",
            ),
            Option(
                "The rowers are taller",
                "Adding the same amount to every height changes no variance.",
            ),
        ],
        correct="B",
        hints=["What happened to the ICC in the lesson when only small nodules were kept?"],
    ),
    Question(
        id="retina.weighted_kappa",
        lesson=19,
        section="Weighted kappa",
        prompt="Two eye doctors grade the same photographs. The first doctor's grades run down "
        "the side.\n\nWhat is their kappa with quadratic weights?",
        draw=_draw_grades,
        table=lambda n: [
            ["", *_GRADES],
            *([grade, *row] for grade, row in zip(_GRADES, n.counts, strict=True)),
        ],
        answer=_quadratic_kappa,
        neighbours=[_agreement, _weighted_agreement],
        likely=["complement"],
        mistakes=[
            Mistake(
                "weights_left_out",
                lambda n: 1 - _costs(n, 0)[0] / _costs(n, 0)[1],
                "This matches plain kappa. Mild against severe should cost more than a near miss.",
            ),
            Mistake(
                "linear_weights",
                lambda n: 1 - _costs(n, 1)[0] / _costs(n, 1)[1],
                "This matches linear weights. What do two steps cost when they are squared?",
            ),
        ],
        hints=[
            "A photograph costs 1 if the grades are one step apart, and 4 if they are two.",
            "By chance, a cell would hold its row's total × its column's total / all photographs.",
            "Kappa is 1 − the total cost / the total cost by chance.",
        ],
        working=lambda n: explain(
            cohen_kappa, *from_matrix(n.counts, _GRADES), weights="quadratic", labels=_GRADES
        ),
    ),
]
