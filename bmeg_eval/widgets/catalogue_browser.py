"""Lesson 14: look a metric up, see it worked, and read its errata."""

from typing import Any

import ipywidgets as widgets

from bmeg_eval.catalogue import Entry, Matches, search
from bmeg_eval.catalogue.example import example_call
from bmeg_eval.catalogue.lookup import LONGEST_QUERY
from bmeg_eval.explanation import explain
from bmeg_eval.widgets.lasting import display_lasting
from bmeg_eval.widgets.picture import Dressing

__all__ = ["CatalogueBrowser"]

_START = "sensitivity"
_PRESETS = ("IoU", "eq. 160", "Table 5", "outliers")
_VIEWS = ("About", "Worked example", "Errata")


class CatalogueBrowser(widgets.VBox):  # type: ignore[misc]
    """Type a name, an alias or an equation number, then pick among the matches."""

    def __init__(self) -> None:
        self.query = widgets.Text(description="Search", placeholder="a name, or eq. 160")
        self.match = widgets.Dropdown()
        self.view = widgets.Dropdown(options=_VIEWS, description="Show")
        self.page = widgets.HTMLMath(layout={"height": "23em", "overflow": "auto"}, tabbable=True)
        self.buttons = {query: self._button(query, query) for query in _PRESETS}
        self.buttons["Reset"] = self._button("Reset", _START)
        self.buttons["Reset"].on_click(lambda _: setattr(self.view, "value", _VIEWS[0]))
        self.query.observe(self._search, "value")
        for control in (self.match, self.view):
            control.observe(self._show, "value")
        rows = [[self.query, *self.buttons.values()], [self.match, self.view]]
        boxes = [widgets.HBox(row).add_class("bmeg-row") for row in rows]
        super().__init__([*boxes, self.page, Dressing()])
        self.add_class("bmeg-panel")
        self.query.value = _START

    def _button(self, name: str, query: str) -> Any:
        button = widgets.Button(description=name)
        button.on_click(lambda _: setattr(self.query, "value", query))
        return button

    def _search(self, change: object) -> None:
        self._found = search(self.query.value[:LONGEST_QUERY])
        self.match.description = f"{len(self._found)} found"
        self.match.options = [(f"{entry.name} ({entry.family})", entry) for entry in self._found]
        self.match.index = 0 if self._found else None
        self._show()

    def _shown(self) -> list[Any]:
        entry: Entry | None = self.match.value
        if entry is None:
            return [Matches([], note=self._found.note)]
        if self.view.value == "Worked example":
            args, options = example_call(entry)
            return [explain(entry.function, *args, **options)]
        if self.view.value == "Errata":
            return entry.errata or [Matches([], note="This metric has no errata.")]
        count = f"It has errata ({len(entry.errata)})." if entry.errata else ""
        return [Matches([entry], note=self._found.note), Matches([], note=count)]

    def _show(self, change: object = None) -> None:
        shown = self._shown()
        self.summary = "\n\n".join(map(str, shown)).strip()
        body = "".join(part._repr_html_() for part in shown)
        style = "font-size: 1em; line-height: 1.4"
        self.page.value = f'<div class="jp-RenderedHTMLCommon" style="{style}">{body}</div>'

    def _ipython_display_(self) -> None:
        """Without a kernel, the page that is open."""
        display_lasting(self, {"text/plain": self.summary, "text/html": self.page.value})
