"""Building the browser site, from a stand-in for Pyodide's release that holds no real Python."""

import hashlib
import io
import json
import zipfile

import pytest

from bmeg_eval.cli import main
from bmeg_eval.course.lite import runtime
from tests.tools.lite import hosting

pytestmark = pytest.mark.system


@pytest.fixture
def release(tmp_path):
    folder, packages = tmp_path / "pyodide release", {}
    folder.mkdir()
    depends = {"scikit-learn": ["scipy"], "scipy": ["openblas"]}
    for name in (*runtime._AT_START, *runtime._ON_DEMAND, "scipy", "openblas", "unused"):
        (folder / f"{name}.whl").write_text(name, encoding="utf-8")
        packages[name] = {
            "file_name": f"{name}.whl",
            "sha256": hashlib.sha256(name.encode()).hexdigest(),
            "depends": depends.get(name, []),
            "imports": [name],
            "package_type": "shared_library" if name == "openblas" else "package",
        }
    lock = {"info": {"version": runtime.VERSION}, "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    for name in runtime._CORE:
        (folder / name).touch()
    return folder


def test_an_edition_is_built_from_an_address_and_keeps_the_instructors_files(release, tmp_path):
    (tmp_path / "edition.toml").write_text('title = "<Week 1>"\nlessons = [1]', encoding="utf-8")
    out = tmp_path / "site"
    out.mkdir()
    (out / "CNAME").write_text("mine", encoding="utf-8")
    with hosting(release) as (address, sent):
        assert main(["lite", str(tmp_path), "--out", str(out), "--pyodide", address]) == 0
    assert "/scipy.whl" in dict(sent) and "/unused.whl" not in dict(sent)
    front = (out / "index.html").read_text(encoding="utf-8")
    assert "&lt;Week 1&gt;" in front and "path=exercises/01_confusion_matrix.ipynb" in front
    given = {path.relative_to(out / "app/files").as_posix() for path in out.rglob("*_*.ipynb")}
    assert given == {f"{part}/01_confusion_matrix.ipynb" for part in ("notebooks", "exercises")}
    assert (out / "CNAME").read_text(encoding="utf-8") == "mine"
    extensions = json.loads((out / "app/jupyter-lite.json").read_bytes())["jupyter-config-data"]
    assert len(extensions["federated_extensions"]) == 3


def test_libraries_are_repacked_without_compiled_code(release):
    files = runtime.files(str(release), {})
    for name in ("rapidfuzz", "markupsafe"):
        [wheel] = [content for file, content in files.items() if file.startswith(name)]
        inside = zipfile.ZipFile(io.BytesIO(wheel)).namelist()
        assert f"{name}/__init__.py" in inside and not [n for n in inside if n.endswith(".so")]
    [hook] = [content for file, content in files.items() if file.startswith("on_demand")]
    start = zipfile.ZipFile(io.BytesIO(hook)).read("on_demand_start.py").decode()
    assert "'scipy': ['openblas.whl', 'scipy.whl']" in start


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("scipy.whl", "damaged", "scipy.whl .* is not the file"),
        ("pyodide-lock.json", '{"info": {"version": "0.20.0"}}', "0.20.0. Use"),
        ("pandas.whl", None, "Could not get pandas.whl .*--pyodide"),
    ],
)
def test_a_wrong_pyodide_is_refused(release, file, content, message):
    (release / file).unlink()
    if content:
        (release / file).write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        runtime.files(str(release), {})
