"""The students' folder: each lesson as a page and as slides, the formula sheet, and their index.

Whatever order its lessons came in, it ends up the same.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from bs4 import BeautifulSoup

from bmeg_eval._shared.folders import course_root
from bmeg_eval._shared.keeping import RECORD, is_edited, recorded, write_keeping_edits
from bmeg_eval.catalogue import entries
from bmeg_eval.course.cells import cells_of, slides_of
from bmeg_eval.course.lessons import all_lessons, edition_here, lessons_in, read, title_of
from bmeg_eval.course.pages import render
from bmeg_eval.course.pdf import pdf_of

_SLIDES, _SHEET, _INDEX = "_slides.html", "formula_sheet", "index.html"


def lessons_for(
    folder: Path, chosen: Sequence[Path], sources: Mapping[str, Path], *, only: bool = False
) -> dict[str, Path | None]:
    """By name, the lessons chosen and those already in the folder, in the order of the course.

    `sources` are the instructor's notebooks that the folder was made from. A lesson whose notebook
    has gone has no path, and stays as it is.
    """
    course = {path.stem: path for path in all_lessons()}
    dropped = {path.stem for path in lessons_in(course_root() / "notebooks")} - set(course)
    found: dict[str, Path | None] = {}
    for page in [] if only else recorded(folder, RECORD) or folder.glob("*"):
        if page.name.endswith(_SLIDES) and (name := page.name.removesuffix(_SLIDES)) not in dropped:
            source = sources.get(name, course.get(name))
            if source and source.exists():
                found[name] = source
            elif page.exists():
                found[name] = None
    found |= {path.stem: path for path in chosen}
    ours = [f"{name}{end}" for name in found for end in (".html", _SLIDES)]
    ours += [f"{_SHEET}.html", _INDEX]
    for path in chosen:
        if found[path.stem] != path or ours.count(f"{path.stem}.html") > 1:
            raise ValueError(f"{path} would share its name with another handout. Rename it.")
    return {name: found[name] for name in [*course, *sorted(found)] if name in found}


def _pages(lesson: Path, lessons: Collection[str]) -> Iterator[tuple[str, str]]:
    cells, title = cells_of(lesson, lessons), title_of(read(lesson)) or lesson.stem
    yield f"{lesson.stem}.html", render("page.html", title=title, cells=cells)
    yield f"{lesson.stem}{_SLIDES}", render("slides.html", title=title, slides=slides_of(cells))


def _title_in(page: Path) -> str:
    title = BeautifulSoup(page.read_bytes(), "html.parser").title
    return title.text if title else page.stem


def write_handouts(
    folder: Path, lessons: Mapping[str, Path | None], browser: str | None
) -> list[str]:
    """Bring the folder up to date, with PDFs if there is a browser. Returns what to tell the user.

    A PDF is always a print of the page beside it, with any edits, or else it is removed.
    """
    formulas = [entry for entry in entries() if entry.lecture]
    pages = {f"{_SHEET}.html": render("formulas.html", title="Formula sheet", entries=formulas)}
    for lesson in filter(None, lessons.values()):
        pages.update(_pages(lesson, lessons))
    stems = [_SHEET, *(f"{name}{end}" for name in lessons for end in ("", "_slides"))]
    wanted = {_INDEX, *(f"{stem}.{kind}" for stem in stems for kind in ("html", "pdf"))}
    files = {name: page.encode("utf-8") for name, page in pages.items()}
    changes = write_keeping_edits(folder, files, retire=lambda name: name not in wanted)

    def is_stale(pdf: Path) -> bool:
        page = pdf.with_suffix(".html")
        if not (page.exists() and pdf.exists()) or page.name in changes.refreshed:
            return True
        return pdf.stat().st_mtime < page.stat().st_mtime

    stale = [f"{stem}.pdf" for stem in stems if is_stale(folder / f"{stem}.pdf")]
    edited = [name for name in stale if is_edited(folder, name)]
    changes.outdated += edited
    write_keeping_edits(folder, {}, retire=lambda name: name in stale and name not in edited)
    try:
        for name in stale:
            page = (folder / name).with_suffix(".html")
            if browser and page.exists() and name not in edited:
                write_keeping_edits(folder, {name: pdf_of(page, browser)})
                print(folder / name, flush=True)
    finally:  # even if printing fails, the index lists what is there
        titles = {name: _title_in(folder / f"{name}{_SLIDES}") for name in lessons}
        present = {path.name for path in folder.iterdir()}
        index = render(_INDEX, title=edition_here().title, titles=titles, present=present)
        changes.outdated += write_keeping_edits(folder, {_INDEX: index.encode("utf-8")}).outdated
    return changes.notices()
