"""Exercises that check themselves, and say which mistake a wrong answer looks like.

>>> check("screening.precision", ...).outcome
'unattempted'
"""

from bmeg_eval.practice.choice import Choice, Option
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.dice import Dice
from bmeg_eval.practice.display import Feedback
from bmeg_eval.practice.numeric import Question
from bmeg_eval.practice.questions import Mistake, Numbers
from bmeg_eval.practice.registry import load_questions
from bmeg_eval.practice.review import bring_in, hand_in, progress, revise
from bmeg_eval.practice.session import (
    check,
    find_step,
    hint,
    new_variant,
    numbers,
    show,
    sign_in,
    solution,
)

__all__ = [
    "Choice",
    "Coding",
    "Dice",
    "Feedback",
    "Mistake",
    "Numbers",
    "Option",
    "Question",
    "bring_in",
    "check",
    "find_step",
    "hand_in",
    "hint",
    "load_questions",
    "new_variant",
    "numbers",
    "progress",
    "revise",
    "show",
    "sign_in",
    "solution",
]
