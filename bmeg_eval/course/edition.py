"""`bmeg-eval edition`: check an instructor's edition, and build the one file to hand out."""

import argparse
import sys
from pathlib import Path

from bmeg_eval._shared.edition import FILE_NAME, Edition, following
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course import checking
from bmeg_eval.course.contents import student_files
from bmeg_eval.course.lessons import require_full_course
from bmeg_eval.course.wheel import earlier_builds, write_wheel
from bmeg_eval.practice.own import own_questions

EXAMPLE = Path(__file__).with_name("example_edition.toml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=f"{FILE_NAME}, or its folder")
    add("--new", action="store_true", help="start one from the example: lessons 00 to 06")
    add("--out", type=Path, metavar="DIR", help="for the built file (default: dist, beside FILE)")
    add("--no-run", action="store_true", help="do not run the notebooks, which takes minutes")


def run(args: argparse.Namespace) -> int:
    if args.new:
        return _start(args.file or Path())
    require_full_course()
    with following(args.file) as edition:
        if not edition.file:
            raise ValueError(f"There is no {FILE_NAME} here. Start one: bmeg-eval edition --new")
        return _build(edition, args.out or edition.folder / "dist", not args.no_run)


def _start(place: Path) -> int:
    file = place if place.suffix == ".toml" else place / FILE_NAME
    if file.exists():
        raise ValueError(f"{file} is already there. Edit it, or name another folder.")
    write_whole(file, EXAMPLE.read_bytes())
    print(f"Wrote {file}, with lessons 00 to 06. Edit it, then run bmeg-eval edition beside it.")
    return 0


def _build(edition: Edition, out: Path, run_notebooks: bool) -> int:
    files, questions = student_files(edition), own_questions(edition)
    problems = list(checking.unsound_questions(edition))
    now, earlier = ({}, {}) if problems else (checking.fingerprints(questions), earlier_builds(out))
    for wheel, before in earlier.items():
        problems += checking.broken_promises(questions, now, before, wheel)
    problems += [*checking.dead_links(files), *checking.leaks(edition, files)]
    if run_notebooks and not problems:
        problems += checking.failing_notebooks(edition, files)
    if problems:
        print(*problems, "Nothing was built.", sep="\n", file=sys.stderr)
        return 1
    wheel = write_wheel(out, edition, files, now)
    print(
        f"“{edition.title}” is sound: {len(edition.lessons)} lesson(s), {len(questions)} own",
        f"question(s), {'with' if edition.solutions else 'without'} solution notebooks.",
        *[] if run_notebooks else ["The notebooks were not run."],
    )
    for notice in checking.moved_marks(now, earlier[max(earlier)] if earlier else {}):
        print(notice)
    print(f"Hand out {wheel}, under that name. Students run:")
    print(f"  pip install {wheel.name}\n  bmeg-eval lab")
    return 0
