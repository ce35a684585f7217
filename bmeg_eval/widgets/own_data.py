"""Upload a table, pick its columns, and read the report."""

import base64
import html
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from bmeg_eval.datasets import load_nhanes
from bmeg_eval.reading.cells import Cells, SeveralSheets, read_cells
from bmeg_eval.reading.grid import Source
from bmeg_eval.report.making import TASKS, classes_in, make_report
from bmeg_eval.report.result import Report
from bmeg_eval.report.tables import headline

__all__ = ["OwnData", "example_table"]

_EXAMPLE = {"truth": "diabetes", "pred": ("blood_test", "over_70"), "missing": "Borderline"}
_MOST_CLASSES_LISTED = 200
_UNSET = ""  # not None, which makes a dropdown go blank


def example_table() -> pd.DataFrame:
    """The first 600 adults of `load_nhanes`, and what two rules say about their `diabetes`.

    `blood_test` says "Yes" for an `hba1c` of 6.5 or more, and `over_70` for an `age` above 70.
    """
    adults = load_nhanes().head(600)
    return adults[["diabetes", "hba1c", "age"]].assign(
        blood_test=pd.Series(np.where(adults["hba1c"] >= 6.5, "Yes", "No")).mask(
            adults["hba1c"].isna()
        ),
        over_70=np.where(adults["age"] > 70, "Yes", "No"),
    )


class OwnData(widgets.VBox):  # type: ignore[misc]
    """Starts on `example_table`, or on the file at `path`. `report` is the latest `Report`."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.report: Report | None = None
        self.summary, self._name, self._setting = "", "", False
        self._source: Source = b""
        self._cells: Cells | None = None
        self.upload = widgets.FileUpload(
            accept=".csv,.tsv,.txt,.xlsx,.gz",
            description="Upload (up to 10 MB)",
            layout={"width": "auto"},
        )
        self.example = widgets.Button(description="Back to the example", layout={"width": "auto"})
        self.controls: dict[str, Any] = {
            "truth": widgets.Dropdown(description="Truth"),
            "pred": widgets.SelectMultiple(description="Predictions", rows=4),
            "score": widgets.SelectMultiple(description="Scores", rows=4),
            "task": widgets.Dropdown(description="Task", options=TASKS),
            "pos_label": widgets.Dropdown(description="Positive class"),
            "group": widgets.Dropdown(description="Patient column"),
            "missing": widgets.Text(description="Means no value", continuous_update=False),
            "sheet": widgets.Dropdown(description="Sheet"),
            "decimal": widgets.Dropdown(
                description="Decimal mark",
                options=[("as the file shows", _UNSET), ("point", "."), ("comma", ",")],
            ),
            "keep_case": widgets.Checkbox(description="Match letter case"),
        }
        self.status, self.readout = widgets.HTML(), widgets.HTML()
        self.readout.layout = {"max_height": "400px", "overflow": "auto", "margin": "0"}
        for name, control in self.controls.items():
            control.style.description_width = "120px"
            control.observe(lambda _, name=name: self._changed(name), "value")
        self.upload.observe(self._uploaded, "value")
        self.example.on_click(lambda _: self.reset())
        columns = [
            ["task", "truth", "pos_label", "group"],
            ["pred", "missing", "decimal"],
            ["score", "keep_case", "sheet"],
        ]
        flow = {"flex_flow": "row wrap"}
        menus = [widgets.VBox([self.controls[name] for name in column]) for column in columns]
        top = widgets.HBox([self.upload, self.example, self.status], layout=flow)
        super().__init__([top, widgets.HBox(menus, layout=flow), self.readout])
        self.add_class("bmeg-own-data")
        self.reset() if path is None else self.load(path, Path(path).name)

    def reset(self) -> None:
        """Go back to the example."""
        self.load(example_table().to_csv(index=False).encode(), "The example")
        self.set(**_EXAMPLE)

    def load(self, source: Source, name: str) -> None:
        """Start again on a file's path or bytes."""
        self._source, self._name, self._setting = source, name, True
        self._offer("sheet", [], "(the only table)")
        for control, value in (("missing", ""), ("decimal", _UNSET), ("keep_case", False)):
            self.controls[control].value = value
        self.controls["task"].value = TASKS[0]
        self._setting = False
        self._changed("sheet")

    def set(self, **values: Any) -> None:
        """Move several controls, and make one report."""
        self._setting = True
        try:
            for name, value in values.items():
                if name == "pos_label":
                    self._offer_classes()
                self.controls[name].value = value
        finally:
            self._setting = False
        self._changed("")

    def _uploaded(self, change: Any) -> None:
        if change.new:
            self.load(change.new[0]["content"], change.new[0]["name"])
            self.upload.value = ()  # so that the same file, once corrected, can be sent again

    def _changed(self, name: str) -> None:
        if self._setting:
            return
        self._setting, self.report = True, None
        self._show("Working…")
        try:
            if name == "sheet" or self._cells is None:
                self._read()
            self._offer_classes()
            self._evaluate()
        except (ValueError, OSError) as error:
            self._show(str(error))
        finally:
            self._setting = False

    def _offer(self, name: str, values: list[str], nothing: str) -> None:
        menu = self.controls[name]
        chosen = menu.value if menu.value in values else _UNSET
        menu.options = [(nothing, _UNSET), *zip(values, values, strict=True)]
        menu.value = chosen

    def _read(self) -> None:
        self._cells = None
        self._offer_columns([])
        try:
            self._cells = read_cells(self._source, self._values()["sheet"])
        except SeveralSheets as error:
            self._offer("sheet", error.sheets, "(choose)")
            raise ValueError("This workbook has several sheets. Choose one under Sheet.") from None
        self._offer_columns([name for name in dict.fromkeys(self._cells.names) if name])

    def _offer_columns(self, names: list[str]) -> None:
        self._offer("truth", names, "(choose)")
        self._offer("group", names, "(one row each)")
        self._offer("pos_label", [], "(automatic)")
        for menu in ("pred", "score"):
            self.controls[menu].options = names

    def _offer_classes(self) -> None:
        now, classes = self._values(), []
        labelled = now["task"] == "classification"
        self.controls["score"].disabled = self.controls["pos_label"].disabled = not labelled
        if self._cells is not None and now["truth"] is not None and labelled:
            classes = classes_in(self._cells, now["truth"], now["missing"], now["keep_case"])
        self._offer("pos_label", classes[:_MOST_CLASSES_LISTED], "(automatic)")

    def _values(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        for name, control in self.controls.items():
            if isinstance(control, widgets.Dropdown) and control.value == _UNSET:
                values[name] = None
        return values if values["task"] == "classification" else {**values, "score": ()}

    def _evaluate(self) -> None:
        now = self._values()
        if self._cells is None or now["truth"] is None or not (now["pred"] or now["score"]):
            self._show("Choose the Truth, then Predictions or Scores (Ctrl- or ⌘-click for more).")
            return
        self.report = make_report(self._cells, **now)
        page = self.report.to_html()
        self.summary = "\n".join([headline(self.report), *self.report.cautions])
        address = "data:text/html;base64," + base64.b64encode(page.encode()).decode("ascii")
        link = f'<a download="report.html" href="{address}"><u>Download the report</u></a>'
        self.status.value = _as_text(self._name, after=f" · {link}")
        self.readout.value = page[page.index("<div") : page.rindex("</body>")]

    def _show(self, message: str) -> None:
        self.summary, self.status.value = message, _as_text(self._name)
        self.readout.value = _as_text(message)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/plain": self.summary}


def _as_text(text: str, after: str = "") -> str:
    """Neither markup nor maths."""
    start = '<div role="status" class="mathjax_ignore tex2jax_ignore" style="margin-left: 8px">'
    return f"{start}{html.escape(text)}{after}</div>"
