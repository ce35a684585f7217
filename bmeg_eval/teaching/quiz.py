"""A printable quiz in several versions, with a worked key."""

import hashlib
import math
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from bmeg_eval._display.blocks import Table
from bmeg_eval._shared.edition import current_edition
from bmeg_eval._shared.keeping import Changes, write_together
from bmeg_eval.practice.choice import Choice
from bmeg_eval.teaching.drawing import Item, papers, seed_of
from bmeg_eval.teaching.pages import file_name, render
from bmeg_eval.teaching.selection import quiz_pools

MAX_VARIANTS, MAX_RESITS = 500, 100
QUIZ_RECORD = ".bmeg-eval-quiz.json"  # also tells an edition which files to keep from students
# Measures of quiz.html, in lines of text. A page of them fits both A4 and US Letter.
_PAGE, _HEADING, _WORKING, _LETTERS_IN_A_LINE = 45, 6, 4, 85


def write_quiz(
    folder: Path,
    *,
    variants: int,
    lessons: Iterable[int | str] | None = None,
    pdf: Callable[[Path], bytes] | None = None,
    name: str = "Quiz",
    resit: int = 0,
    questions: Iterable[str] = (),
) -> Changes:
    """Write quiz.html and quiz-key.html, and their PDFs if there is a way to print them.

    The same secret, name and lessons always give the same quiz. Lessons that have no questions
    give none, and nothing is written if that leaves nothing to ask.
    """
    check_variants(variants)
    pools, stem = quiz_pools(lessons, questions), stem_of(name, resit)
    files: dict[str, bytes] = {}
    if pools:
        drawn = papers(pools, seed_of(name, pools), resit, variants)
        first = [(item.statement, item.answer) for item in drawn[0]]
        values = {
            "course": current_edition().title,
            "name": title_of(name, resit),
            "code": hashlib.sha256(repr(first).encode()).hexdigest()[:5].upper(),
        }
        files[f"{stem}.html"] = render("quiz.html", papers=list(map(_pages, drawn)), **values)
        files[f"{stem}-key.html"] = render("key.html", papers=drawn, **values)
    with tempfile.TemporaryDirectory() as scratch:
        for page in list(files) if pdf else ():
            Path(scratch, page).write_bytes(files[page])
            files[page.removesuffix("html") + "pdf"] = pdf(Path(scratch, page)) if pdf else b""
    ours = [f"{stem}{end}.{kind}" for end in ("", "-key") for kind in ("html", "pdf")]
    return write_together(folder, files, ours, QUIZ_RECORD)  # a paper never gets another's key


def check_variants(variants: int) -> None:
    if not 1 <= variants <= MAX_VARIANTS:
        raise ValueError(f"variants is {variants}. Use 1 to {MAX_VARIANTS}.")


def title_of(name: str, resit: int) -> str:
    return name + (f", resit {resit}" if resit else "")


def stem_of(name: str, resit: int) -> str:
    return file_name(title_of(name, resit).lower())


def _pages(paper: Sequence[Item]) -> list[list[Item]]:
    """An even number of pages, so that printing on both sides never joins two versions.

    Browsers can neither number pages afresh for each version nor skip to the next sheet.
    """
    pages: list[list[Item]] = [[]]
    used = float(_HEADING)
    for item in paper:
        if pages[-1] and used + _lines(item) > _PAGE:
            pages, used = [*pages, []], 0
        pages[-1].append(item)
        used += _lines(item)
    return pages + [[]] * (len(pages) % 2)


def _lines(item: Item) -> float:
    """The room that a question needs. The space for working takes up any error."""

    def height(part: object) -> float:
        if isinstance(part, Table):
            return 1.4 * (len(part.rows) + 1) + 0.5
        lines = str(part).splitlines()
        return sum(math.ceil(len(line) / _LETTERS_IN_A_LINE) or 0.5 for line in lines) + 0.5

    parts, room = item.statement, 3 + _WORKING
    if isinstance(item.question, Choice):
        parts, room = [*parts, "\n".join(f"A. {o.text}" for o in item.question.options)], 3
    return sum(map(height, filter(None, parts))) + room
