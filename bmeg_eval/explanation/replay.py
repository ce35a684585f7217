"""Run a function's own statements one at a time, and record what each one computes."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bmeg_eval._display.blocks import Block, Working
from bmeg_eval.catalogue import entry_of
from bmeg_eval.explanation.followed import is_followed, is_users, our_name
from bmeg_eval.explanation.printer import NotArithmetic, Scope, conventions, evaluate, working
from bmeg_eval.explanation.views import show, view_of, watched

_DEPTH = 4  # how far calls within calls are followed


class CannotReplay(Exception):
    """The function's source cannot be had, or cannot be run a statement at a time."""


@dataclass(frozen=True)
class Step:
    """What one statement gave."""

    values: dict[str, Any]
    note: str = ""
    working: Working | None = None


Record = list[Step | Block]


def _parse(function: Callable[..., Any]) -> tuple[list[ast.stmt], list[str]]:
    try:
        source = textwrap.dedent(inspect.getsource(function))
        tree = ast.parse(source)
    except (OSError, TypeError, SyntaxError) as error:
        raise CannotReplay("Python cannot find its source") from error
    if isinstance(tree.body[0], ast.FunctionDef) and function.__name__ != "<lambda>":
        return tree.body[0].body, source.splitlines()
    lambdas = [node for node in ast.walk(tree) if isinstance(node, ast.Lambda)]
    if len(lambdas) != 1:
        raise CannotReplay("it shares its line with another lambda; define it with def")
    return [ast.copy_location(ast.Return(lambdas[0].body), lambdas[0].body)], source.splitlines()


@dataclass
class Replay:
    """One call of one function, run again slowly."""

    function: Callable[..., Any]
    result_name: str
    record: Record
    aliases: dict[str, str] = field(default_factory=dict)
    depth: int = 0
    result_note: str = ""

    def run(self, *args: Any, **options: Any) -> Any:
        """Append the steps to the record, and return what the function returns."""
        function = inspect.unwrap(self.function)
        body, self.lines = _parse(function)
        call = inspect.signature(function).bind(*args, **options)
        call.apply_defaults()
        enclosed = inspect.getclosurevars(function).nonlocals
        self.scope: Scope = {**function.__globals__, **enclosed, **call.arguments}
        self.result: Any = None
        start = len(self.record)
        self._statements(body)
        if view := view_of(function):
            self.record[start:start] = show(view, self.scope, self.result)
        return self.result

    def _statements(self, body: list[ast.stmt]) -> bool:
        """Run statements until one returns, and say whether one did."""
        for node in body:
            match node:
                case ast.If(test, then, otherwise):
                    if self._statements(then if evaluate(test, self.scope) else otherwise):
                        return True
                case ast.Return(value):
                    self.result = value and self._compute(node, value, [self.result_name])
                    return True
                case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                    names = _assigned(target)
                    self.scope["__value__"] = self._compute(node, value, names)
                    self._execute(ast.parse(f"{ast.unparse(target)} = __value__").body[0])
                case _:
                    self._execute(node)
                    self._show_changes(node)
        return False

    def _execute(self, node: ast.stmt) -> None:
        try:
            code = compile(ast.Module([node], []), "<explain>", "exec")
        except SyntaxError as error:
            raise CannotReplay("it returns from inside a loop, `with` or `try`") from error
        exec(code, self.scope)

    def _show_changes(self, node: ast.stmt) -> None:
        """After a loop or `x += ...`, show where its running totals ended."""
        targets = [part.target for part in ast.walk(node) if isinstance(part, ast.AugAssign)]
        for part in ast.walk(node):
            if isinstance(part, ast.Assign):  # x = x + 1
                read = {name.id for name in ast.walk(part.value) if isinstance(name, ast.Name)}
                targets += [t for t in part.targets if isinstance(t, ast.Name) and t.id in read]
        names = [name for target in targets for name in _assigned(target) if name in self.scope]
        note = "after the loop" if isinstance(node, ast.For | ast.While) else self._comment(node)
        self._add({name: self.scope[name] for name in names}, note)

    def _compute(self, statement: ast.stmt, node: ast.expr, names: list[str]) -> Any:
        returning = isinstance(statement, ast.Return)
        note = self._comment(statement) or (self.result_note if returning else "")
        hidden = all(name.startswith("_") for name in names)
        inner = node
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "float":
            inner = node.args[0]
        call = inner if isinstance(inner, ast.Call) and _is_dotted(inner.func) else None
        callee: Any = call and evaluate(call.func, self.scope)
        if call and not hidden and self.depth < _DEPTH and is_followed(callee):
            result = self._follow(callee, call, names[0] if len(names) == 1 else "_", note)
            if len(names) > 1:
                self._add(dict(zip(names, result, strict=True)), note)
            return result if inner is node else float(result)
        if call and (view := view_of(callee)):
            args, options = self._arguments(call)
            variables, result = watched(callee, *args, **options)
            self.record += show(view, variables, result)
            result = result if inner is node else float(result)
        else:
            result = evaluate(node, self.scope)
        helper = our_name(callee).startswith("metrics.") and not entry_of(callee)
        if helper and not note and not returning:
            note = (inspect.getdoc(callee) or "").partition("\n")[0]  # what the helper counts
        if len(names) > 1:
            result = tuple(result) if not isinstance(result, tuple) else result
            self._add(dict(zip(names, result, strict=False)), note)
        elif names and not (returning and (isinstance(result, tuple) or self._just_shown(result))):
            self._add({names[0]: result}, note, node)
        return result

    def _just_shown(self, result: Any) -> bool:
        last = self.record[-1] if self.record else None
        return (
            isinstance(result, np.ndarray)
            and isinstance(last, Step)
            and any(result is v for v in last.values.values())
        )

    def _arguments(self, call: ast.Call) -> tuple[tuple[Any, ...], dict[str, Any]]:
        collect = ast.parse("(lambda *args, **options: (args, options))()", mode="eval").body
        assert isinstance(collect, ast.Call)
        collect.args, collect.keywords = call.args, call.keywords
        args, options = evaluate(collect, self.scope)
        return args, options

    def _follow(self, callee: Callable[..., Any], call: ast.Call, name: str, note: str) -> Any:
        args, options = self._arguments(call)
        given = zip(inspect.signature(callee).parameters, call.args, strict=False)
        aliases = {
            parameter: self.aliases.get(arg.id, arg.id)
            for parameter, arg in given
            if isinstance(arg, ast.Name) and not arg.id.startswith("_")
        }
        name = self.aliases.get(name, name)
        return Replay(callee, name, self.record, aliases, self.depth + 1, note).run(
            *args, **options
        )

    def _add(self, values: dict[str, Any], note: str, node: ast.expr | None = None) -> None:
        shown = {
            self.aliases.get(name, name): value.copy() if _is_small(value) else value
            for name, value in values.items()
            if not name.startswith("_")
        }
        line = None
        if node and shown:
            ((name, result),) = shown.items()
            read = {self.aliases.get(n.id, n.id) for n in ast.walk(node) if isinstance(n, ast.Name)}
            if name in read and np.isscalar(result) and our_name(self.function):
                name = f"overall_{name}"  # as in overall precision = mean(precision)
            try:
                line = working(name, node, result, self.scope, self.aliases)
                note = "; ".join(
                    dict.fromkeys(filter(None, [note, *conventions(node, self.scope)]))
                )
            except NotArithmetic:
                students_code = is_users(self.function) and not isinstance(node, ast.Constant)
                note = note or (ast.unparse(node) if students_code else "")
        if shown:
            self.record.append(Step(shown, note, line))

    def _comment(self, node: ast.stmt) -> str:
        """The comment at the end of the statement, or else on the line above it."""
        after = self.lines[(node.end_lineno or 1) - 1].encode()[node.end_col_offset :].decode()
        above = self.lines[node.lineno - 2].strip() if node.lineno > 1 else ""
        comment = next((text for text in (after.strip(), above) if text.startswith("#")), "")
        return comment.strip("# ")


def _assigned(target: ast.expr) -> list[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return [part.id if isinstance(part, ast.Name) else "_" for part in target.elts]
    return [target.id] if isinstance(target, ast.Name) else []


def _is_dotted(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) or (
        isinstance(node, ast.Attribute) and _is_dotted(node.value)
    )


def _is_small(value: object) -> bool:
    """An array that is cheap to copy, in case a later statement changes it in place."""
    return isinstance(value, np.ndarray) and value.ndim <= 1
