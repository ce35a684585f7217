"""Can you trust the risk?"""

import math
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.classification import brier_score
from bmeg_eval.practice import Choice, Mistake, Numbers, Option, Question
from bmeg_eval.practice.bank import _decisions


def _log_odds(risk: float) -> float:
    return math.log(risk / (1 - risk))


def _brier(n: Numbers) -> Any:
    squares = [(1 - n.a) ** 2, n.b**2, (1 - n.c) ** 2, n.d**2]  # the four squared gaps
    total = sum(squares)  # the total of the squared gaps
    return total / 4


def _log_loss(n: Numbers) -> Any:
    """The log loss, which takes logarithms where the Brier score squares the gaps."""
    return -math.log(n.a * (1 - n.b) * n.c * (1 - n.d)) / 4


def _intercept(n: Numbers) -> Any:
    observed = math.log(n.died / (n.patients - n.died))  # the log-odds that were observed
    predicted = math.log(n.risk / (1 - n.risk))  # the log-odds that were predicted
    return observed - predicted


def _intercept_working(n: Numbers) -> str:
    observed, predicted = _log_odds(n.died / n.patients), _log_odds(n.risk)
    return (
        f"Observed: ln({n.died} / {n.patients - n.died}) = {observed:.4f}. Predicted: "
        f"ln({n.risk} / {1 - n.risk:.2f}) = {predicted:.4f}. Observed minus predicted is "
        f"{observed - predicted:.4f}: the risk is too {'high' if observed < predicted else 'low'}."
    )


QUESTIONS = [
    Question(
        id="ward.intercept",
        lesson=18,
        section="Two numbers for the curve",
        prompt="A model from another country gives each of {patients} patients on a ward the same "
        "risk of dying, {risk}. In fact {died} die.\n\nWhat is its calibration intercept? Use "
        "natural logarithms.",
        draw=lambda dice: {
            "patients": 20 * dice.whole(8, 15),
            "died": dice.whole(15, 60),
            "risk": dice.decimal(0.35, 0.7),
        },
        answer=_intercept,
        likely=["sign_reversed", "base_ten", "observed"],
        rate=False,
        mistakes=[
            Mistake(
                "risks_as_log_odds",
                lambda n: n.died / n.patients - n.risk,
                "This matches the gap between the two risks. The intercept is a gap in log-odds.",
            ),
            Mistake(
                "probability_as_odds",
                lambda n: math.log(n.died / n.patients / n.risk),
                "This matches taking logarithms of the risks. First turn each into odds.",
            ),
        ],
        hints=[
            "The log-odds of a risk p is ln(p / (1 − p)). Find it for what was predicted, and for "
            "what happened.",
            "What must be added to the predicted log-odds to reach the observed ones?",
        ],
        working=_intercept_working,
    ),
    Choice(
        id="slope.half",
        lesson=18,
        section="Two numbers for the curve",
        prompt="At a new hospital a model has a calibration intercept of 0 and a slope of 0.5. "
        "What is wrong with its risks?",
        options=[
            Option(
                "They are all about twice too high",
                "That would show in the intercept, which says that they are right on average.",
                "slope_as_intercept",
            ),
            Option(
                "The high ones are too low, and the low ones too high",
                "The slope is the correction. Would halving the log-odds spread such risks out?",
                "slope_reversed",
            ),
            Option(
                "They rank the patients no better than guessing",
                "That is what 0.5 means for an AUC. The slope of guessing is 0.",
                "ranking_as_calibration",
            ),
            Option(
                "The high ones are too high, and the low ones too low",
                "The log-odds need halving, so the model is too sure of itself at both ends.",
            ),
        ],
        correct="D",
        hints=["The slope is what the log-odds must be multiplied by to mend them."],
    ),
    Question(
        id="transplant.brier",
        lesson=18,
        section="One score for ranking and calibration",
        prompt="A model gives four patients a risk of rejecting a new kidney.\n\n"
        "What is its Brier score?",
        draw=lambda dice: {name: dice.decimal(0.1, 0.9, 1) for name in "abcd"},
        table=lambda n: [
            ["patient", 1, 2, 3, 4],
            ["risk", n.a, n.b, n.c, n.d],
            ["rejected it", "yes", "no", "yes", "no"],
        ],
        answer=_brier,
        neighbours=[_log_loss],
        likely=["total"],
        mistakes=[
            Mistake(
                "gaps_not_squared",
                lambda n: (1 - n.a + n.b + 1 - n.c + n.d) / 4,
                "This matches the mean gap. Square each gap first.",
            ),
            Mistake(
                "wrong_positive",
                lambda n: (n.a**2 + (1 - n.b) ** 2 + n.c**2 + (1 - n.d) ** 2) / 4,
                "This matches writing yes as 0 and no as 1. The risk is that of a yes.",
            ),
        ],
        hints=[
            "Write yes as 1 and no as 0. How far is each risk from that?",
            "Square the four gaps, and take their mean.",
        ],
        working=lambda n: explain(brier_score, [1, 0, 1, 0], [n.a, n.b, n.c, n.d]),
    ),
    Choice(
        id="later.trial",
        lesson=18,
        section="Why test on a later trial?",
        prompt="A sepsis model was built on one hospital's patients of 2015. Which result best "
        "supports using its risks elsewhere today?",
        options=[
            Option(
                "A slope of 1 and an intercept of 0 on the patients that it learned from",
                "Fitting a logistic regression makes that true, however poor the model.",
                "training_score_trusted",
            ),
            Option(
                "Good calibration on recent patients of another hospital",
                "Only new patients can show whether the risks survive a change of time and place.",
            ),
            Option(
                "Good calibration in cross-validation on the patients of 2015",
                "That guards against overfitting, but every fold is from the same year and place.",
                "internal_as_external",
            ),
            Option(
                "A high AUC on recent patients of another hospital",
                "These are the right patients, but every risk could be ten times too high.",
                "ranking_as_calibration",
            ),
        ],
        correct="B",
        hints=["Two things must be right: who is tested, and what is measured."],
    ),
    *_decisions.QUESTIONS,
]
