"""Runs in the browser: download a library at the moment when something first imports it.

Pyodide looks only at the imports that a cell spells out. Ours happen inside functions and
widgets, and loading them all at the start would triple what the first lesson downloads.
"""

import ctypes
import importlib
import io
import logging
import sys
import sysconfig
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder


class OnDemand:
    """Python asks this after its usual finders, so it hears only of what is not there yet."""

    def __init__(self, table: dict[str, list[str]], fetch: Callable[[str], bytes]) -> None:
        self.table, self.fetch = table, fetch
        self.loaded: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        for file in self.table.get(name, ()):
            if file not in self.loaded:
                _unpack(file, self.fetch(file))
                self.loaded.add(file)
        return PathFinder.find_spec(name) if name in self.table else None


def _unpack(file: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if file.endswith(".whl"):
            archive.extractall(folder := sysconfig.get_path("purelib"))
            # Not invalidate_caches(), which would read the standard library's archive again.
            sys.path_importer_cache.pop(folder, None)
            return
        # A shared library, such as OpenBLAS, which compiled modules ask for by its name alone.
        loaded = importlib.import_module("pyodide_js")._module.LDSO.loadedLibsByName
        for name in archive.namelist():
            path = archive.extract(name, "/usr/lib")
            ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
            setattr(loaded, name, getattr(loaded, path))


def download(file: str) -> bytes:
    """An import cannot wait for a promise, but a kernel's worker may block on a request."""
    js, pyodide = map(importlib.import_module, ("js", "pyodide_js"))
    request = js.XMLHttpRequest.new()
    request.open("GET", pyodide._api.config.indexURL + file, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except Exception as error:  # JavaScript's NetworkError
        raise ImportError(f"Could not download {file}. Connect, and run this again.") from error
    if request.status != 200:
        raise ImportError(f"The site has been updated, and no longer has {file}. Reload the page.")
    return bytes(request.response.to_bytes())


def install(table: dict[str, list[str]], fetch: Callable[[str], bytes] = download) -> None:
    """`table` gives, for each module, the files to load in order."""
    # Every kernel builds a font cache anew, which is no news to a student.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    # Each look into the student's folder is a request to the page, so imports try it last.
    sys.path.sort(key=lambda folder: folder == "")
    # Pyodide's own finders would refuse a library that it knows of and has not loaded.
    sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, OnDemand(table, fetch))
