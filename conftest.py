import os
import sys
from contextlib import suppress
from functools import partial

import pytest

# Where bytecode is switched off, each of some sixty kernels would compile SciPy and pandas again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def start_again_on_new_ports(start_once, **options):
    """Two workers can be given the same port, and then one kernel never answers."""
    with suppress(RuntimeError):
        return start_once(**options)
    return start_once(**options)


def pytest_configure():
    if kernel := sys.modules.get("nbval.kernel"):  # Pyodide has no nbval
        kernel.start_new_kernel = partial(start_again_on_new_ports, kernel.start_new_kernel)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """The exercise notebooks are stored as a student first sees them: with nobody's numbers."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.parent == item.config.rootpath / "exercises":
            patch.setenv("BMEG_EVAL_PREVIEW", "1")
        if item.path.suffix == ".ipynb":  # on a slow machine a progress bar would change an output
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)
