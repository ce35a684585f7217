"""`bmeg-eval exercises`: a notebook that asks an instructor's own questions."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from bmeg_eval._shared.edition import current_edition
from bmeg_eval._shared.keeping import write_keeping_edits
from bmeg_eval.course.adapting import plain
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.own import read_questions
from bmeg_eval.practice.questions import Exercise

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def asked_in(notebook: Any) -> set[str]:
    """Every string in the notebook's code that could be a question's id."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return set(re.findall(r"""(?<=["'])[^"'\n]+(?=["'])""", code))


def exercise_notebook(
    questions: Sequence[Exercise], title: str, lesson: str = "", load: str = ""
) -> Any:
    """`lesson` is a link back. `load` is the questions' file, if no edition brings them."""
    names = f"check, hint, {'load_questions, ' * bool(load)}show, sign_in, solution"
    setup = f"from bmeg_eval.practice import {names}\n\n"
    setup += f"load_questions({load!r})\n" * bool(load)
    purpose = f"These questions go with {lesson}. " * bool(lesson)
    cells = [
        new_markdown_cell(
            f"# Exercises: {plain(title)}\n\n{purpose}Start with **Run ▸ Run All Cells**."
        ),
        new_code_cell(setup + "sign_in(...)"),
    ]
    for count, question in enumerate(questions, 1):
        cells += [
            new_markdown_cell(f"## Question {count}"),
            new_code_cell(f"show({question.id!r})"),
        ]
        if isinstance(question, Coding):
            cells.append(new_code_cell(f"check({question.id!r}, ...)"))
        else:
            cells.append(new_code_cell(f"check({question.id!r}, ...)"))
    for at, cell in enumerate(cells):
        cell.id = f"cell-{at}"  # or else each copy would differ, and count as an update
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("questions", type=Path, metavar="FILE", help="defines a list QUESTIONS")
    parser.add_argument("--out", type=Path, metavar="NOTEBOOK", help="default: beside FILE")
    parser.add_argument("--title", help="default: the name of FILE")


def run(args: argparse.Namespace) -> int:
    source, edition = args.questions.resolve(), current_edition()
    out = args.out or args.questions.with_suffix(".ipynb")
    if out.suffix != ".ipynb":
        raise ValueError(f"--out is {out}, but a notebook's name ends in .ipynb.")
    brought = source in [(edition.folder / name).resolve() for name in edition.questions]
    load = "" if brought else Path(os.path.relpath(source, out.resolve().parent)).as_posix()
    title = args.title or source.stem.replace("_", " ")
    notebook = exercise_notebook(read_questions(source), title, load=load)
    changes = write_keeping_edits(out.parent, {out.name: nbformat.v4.writes(notebook).encode()})
    print(*changes.notices() or [f"Wrote {out}."], sep="\n")
    return 1 if changes.outdated else 0
