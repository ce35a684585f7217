"""`bmeg-eval grade`."""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from bmeg_eval._shared.edition import following, nearest_file
from bmeg_eval._shared.keeping import is_edited, set_aside, write_keeping_edits
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.saved import FILE_NAME, student_id
from bmeg_eval.teaching.gradebook import gradebook
from bmeg_eval.teaching.grading import Marks, grade
from bmeg_eval.teaching.identity import Problem, identify
from bmeg_eval.teaching.pages import file_name
from bmeg_eval.teaching.roster import Roster, read_roster
from bmeg_eval.teaching.scoring import RULES, collector_paused
from bmeg_eval.teaching.selection import marked_questions
from bmeg_eval.teaching.sheet import carry_over, rows_of, sheet_csv
from bmeg_eval.teaching.submissions import Found, find_in_homes, find_submissions
from bmeg_eval.teaching.summaries import Pages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, source = parser.add_argument, parser.add_mutually_exclusive_group(required=True)
    source.add_argument("folder", nargs="?", metavar="DIR", type=Path, help="submissions, or a zip")
    source.add_argument("--homes", metavar="DIR", type=Path, help="a class server's, such as /home")
    add("--roster", type=Path, metavar="FILE", help="the class list, as your site exports it")
    add("--out", type=Path, default=Path("grades.csv"), help="default: grades.csv")
    add("--lessons", nargs="+", metavar="N", help="count only these lessons")
    add("--rule", choices=RULES, default=RULES[0], help="what earns a mark (default: standard)")
    add("--assignment", metavar="NAME", help="the gradebook's column (default: the course's title)")
    add("--points", type=float, metavar="N", help="what the gradebook's marks are out of")
    add("--edition", type=Path, metavar="FILE", help="default: the nearest edition.toml")
    add("--questions", action="append", default=[], metavar="FILE", help="your own questions")
    add("--encoding", help="of the class list, such as cp1252, if it is not Unicode")


@collector_paused()
def run(args: argparse.Namespace) -> int:
    _check(args)
    roster = read_roster(args.roster, args.encoding) if args.roster else Roster()
    with following(args.edition) as edition:
        questions = marked_questions(args.lessons, args.questions)
        if all(isinstance(question, Coding) for question in questions.values()):
            raise ValueError("No calculation or choice is marked. Name lessons with --lessons.")
        submitters, problems = identify(_collect(args, roster), roster, homes=bool(args.homes))
        if not any(who.files for who in submitters):
            _tell(problems)
            where = args.homes or args.folder
            raise ValueError(f"{where} holds no answers. Ask the students for {FILE_NAME}.")
        marked = grade(submitters, questions, args.rule, args.questions)
    if edition.file:
        print(f"Following {edition.file}.")
    _write(args, edition.title, roster, questions, marked, problems)
    print("Write-the-function questions are not rechecked, and are no part of the score.")
    return 0


def _check(args: argparse.Namespace) -> None:
    if args.out.suffix.lower() != ".csv":
        raise ValueError(f"--out is {args.out}, but the grades are CSV. End its name with .csv.")
    if args.roster and args.roster.resolve() == args.out.resolve():
        raise ValueError(f"{args.out} is the class list. Give another --out.")
    if args.points is not None and not 0 < args.points < math.inf:
        raise ValueError(f"--points is {args.points:g}. Give a number above 0.")
    # An edition's questions are code, so one that a student handed in must not be followed.
    source, file = (args.homes or args.folder).resolve(), nearest_file()
    if file and not args.edition and source in file.resolve().parents[1:]:
        raise ValueError(f"{file} lies among the submissions. If it is yours, give --edition.")


def _collect(args: argparse.Namespace, roster: Roster) -> list[Found]:
    if args.homes:
        return find_in_homes(
            args.homes,
            lambda user: not roster.people or bool(roster.find("any id", [student_id(user)])),
        )
    out = args.out.resolve()
    inputs = {out, *(path.resolve() for path in [args.roster] if path)}

    def is_ours(path: Path) -> bool:
        made = path.name.lstrip(".").startswith(f"{out.stem}-") and path.parent.samefile(out.parent)
        return made or path.resolve() in inputs

    out.parent.mkdir(parents=True, exist_ok=True)
    return find_submissions(args.folder, is_ours)


def _write(
    args: argparse.Namespace,
    title: str,
    roster: Roster,
    questions: Mapping[str, Exercise],
    marked: Sequence[Marks],
    strays: Sequence[Problem],
) -> None:
    out, stem = args.out, args.out.stem
    fresh, as_graded = rows_of(marked, questions), f".{stem}-as-graded.csv"
    carried = carry_over(fresh, out, out.with_name(as_graded))
    graded = list(zip(marked, carried.rows, strict=False))
    book = gradebook(
        [(m.who, row) for m, row in graded], roster, args.assignment or title, args.points
    )
    problems = [(_called(m), ". ".join(m.who.notes)) for m in marked if m.who.notes]
    problems += [*book.problems, *strays]
    pages = Pages(title, questions)
    files = {out.name: sheet_csv(carried.rows), as_graded: sheet_csv(fresh)}
    files[f"{stem}-summary.html"] = pages.summary(marked, problems)
    if book.site:
        files[f"{stem}-{book.site}.csv"] = book.content
    taken: Counter[str] = Counter()
    for marks, row in graded:
        name = file_name(marks.who.label)
        taken[name.casefold()] += 1
        name += f".{taken[name.casefold()]}" * (taken[name.casefold()] > 1)
        files[f"{stem}-feedback/{name}.html"] = pages.feedback(marks, row)
    notices = _replace(out, files)
    _tell(problems)
    print(f"Graded {len(marked):,} student(s). Wrote {out}, and beside it:")
    print(f"  {stem}-summary.html, with {len(problems):,} thing(s) for your attention")
    print(f"  {stem}-feedback, with a page for each student")
    if book.site:
        print(
            f"  {stem}-{book.site}.csv, for {book.site.title()} to import, out of {book.points:g}"
        )
    for line in [*carried.notices, *notices]:
        print(_printable(line))


def _called(marks: Marks) -> str:
    who = marks.who
    return who.label if who.name in who.label else f"{who.label} ({who.name})"


def _replace(out: Path, files: Mapping[str, bytes]) -> list[str]:
    """An edited file is moved aside, since old marks under the usual name could be imported."""
    folder, record = out.parent, f".{out.stem}-written.json"

    def move(name: str) -> str:
        path = folder / name
        aside = set_aside(path, f"{path.stem}-edited-{{}}{path.suffix}")
        return f"Your edited {name} is kept as {aside.name}."

    # The sheet goes first: if Excel has it locked, nothing else must change.
    notices = [move(out.name)] if is_edited(folder, out.name, record) else []
    changes = write_keeping_edits(
        folder, files, retire=lambda name: True, record=record, durable=lambda name: "/" not in name
    )
    if changes.outdated:
        notices += map(move, changes.outdated)
        write_keeping_edits(folder, files, record=record)
    return notices + [f"Your edited {name} is out of date." for name in changes.left]


def _tell(problems: Iterable[Problem]) -> None:
    for where, problem in problems:
        print(_printable(f"{where}: {problem}"), file=sys.stderr)


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in line)
