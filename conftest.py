import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """The exercise notebooks are stored as a student first sees them: with nobody's numbers."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.parent == item.config.rootpath / "exercises":
            patch.setenv("BMEG_EVAL_PREVIEW", "1")
        if item.path.suffix == ".ipynb":  # on a slow machine a progress bar would change an output
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)
