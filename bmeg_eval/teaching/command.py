"""`bmeg-eval grade`."""

import argparse
import sys
from pathlib import Path

from bmeg_eval.practice.registry import load_questions, of_lessons
from bmeg_eval.practice.saved import FILE_NAME
from bmeg_eval.teaching.gradebook import grades_csv, summary_html
from bmeg_eval.teaching.grading import grade
from bmeg_eval.teaching.submissions import find_submissions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the submissions, or their zip")
    parser.add_argument("--out", type=Path, default=Path("grades.csv"), help="default: grades.csv")
    parser.add_argument("--lessons", nargs="+", metavar="N", help="count only these lessons")
    parser.add_argument(
        "--questions", action="append", default=[], metavar="FILE", help="your own questions"
    )


def run(args: argparse.Namespace) -> int:
    if args.out.suffix.lower() != ".csv":
        raise ValueError(f"--out is {args.out}, but the grades are CSV. End its name with .csv.")
    for path in args.questions:
        load_questions(path)
    questions = of_lessons(args.lessons)
    marked, problems = grade(find_submissions(args.folder), questions)
    for file, problem in problems:
        line = "".join(letter if letter.isprintable() else "?" for letter in f"{file}: {problem}")
        print(line, file=sys.stderr)
    if not marked:
        raise ValueError(f"{args.folder} holds no answers. Ask the students for {FILE_NAME}.")
    summary = args.out.with_name(f"{args.out.stem}-summary.html")
    args.out.parent.mkdir(parents=True, exist_ok=True)
    # Without the mark that utf-8-sig adds, Excel garbles Chinese names.
    args.out.write_bytes(grades_csv(marked, questions).encode("utf-8-sig", "replace"))
    summary.write_bytes(summary_html(marked, questions, problems).encode("utf-8", "replace"))
    print(f"Graded {len(marked):,} student(s). Wrote {args.out} and {summary}.")
    print("Write-the-function questions are not rechecked, and are no part of the score.")
    return 0
