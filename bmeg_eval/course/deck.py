"""The server's side of the live slides. assets/live/ holds the browser's.

The page is JupyterLab's, with its interface hidden. It fetches a lesson's slides from here, so no
notebook of the speaker's is ever open and none can be changed.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from jupyterlab.commands import get_app_dir
from tornado import web

from bmeg_eval.course.cells import Cell, cells_of, slides_of
from bmeg_eval.course.pages import ASSETS, render

# Whatever would take keys, rewrite the address or reopen documents, and what is slow to start.
_NOT_NEEDED = [
    *(f"application-extension:{part}" for part in ("main", "notfound", "tree-resolver")),
    *(f"apputils-extension:{part}" for part in ("notification", "resolver", "splash")),
    *(f"{name}-extension" for name in ("shortcuts", "mainmenu", "workspaces", "statusbar")),
    *(f"{name}-extension" for name in ("cell-toolbar", "debugger", "extensionmanager", "help")),
    *(f"{name}-extension" for name in ("console", "lsp", "running", "terminal", "toc")),
]
_LAB_SETTINGS = {"@jupyterlab/docmanager-extension/plugin": {"autosave": False}}


def slides_html(lesson: Path, lessons: Mapping[str, Path]) -> str:
    """The lesson as it is on disk now, with its speaker notes and the code to run."""
    start = (
        f"__import__('bmeg_eval.course.on_stage').course.on_stage.prepare({str(lesson.parent)!a})"
    )
    slides = slides_of(
        [Cell("skip", "", start, hidden=True), *cells_of(lesson, lessons, live=True)]
    )
    if not slides:
        raise ValueError(f"{lesson} has no cell to show on a slide. Give one the slide type Slide.")
    return render("live/lesson.html", slides=slides)


class _Slides(JupyterHandler):
    def initialize(self, lessons: Mapping[str, Path]) -> None:
        self.lessons = lessons

    @web.authenticated
    def get(self, name: str) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            if name not in self.lessons:
                raise ValueError(f"There is no lesson {name!r} here.")
            self.finish(slides_html(self.lessons[name], self.lessons))
        except (ValueError, OSError) as error:
            self.set_status(404)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(str(error))


def routes(lessons: Mapping[str, Path]) -> list[tuple[Any, ...]]:
    """What the slides add to Jupyter's server."""
    assets = {"path": str(ASSETS), "no_cache_paths": ["/"]}
    return [
        ("slides/([^/]+)", _Slides, {"lessons": lessons}),
        ("slide-assets/(.+)", FileFindHandler, assets),
    ]


def prepare(first: str, scratch: Path) -> dict[str, object]:
    """Write the page and Lab's settings into `scratch`, and return the server's settings."""
    ours = render("live/page.html", first=first).replace("{", "&#123;")  # Lab's page is a template
    page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
    off = {f"@jupyterlab/{name}": True for name in _NOT_NEEDED}
    files = {
        "page/index.html": page.replace("</body>", f"{ours}</body>"),
        "app/page_config.json": json.dumps({"disabledExtensions": off}),
    }
    for plugin, values in _LAB_SETTINGS.items():
        files[f"settings/{plugin}.jupyterlab-settings"] = json.dumps(values)
    for name, text in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_text(text, encoding="utf-8")
    (scratch / "empty").mkdir()
    return {
        "ServerApp.root_dir": scratch / "empty",
        "LabApp.default_url": "/lab",
        "LabApp.templates_dir": scratch / "page",
        "LabApp.app_settings_dir": scratch / "app",
        "LabApp.user_settings_dir": scratch / "settings",
        "LabApp.workspaces_dir": scratch / "workspaces",
        "LabApp.expose_app_in_browser": True,
    }
