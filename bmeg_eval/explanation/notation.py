"""How each operation and name is written, in LaTeX and in plain text."""

import re
from typing import Any

import numpy as np

from bmeg_eval._display.blocks import number

# How tightly an expression holds together. A looser one inside a tighter place needs brackets.
LOOSE, SUM, PRODUCT, POWER, ATOM = range(5)

# operation: (LaTeX, its tightness, tightness needed of each operand), then the same for text.
Form = tuple[str, int, tuple[int, ...]]


def _function(latex: str, text: str) -> tuple[Form, Form]:
    return (latex + r"\left({0}\right)", POWER, (LOOSE,)), (text + "({0})", ATOM, (LOOSE,))


def _infix(latex: str, text: str, rank: int, right: int) -> tuple[Form, Form]:
    return (f"{{0}} {latex} {{1}}", rank, (rank, right)), (
        f"{{0}} {text} {{1}}",
        rank,
        (rank, right),
    )


FORMS: dict[str, tuple[Form, Form]] = {
    "Add": _infix("+", "+", SUM, SUM),
    "Sub": _infix("-", "-", SUM, PRODUCT),
    "Mult": _infix(r"\cdot", "*", PRODUCT, PRODUCT),
    "Div": (
        (r"\frac{{{0}}}{{{1}}}", POWER, (LOOSE, LOOSE)),
        ("{0} / {1}", PRODUCT, (PRODUCT, POWER)),
    ),
    "Pow": (("{0}^{{{1}}}", POWER, (ATOM, LOOSE)), ("{0}^{1}", POWER, (ATOM, ATOM))),
    "USub": (("-{0}", LOOSE, (PRODUCT,)), ("-{0}", LOOSE, (PRODUCT,))),
    "abs": ((r"\left|{0}\right|", ATOM, (LOOSE,)), ("|{0}|", ATOM, (LOOSE,))),
    "sqrt": ((r"\sqrt{{{0}}}", POWER, (LOOSE,)), ("sqrt({0})", ATOM, (LOOSE,))),
    "exp": _function(r"\exp", "exp"),
    "log": _function(r"\ln", "ln"),
    "log2": _function(r"\log_2", "log2"),
    "arccos": _function(r"\arccos", "arccos"),
    "max": _function(r"\max", "max"),
    "min": _function(r"\min", "min"),
    "mean": _function(r"\operatorname{{mean}}", "mean"),
    "prod": ((r"\prod {0}", SUM, (PRODUCT,)), ("product({0})", ATOM, (LOOSE,))),
    "sum": ((r"\sum {0}", SUM, (PRODUCT,)), ("sum({0})", ATOM, (LOOSE,))),
}

_GREEK = {"alpha", "beta", "delta", "Delta", "gamma", "kappa", "mu", "rho", "sigma", "tau"}
_CAPITALS = {
    *("tp", "fn", "fp", "tn", "tpr", "fpr", "fnr", "npv", "ppv", "f1", "auc", "mcc", "iou"),
    *("bp", "wer", "lcs", "bleu", "idf", "dcg", "idcg", "ap", "mse", "rmse", "mae", "kl", "bc"),
    *("sse", "ssb", "mi", "emi", "msb", "msw", "cr", "md", "fa", "br", "ri1", "ri2", "roc", "pr"),
    *("ssr", "ssc", "sst", "msr", "msc", "sd"),
}
_HEADINGS = {"classes": "class", "clusters": "cluster", "users": "user"}


def heading(name: str) -> str:
    """A variable's name for people: `own_mean` becomes "own mean", and `tp` becomes "TP"."""
    words = _HEADINGS.get(name, name).strip("_").split("_")
    if len(words) == 2 and len(words[0]) == len(words[1]) == 1:
        return name
    return " ".join(word.upper() if word in _CAPITALS else word for word in words)


def symbol(name: str, latex: bool) -> str:
    """A variable's name inside a formula."""
    shown = heading(name)
    if not latex:
        return shown.replace(" ", "_")
    if shown in _GREEK:
        return "\\" + shown
    if re.fullmatch(r"[A-Za-z](_[A-Za-z0-9])?", shown):
        return shown
    # Only word characters get in, so a name cannot end the formula or start a command.
    words = re.sub(r"[^\w ]|_", " ", shown)
    return rf"\text{{{words}}}"


def numeral(value: Any, latex: bool, figures: int = 4) -> tuple[str, int]:
    """A number inside a formula, and its tightness."""
    text = number(float(value) if isinstance(value, bool | np.bool_) else value, figures)
    rank = LOOSE if text.startswith("-") else ATOM
    if not latex:
        return text, rank
    if power := re.fullmatch(r"(.+)e([+-]\d+)", text):
        return rf"{power[1]} \times 10^{{{int(power[2])}}}", min(rank, PRODUCT)
    return text.replace("∞", r"\infty").replace("undefined", r"\text{undefined}"), rank
