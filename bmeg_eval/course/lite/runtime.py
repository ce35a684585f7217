"""The Python that the browser downloads: the part of Pyodide that we use, and our libraries."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.request import urlopen

VERSION = "0.27.7"  # the one that the pinned JupyterLite kernel is built for
RELEASE = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
_CORE = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"
# From Pyodide, with all that they depend on. The kernel starts with the first group.
_AT_START = ("ipython", "jedi", "micropip", "sqlite3", "ssl")
_ON_DEMAND = ("matplotlib", "pandas", "scikit-learn")
# Copied from this installation, so widgets match their JavaScript. Each can run as pure Python.
_PURE = (
    *("anywidget", "et_xmlfile", "ipywidgets", "jinja2", "markupsafe", "nibabel", "openpyxl"),
    *("psygnal", "rapidfuzz", "tifffile", "tqdm", "typing_extensions", "webencodings"),
)
_SITE = "/lib/python3.12/site-packages"
SETTINGS: dict[str, object] = {
    "pyodideUrl": "./pyodide/pyodide.js",
    "disablePyPIFallback": True,
    "loadPyodideOptions": {
        "packages": [*_AT_START, "comm", "on-demand"],  # without comm, widgets stay blank
        "env": {"PYTHONSTARTUP": f"{_SITE}/on_demand_start.py"},
    },
}


def files(source: str, wheels: Mapping[str, Path]) -> dict[str, bytes]:
    """The folder `pyodide/` of the site. `wheels` holds further wheels, by what they import as."""
    lock = json.loads(_fetch(source, _LOCK))
    if lock["info"]["version"] != VERSION:
        raise ValueError(f"--pyodide has Pyodide {lock['info']['version']}. Use {VERSION}.")
    starting = _closure(_AT_START, lock["packages"])
    later = _closure(_ON_DEMAND, lock["packages"])
    found = {name: _fetch(source, name) for name in _CORE}
    for package in (starting | later).values():
        found[package["file_name"]] = _fetch(source, package["file_name"], package["sha256"])
    table = {
        module: [*_shared_libraries(package, later), package["file_name"]]
        for package in later.values()
        for module in package["imports"]
    }
    others = {module: (path.name, path.read_bytes()) for module, path in wheels.items()}
    for module, (name, content) in (others | {name: repacked(name) for name in _PURE}).items():
        found[name], table[module] = content, [name]
    for package, (name, content) in {"comm": repacked("comm"), "on-demand": _hook(table)}.items():
        found[name], starting[package] = content, _lock_entry(package, name, content)
    return found | {_LOCK: json.dumps({"info": lock["info"], "packages": starting}).encode()}


def _fetch(source: str, name: str, sha256: str | None = None) -> bytes:
    remote = source.startswith(("https://", "http://"))
    address = f"{source.rstrip('/')}/{name}" if remote else Path(source, name).absolute().as_uri()
    try:
        with urlopen(address, timeout=60) as response:
            content: bytes = response.read()
    except OSError as error:
        raise ValueError(
            f"Could not get {name} from {source} ({getattr(error, 'reason', error)}). Unpack "
            f"Pyodide's release {VERSION} into a folder, and name it with --pyodide."
        ) from error
    if sha256 and hashlib.sha256(content).hexdigest() != sha256:
        raise ValueError(f"{name} in {source} is not the file that {_LOCK} lists. Get it again.")
    return content


def _closure(names: Iterable[str], packages: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in (name.lower().replace("_", "-") for name in names):
        found |= {name: packages[name], **_closure(packages[name]["depends"], packages)}
    return found


def _shared_libraries(package: Any, packages: Mapping[str, Any]) -> list[str]:
    needed = _closure(package["depends"], packages).values()
    return [each["file_name"] for each in needed if each["package_type"] == "shared_library"]


def repacked(name: str) -> tuple[str, bytes]:
    """An installed library as a wheel again, without what was compiled for this machine."""
    installed = distribution(name)
    unwanted = (*EXTENSION_SUFFIXES, ".pyc", ".pyi", ".map")
    kept = {
        path.as_posix(): path.read_binary()
        for path in installed.files or ()
        if not path.name.endswith(unwanted) and {"..", "tests"}.isdisjoint(path.parts)
    }
    return f"{name}-{installed.version}-py3-none-any.whl", _zipped(kept)


def _hook(table: Mapping[str, list[str]]) -> tuple[str, bytes]:
    """The wheel that loads the others. Its name follows its contents, so no cache outlives it."""
    start = f"__import__('on_demand').install({dict(table)!r})\n".encode()
    source = Path(__file__).with_name("on_demand.py").read_bytes()
    name = f"on_demand-{zlib.crc32(start + source)}"
    metadata = f"Metadata-Version: 2.1\nName: on-demand\nVersion: {name.partition('-')[2]}\n"
    contents = {"on_demand.py": source, "on_demand_start.py": start}
    contents[f"{name}.dist-info/METADATA"] = metadata.encode()
    return f"{name}-py3-none-any.whl", _zipped(contents)


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():  # with no date, so that a build repeats
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _lock_entry(package: str, file_name: str, content: bytes) -> dict[str, Any]:
    return {
        "name": package,
        "version": file_name.split("-")[1],
        "file_name": file_name,
        "sha256": hashlib.sha256(content).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": [],
        "depends": [],
    }
