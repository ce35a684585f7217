"""A question's `answer` function, read as a formula: its steps, and copies with one part changed.

A step is an assignment with a comment, which names it for the student:

    flagged = tp + fp  # the number flagged
"""

import ast
import inspect
import linecache
import math
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from statistics import fmean
from typing import Any

from bmeg_eval.practice.questions import Numbers

Edits = Mapping[ast.expr, str]


class Formula:
    """A function whose source cannot be found has no parts and no steps."""

    def __init__(self, function: Callable[[Numbers], Any]) -> None:
        self._function = function
        self._source, self._comments = _source(function)
        self.tree = ast.parse(self._source).body[0]
        assert isinstance(self.tree, ast.FunctionDef)
        self.argument = self.tree.args.args[0].arg
        self.assigned = {
            line.targets[0].id: line.value
            for line in self.tree.body
            if isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Name)
        }
        last = self.tree.body[-1]
        self.result = last.value if isinstance(last, ast.Return) else None

    def text(self, node: ast.expr) -> str:
        """The source of one part, in brackets."""
        return f"({ast.unparse(node)})"

    def drawn(self, node: ast.AST) -> str | None:
        """The name of the student's number that this part is, if it is one."""
        match node:
            case ast.Attribute(ast.Name(self.argument), name):
                return name
        return None

    @cached_property
    def steps(self) -> dict[str, tuple[str, ast.expr]]:
        """Each step's name, with its words and its part. Failing those, a fraction's halves."""
        named = {
            name: (self._comments[name], part)
            for name, part in self.assigned.items()
            if name in self._comments
        }
        last = self.result
        while isinstance(last, ast.Call) and len(last.args) == 1:
            last = last.args[0]
        if not named and isinstance(last, ast.BinOp) and isinstance(last.op, ast.Div):
            return {
                "top": ("the top of the fraction", last.left),
                "bottom": ("the bottom of the fraction", last.right),
            }
        return named

    def changed(self, edits: Edits) -> Callable[..., Any]:
        """The function with these parts replaced. It is compiled only when it is first called."""
        compiled = cache(lambda: self._compile(edits))
        return lambda *arguments: compiled()(*arguments)

    def value_of(self, part: ast.expr) -> Callable[[Numbers], Any]:
        """A function that gives the value of one part."""
        watched = self.changed({part: f"_step(0, {self.text(part)})"})

        def value(numbers: Numbers) -> Any:
            seen: dict[int, Any] = {}
            watched(numbers, seen.setdefault)
            return seen[0]

        return value

    @cached_property
    def _stepwise(self) -> Callable[..., Any]:
        steps = self.steps.items()
        return self.changed({p: f"_step({name!r}, {self.text(p)})" for name, (_, p) in steps})

    def follow(self, numbers: Numbers, given: Mapping[str, Any]) -> tuple[dict[str, Any], Any]:
        """Each step's value and the result, when the steps in `given` take those values."""
        values = dict(given)
        if not self.steps:
            return values, self._function(numbers)
        return values, self._stepwise(numbers, values.setdefault)

    def _compile(self, edits: Edits) -> Callable[..., Any]:
        lines = self._source.encode().splitlines()  # offsets count bytes
        for part in sorted(edits, key=lambda part: -part.col_offset):
            line = lines[part.lineno - 1]
            new = f"({edits[part]})".encode()
            lines[part.lineno - 1] = line[: part.col_offset] + new + line[part.end_col_offset :]
        function: Any = self._function
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        scope = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
        scope |= {"_math": math, "_mean": fmean}  # for the replacements to use
        exec(b"\n".join(lines), scope)  # the author's own source; never a student's text
        compiled: Callable[..., Any] = scope["_formula"]
        return compiled


def _source(function: Callable[..., Any]) -> tuple[str, dict[str, str]]:
    """The function written out with one statement to a line, and its assignments' comments."""
    code = function.__code__ if inspect.isfunction(function) else None
    lines = linecache.getlines(code.co_filename) if code else []
    node = _definition(code, "".join(lines)) if code and code.co_argcount == 1 else None
    if node is None:
        return "def _formula(n):\n    pass", {}
    body: Any = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    comments = {}
    for line in body:
        if isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Name):
            rest = lines[(line.end_lineno or 1) - 1].encode()[line.end_col_offset :].decode()
            if comment := rest.strip().lstrip("# "):
                comments[line.targets[0].id] = comment
    definition: Any = ast.parse(f"def _formula({node.args.args[0].arg}, _step=None): pass").body[0]
    definition.body = body
    return ast.unparse(definition), comments


def _definition(code: Any, source: str) -> ast.Lambda | ast.FunctionDef | None:
    """The function that this code was compiled from. A line may hold several lambdas."""
    spans = [span for span in code.co_positions() if span[0] and span[3]]
    last = max(((end, column) for _, end, _, column in spans), default=None)
    for node in _functions(source):
        if node.lineno == code.co_firstlineno and len(node.args.args) == 1:
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                return node
            if isinstance(node, ast.Lambda) and last:
                start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
                if start < last <= end:
                    return node
    return None


@cache
def _functions(source: str) -> list[ast.Lambda | ast.FunctionDef]:
    try:
        nodes = ast.walk(ast.parse(source))
    except SyntaxError:  # a notebook cell with a magic in it
        return []
    return [node for node in nodes if isinstance(node, ast.Lambda | ast.FunctionDef)]
