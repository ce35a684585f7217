"""Uploading to lesson 17's widget, through a real Jupyter server and its 10 MB messages."""

import nbformat
import pytest

from tests.tools.browser import chromium, serving

pytestmark = pytest.mark.browser
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
CELL = "from bmeg_eval.widgets.own_data import OwnData\n\nOwnData()"


def write(path, megabytes):
    """Rows of 1,000 bytes, of which three in four are right."""
    rows = "".join(f"{pair},{'x' * 995}\n" for pair in ("1,1", "0,0", "0,0", "1,0"))
    path.write_bytes(b"y,model,note\n" + rows.encode() * round(megabytes * 250))
    return path


def test_large_files_one_after_another(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with serving("lab", "--expose-app-in-browser", cwd=tmp_path) as address, chromium() as page:
        nbformat.write(notebook, tmp_path / "bmeg-course" / "mine.ipynb")
        page.set_viewport_size({"width": 1280, "height": 1000})
        page.goto(address.replace("notebooks/00_start_here", "mine"))
        page.wait_for_function(IDLE)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        panel = page.locator(".bmeg-own-data")
        panel.get_by_text("Classification report: example.csv").wait_for()
        save = panel.get_by_role("button", name="Download the report")

        def upload(name, megabytes):
            with page.expect_file_chooser() as chooser:
                panel.get_by_role("button", name="Upload").click()
            chooser.value.set_files(write(tmp_path / name, megabytes))

        def downloaded():
            with page.expect_download() as download:
                save.click()
            return download.value.suggested_filename, download.value.path().read_text("utf-8")

        upload("first.csv", 11.4)
        panel.get_by_text("first.csv: Choose the Truth").wait_for()
        assert save.is_disabled() and not panel.locator(".bmeg-report").count()
        panel.get_by_label("Truth").select_option("y")
        panel.get_by_label("Predictions").select_option("model")
        panel.get_by_text("11,400 rows scored").wait_for()

        upload("huge.csv", 110)
        panel.get_by_text(
            "huge.csv: This file has 110 MB, and an upload may have 100 MB"
        ).wait_for()
        panel.locator(".bmeg-report").wait_for(state="detached")
        assert save.is_disabled()

        upload("second.csv", 100)  # the same shape, so the columns are still chosen
        panel.get_by_text("100,000 rows scored").wait_for()
        panel.get_by_text("second.csv: the report is below").wait_for()
        name, html = downloaded()
        assert name == "second-report.html"
        assert "report: second.csv" in html and "<span>0.750</span>" in html
        assert not page.outside
