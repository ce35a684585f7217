"""Typeset a Python expression, first with its names and then with their numbers."""

import ast
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from bmeg_eval._display.blocks import Working
from bmeg_eval.explanation.notation import ATOM, FORMS, LOOSE, PRODUCT, SUM, numeral, symbol

Scope = dict[str, Any]
Typeset = tuple[str, int]  # the text, and how tightly it holds together

_TERMS = 6  # a longer sum shows its first terms and its last
_SAME = {"total": "sum", "fsum": "sum", "maximum": "max", "minimum": "min", "acos": "arccos"}
_UNSEEN = {"float", "plain", "asarray", "clip", "nan_to_num"}  # conversions and guards
_REDUCTIONS = {"sum", "mean", "prod", "max", "min"}


class NotArithmetic(Exception):
    """The expression can be shown by its value alone."""


def evaluate(node: ast.expr, scope: Scope) -> Any:
    """The value of part of the function being explained."""
    return eval(compile(ast.Expression(node), "<explain>", "eval"), scope)


def is_numeric(value: object) -> bool:
    """Whether this is one number or a flat array of numbers."""
    if isinstance(value, np.ndarray):
        return value.ndim <= 1 and value.size > 0 and value.dtype.kind in "biuf"
    return isinstance(value, Real | np.bool_)


def operation(node: ast.expr, scope: Scope) -> tuple[str, list[ast.expr]]:
    """The name and operands of what `node` does, however Python spells it."""
    match node:
        case ast.IfExp(test, then, otherwise):
            return "same", [then if evaluate(test, scope) else otherwise]
        case ast.BinOp(left, ast.MatMult(), right):
            return "sum", [_product(left, right)]
        case ast.BinOp(left, op, right):
            return type(op).__name__, [left, right]
        case ast.UnaryOp(op, operand):
            return type(op).__name__, [operand]
        case ast.Call(ast.Attribute(owner, name), [], []):  # x.sum()
            return name, [owner]
        case ast.Call(
            ast.Name(name) | ast.Attribute(ast.Name("np" | "math"), name), args, keywords
        ):
            if name == "divide":
                return "Div", args[:2]
            if name == "xlogy":
                log = ast.parse(f"np.log({ast.unparse(args[1])})", mode="eval").body
                return "Mult", [args[0], log]
            if name == "clip" and not np.allclose(evaluate(node, scope), evaluate(args[0], scope)):
                return "", []
            if name == "nan_to_num" and not _only_zeroes_nan(node, args[0], scope):
                return "", []
            if name in _UNSEEN and args:
                return "same", args[:1]
            if all(ast.unparse(keyword) == "axis=-1" for keyword in keywords):
                return _SAME.get(name, name), args
    return "", []


def _only_zeroes_nan(node: ast.expr, inner: ast.expr, scope: Scope) -> bool:
    before = evaluate(inner, scope)
    return np.array_equal(evaluate(node, scope), np.where(np.isnan(before), 0, before))


def _product(left: ast.expr, right: ast.expr) -> ast.expr:
    return ast.copy_location(ast.BinOp(left, ast.Mult(), right), left)


@dataclass(frozen=True)
class Printer:
    """Writes expressions in one notation, with symbols or with the numbers of one row."""

    scope: Scope
    aliases: dict[str, str]  # what the caller named this function's parameters
    latex: bool
    row: int | None = None  # None for symbols
    figures: int = 4

    def text(self, node: ast.expr) -> str:
        return self.typeset(node)[0]

    def typeset(self, node: ast.expr) -> Typeset:
        name, operands = operation(node, self.scope)
        if name == "same":
            return self.typeset(operands[0])
        if name in _REDUCTIONS and len(operands) == 1:
            return self._reduction(name, node, operands[0])
        if name in ("max", "min") and operands:
            return self.apply(name, (", ".join(map(self.text, operands)), LOOSE))
        if name in FORMS and len(operands) == len(FORMS[name][0][2]):
            return self.apply(name, *map(self._for(name, operands).typeset, operands))
        return self._leaf(node)

    def _for(self, name: str, operands: list[ast.expr]) -> "Printer":
        """A difference of near numbers needs more of their figures, to be true as printed."""
        if self.row is None or name not in ("Add", "Sub"):
            return self
        a, b = (self._of_this_row(evaluate(part, self.scope)) for part in operands)
        if isinstance(a, np.bool_) and isinstance(b, np.bool_):
            raise NotArithmetic  # NumPy's True + True is True
        left, size = abs(float(a) + float(b) * (1 if name == "Add" else -1)), abs(float(a))
        lost = math.floor(math.log10(size / left)) if 1e-9 * size < left < size else 0
        return replace(self, figures=max(self.figures, 3 + lost))

    def apply(self, name: str, *operands: Typeset) -> Typeset:
        template, rank, needs = FORMS[name][not self.latex]
        texts = [self._held(operand, need) for operand, need in zip(operands, needs, strict=True)]
        if rank == SUM and len(operands) == 2 and operands[0][0].startswith("-"):
            texts[0] = operands[0][0]  # a leading minus needs no brackets
        return template.format(*texts), rank

    def _held(self, operand: Typeset, needed: int) -> str:
        text, rank = operand
        if rank >= needed:
            return text
        return rf"\left({text}\right)" if self.latex else f"({text})"

    def _leaf(self, node: ast.expr) -> Typeset:
        match node:
            case ast.Constant(int() | float() as constant):
                return numeral(constant, self.latex)
            case ast.Name(name):
                name = self.aliases.get(name, name)
            case ast.Attribute(_, name):
                pass
            case ast.Call(ast.Name("len"), [ast.Name(counted)]):
                name = f"number_of_{self.aliases.get(counted, counted)}"
            case ast.Call(ast.Name(name)) if name in self.scope:
                pass
            case _:
                raise NotArithmetic
        value = evaluate(node, self.scope)
        if not is_numeric(value):
            raise NotArithmetic
        return (symbol(name, self.latex), ATOM) if self.row is None else self.value(value)

    def value(self, value: Any) -> Typeset:
        return numeral(self._of_this_row(value), self.latex, self.figures)

    def _of_this_row(self, value: Any) -> Any:
        flat = np.ravel(value)
        if not is_numeric(value) or 1 < flat.size <= (self.row or 0):
            raise NotArithmetic
        return flat[self.row or 0] if flat.size > 1 else flat[0]

    def _reduction(self, name: str, node: ast.expr, inner: ast.expr) -> Typeset:
        if self.row is None:
            return self.apply(name, self.typeset(inner))
        values = np.ravel(evaluate(inner, self.scope))
        if not is_numeric(values):
            raise NotArithmetic
        skips = name == "mean" and not np.isnan(evaluate(node, self.scope)).any()
        rows = np.flatnonzero(~np.isnan(values)) if skips else np.arange(values.size)
        terms = self._terms(inner, rows)
        if len(terms) == 1:
            return terms[0]
        if name in ("max", "min"):
            return self.apply(name, (", ".join(text for text, _ in terms), LOOSE))
        if name == "prod":
            return (r" \cdot " if self.latex else " * ").join(
                self._held(t, PRODUCT) for t in terms
            ), PRODUCT
        added = " + ".join(self._held(term, PRODUCT) for term in terms), SUM
        return self.apply("Div", added, (str(rows.size), ATOM)) if name == "mean" else added

    def _terms(self, inner: ast.expr, rows: Any) -> list[Typeset]:
        if not rows.size:
            raise NotArithmetic
        shown = rows if rows.size <= _TERMS else [*rows[:3], rows[-1]]
        terms = [replace(self, row=int(row)).typeset(inner) for row in shown]
        if rows.size > _TERMS:
            terms.insert(3, (r"\cdots" if self.latex else "…", ATOM))
        return terms

    def halfway(self, node: ast.expr) -> str:
        """The last operation alone, with its operands worked out."""
        name, operands = operation(node, self.scope)
        if name == "same":
            return self.halfway(operands[0])
        if name not in FORMS or name in _REDUCTIONS or len(operands) != len(FORMS[name][0][2]):
            return self.text(node)
        value = self._for(name, operands).value
        return self.apply(name, *(value(evaluate(part, self.scope)) for part in operands))[0]


def conventions(node: ast.expr, scope: Scope) -> Iterator[str]:
    """The rules that this line needed, beyond those of arithmetic."""
    name, operands = operation(node, scope)
    match node:
        case ast.Call(ast.Attribute(_, "nan_to_num"), [inner]) if _has_nan(inner, scope):
            if name == "same":
                yield f"{'0/0' if operation(inner, scope)[0] == 'Div' else 'undefined'} counts as 0"
        case ast.Call(ast.Name("mean"), [inner]) if _has_nan(inner, scope):
            if not _has_nan(node, scope):
                yield "undefined values are left out"
        case ast.Call(ast.Name("xlogy"), [x, y]):
            if np.any((evaluate(x, scope) == 0) & (evaluate(y, scope) == 0)):
                yield "0 · ln 0 counts as 0"
    for part in operands if name == "same" or name in FORMS else ():
        yield from conventions(part, scope)


def _has_nan(node: ast.expr, scope: Scope) -> bool:
    return bool(np.isnan(evaluate(node, scope)).any())


def working(
    name: str, node: ast.expr, result: Any, scope: Scope, aliases: dict[str, str], note: str = ""
) -> Working:
    """name = symbols = numbers = result, for the first row if the result has several."""
    done, operands = operation(node, scope)
    while done == "same":
        done, operands = operation(operands[0], scope)
    if done not in FORMS or not is_numeric(result):
        raise NotArithmetic
    chains = []
    for latex in (True, False):
        symbols = Printer(scope, aliases, latex)
        numbers = replace(symbols, row=0)
        chain = [symbol(name, latex), symbols.text(node), numbers.text(node)]
        if done != "USub":
            chain.append(numbers.halfway(node))
        chains.append(list(dict.fromkeys([*chain, numbers.value(result)[0]])))
    return Working(chains[0], chains[1], note)
