"""Lesson 18, second half: acting on a risk."""

from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.classification import net_benefit, positive_likelihood_ratio
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question
from bmeg_eval.practice import neighbours as scores
from bmeg_eval.practice.bank import _two_by_two as two


def _draw_decisions(dice: Dice) -> dict[str, float]:
    return {**two.draw_counts(dice), "threshold": dice.pick([0.2, 0.25, 0.3, 0.4])}


def _everyone(n: Numbers) -> Any:
    return n.tp + n.fn + n.fp + n.tn


def _net_benefit(n: Numbers) -> Any:
    price = n.threshold / (1 - n.threshold)  # the price of one false positive
    balance = n.tp - price * n.fp  # the true positives, less the price of the false ones
    everyone = n.tp + n.fn + n.fp + n.tn  # the number of patients
    return balance / everyone


def _treat_all(n: Numbers) -> Any:
    price = n.threshold / (1 - n.threshold)  # the price of one false positive
    harm = price * (1 - n.prevalence)  # the price of the false positives, per patient
    return n.prevalence - harm


def _likelihood_ratio(n: Numbers) -> Any:
    found = scores.recall(n)  # the sensitivity
    alarms = scores.fpr(n)  # 1 − specificity
    return found / alarms


def _negative_ratio(n: Numbers) -> Any:
    """LR−, which says what a negative result does to the odds."""
    return scores.miss_rate(n) / scores.specificity(n)


def _odds_ratio(n: Numbers) -> Any:
    """The diagnostic odds ratio, which is LR+ divided by LR−."""
    return n.tp * n.tn / (n.fp * n.fn)


def _risk_after(n: Numbers) -> Any:
    before = n.risk / (1 - n.risk)  # the odds before the test
    after = before * n.ratio  # the odds after the test
    return after / (1 + after)


def _treated(y_true: list[int], risks: list[float], threshold: float) -> list[int]:
    return [y for y, risk in zip(y_true, risks, strict=True) if risk >= threshold]


def _balance(treated: list[int], price: float) -> float:
    return treated.count(1) - price * treated.count(0)


def my_net_benefit(y_true: list[int], risks: list[float], threshold: float) -> float:
    treated = [y for y, risk in zip(y_true, risks, strict=True) if risk >= threshold]
    tp, fp = treated.count(1), treated.count(0)
    return (tp - fp * threshold / (1 - threshold)) / len(y_true)


_THRESHOLD_AS_PRICE = (
    "This matches charging each false positive the threshold itself. Its price is the odds at the "
    "threshold, t / (1 − t)."
)
_PRICE_UPSIDE_DOWN = (
    "This matches a price of (1 − t) / t. A low threshold means that a false positive is cheap."
)

QUESTIONS = [
    Question(
        id="biopsy.exchange",
        lesson=18,
        section="From a risk to a decision",
        prompt="A urologist takes a biopsy when a man's risk of cancer is {threshold} or more.\n\n"
        "How many needless biopsies does she think one cancer found is worth? Do not round it to "
        "a whole number.",
        draw=lambda dice: {"threshold": dice.decimal(0.06, 0.35)},
        answer=lambda n: (1 - n.threshold) / n.threshold,
        likely=["upside_down"],
        rate=False,
        mistakes=[
            Mistake(
                "probability_as_odds",
                lambda n: 1 / n.threshold,
                "This matches all the biopsies per cancer found. One of them was not needless.",
            ),
        ],
        hints=[
            "Picture 100 men whose risk is exactly at her threshold. How many have cancer?",
            "Divide the men without cancer by the men with it.",
        ],
        working=lambda n: (
            f"Of 100 men at the threshold, {100 * n.threshold:.0f} have cancer and "
            f"{100 - 100 * n.threshold:.0f} do not. She finds that just worthwhile, so one cancer "
            f"is worth {1 - n.threshold:.2f} / {n.threshold} = {1 / n.threshold - 1:.4f} biopsies."
        ),
    ),
    Question(
        id="clots.net_benefit",
        lesson=18,
        section="Is the model worth using?",
        prompt="Patients are given a blood thinner if their risk of a clot is {threshold} or more."
        "\n\nWhat is the model's net benefit at that threshold?",
        draw=_draw_decisions,
        table=lambda n: [
            ["", "treated", "not treated"],
            ["would have had a clot", n.tp, n.fn],
            ["would not", n.fp, n.tn],
        ],
        answer=_net_benefit,
        likely=["balance"],
        mistakes=[
            Mistake(
                "threshold_as_price",
                lambda n: (n.tp - n.fp * n.threshold) / _everyone(n),
                _THRESHOLD_AS_PRICE,
            ),
            Mistake(
                "price_upside_down",
                lambda n: (n.tp - n.fp * (1 - n.threshold) / n.threshold) / _everyone(n),
                _PRICE_UPSIDE_DOWN,
            ),
            Mistake(
                "wrong_denominator",
                lambda n: _net_benefit(n) * _everyone(n) / (n.tp + n.fp),
                "This matches dividing by those treated. Those not treated are patients too.",
            ),
        ],
        hints=[
            "At the threshold t, one false positive costs t / (1 − t) true positives.",
            "Take that cost off the true positives, and divide by the number of all patients.",
        ],
        working=lambda n: explain(net_benefit, *two.labels(n), threshold=n.threshold),
    ),
    Question(
        id="clots.treat_all",
        lesson=18,
        section="Is the model worth using?",
        prompt="On another ward, a share of {prevalence} of the patients would have a clot. Its "
        "doctors' threshold is {threshold}.\n\nWhat is the net benefit of treating everyone?",
        draw=lambda dice: {
            "prevalence": dice.decimal(0.08, 0.45),
            "threshold": dice.pick([0.2, 0.25, 0.3, 0.4]),
        },
        answer=_treat_all,
        likely=["sign_reversed"],
        mistakes=[
            Mistake(
                "false_positives_free",
                lambda n: n.prevalence,
                "This matches the true positives alone. Everybody else is a false positive.",
            ),
            Mistake(
                "threshold_as_price",
                lambda n: n.prevalence - (1 - n.prevalence) * n.threshold,
                _THRESHOLD_AS_PRICE,
            ),
        ],
        hints=[
            "Picture 100 patients, all treated. How many are true positives, and how many false?",
            "The answer is below 0 if the threshold is above the prevalence.",
        ],
        working=lambda n: explain(
            net_benefit,
            [int(at < round(100 * n.prevalence)) for at in range(100)],
            [1] * 100,
            threshold=n.threshold,
        ),
    ),
    Coding(
        id="write.net_benefit",
        lesson=18,
        section="Is the model worth using?",
        prompt="Write net benefit yourself, for a list of 0s and 1s, a list of risks and a "
        "threshold. A risk equal to the threshold is treated.",
        reference=my_net_benefit,
        cases=lambda: [
            ([1, 0], [0.9, 0.1], 0.5),
            ([1, 0, 0, 0], [0.9, 0.6, 0.3, 0.1], 0.2),
            ([1, 1, 0], [0.25, 0.1, 0.7], 0.25),
            ([1, 0], [0.1, 0.2], 0.4),
            ([0, 0], [0.8, 0.9], 0.75),
        ],
        mistakes=[
            Mistake(
                "threshold_excluded",
                lambda y, risks, t: _balance(_treated(y, risks, t + 1e-9), t / (1 - t)) / len(y),
                "Your function leaves out a risk that equals the threshold. Use `>=`.",
            ),
            Mistake(
                "threshold_as_price",
                lambda y, risks, t: _balance(_treated(y, risks, t), t) / len(y),
                "Your function charges each false positive t. The price is `t / (1 - t)`.",
            ),
            Mistake(
                "sum_not_mean",
                lambda y, risks, t: _balance(_treated(y, risks, t), t / (1 - t)),
                "Your function returns the balance. Divide it by the number of patients.",
            ),
        ],
        hints=["List the outcomes of those treated, then count its 1s and its 0s."],
    ),
    Question(
        id="appendix.likelihood_ratio",
        lesson=18,
        section="What does the verdict tell a family?",
        prompt="An ultrasound scan looks for appendicitis.\n\n"
        "What is its positive likelihood ratio, LR+?",
        draw=two.draw_counts,
        table=two.count_table,
        answer=_likelihood_ratio,
        neighbours=[_negative_ratio, _odds_ratio],
        likely=["upside_down"],
        rate=False,
        mistakes=[
            Mistake(
                "counts_as_rates",
                lambda n: n.tp / n.fp,
                "This matches TP / FP, the odds after a positive scan. Those depend on how many "
                "of the patients were ill. Compare the two rows' rates.",
            ),
            Mistake(
                "specificity_not_complemented",
                lambda n: scores.recall(n) / scores.specificity(n),
                "This matches dividing by the specificity. How often do the healthy test positive?",
            ),
        ],
        hints=[
            "Find the share of the ill who test positive, and the share of the healthy who do.",
            "LR+ is the first divided by the second.",
        ],
        working=lambda n: explain(positive_likelihood_ratio, *two.labels(n)),
    ),
    Question(
        id="appendix.risk_after",
        lesson=18,
        section="What does the verdict tell a family?",
        prompt="Before a scan, a child's risk of appendicitis is {risk}. The scan is positive, and "
        "its LR+ is {ratio}.\n\nWhat is the child's risk now?",
        draw=lambda dice: {"risk": dice.decimal(0.1, 0.4), "ratio": dice.whole(3, 12)},
        answer=_risk_after,
        likely=["after"],
        mistakes=[
            Mistake(
                "probability_as_odds",
                lambda n: n.risk * n.ratio,
                "This matches multiplying the risk. A likelihood ratio multiplies the odds.",
            ),
            Mistake(
                "odds_only_afterwards",
                lambda n: n.risk * n.ratio / (1 + n.risk * n.ratio),
                "This matches starting from the risk as if it were odds. Convert it first.",
            ),
        ],
        hints=[
            "Turn the risk into odds, p / (1 − p), and multiply them by LR+.",
            "To turn odds back into a risk, take odds / (1 + odds).",
        ],
        working=lambda n: (
            f"The odds before are {n.risk} / {1 - n.risk:.2f} = {n.risk / (1 - n.risk):.4f}. Times "
            f"{n.ratio}, they are {n.ratio * n.risk / (1 - n.risk):.4f}. The risk is odds / "
            f"(1 + odds) = {_risk_after(n):.4f}."
        ),
    ),
    Choice(
        id="subgroups.cancel",
        lesson=18,
        section="Does it work for every child?",
        prompt="Over all patients, a model's mean risk equals the share who fall ill. What does "
        "that tell you about its risks for women?",
        options=[
            Option(
                "Little: they could be too low, and those for men too high",
                "Errors in two sub-groups can cancel, so check each on its own.",
            ),
            Option(
                "They are right on average too",
                "A total can be right while both of its parts are wrong.",
                "overall_as_subgroup",
            ),
            Option(
                "They are right on average, if half the patients are women",
                "With equal halves, equal and opposite errors cancel exactly.",
                "overall_as_subgroup",
            ),
            Option(
                "They are right on average, if the AUC among women is high",
                "AUC would not change if every woman's risk were halved.",
                "ranking_as_calibration",
            ),
        ],
        correct="A",
        hints=["Try 100 women told 10% and 100 men told 30%, where 20 of each fall ill."],
    ),
]
