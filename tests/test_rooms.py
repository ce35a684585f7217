"""The walls of the package: which room may import which, and what."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

import bmeg_eval

PACKAGE = Path(bmeg_eval.__file__).parent
# A room imports only from lower floors. The top level's names count as those of their own rooms.
FLOORS = [
    {"_shared", "_display"},
    {"metrics", "models", "reading"},
    {"catalogue", "datasets"},
    {"validation"},
    {"explanation", "plots"},
    {"__init__", "report", "practice"},
    {"widgets", "teaching"},
    {"course"},
    {"cli"},
    {"__main__"},
]
FLOOR = {room: floor for floor, rooms in enumerate(FLOORS) for room in rooms}
# What students read stays clear of display code, and the formulas clear of other programs'.
LIBRARIES = {
    "_shared": {"numpy", "filelock"},
    "_display": {"numpy", "wcwidth"},
    "metrics": {"numpy", "scipy", "pandas", "rapidfuzz", "regex"},
    "models": {"numpy", "scipy", "pandas", "sklearn"},
    "catalogue": {"numpy"},
    "validation": {"numpy", "scipy", "pandas", "sklearn", "joblib", "tqdm"},
    "explanation": {"numpy", "rapidfuzz"},
}


def module_name(path):
    return ".".join(["bmeg_eval", *path.relative_to(PACKAGE).with_suffix("").parts])


SOURCES = {module_name(path): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}


def imports(source):
    """The dotted name of everything that this code imports, anywhere in it."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "use absolute imports"
            for name in (alias.name for alias in node.names):
                exported = node.module == "bmeg_eval" and name in bmeg_eval.__all__
                yield f"{getattr(bmeg_eval, name).__module__ if exported else node.module}.{name}"


def breaches(module, source):
    room = module.split(".")[1]
    for name in imports(source):
        top, *parts = name.split(".")
        if top != "bmeg_eval":
            if top not in {*sys.stdlib_module_names, *LIBRARIES.get(room, [top])}:
                yield f"{name} is not a library of {room}"
            continue
        other = parts[0] if parts and parts[0] in FLOOR else "__init__"
        if other == room or name == "bmeg_eval.__version__":
            continue
        if FLOOR[other] >= FLOOR[room]:
            yield f"{name} is not on a lower floor"
        if any(part.startswith("_") and not part.endswith("__") for part in parts[1:]):
            yield f"{name} is private"


def circle(sources):
    """Modules that import each other in a ring, if any do."""

    def home(name):
        places = (f"{name}.__init__", name)
        return next((p for p in places if p in sources), None) or home(name.rpartition(".")[0])

    graph = {
        module: {home(name) for name in imports(source) if name.startswith("bmeg_eval")} - {module}
        for module, source in sources.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]


@pytest.mark.parametrize("room", sorted(FLOOR))
def test_a_room_imports_only_public_names_from_lower_floors(room):
    inside = {module: text for module, text in SOURCES.items() if module.split(".")[1] == room}
    assert inside
    assert [(module, b) for module, text in inside.items() for b in breaches(module, text)] == []


def test_every_room_has_a_floor():
    assert {module.split(".")[1] for module in SOURCES} == FLOOR.keys()


def test_no_import_goes_in_a_circle():
    assert circle(SOURCES) is None


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("def f():\n    from bmeg_eval import widgets", "lower floor"),
        ("from bmeg_eval import cross_validate", "lower floor"),
        ("from bmeg_eval.models import KNN", "lower floor"),
        ("from bmeg_eval._shared.labels import _mixed_types", "private"),
        ("import sklearn.metrics", "not a library"),
    ],
)
def test_a_breach_is_noticed(source, fault):
    [found] = breaches("bmeg_eval.metrics.x", source)
    assert fault in found


def test_a_circle_is_noticed():
    ring = {"bmeg_eval.a": "import bmeg_eval.b", "bmeg_eval.b": "def f():\n import bmeg_eval.a"}
    assert set(circle(ring)) == ring.keys()


def test_no_metric_knows_of_the_bootstrap():
    for module, source in SOURCES.items():
        if module.split(".")[1] in ("metrics", "_shared"):
            assert "bootstrap" not in source.lower(), module


def test_the_lectures_metrics_load_only_numpy():
    code = (
        "import sys, bmeg_eval as b; b.f1([0, 1], [0, 1]); b.rand_index([0, 1], [0, 1]);"
        "str(b.explain(b.f1, [0, 1], [0, 1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "scipy", "sklearn", "matplotlib", "ipywidgets"} & set(loaded)
