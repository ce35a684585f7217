"""Copies of a formula with one thing wrong, and the words for what is wrong.

In a message, ‹name› stands for the student's own number of that name.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from numbers import Real
from typing import Any

from bmeg_eval.practice.formula import Edits, Formula
from bmeg_eval.practice.questions import Mistake, Numbers

Function = Callable[[Numbers], Any]

_OTHER_CALLS = {
    "sqrt": [("step_dropped", "{}", "leaving out the square root")],
    "exp": [("step_dropped", "{}", "leaving out the exponential")],
    "abs": [("step_dropped", "{}", "keeping the sign of a difference, where its size is wanted")],
    "log": [
        ("log_base", "_math.log10({})", "logarithms to base 10"),
        ("log_base", "_math.log2({})", "logarithms to base 2"),
        ("step_dropped", "{}", "leaving out the logarithm"),
    ],
    "log2": [
        ("log_base", "_math.log({})", "natural logarithms, not base 2"),
        ("log_base", "_math.log10({})", "logarithms to base 10, not 2"),
        ("step_dropped", "{}", "leaving out the logarithm"),
    ],
    "fmean": [
        ("step_dropped", "sum({})", "a sum where a mean is wanted"),
        ("wrong_summary", "max({})", "the largest value where the mean is wanted"),
    ],
    "sum": [("wrong_summary", "_mean({})", "a mean where a sum is wanted")],
    "max": [
        ("wrong_summary", "min({})", "the smallest value where the largest is wanted"),
        ("wrong_summary", "_mean({})", "the mean where the largest value is wanted"),
        ("wrong_summary", "sum({})", "the sum where the largest value is wanted"),
    ],
    "min": [("wrong_summary", "max({})", "the largest value where the smallest is wanted")],
    "set": [("wrong_summary", "list({})", "counting repeats again")],
}
_OTHER_CALLS["mean"] = _OTHER_CALLS["fmean"]
_OPERATIONS: dict[type, tuple[str, str]] = {
    ast.Add: ("+", "a sum"),
    ast.Sub: ("−", "a subtraction"),
    ast.Mult: ("×", "a product"),
}
_NEAREST = 6  # neighbours that are also tried as ingredients


def described(function: Function) -> str:
    """A score in the words of its docstring, to follow "This matches"."""
    words = (function.__doc__ or f"{function.__name__}.").splitlines()[0].replace("_", " ")
    return words[0].lower() + words[1:] if words[1:2].islower() else words


class Mutations:
    """The wrong versions of one formula. `sample` shows which numbers are lists."""

    def __init__(self, formula: Formula, sample: Numbers) -> None:
        self.formula = formula
        self.values = formula.follow(sample, {})[0]
        self.words = {name: words for name, (words, _) in formula.steps.items()}
        # From the result backwards: the last operations are the easiest to get wrong.
        roots = [formula.result, *reversed(formula.assigned.values())]
        self.nodes = [
            n for root in roots if root for n in ast.walk(root) if isinstance(n, ast.expr)
        ]
        # What a student has to hand, as source and in words.
        steps = {name: self.words[name] for name in formula.assigned if name in self.words}
        copied = {formula.drawn(formula.assigned[name]) for name in steps}
        self.to_hand = {name: w for name, w in steps.items() if isinstance(self.values[name], Real)}
        for name, value in vars(sample).items():
            if isinstance(value, Real) and name not in copied:
                self.to_hand[f"{formula.argument}.{name}"] = f"‹{name}›"
        self.totals = {}
        if {"tp", "fn", "fp", "tn"} <= vars(sample).keys():
            cells = (f"{formula.argument}.{name}" for name in ("tp", "fn", "fp", "tn"))
            self.totals[" + ".join(cells)] = "the whole table's total"
        for name, value in vars(sample).items():
            if isinstance(value, list):
                self.totals[f"len({formula.argument}.{name})"] = "the number of entries"
                self.totals[f"sum({formula.argument}.{name})"] = f"the total of ‹{name}›"

    def slip(self, kind: str, edits: Edits, what: str) -> Mistake:
        return Mistake(kind, self.formula.changed(edits), f"This matches {what}.")

    def name(self, node: ast.expr, otherwise: str) -> str:
        if isinstance(node, ast.Constant):
            return str(node.value)
        if drawn := self.formula.drawn(node):
            return f"‹{drawn}›"
        return self.words.get(node.id, otherwise) if isinstance(node, ast.Name) else otherwise

    def left_out(self, node: ast.BinOp, lost: ast.expr) -> str:
        """The words for dropping one side of a sum, a difference or a product."""
        sign, whole = _OPERATIONS[type(node.op)]
        if isinstance(lost, ast.Constant) or self.formula.drawn(lost):
            first, second = (self.name(side, "…").split(",")[0] for side in (node.left, node.right))
            return f"leaving the {self.name(lost, '')} out of “{first} {sign} {second}”"
        return f"{whole} that leaves out {self.name(lost, 'one of its two parts')}"

    def pieces(self) -> Iterator[Mistake]:
        """Stopping at something that is no step of its own."""
        last = self.formula.result
        while isinstance(last, ast.Call) and len(last.args) == 1:
            last = last.args[0]
        if isinstance(last, ast.BinOp) and isinstance(last.op, ast.Div):
            message = "This matches the top of the fraction alone. What should it be divided by?"
            yield Mistake("stopped_early", self.formula.value_of(last.left), message)
        for name, (words, part) in self.formula.steps.items():
            if isinstance(self.values[name], list):
                message = f"This matches just one of {words}. How does the formula combine them?"
                for at in range(len(self.values[name])):
                    yield Mistake("one_part_only", _item(self.formula.value_of(part), at), message)
        message = "This matches a value part of the way through. Which steps are still to come?"
        for node in self.nodes[1:]:
            if isinstance(node, ast.BinOp) and node is not last:
                yield Mistake("stopped_part_way", self.formula.value_of(node), message)

    def of_one_operation(self, node: ast.expr) -> Iterator[Mistake]:
        text = self.formula.text
        match node:
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [first, *more], []):
                inside = f"[{', '.join(map(text, node.args))}]" if more else text(first)
                for kind, other, what in _OTHER_CALLS.get(called, ()):
                    yield self.slip(kind, {node: other.format(inside)}, what)
            case ast.BinOp(left, ast.Div(), right):
                yield from self.of_a_division(node, left, right)
            case ast.BinOp(left, ast.Pow(), _):
                yield self.slip("step_dropped", {node: text(left)}, "leaving out a power or root")
                sizes = "adding sizes that have not been squared"
                yield self.slip("step_dropped", {node: f"abs{text(left)}"}, sizes)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as op, right):
                for kept, lost in ((left, right), (right, left)):
                    what = self.left_out(node, lost)
                    yield self.slip("step_dropped", {node: text(kept)}, what)
                others = {
                    ast.Add: [("{0} - {1}", "subtracting where you should add")],
                    ast.Sub: [
                        ("{1} - {0}", "a subtraction done the wrong way round"),
                        ("{0} + {1}", "adding where you should subtract"),
                    ],
                    ast.Mult: [
                        ("{0} + {1}", "adding where you should multiply"),
                        ("{0} / {1}", "dividing where you should multiply"),
                    ],
                }
                for other, what in others[type(op)]:
                    edit = other.format(text(left), text(right))
                    yield self.slip("operation_reversed", {node: edit}, what)

    def of_a_division(self, node: ast.expr, top: ast.expr, bottom: ast.expr) -> Iterator[Mistake]:
        above, below = self.formula.text(top), self.formula.text(bottom)
        what = f"leaving out a division, by {self.name(bottom, 'the bottom of a fraction')}"
        yield self.slip("step_dropped", {node: above}, what)
        if node is not self.formula.result:
            yield self.slip("upside_down", {node: f"{below} / {above}"}, "a ratio upside down")
        others = self.totals | self.to_hand
        others[f"{below} - {above}"] = "the rest alone, with the top left out of the total"
        others[f"{below} + {above}"] = "a total that counts the top once too often"
        for other, words in others.items():
            if f"({other})" not in (above, below):
                what = f"dividing by {words}. What belongs on the bottom of that fraction?"
                yield Mistake(
                    "wrong_denominator",
                    self.formula.changed({bottom: other}),
                    f"This matches {what}",
                )
        for sign, words in (("+", "too many"), ("-", "too few")):
            yield self.slip("off_by_one", {bottom: f"{below} {sign} 1"}, f"dividing by one {words}")
            yield self.slip(
                "off_by_one", {top: f"{above} {sign} 1"}, f"counting one {words} on top"
            )

    def wrong_ingredients(self) -> Iterator[Mistake]:
        uses: dict[str, list[ast.expr]] = {name: [] for name in self.to_hand}
        for node in self.nodes:
            if isinstance(node, ast.Name | ast.Attribute):
                uses.get(ast.unparse(node), []).append(node)
        for first, second in combinations(filter(uses.get, uses), 2):
            edits = dict.fromkeys(uses[first], second) | dict.fromkeys(uses[second], first)
            what = f"exchanging {self.to_hand[first]} and {self.to_hand[second]}"
            yield self.slip("wrong_ingredient", edits, what)
        for name, places in uses.items():
            for other, words in self.to_hand.items():
                if places and other != name:
                    what = f"using {words} in place of {self.to_hand[name]}"
                    yield self.slip("wrong_ingredient", dict.fromkeys(places, other), what)

    def other_scores(self, neighbours: Sequence[Function]) -> Iterator[Mistake]:
        """One score used in place of another, inside the formula."""
        for name, part in self.formula.assigned.items():
            if name in self.to_hand and isinstance(part, ast.Call):
                for other in neighbours[:_NEAREST]:
                    what = f"using {described(other).partition(',')[0]} for {self.words[name]}"
                    formula = _with_step(self.formula, name, other)
                    yield Mistake("wrong_ingredient", formula, f"This matches {what}.")

    def added_steps(self) -> Iterator[Mistake]:
        if result := self.formula.result:
            key = self.formula.text(result)
            yield self.slip("step_added", {result: f"{key} ** 0.5"}, "taking one root too many")
            yield self.slip("step_added", {result: f"{key} ** 2"}, "the square of the answer")
            for other, words in (self.totals | self.to_hand).items():
                what = f"the right answer divided by {words}. That step is not needed"
                yield self.slip("step_added", {result: f"{key} / ({other})"}, what)

    def ratios(self) -> Iterator[Mistake]:
        """Any two of the numbers to hand, divided."""
        quantities = (self.to_hand | self.totals).items()
        for (top, above), (bottom, below) in permutations(quantities, 2):
            if result := self.formula.result:
                what = f"dividing {above} by {below}. Write the formula down before the numbers"
                yield self.slip("wrong_ratio", {result: f"({top}) / ({bottom})"}, what)


def _with_step(formula: Formula, name: str, value: Function) -> Function:
    return lambda n: formula.follow(n, {name: value(n)})[1]


def _item(values: Function, at: int) -> Function:
    return lambda n: values(n)[at]
