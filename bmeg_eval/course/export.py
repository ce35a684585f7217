"""`bmeg-eval export`: handouts that open offline, a formula sheet, and a quiz with its key."""

import argparse
import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from bmeg_eval._shared.edition import lesson_key
from bmeg_eval._shared.folders import course_root
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course.handouts import lessons_for, write_handouts
from bmeg_eval.course.lessons import all_lessons, find_lesson
from bmeg_eval.course.pdf import find_browser, pdf_of
from bmeg_eval.teaching.quiz import MAX_VARIANTS, write_quiz

_REMEMBERED = ".bmeg-eval-export.json"
_VARIANTS = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON", help="numbers, names or notebooks (default: all)")
    add("--out", type=Path, default="bmeg-export", metavar="DIR", help="default: %(default)s")
    versions = f"of the quiz (default: as last time, or {_VARIANTS}; 0 for none)"
    add("--variants", type=int, metavar="N", help=versions)
    add("--only", action="store_true", help="take out the lessons of earlier exports")
    add("--no-pdf", action="store_true", help="write only HTML, which is much quicker")


def _last_time(out: Path) -> tuple[int, dict[str, Path]]:
    """The number of the quiz's versions, and the instructor's own notebook for each handout."""
    try:
        kept = json.loads((out / _REMEMBERED).read_bytes())
        beside = out.resolve().parent
        return int(kept["variants"]), {name: beside / at for name, at in kept["sources"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return _VARIANTS, {}


def _remember(out: Path, variants: int, sources: Mapping[str, Path | None]) -> None:
    ours, beside = course_root() / "notebooks", out.resolve().parent
    own = {  # relative where it can be, so that a copy of the whole folder uses its own notebooks
        name: str(path.relative_to(beside) if path.is_relative_to(beside) else path)
        for name, path in sources.items()
        if path and path.parent != ours
    }
    write_whole(out / _REMEMBERED, json.dumps({"variants": variants, "sources": own}).encode())


def run(args: argparse.Namespace) -> int:
    out = args.out.expanduser()
    if out.exists() and not out.is_dir():
        raise ValueError(f"--out is {out}, which is a file. Name a folder.")
    last_variants, sources = _last_time(out)
    variants = last_variants if args.variants is None else args.variants
    if not 0 <= variants <= MAX_VARIANTS:
        raise ValueError(f"--variants is {variants}. Give 1 to {MAX_VARIANTS}, or 0 for no quiz.")
    # The key stays out of the folder that the students get.
    handouts, quiz = out / "handouts", out / "quiz"
    course = all_lessons()
    chosen = list(map(find_lesson, args.lessons)) or course
    lessons = lessons_for(handouts, chosen, sources, only=args.only)
    browser = None if args.no_pdf else find_browser()

    print(
        *write_handouts(handouts, lessons, browser),
        f"For students: {handouts / 'index.html'}",
        sep="\n",
    )
    used = {name: path or sources.get(name) for name, path in lessons.items()}
    _remember(out, variants if variants or not quiz.exists() else last_variants, used)
    if variants:
        covered = [lesson_key(path.name) for path in course if path.stem in lessons]
        changes = write_quiz(
            quiz,
            variants=variants,
            lessons=None if len(covered) == len(course) else covered,
            pdf=partial(pdf_of, browser=browser) if browser else None,
        )
        asked = (quiz / "quiz.html").exists()
        where = (
            f"For you, the quiz and its key: {quiz}"
            if asked
            else "No quiz: these lessons have no questions."
        )
        print(*changes.notices(), where, sep="\n")
    if not browser and not args.no_pdf:
        print("No PDFs: Chrome, Edge or Chromium was not found. Print the pages from any browser.")
    return 0
