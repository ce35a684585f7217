"""Upload a table, pick its columns, and read the report."""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from bmeg_eval._display.blocks import escape
from bmeg_eval.datasets import load_nhanes
from bmeg_eval.reading.cells import Cells, SeveralSheets, read_cells, read_header
from bmeg_eval.reading.columns import Columns
from bmeg_eval.reading.grid import Source
from bmeg_eval.reading.labels import read_labels
from bmeg_eval.reading.options import for_controls
from bmeg_eval.report.forms import Report
from bmeg_eval.report.making import enough_memory, make_report
from bmeg_eval.report.showing.files import as_file, figure_files
from bmeg_eval.widgets.lasting import display_lasting
from bmeg_eval.widgets.picture import Dressing
from bmeg_eval.widgets.transfer import Transfer

__all__ = ["OwnData", "example_table"]

_EXAMPLE = {
    "truth": "diabetes",
    "pos_label": "Yes",
    "pred": ("blood_test", "over_70"),
    "missing": "Borderline",
}
_UNSET = ""  # not None, which makes a dropdown go blank
_MOST_CLASSES_LISTED = 200
_COLUMNS = ("truth", "pred", "score", "by", "group")
_OF_CLASSES = ("score", "pos_label", "threshold")
_NOTHING = {"truth": "(choose)", "group": "(one row each)", "pos_label": "(automatic)"}
_ENCODINGS = {
    "UTF-8": _UNSET,
    "cp1252 (Western)": "cp1252",
    "cp1250 (Central European)": "cp1250",
    "cp1251 (Cyrillic)": "cp1251",
    "gbk (Simplified Chinese)": "gbk",
    "big5 (Traditional Chinese)": "big5hkscs",
    "shift_jis (Japanese)": "cp932",
    "cp949 (Korean)": "cp949",
    "mac_roman (old Mac)": "mac_roman",
}
_FORMATS = {"page (.html)": ".html", "figures (.zip)": ".zip"}
_FORMATS |= {f"tables ({ending})": ending for ending in (".xlsx", ".csv", ".md", ".tex")}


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
        sex=adults["sex"],
    )


def _controls() -> dict[str, Any]:
    """By the names of `make_report`'s options."""
    typed, listed = {"continuous_update": False}, {"rows": 5}
    marks = {"as the file shows": _UNSET, "point": ".", "comma": ","}
    tasks = ("classification", "clustering", "regression")
    return {
        "task": widgets.Dropdown(description="Task", options=tasks),
        "truth": widgets.Dropdown(description="Truth"),
        "pos_label": widgets.Dropdown(description="Positive class"),
        "group": widgets.Dropdown(description="Patient column"),
        "pred": widgets.SelectMultiple(description="Predictions", **listed),
        "score": widgets.SelectMultiple(description="Scores", **listed),
        "by": widgets.SelectMultiple(description="Sub-groups", **listed),
        "threshold": widgets.Text(description="Threshold", placeholder="such as 0.2", **typed),
        "missing": widgets.Text(description="Means no value", placeholder="NA, 999", **typed),
        "keep_case": widgets.Checkbox(description="Match letter case"),
        "sheet": widgets.Dropdown(description="Sheet"),
        "decimal": widgets.Dropdown(description="Decimal mark", options=list(marks.items())),
        "encoding": widgets.Dropdown(description="Encoding", options=list(_ENCODINGS.items())),
    }


class OwnData(widgets.VBox):  # type: ignore[misc]
    """Starts on `example_table`, or on the file at `path`. `report` is the latest `Report`."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.report: Report | None = None
        self.summary, self._name, self._setting = "", "", False
        self._source: Source | None = None
        self._cells: tuple[list[str], Cells] | None = None  # the columns last read
        self._kept: dict[str, Any] = {}  # the choices, while there are no columns to choose from
        self._has_columns = False
        too_large = "Put it beside this notebook, and run OwnData({name!r})."
        self.upload = Transfer(".csv,.tsv,.txt,.xlsx,.gz", self._arriving, self.load, too_large)
        self.example = widgets.Button(description="Back to the example")
        self.download = widgets.Button(description="Download the report")
        self.format = widgets.Dropdown(description="as", options=list(_FORMATS.items()))
        self.controls = _controls()
        self.status = widgets.HTML().add_class("bmeg-readout")
        self.readout = widgets.HTML(layout={"margin": "0"}).add_class("bmeg-long")
        for name, control in self.controls.items():
            control.observe(lambda _, name=name: self._changed(name), "value")
        self.example.on_click(lambda _: self.reset())
        self.download.on_click(lambda _: self._download())
        shown = list(self.controls.values())
        rows = [[self.upload, self.example, self.download, self.format]]
        rows += [shown[:4], shown[4:7], shown[7:10], shown[10:]]
        boxes = [widgets.HBox(row).add_class("bmeg-row") for row in rows]
        super().__init__([*boxes, self.status, self.readout, Dressing()])
        self.add_class("bmeg-panel").add_class("bmeg-own-data")
        self.reset() if path is None else self.load(path, Path(path).name)

    def reset(self) -> None:
        """Go back to the example."""
        self.upload.cancel()
        self._arriving("example.csv", "Working…")
        self._kept = dict(_EXAMPLE)
        self.load(example_table().to_csv(index=False).encode(), "example.csv")

    def load(self, source: Source, name: str) -> None:
        """Take a file's path or bytes. If it has the chosen columns, every choice is kept."""
        self._arriving(name, "Working…")
        self._source = source
        self.set(decimal=_UNSET, encoding=_UNSET)  # these belong to one file

    def set(self, **values: Any) -> None:
        """Move several controls, and make one report."""
        self._setting = True
        try:
            for name, value in values.items():
                if name == "pos_label" and value:  # its menu may not be filled yet
                    self._offer(name, [value])
                self.controls[name].value = _UNSET if value is None else value
        finally:
            self._setting = False
        self._changed("sheet" if {"sheet", "encoding"} & set(values) else "")

    def _arriving(self, name: str, news: str) -> None:
        """From the moment that a file is chosen, nothing of the one before can be shown."""
        self._source, self._name, self._setting = None, name, True
        self._close_menus()
        self._setting = False
        self._show(news)

    def _changed(self, name: str) -> None:
        if self._setting or self._source is None:
            return
        self._setting = True
        self._show("Working…")
        try:
            with enough_memory():
                if name in ("sheet", "encoding") or not self._has_columns:
                    self._close_menus()
                    self._open_menus(self._header(self._source))
                self._evaluate(self._source)
        except (ValueError, OSError) as error:
            self._show(self._reworded(str(error)))
        finally:
            self._setting = False

    def _header(self, source: Source) -> list[str]:
        encoding = self._values()["encoding"]
        try:
            names = read_header(source, encoding=encoding)
        except SeveralSheets as several:
            self._offer("sheet", several.sheets)
            return read_header(source, self._values()["sheet"], encoding=encoding)
        self._offer("sheet", [])
        return names

    def _close_menus(self) -> None:
        if self._has_columns:
            names = (*_COLUMNS, *_OF_CLASSES, "task", "missing", "keep_case")
            self._kept = {name: self.controls[name].value for name in names}
        self._has_columns, self._cells = False, None
        for name in (*_COLUMNS, "pos_label"):
            self._offer(name, [])

    def _open_menus(self, names: list[str]) -> None:
        for menu in _COLUMNS:
            self._offer(menu, list(dict.fromkeys(names)))
        chosen = _chosen(self._kept)
        kept = self._kept if chosen and set(chosen) <= set(names) else {}
        self._offer("pos_label", list(filter(None, [kept.get("pos_label")])))
        fresh = {"task": "classification", "threshold": "", "missing": "", "keep_case": False}
        for name, value in (fresh | kept).items():
            self.controls[name].value = value
        self._has_columns = True

    def _offer(self, name: str, values: list[str]) -> None:
        menu = self.controls[name]
        if isinstance(menu, widgets.SelectMultiple):
            menu.options = values
            return
        chosen = menu.value if menu.value in values else _UNSET
        nothing = _NOTHING.get(name, "(choose)" if values else "(the only table)")
        menu.options = [(nothing, _UNSET), *zip(values, values, strict=True)]
        menu.value = chosen

    def _values(self) -> dict[str, Any]:
        now = {name: None if c.value == _UNSET else c.value for name, c in self.controls.items()}
        now["missing"] = [
            word for word in re.split(r"\s*[,;]\s*", (now["missing"] or "").strip()) if word
        ]
        now["threshold"] = re.sub(r",\s|;", " ", now["threshold"] or "").replace(" %", "%").split()
        now["score"] = sorted(now["score"] or (), key=self.controls["score"].options.index)
        for name in _OF_CLASSES:
            self.controls[name].disabled = now["task"] != "classification"
        return {name: value for name, value in now.items() if not self.controls[name].disabled}

    def _evaluate(self, source: Source) -> None:
        now = self._values()
        advice = "Choose the Truth, then Predictions or Scores (Ctrl- or ⌘-click for more)."
        if now["truth"] is None:
            return self._show(advice)
        if self._cells is None or self._cells[0] != _chosen(now):
            self._cells = (
                _chosen(now),
                read_cells(
                    source,
                    now["sheet"],
                    _chosen(now),
                    encoding=now["encoding"],
                    progress=lambda rows: self._working(f"Reading row {rows:,}", 0),
                ),
            )
        cells = self._cells[1]
        if "pos_label" in now:
            columns = Columns(cells, now["missing"], now["decimal"])
            classes = read_labels(columns, [now["truth"]], now["keep_case"]).names
            self._offer("pos_label", classes[:_MOST_CLASSES_LISTED])
        if not now["pred"] and not now.get("score"):
            return self._show(advice)
        name = self._name + f", sheet {now['sheet']}" * bool(now["sheet"])
        report = make_report(cells, **self._values(), name=name, progress=self._working)
        reworded: dict[str, Any] = {
            part: list(map(self._reworded, getattr(report, part)))
            for part in ("cautions", "concerns", "notices")
        }
        report = replace(report, **reworded)
        return self._show(report.conclusion, report)

    def _reworded(self, text: str) -> str:
        captions = {name: control.description for name, control in self.controls.items()}
        return for_controls(text, captions)

    def _working(self, step: str, share: float) -> None:
        self._say(step + f" ({share:.0%})" * bool(share) + "…")

    def _say(self, text: str) -> None:
        self.status.value = f"<strong>{escape(self._name)}</strong>: {escape(text)}"

    def _show(self, message: str, report: Report | None = None) -> None:
        self.readout.value = "" if report is None else report._repr_html_()
        self.summary, self.report, self.download.disabled = message, report, report is None
        self._say(message if report is None else "the report is below.")

    def _download(self) -> None:
        if self.report is None:
            return
        ending, stem = self.format.value, Path(self._name).stem
        if ending != ".zip":
            return self.upload.download(f"{stem}-report{ending}", as_file(self.report, ending))
        if not (figures := figure_files(self.report)):
            return self._say("this report has no figures. Choose Scores or Sub-groups for some.")
        with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in figures.items():
                archive.writestr(name, content)
        return self.upload.download(f"{stem}-figures.zip", stream.getvalue())

    def _ipython_display_(self) -> None:
        text = f"An upload button, and a menu for each option. On {self._name}: {self.summary}"
        display_lasting(self, {"text/plain": text, "text/html": f"<p>{escape(text)}</p>"})


def _chosen(values: dict[str, Any]) -> list[str]:
    """The columns that these choices name."""
    picks = [values.get(menu) or () for menu in _COLUMNS]
    return sorted({name for pick in picks for name in ([pick] if isinstance(pick, str) else pick)})
