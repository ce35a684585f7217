"""Run tests under 32-bit Pyodide, in Node: python -m tests.tools.pyodide PYODIDE [PYTEST ARGS]

It has the libraries of the browser site, loaded the same way. A test that needs a process, a
thread or a library that the site lacks is skipped, and counted.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bmeg_eval.course.lite import runtime

CHECKOUT = Path(__file__).resolve().parents[2]
# What runs in the browser. The other rooms are commands, which run on the instructor's computer.
ROOMS = (
    *("catalogue", "datasets", "explanation", "metrics", "models", "plots", "practice"),
    *("reading", "report", "validation", "widgets"),
)
FOR_TESTS = {name: name for name in ("pytest", "pluggy", "iniconfig", "soupsieve", "mdurl")}
FOR_TESTS |= {"bs4": "beautifulsoup4", "markdown_it": "markdown_it_py"}
SCRIPT = """
const [folder, checkout, code] = process.argv.slice(1);
require(`${folder}/pyodide.js`).loadPyodide({indexURL: folder}).then(async pyodide => {
    await pyodide.loadPackage(%s, {messageCallback() {}});
    pyodide.mountNodeFS("/site", folder);
    pyodide.mountNodeFS("/checkout", checkout);
    process.exit(pyodide.runPython(code));
}).catch(error => { console.error(error.message); process.exit(1); });
"""
INSIDE = """
import os, sys
from pathlib import Path
import on_demand

install = on_demand.install
on_demand.install = lambda table: install(table, lambda file: Path("/site", file).read_bytes())
import on_demand_start, pytest

os.chdir("/checkout")
os.environ["MPLBACKEND"] = "agg"
sys.dont_write_bytecode = True
sys.path.insert(0, "/checkout")
int(pytest.main(%r))
"""


def main(source, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        wheels = {}
        for module, library in FOR_TESTS.items():
            name, content = runtime.repacked(library)
            wheels[module] = Path(folder, name)
            wheels[module].write_bytes(content)
        files = runtime.files(source, wheels)
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        places = [f"{top}/{room}" for top in ("tests", "bmeg_eval") for room in ROOMS]
        places = [place for place in [*places, "tests/shared"] if (CHECKOUT / place).is_dir()]
        words = [
            *("-o", "addopts=", "--import-mode=importlib", "--doctest-modules", "--capture=sys"),
            *("-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "tests.tools.lacking"),
            *("-m", "not browser and not system", "-q", "-rsfE", "--tb=short"),
            "--continue-on-collection-errors",
            *(arguments or places),
        ]
        script = SCRIPT % json.dumps(runtime.SETTINGS["loadPyodideOptions"]["packages"])
        command = [shutil.which("node"), "-e", script, folder, CHECKOUT, INSIDE % words]
        return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
