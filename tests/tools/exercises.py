"""Store solutions and make the students' copies: python -m tests.tools.exercises SOLUTION..."""

import ast
import copy
import sys
from pathlib import Path

import nbformat

from bmeg_eval.course.store import store

HOW_TO_START = (
    "Put your student id in the next cell, in quotes and in place of the dots. Then choose "
    "**Run ▸ Run All Cells**, and each question becomes a form with your own numbers. Type an "
    "answer as you would write it: `0.75`, `3/4` and `75%` all count."
)
SET_UP = """\
from bmeg_eval.practice import check, hint, new_variant, numbers, show, sign_in, solution
from bmeg_eval.widgets.exercises import ask, wrap_up

sign_in(...)"""


def for_students(source):
    """A code cell without its answer, or None where a form takes its place."""
    *before, last = ast.parse(source).body or [None]
    match last:
        case ast.Expr(ast.Call(ast.Name("sign_in"))):
            return source.partition("from bmeg_eval.practice")[0] + SET_UP
        case ast.Expr(ast.Call(ast.Name("show" | "progress" as call))):
            return source.replace(f"{call}(", "ask(" if call == "show" else "wrap_up(")
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(question), answer])):
            for node in before:  # a function keeps only its first line and docstring
                if isinstance(node, ast.FunctionDef) and node.name == ast.unparse(answer):
                    first = node.body[1 if ast.get_docstring(node) else 0]
                    head = "\n".join(source.splitlines()[node.lineno - 1 : first.lineno - 1])
                    return f'{head}\n    return ...\n\n\ncheck("{question}", {node.name})'
            return None
    return source


def student_copy(solution):
    notebook = copy.deepcopy(solution)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = for_students(cell.source)
        else:  # the copy lies one folder further up
            cell.source = cell.source.replace("](../../", "](../")
    title, purpose, *_ = notebook.cells[0].source.split("\n\n")
    title = title.replace("# Solutions ", "# Exercises ")
    notebook.cells[0].source = "\n\n".join([title, purpose, HOW_TO_START])
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    return notebook


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        store(path)
        target = path.parent.parent / path.name
        nbformat.write(student_copy(nbformat.read(path, 4)), target)
        store(target)
