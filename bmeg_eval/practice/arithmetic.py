"""Working out typed arithmetic, such as "2×55/(2×55 + 62)". Nothing typed is ever run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bmeg_eval.reading.numbers import written_number

FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": math.sqrt,
    "cbrt": math.cbrt,
    "fourthroot": lambda x: math.pow(x, 1 / 4),
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log1p": math.log1p,
    "log10": math.log10,
    "log2": math.log2,
    "abs": abs,
    "max": max,
    "min": min,
    "comb": lambda n, k: math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1),
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
NEXT_ARGUMENT = "¦"  # stands for a comma that is no part of a number


class Typed(NamedTuple):
    """A number, and the size of its last typed place: 0.01 for 0.82, but 0 for 41/50."""

    value: float
    place: float

    @property
    def is_exact(self) -> bool:
        """Whether it is a fraction, typed or worked out by Python, and no rounded figure."""
        return self.place == 0 or (self.place < 1e-12 < abs(round(self.value, 8) - self.value))


def is_number(token: str) -> bool:
    return token[-1].isdigit() and not token[0].isalpha()


def work_out(tokens: Sequence[str], *, thousands: bool) -> Typed | None:
    """The value of these numbers, signs and functions. With `thousands`, 1,225 is not 1.225."""
    figures = [token for token in tokens if is_number(token)]
    marks = [".," if thousands or len(figures) > 1 else ",."] * len(figures)
    if figures and tokens[0] in "+-" and not thousands:
        marks[0] = ",."  # -2,333/7 has a sign, so it is no count
    read = [written_number(t, m if "," in t else ".") for t, m in zip(figures, marks, strict=True)]
    numbers = {text: n for text, n in zip(figures, read, strict=True) if n is not None}
    if not figures or len(numbers) < len(set(figures)):
        return None
    source = " ".join(f"#{float(numbers[t])!r}#" if t in numbers else t for t in tokens)
    source = re.sub(r"^([+-]? ?#[^#]*# / #[^#]*#) %$", r"( \1 ) %", source)  # 200/52%
    source = re.sub(r"(#[^# ]*#) %", r"( \1 / 100 )", source)
    source = re.sub(r"([a-z]\w*) (#[^# ]*#)", r"\1 ( \2 )", source)  # ln 29
    source = re.sub(r"([#)]) ([(a-z])", r"\1 * \2", source)  # 4(9 + 1)
    for sign, python in {"#": "", "^": "**", "%": "/ 100", NEXT_ARGUMENT: ","}.items():
        source = source.replace(sign, python)
    try:
        value = _value(ast.parse(source, mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError, TypeError, KeyError, MemoryError):
        return None
    if not abs(value) < 1e300:
        return None
    if set(tokens) - {*figures, "+", "-", "%"} or len(figures) > 1:
        rounded = any(n != n.to_integral() for n in numbers.values())
        return Typed(value, 1e-6 if rounded else 0.0)
    return Typed(
        value, 10.0 ** (int(numbers[figures[0]].as_tuple().exponent) - 2 * ("%" in tokens))
    )


def _value(node: ast.AST) -> float:
    match node:
        case ast.Constant(int() | float() as value):
            return float(value)
        case ast.UnaryOp(op, operand):
            return float(_OPERATORS[type(op)](_value(operand)))
        case ast.BinOp(left, op, right):
            return float(_OPERATORS[type(op)](_value(left), _value(right)))
        case ast.Call(ast.Name(name), arguments, []):
            return round(FUNCTIONS[name](*map(_value, arguments)), 10)
    raise ValueError("not arithmetic")
