"""`bmeg-eval lite`: the course as a static site, whose Python runs in the student's browser."""

import argparse
import json
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_path

from bmeg_eval._shared.edition import Edition, following
from bmeg_eval._shared.keeping import write_keeping_edits
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course.contents import as_bytes, files_in, student_files
from bmeg_eval.course.lessons import Fitting
from bmeg_eval.course.lite import runtime
from bmeg_eval.course.pages import render
from bmeg_eval.course.wheel import write_wheel

KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="EDITION", help="default: the nearest edition.toml")
    add("--out", type=Path, default=Path("bmeg-site"), metavar="DIR", help="default: bmeg-site")
    add(
        "--pyodide",
        default=runtime.RELEASE,
        metavar="DIR",
        help=f"a folder or address that holds Pyodide {runtime.VERSION} (default: its release)",
    )


def run(args: argparse.Namespace) -> int:
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError(
            "JupyterLite is not installed. Install bmeg-eval with its lite extra, as in "
            'pip install ".[lite]", or use uv run --extra lite.'
        )
    if args.out.exists() and not args.out.is_dir():
        raise ValueError(f"--out is {args.out}, which is a file. Name a folder.")
    with following(args.file) as edition:
        site = build(edition, args.pyodide)
    changes = write_keeping_edits(args.out, site, retire=lambda name: True)
    megabytes = sum(map(len, site.values())) / 1e6
    print(f"The site is in {args.out} ({megabytes:.0f} MB).", *changes.notices(), sep="\n")
    print("Put it on any https web host. To try it here, serve it and open the address shown:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{args.out}"')
    return 0


def build(edition: Edition, pyodide: str) -> dict[str, bytes]:
    """The site's files: a front page, and JupyterLite in `app/`."""
    files, fitting = student_files(edition), Fitting(edition)
    with tempfile.TemporaryDirectory() as scratch:
        wheel = write_wheel(Path(scratch), edition, _for_the_kernel(files), {})
        python = runtime.files(pyodide, {"bmeg_eval": wheel})
        app = jupyterlite(files, runtime.SETTINGS, edition.title, Path(scratch))
    app |= {f"pyodide/{name}": content for name, content in python.items()}
    front = render(
        "lite.html", title=edition.title, titles=fitting.titles, exercises=fitting.exercises
    )
    return {f"app/{name}": content for name, content in app.items()} | {
        "index.html": front.encode(),
        ".nojekyll": b"",  # or GitHub Pages would leave out files that start with _
    }


def _for_the_kernel(files: dict[str, bytes]) -> dict[str, bytes]:
    """Every student downloads these, and the package needs no notebook's pictures."""
    kept = {name: content for name, content in files.items() if not name.startswith("exercises/")}
    for name in [name for name in kept if name.endswith(".ipynb")]:
        notebook = nbformat.reads(kept[name].decode(), 4)
        notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        kept[name] = as_bytes(notebook)
    return kept


def jupyterlite(
    files: dict[str, bytes], kernel_settings: dict[str, object], title: str, scratch: Path
) -> dict[str, bytes]:
    """JupyterLite's own build of these files, with widgets and no other extension."""
    settings = {
        "appName": title,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel_settings},
        # Drawing only the cells in view makes the page jump as forms and widgets change size.
        "settingsOverrides": {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}},
    }
    options = {
        "apps": ["lab"],
        "contents": ["files"],
        "output_dir": "site",
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(_installed(name)) for name in _EXTENSIONS],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    project = {f"files/{name}": _as_served(name, content) for name, content in files.items()}
    project["jupyter-lite.json"] = json.dumps({"jupyter-config-data": settings}).encode()
    project["jupyter_lite_config.json"] = json.dumps({"LiteBuildConfig": options}).encode()
    for name, content in project.items():
        write_whole(scratch / name, content, durable=False)
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    done = subprocess.run(
        command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise ValueError(f"JupyterLite's build failed: {(done.stderr or done.stdout)[-1500:]}")
    return files_in(scratch / "site")


def _as_served(name: str, content: bytes) -> bytes:
    """A server joins each text's list of lines. JupyterLite does not, and its outline fails."""
    if not name.endswith(".ipynb"):
        return content
    return json.dumps(nbformat.reads(content.decode(), 4)).encode()


def _installed(extension: str) -> Path:
    for folder in map(Path, jupyter_path("labextensions")):
        if (folder / extension / "package.json").is_file():
            return folder / extension
    raise ValueError(f"The Jupyter extension {extension} is missing. Install bmeg-eval again.")
