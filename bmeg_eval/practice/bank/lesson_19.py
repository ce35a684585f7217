"""Do two measurements agree?"""

import math
from statistics import fmean, pstdev, stdev
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.regression import limits_of_agreement
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice.bank import _readers


def _draw_pressures(dice: Dice) -> dict[str, list[int]] | None:
    cuff, gaps = dice.wholes(110, 150, 4), dice.wholes(-5, 9, 4)
    watch = [reading + gap for reading, gap in zip(cuff, gaps, strict=True)]
    return None if sum(gaps) % 4 else {"cuff": cuff, "watch": watch}  # a whole bias


def _gaps(n: Numbers) -> list[int]:
    return [watch - cuff for cuff, watch in zip(n.cuff, n.watch, strict=True)]


def _upper_limit(n: Numbers) -> Any:
    gaps = _gaps(n)  # the four differences, watch minus cuff
    bias = fmean(gaps)  # the bias
    sd = math.sqrt(sum((gap - bias) ** 2 for gap in gaps) / 3)  # the SD of the differences
    margin = 1.96 * sd  # 1.96 SDs
    return bias + margin


def _lower_limit(n: Numbers) -> Any:
    margin = 1.96 * n.sd  # 1.96 SDs
    return n.bias - margin


def _draw_summaries(dice: Dice) -> dict[str, int] | None:
    old, new, covariance = dice.whole(20, 60), dice.whole(20, 60), dice.whole(15, 55)
    mean = dice.whole(50, 60)
    means = {"old_mean": mean, "new_mean": mean + dice.whole(3, 9)}
    possible = 0.6 < covariance / math.sqrt(old * new) < 0.99
    return {"old": old, "new": new, "covariance": covariance, **means} if possible else None


def _concordance(n: Numbers) -> Any:
    shift = n.new_mean - n.old_mean  # the gap between the means
    spread = n.old + n.new + shift**2  # the two variances plus the squared gap
    return 2 * n.covariance / spread


def my_limits_width(first: list[float], second: list[float]) -> float:
    differences = [b - a for a, b in zip(first, second, strict=True)]
    bias = sum(differences) / len(differences)
    squares = sum((d - bias) ** 2 for d in differences)
    return 2 * 1.96 * math.sqrt(squares / (len(differences) - 1))


QUESTIONS = [
    Choice(
        id="thermometers.correlation",
        lesson=19,
        section="A broken scale",
        prompt="An ear thermometer and a rectal one have a correlation of 0.99 on 500 children. "
        "What does that show?",
        options=[
            Option(
                "They give the same reading for 99 children in 100",
                "A correlation is no share of children. They might never give the same reading.",
                "correlation_as_agreement",
            ),
            Option(
                "Their readings differ by about 1%",
                "Add two degrees to every ear reading. What happens to the correlation?",
                "correlation_as_agreement",
            ),
            Option(
                "Their readings lie near some straight line",
                "Whether it is the line of equality, only the differences can tell.",
            ),
            Option(
                "The ear thermometer has almost no bias",
                "Correlation subtracts each thermometer's own mean, so it cannot see a bias.",
                "correlation_as_agreement",
            ),
        ],
        correct="C",
        hints=["What was the correlation of the scale that read 20 kg too heavy?"],
    ),
    Question(
        id="watch.upper_limit",
        lesson=19,
        section="Look at the differences",
        prompt="A watch and a cuff measure the blood pressure of four people, in mmHg.\n\n"
        "What is the upper limit of agreement, for watch minus cuff? Use 1.96 SDs.",
        draw=_draw_pressures,
        table=lambda n: [["person", 1, 2, 3, 4], ["cuff", *n.cuff], ["watch", *n.watch]],
        answer=_upper_limit,
        likely=["margin"],
        rate=False,
        mistakes=[
            Mistake(
                "divided_by_n",
                lambda n: fmean(_gaps(n)) + 1.96 * pstdev(_gaps(n)),
                "This matches an SD whose sum of squares is divided by n. Divide by n − 1.",
            ),
            Mistake(
                "standard_error_as_sd",
                lambda n: fmean(_gaps(n)) + 1.96 * stdev(_gaps(n)) / 2,
                "This matches dividing the SD by the square root of n. That describes the bias, "
                "and the limits describe one person.",
            ),
            Mistake(
                "difference_reversed",
                lambda n: -fmean(_gaps(n)) + 1.96 * stdev(_gaps(n)),
                "This matches cuff minus watch. Subtract the other way round.",
            ),
        ],
        hints=[
            "Write down the four differences. Their mean is the bias.",
            "For the SD, add the squared distances from the bias, divide by 3 and take the root.",
        ],
        working=lambda n: explain(limits_of_agreement, n.cuff, n.watch),
    ),
    Question(
        id="glucose.lower_limit",
        lesson=19,
        section="Look at the differences",
        prompt="A glucose meter is compared with the laboratory in {patients} patients. Meter "
        "minus laboratory has a mean of {bias} mg/dL and an SD of {sd} mg/dL.\n\n"
        "What is the lower limit of agreement? Use 1.96 SDs.",
        draw=lambda dice: {
            "patients": dice.pick([36, 64, 100, 144]),
            "bias": dice.decimal(1.5, 6, 1),
            "sd": dice.decimal(5, 12, 1),
        },
        answer=_lower_limit,
        likely=["sign_reversed"],
        rate=False,
        mistakes=[
            Mistake(
                "standard_error_as_sd",
                lambda n: n.bias - 1.96 * n.sd / math.sqrt(n.patients),
                "This matches the interval of the bias. Does one patient's reading get better "
                "when more patients join the study?",
            ),
            Mistake(
                "bias_left_out",
                lambda n: -1.96 * n.sd,
                "This matches limits around 0. They lie around the bias.",
            ),
            Mistake(
                "other_limit",
                lambda n: n.bias + 1.96 * n.sd,
                "This matches the upper limit. The lower one is as far below the bias.",
            ),
        ],
        hints=["The limits lie 1.96 SDs either side of the bias. One number here is not needed."],
        working=lambda n: (
            f"{n.bias} − 1.96 × {n.sd} = {n.bias - 1.96 * n.sd:.3f} mg/dL. The number of patients "
            "says how well the limits are known, not how wide they are."
        ),
    ),
    Coding(
        id="write.limits_width",
        lesson=19,
        section="Look at the differences",
        prompt="Write a function of two lists of measurements that returns the distance from the "
        "lower limit of agreement to the upper one. Use 1.96 SDs.",
        reference=my_limits_width,
        cases=lambda: [
            ([1, 2, 3], [1, 3, 5]),
            ([60, 70, 80, 90, 100], [61, 71, 79, 87, 97]),
            ([50, 60, 70], [70, 80, 90]),
            ([4.5, 6.0], [5.0, 5.0]),
        ],
        mistakes=[
            Mistake(
                "divided_by_n",
                lambda a, b: my_limits_width(a, b) * math.sqrt(1 - 1 / len(a)),
                "Your SD divides by n, as `np.std` does unless you pass `ddof=1`. Use n − 1.",
            ),
            Mistake(
                "halved",
                lambda a, b: my_limits_width(a, b) / 2,
                "Your function returns the distance from the bias to one limit.",
            ),
        ],
        hints=["Start from the list of differences. The width needs only their SD."],
    ),
    Question(
        id="ultrasound.concordance",
        lesson=19,
        section="A correlation that notices bias",
        prompt="MRI and ultrasound measure what percentage of its blood a heart pumps out with "
        "each beat. Their covariance is {covariance}.\n\nWhat is their concordance correlation?",
        draw=_draw_summaries,
        table=lambda n: [
            ["", "mean", "variance"],
            ["MRI", n.old_mean, n.old],
            ["ultrasound", n.new_mean, n.new],
        ],
        answer=_concordance,
        likely=["halved"],
        mistakes=[
            Mistake(
                "bias_left_out",
                lambda n: 2 * n.covariance / (n.old + n.new),
                "This matches leaving the means out, much as an ordinary correlation does. "
                "Concordance charges for the gap between them.",
                ("correlation_as_agreement",),
            ),
            Mistake(
                "gaps_not_squared",
                lambda n: 2 * n.covariance / (n.old + n.new + n.new_mean - n.old_mean),
                "This matches adding the gap between the means as it stands. The variances are "
                "in squared units, so it must be too.",
            ),
        ],
        hints=[
            "The top is twice the covariance.",
            "The bottom adds both variances and the squared gap between the means.",
        ],
        working=lambda n: (
            f"2 × {n.covariance} / ({n.old} + {n.new} + {n.new_mean - n.old_mean}²) = "
            f"{_concordance(n):.4f}."
        ),
    ),
    *_readers.QUESTIONS,
]
