"""What is printed, read back by a separate parser, must equal what Python computes."""

import ast
import math
import random
import re

import pytest

from bmeg_eval._display.blocks import number
from bmeg_eval.explanation.printer import Printer

SCOPE = {"a": 2, "b": -3, "c": 0.5, "d": 7, "math": math}
FORMS = ["({}) + ({})", "({}) - ({})", "({}) * ({})", "({}) / ({})", "({}) ** 2", "-({})"]
FORMS += ["math.sqrt(abs({}))", "max({}, {})"]


def expression(rng, depth):
    if not depth or rng.random() < 0.15:
        return rng.choice("abcd")
    return rng.choice(FORMS).format(expression(rng, depth - 1), expression(rng, depth - 1))


def from_latex(text):
    for old, new in [(r"\left|", "abs("), (r"\right|", ")"), (r"\left", ""), (r"\right", "")]:
        text = text.replace(old, new)
    text = text.replace(r"\cdot", "*").replace(r"\max", "max")
    while "{" in text:
        text = re.sub(r"\\frac{([^{}]*)}{([^{}]*)}", r"((\1)/(\2))", text)
        text = re.sub(r"\\sqrt{([^{}]*)}", r"sqrt(\1)", text)
        text = re.sub(r"\^{([^{}]*)}", r"**(\1)", text)
    return text


def from_text(text):
    # A bar opens an absolute value unless an operand has just ended.
    read = ""
    for letter in text.replace("^", "**"):
        closing = read.rstrip()[-1:] in tuple("0123456789)")
        read += letter if letter != "|" else ")" if closing else "abs("
    return read


@pytest.mark.parametrize(("latex", "read"), [(True, from_latex), (False, from_text)])
def test_round_trip(latex, read):
    rng, checked = random.Random(0), 0
    for _ in range(500):
        source = expression(rng, 4)
        try:
            expected = eval(source, dict(SCOPE))
        except ZeroDivisionError:
            continue
        printed = Printer(dict(SCOPE), {}, latex, row=0).text(ast.parse(source, mode="eval").body)
        assert eval(read(printed), {"sqrt": math.sqrt}) == pytest.approx(expected), source
        checked += 1
    assert checked > 400


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2 / 52, "0.03846"),
        (3.0, "3"),
        (-0.0, "0"),
        (0.99996, "0.99996"),
        (1 - 1e-16, "1"),
        (123456.7, "123457"),
        (10**400, "1.000e+400"),
        (math.nan, "undefined"),
        (-math.inf, "-∞"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text
