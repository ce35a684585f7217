"""`bmeg-eval quiz`: a quiz for paper, or questions for a course site's quiz engine."""

import argparse
from pathlib import Path

from bmeg_eval._shared.edition import following, lesson_key
from bmeg_eval.course.pdf import find_browser, pdf_of
from bmeg_eval.teaching.engines import SITES, write_for_site
from bmeg_eval.teaching.quiz import MAX_RESITS, stem_of, write_quiz
from bmeg_eval.teaching.secret import secret_file
from bmeg_eval.teaching.selection import quiz_pools


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON", help="default: those your edition marks, or 1 to 6")
    add("--for", dest="site", type=str.lower, choices=["paper", *SITES], default="paper")
    add("--variants", type=int, metavar="N", help="default: 4 on paper, 20 for a course site")
    add("--name", default="Quiz", help="its title; another name draws another quiz")
    add("--resit", type=int, nargs="?", const=1, default=0, metavar="N", help="other questions")
    add("--out", type=Path, default=Path("bmeg-quiz"), metavar="DIR", help="default: %(default)s")
    add("--questions", action="append", default=[], metavar="FILE", help="your own questions")
    add("--edition", type=Path, metavar="FILE", help="default: the nearest edition.toml")
    add("--no-pdf", action="store_true", help="write only HTML, which is much quicker")


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.resit <= MAX_RESITS:
        raise ValueError(f"--resit is {args.resit}. Use 1 for the first resit, up to {MAX_RESITS}.")
    lessons, on_paper = args.lessons or None, args.site == "paper"
    variants = (4 if on_paper else 20) if args.variants is None else args.variants
    quiz = {"variants": variants, "lessons": lessons, "name": args.name, "resit": args.resit}
    with following(args.edition):
        found = [pool.lesson for pool in quiz_pools(lessons, args.questions)]
        if missing := [name for name in args.lessons if lesson_key(name) not in found]:
            raise ValueError(f"Lesson {missing[0]} is not in your course, or has no questions.")
        if not found:
            raise ValueError("No marked lesson has a question. Name the lessons to ask about.")
        if on_paper:
            browser = None if args.no_pdf else find_browser()
            pdf = (lambda page: pdf_of(page, browser)) if browser else None
            changes = write_quiz(args.out, pdf=pdf, questions=args.questions, **quiz)
        else:
            changes = write_for_site(args.out, args.site, questions=args.questions, **quiz)
    stem = stem_of(args.name, args.resit) + ("" if on_paper else f"-{args.site}")
    print(f"Lessons {', '.join(found)}: the files are {args.out / stem}*. Keep them from students.")
    print(f"They are drawn from your secret, {secret_file()}. Keep it, to make them again.")
    for line in changes.notices():
        print(line)
    return 0
