"""Uncertainty and overfitting."""

import math
from typing import Any

from bmeg_eval import explain, recall
from bmeg_eval.practice import Choice, Dice, Mistake, Numbers, Option, Question


def _wilson_working(n: Numbers) -> list[str]:
    from bmeg_eval.validation import wilson_interval

    return [
        f"By hand: {n.ill} / ({n.ill} + 1.96²).",
        f"`wilson_interval({n.ill}, {n.ill})` starts at {wilson_interval(n.ill, n.ill).low:.4f}.",
    ]


def _resample(dice: Dice) -> dict[str, Any]:
    found = dice.shuffled([1, 1, 1, 1, 0, 0, dice.whole(0, 1)])
    return {"found": found, "drawn": sorted(dice.wholes(1, 7, 7))}


def _share_found(n: Numbers, patients: Any) -> float:
    return float(sum(n.found[patient - 1] for patient in patients) / len(patients))


def _disagreements(dice: Dice) -> dict[str, Any]:
    counts = {"a": dice.whole(3, 8), "b": dice.whole(0, 2)}
    return {**counts, "both": dice.whole(60, 90), "neither": dice.whole(3, 12)}


def _mcnemar_working(n: Numbers) -> list[str]:
    from bmeg_eval.validation import mcnemar

    tosses = n.a + n.b
    test = mcnemar([1] * tosses, [1] * n.a + [0] * n.b, [0] * n.a + [1] * n.b)
    ways = " + ".join(str(math.comb(tosses, heads)) for heads in range(n.b + 1))
    return [
        f"The models differ on {tosses} patients, who split {n.a} to {n.b}.",
        f"p = 2 × ({ways}) / {2**tosses}. `mcnemar` gives {test.p_value:.4f}.",
    ]


def _wilson_low(n: Numbers) -> Any:
    bottom = n.ill + 1.96**2  # n + 1.96²
    return n.ill / bottom


def _resampled_recall(n: Numbers) -> Any:
    found = sum(n.found[patient - 1] for patient in n.drawn)  # the number of draws that were found
    draws = len(n.drawn)  # the number of draws
    return found / draws


def _patients_needed(n: Numbers) -> Any:
    factor = n.times**2  # the factor by which the study must grow
    return n.patients * factor


def _exact_p(n: Numbers) -> Any:
    tosses = n.a + n.b  # the number of patients on whom the models differ
    ways = [math.comb(tosses, heads) for heads in range(n.b + 1)]
    tail = sum(ways) / 2**tosses  # the chance of so uneven a split in A's favour
    return min(1.0, 2 * tail)


QUESTIONS = [
    Question(
        id="perfect_score.lower_limit",
        lesson=15,
        prompt="A new test finds all {ill} of the {ill} ill people in a pilot study.\n\nWhat is "
        "the lower limit of the 95% Wilson interval for its recall?",
        draw=lambda dice: {"ill": dice.whole(3, 30)},
        answer=_wilson_low,
        likely=[lambda n: n.ill / (n.ill + 1.96)],
        mistakes=[
            Mistake(
                "perfect_means_certain",
                lambda n: 1.0,
                "This is what the percentile bootstrap gives, because it has no miss to draw. A "
                "test that does miss people can still have a lucky run.",
            ),
        ],
        hints=["For a perfect n out of n, the lesson gives a short formula with 1.96 in it."],
        working=_wilson_working,
    ),
    Question(
        id="resample.recall",
        lesson=15,
        prompt="Seven ill patients were tested.\n\nOne bootstrap resample draws patients {drawn}. "
        "What is its recall?",
        draw=_resample,
        table=lambda n: [
            ["patient", *range(1, 8)],
            ["found", *("yes" if found else "no" for found in n.found)],
        ],
        answer=_resampled_recall,
        mistakes=[
            Mistake(
                "repeats_dropped",
                lambda n: _share_found(n, set(n.drawn)),
                "This matches counting each drawn patient once. One drawn twice counts twice.",
            ),
            Mistake(
                "original_sample",
                lambda n: _share_found(n, range(1, 8)),
                "This is the recall of the original seven. Score the patients who were drawn.",
            ),
        ],
        hints=["Write yes or no under each of the seven draws, repeats included."],
        working=lambda n: explain(recall, [1] * 7, [n.found[patient - 1] for patient in n.drawn]),
    ),
    Question(
        id="larger_study.patients",
        lesson=15,
        prompt="With {patients} patients, your interval for accuracy is {width} wide.\n\nAbout how "
        "many patients in all would make it {times} times narrower?",
        draw=lambda dice: {
            "patients": 10 * dice.whole(5, 20),
            "width": dice.decimal(0.12, 0.14),
            "times": dice.whole(2, 5),
        },
        answer=_patients_needed,
        mistakes=[
            Mistake(
                "width_falls_with_n",
                lambda n: n.patients * n.times,
                "This assumes that twice the patients give half the width. Certainty is dearer: "
                "the width falls with the square root of their number.",
            )
        ],
        hints=["In the lesson, ten times the patients made it about three times narrower."],
        working=lambda n: (
            f"The width goes as 1/√n, so it takes {n.times}² times as many: "
            f"{n.patients} × {n.times**2} = {n.patients * n.times**2}."
        ),
    ),
    Question(
        id="two_models.mcnemar",
        lesson=15,
        prompt="Two models were tried on the same patients.\n\nWhat is the p-value of McNemar's "
        "exact test?",
        draw=_disagreements,
        table=lambda n: [
            ["", "B right", "B wrong"],
            ["A right", n.both, n.a],
            ["A wrong", n.b, n.neither],
        ],
        answer=_exact_p,
        likely=["tail"],
        hints=[
            "Only the patients on whom the models differ count. Treat each as a coin toss.",
            "Add the chances of this split and of every more uneven one, on both sides.",
        ],
        working=_mcnemar_working,
    ),
    Choice(
        id="best_of_many.score",
        lesson=15,
        prompt="You cross-validate 200 combinations of settings on 50 patients. The best scores "
        "0.86, and the average is 0.70. What should you expect of the best one on new patients?",
        options=[
            Option(
                "0.86, because every prediction was held out.",
                "They were held out of the training, but they chose the winner.",
                "selection_leak",
            ),
            Option(
                "Probably less than 0.86. Nested cross-validation would say how much.",
                "The best of 200 noisy scores is partly the luckiest, and luck does not last.",
            ),
            Option(
                "Something inside a bootstrap interval around 0.86.",
                "An interval allows for the luck of one fair test. It would be centred on the "
                "same flattering number.",
                "interval_cures_bias",
            ),
        ],
        correct="B",
        hints=["If 200 people each toss 50 coins, is the winner good at tossing coins?"],
    ),
    Choice(
        id="p_value.meaning",
        lesson=15,
        prompt="Your model scores 0.91 and a rival's 0.87 on the same 100 patients. McNemar's test "
        "gives p = 0.34. Which sentence may go in your report?",
        options=[
            Option(
                "The two models are equally good.",
                "Failing to show a difference does not show that there is none.",
                "no_evidence_means_equal",
            ),
            Option(
                "There is a 34% chance that the two models are equally good.",
                "The p-value starts by assuming that they are equal, and gives the chance of data "
                "this uneven. It is not the chance that the assumption is true.",
                "p_as_chance_of_null",
            ),
            Option(
                "Our model is better by 0.04.",
                "It was on these patients, but equal models would often differ by that much.",
                "luck_ignored",
            ),
            Option(
                "These data cannot tell the two models apart.",
                "Give an interval for the difference too, to show how large it could still be.",
            ),
        ],
        correct="D",
        hints=["The p-value is worked out by assuming something. What?"],
    ),
    Choice(
        id="learning_curve.next_step",
        lesson=15,
        prompt="On a learning curve, the training error is 0.21 and the held-out error 0.22. Both "
        "have been flat since 200 rows. What is most likely to help?",
        options=[
            Option(
                "Better features, or a more flexible model.",
                "It cannot fit even the rows that it has seen, so it is underfitting.",
            ),
            Option(
                "Twice as many rows.",
                "More rows close the gap between the curves, and that gap is already closed.",
                "more_data_always_helps",
            ),
            Option(
                "A simpler model, to stop the overfitting.",
                "An overfitted model does much better on its training rows. This one does not.",
                "error_means_overfitting",
            ),
        ],
        correct="A",
        hints=["Is the trouble the gap between the two errors, or their height?"],
    ),
]
