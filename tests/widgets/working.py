"""Every lesson's widget, and a reader who redoes the sums that one prints."""

import math
import pkgutil
import re
from importlib import import_module

import bmeg_eval.widgets
from bmeg_eval.widgets.board import Board

_SUM = re.compile(r"(?:^|[=:] )((?:[-+*/×().,\d ²√^]|log2)+) = (-?\d[\d,]*\.?\d*)(?![\d.]* [-+/×])")


def boards():
    """The classes, by name."""
    modules = pkgutil.iter_modules(bmeg_eval.widgets.__path__, "bmeg_eval.widgets.")
    loaded = [import_module(module.name) for module in modules]
    named = [getattr(module, name) for module in loaded for name in getattr(module, "__all__", [])]
    return {k.__name__: k for k in named if isinstance(k, type) and issubclass(k, Board)}


def sums(working):
    """Each piece of arithmetic in the text, as (as printed, redone, result, its last place)."""
    plain = re.sub(r" (?:ALL|AML|pixels|mm)\b|brevity penalty ", "", working)
    for line in plain.splitlines():
        for left, right in _SUM.findall(line):
            if re.search(r"\d\)? ?[-+*/×²]", left):
                code = left.replace(",", "").replace("×", "*").replace("^", "**")
                code = code.replace("²", "**2").replace("√", "sqrt")
                place = 10 ** -len(right.partition(".")[2])
                yield left, eval(code, vars(math).copy()), float(right.replace(",", "")), place


def check_sums(working):
    """Assert that each adds up, but for rounding, and return how many there are."""
    found = list(sums(working))
    for left, redone, printed, place in found:
        assert abs(redone - printed) <= 0.75 * place, f"{left} is {redone}, not {printed}"
    return len(found)
