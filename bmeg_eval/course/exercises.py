"""`bmeg-eval exercises`: a notebook that asks an instructor's own questions."""

import argparse
import inspect
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from bmeg_eval._shared.edition import current_edition
from bmeg_eval._shared.keeping import write_keeping_edits
from bmeg_eval.course.adapting import plain
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.own import read_questions
from bmeg_eval.practice.previews import preview
from bmeg_eval.practice.questions import Exercise

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_START = (
    "Put your student id in the next cell, in quotes and in place of the dots. Then choose "
    "**Run ▸ Run All Cells**, and each question becomes a form with your own numbers."
)


def asked_in(notebook: Any) -> set[str]:
    """Every string in the notebook's code that could be a question's id."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return set(re.findall(r"""(?<=["'])[^"'\n]+(?=["'])""", code))


def exercise_notebook(
    questions: Sequence[Exercise], title: str, lesson: str = "", load: str = ""
) -> Any:
    """`lesson` is a link back. `load` is the questions' file, if no edition brings them."""
    setup = [
        f"from bmeg_eval.practice import check, {'load_questions, ' * bool(load)}sign_in",
        "from bmeg_eval.widgets.exercises import ask, wrap_up\n",
        *[f"load_questions({load!r})"] * bool(load),
        "sign_in(...)",
    ]
    purpose = f"These questions go with {lesson}.\n\n" * bool(lesson)
    cells = [new_markdown_cell(f"# Exercises: {plain(title)}\n\n{purpose}{_START}")]
    cells.append(new_code_cell("\n".join(setup)))
    for question in questions:
        cells.append(new_code_cell(f"ask({question.id!r})", outputs=[_to_read(question)]))
        if isinstance(question, Coding):
            name = question.reference.__name__.replace("<lambda>", "my_function")
            arguments = ", ".join(inspect.signature(question.reference).parameters)
            blank = f"def {name}({arguments}):\n    return ...\n\n\ncheck({question.id!r}, {name})"
            cells.append(new_code_cell(blank))
    cells += [new_markdown_cell("## How far you are"), new_code_cell("wrap_up()")]
    for at, cell in enumerate(cells):
        cell.id = f"cell-{at}"  # or else each copy would differ, and count as an update
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})


def _to_read(question: Exercise) -> Any:
    """The question as it shows before the notebook is run."""
    try:
        card = preview(question)
    except Exception as error:  # the author's own functions can raise anything
        cause = f"{type(error).__name__}: {error}"
        raise ValueError(f"Question {question.id!r} raises {cause}") from error
    return new_output("display_data", {"text/html": card._repr_html_(), "text/plain": repr(card)})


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
