"""A pytest plugin for Pyodide: skip what needs something that a browser does not have."""

import re

import pytest

_LACKING = re.compile(
    r"emscripten does not support processes|can't start new thread"
    r"|No module named '(statsmodels|medpy|nbformat|playwright|filelock|distributed)'"
)


def _skip_if_lacking(report):
    if report.failed and (found := _LACKING.search(str(report.longrepr))):
        report.outcome, report.longrepr = "skipped", (report.nodeid.split("::")[0], 0, found[0])
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _skip_if_lacking((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _skip_if_lacking((yield))
