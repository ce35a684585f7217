"""The second half of a long string, left as a statement of its own, is silently lost.

Ruff's useless-expression rule (B018) passes over strings and f-strings, so this looks for them.
"""

import ast
import json
from pathlib import Path

ROOT = Path(__file__).parents[1]
DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def stranded(source, *, cell=False):
    tree = ast.parse(source)
    allowed = tree.body[-1:] if cell else []  # a cell shows its last value
    for node in ast.walk(tree):
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node) is not None:
            allowed.append(node.body[0])
    return [
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and node not in allowed and is_text(node.value)
    ]


def is_text(node):
    return isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and isinstance(node.value, str)
    )


def test_it_is_noticed():
    assert stranded('"""Doc."""\ntold = f"First {a} "\nf"and {b}."\nx = "One "\n"two"') == [3, 5]


def test_no_source_has_any():
    folders = ("bmeg_eval", "tests", "benchmarks", "docs", "hub")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    assert len(files) > 100
    assert {path: lines for path in files if (lines := stranded(path.read_text("utf-8")))} == {}


def test_no_notebook_has_any():
    for path in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("exercises/**/*.ipynb")]:
        for cell in json.loads(path.read_bytes())["cells"]:
            source = "".join(cell["source"])
            if cell["cell_type"] == "code" and not source.startswith("%"):
                assert not stranded(source, cell=True), (path.name, source)
