"""`bmeg-eval present`: a lesson as live slides, or a check that its slides fit."""

import argparse
import re
import tempfile
from pathlib import Path

from bmeg_eval.course import deck, rehearsal, server
from bmeg_eval.course.lessons import all_lessons, find_lesson, lessons_in

_CHECK_FLAGS = ("--size", "--out", "--every-slide")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{3,4})\s*[x×*]\s*(\d{3,4})\s*", text.lower())
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a screen's size, such as 1280x720")
    return int(found[1]), int(found[2])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON", help="a number, part of a name, or a notebook")
    add("--check", action="store_true", help="say which slides do not fit (default: every lesson)")
    add = parser.add_argument_group("with --check").add_argument
    add("--size", type=_size, action="append", metavar="WxH", help="default: 1024x768, 1920x1080")
    add("--out", type=Path, metavar="DIR", help="for screenshots (default: bmeg-slides)")
    add("--every-slide", action="store_true", help="take screenshots of the sound slides too")
    server.accept_jupyter_flags(parser)


def _within_reach(named: list[Path]) -> dict[str, Path]:
    """The lessons that a link can lead to. The course's yield to those beside a named notebook."""
    course = all_lessons()
    beside = [path for own in named if own not in course for path in lessons_in(own.parent)]
    return {path.stem: path for path in [*course, *beside, *reversed(named)]}


def run(args: argparse.Namespace) -> int:
    lessons = list(dict.fromkeys(map(find_lesson, args.lessons)))
    if args.check:
        sizes, folder = args.size or rehearsal.SIZES, args.out or Path("bmeg-slides")
        return rehearsal.check(lessons or all_lessons(), sizes, folder, args.every_slide)
    if args.size or args.out or args.every_slide:
        raise ValueError(f"{', '.join(_CHECK_FLAGS)} belong to --check. Add that flag.")
    if not lessons:
        raise ValueError("Name a lesson, as in: bmeg-eval present 2")
    first, reach = lessons[0], _within_reach(lessons)
    deck.slides_html(first, reach)  # so that a mistake shows here, and not before the room
    with tempfile.TemporaryDirectory(prefix="bmeg-", ignore_cleanup_errors=True) as scratch:
        settings = deck.prepare(first.stem, Path(scratch))
        print(f"Presenting {first}. PageDown and PageUp move; N shows the notes.", flush=True)
        server.serve(settings, args.jupyter_flags, deck.routes(reach))
    return 0
