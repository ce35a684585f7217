"""Fitting a notebook to an edition: its map, its "Next" links, and links that would be dead."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nbformat

from bmeg_eval._shared.edition import Edition

MAP_TAG = "course-map"
_LINK = re.compile(r"(?<!!)\[([^\]\n]*)\]\(([^)\s]+)\)")
_ANY_TARGET = re.compile(r"""\]\(<?([^)>"\n]+)|\b(?:src|href)=["']([^"']+)""")
_CODE = re.compile(r"```.*?```|`[^`\n]*`|\$\$.*?\$\$|\$[^$\n]*\$", re.DOTALL)
_NEXT = re.compile(r"\*\*Next:\*\*.*")


def _resolved(url: str, place: str) -> str | None:
    """The file that a link in the notebook at `place` leads to, if it is a file."""
    parts = urlsplit(url.strip())
    if parts.scheme or parts.netloc or not parts.path:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(place), unquote(parts.path)))


def linked_files(notebook: Any, place: str) -> Iterator[str]:
    """The files that the notebook's text links to or shows."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for found in _ANY_TARGET.finditer(_CODE.sub("", cell.source)):
                if target := _resolved(found[1] or found[2], place):
                    yield target


def link(text: str, target: str, place: str) -> str:
    """A Markdown link from the notebook at `place`, whose text stays text."""
    url = quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{place}")))
    return f"[{plain(text)}]({url})"


def plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|$&]", lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))


def adapt(
    notebook: Any,
    place: str,
    edition: Edition,
    titles: Mapping[str, str],
    exercises: Mapping[str, list[str]],
    left_out: Collection[str],
) -> None:
    """Change the notebook in place. `titles` and `exercises` go by each lesson's path."""

    def unlinked(found: re.Match[str]) -> str:
        return found[1] if _resolved(found[2], place) in left_out else found[0]

    order = [lesson.path for lesson in edition.lessons]
    after = order[order.index(place) + 1 :] if place in order else None

    def onward(found: re.Match[str]) -> str:
        targets = [_resolved(url, place) for _, url in _LINK.findall(found[0])]
        if after is None or not targets or targets == after[:1]:
            return found[0]
        return f"**Next:** {link(titles[after[0]], after[0], place)}." if after else ""

    maps = [cell for cell in notebook.cells if MAP_TAG in cell.metadata.get("tags", [])]
    notebook.cells = [cell for cell in notebook.cells if not any(cell is m for m in maps[1:])]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK.sub(unlinked, _NEXT.sub(onward, cell.source))
    further = exercises.get(place, [])
    for name in (n for n in further if n not in set(linked_files(notebook, place))):
        offer = f"**Practise:** {link('questions from your instructor', name, place)}."
        cell = nbformat.v4.new_markdown_cell(offer, metadata={"slideshow": {"slide_type": "skip"}})
        notebook.cells.append(cell)
    if maps:
        lines = [f"## The map: {plain(edition.title)}", "", "Take these in order.", ""]
        lines += ["| Lesson | Practise |", "|:--|:--|"]
        for path in (path for path in order if path != place):
            names = zip(("exercises", "more exercises"), exercises[path], strict=False)
            practice = ", ".join(link(text, target, place) for text, target in names)
            lines.append(f"| {link(titles[path], path, place)} | {practice} |")
        if after:
            lines += ["", f"**Next:** {link(titles[after[0]], after[0], place)}."]
        maps[0].source = "\n".join(lines)
