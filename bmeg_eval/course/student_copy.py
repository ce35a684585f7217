"""The copies of a lesson that are derived from its one source. docs/lessons.md has the tags."""

import copy
from typing import Any

import nbformat

from bmeg_eval.course.questions import read_question, without_replies

_START = (
    "> **Start with Run ▸ Run All Cells,** and do so again whenever you reopen this page. That"
    " wakes the questions and pictures. Each answer stays hidden until you have made your"
    " prediction. Later cells build on it, so predict before you read on."
)
_ASLEEP = "Choose Run ▸ Run All Cells, and make your prediction here."
_HELD = "The answer appears here once you have made your prediction."
_IMPORT = "from bmeg_eval.widgets.prediction import"


def _tag(cell: Any, kind: str) -> str | None:
    """The name in a tag such as `answer:opening`: "" if it has none, None without the tag."""
    parts = (tag.partition(":") for tag in cell.metadata.get("tags", []))
    return next((name for tag, _, name in parts if tag == kind), None)


def is_check(cell: Any) -> bool:
    """Whether the cell only asserts what the prose claims."""
    return _tag(cell, "check") is not None


def is_answer(cell: Any) -> bool:
    """Whether the cell would give a prediction away."""
    return _tag(cell, "answer") is not None


def is_question(cell: Any) -> bool:
    """Whether the cell asks for a prediction."""
    return cell.cell_type == "markdown" and _tag(cell, "predict") is not None


def is_note(cell: Any) -> bool:
    """Whether the cell is for the speaker alone."""
    return bool(cell.metadata.get("slideshow", {}).get("slide_type") == "notes")


def for_reading(notebook: Any) -> Any:
    """A copy for a page with no kernel: no checks, replies or outputs that only Jupyter needs."""
    notebook = copy.deepcopy(notebook)
    notebook.cells = [cell for cell in notebook.cells if not is_check(cell)]
    for cell in notebook.cells:
        if is_question(cell):
            cell.source = without_replies(cell.source)
        elif cell.cell_type == "code":
            cell.outputs = [o for o in cell.outputs if not o.get("metadata", {}).get("live_only")]
    return notebook


def is_student_copy(notebook: Any) -> bool:
    """Whether `student_copy` made this notebook. The mark survives running and saving."""
    return bool(notebook.metadata.get("student_copy"))


def student_copy(source: Any) -> Any:
    """The notebook that a student gets. The same source always gives the same copy."""
    notebook = copy.deepcopy(source)
    if is_student_copy(notebook):
        return notebook
    kept = [cell for cell in notebook.cells if not (is_note(cell) or is_check(cell))]
    cells, asked, holding = [], dict[str, int](), None
    for cell in kept:
        name = _tag(cell, "answer")
        if is_question(cell):
            asked[""] = asked[_tag(cell, "predict") or ""] = asked.get("", 0) + 1
            cells += _question(cell, asked[""])
        elif name is not None:
            if name not in asked:
                wanted = f"predict:{name}".rstrip(":")
                raise ValueError(
                    f"the cell that starts {cell.source[:40]!r} is tagged as an answer, but no"
                    f" Markdown cell above it is tagged {wanted}. Add that tag to the question"
                )
            cells.append(_answer(cell, asked[name], first=name != holding))
        else:
            cells.append(cell)
        holding = name
    if asked:
        cells.insert(0, nbformat.v4.new_markdown_cell(_START))
    for at, cell in enumerate(cells):
        cell.id = f"cell-{at}"  # new cells would get random ones
        if cell.cell_type == "code":
            _put_to_sleep(cell)
    notebook.cells, notebook.nbformat_minor = cells, 5
    notebook.metadata.pop("widgets", None)
    notebook.metadata["student_copy"] = True
    return notebook


def _put_to_sleep(cell: Any) -> None:
    """Fold the cell if it asks for that, and make plain that it has not been run here."""
    if "hide-input" in cell.metadata.get("tags", []):
        cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    cell.execution_count = None
    for output in cell.outputs:
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        if "execution_count" in output:
            output.execution_count = None


def _folded(source: str, shown: str) -> Any:
    cell = nbformat.v4.new_code_cell(source, metadata={"tags": ["hide-input"]})
    cell.outputs = _saying(shown)
    return cell


def _saying(text: str) -> list[Any]:
    return [nbformat.v4.new_output("display_data", {"text/markdown": f"*{text}*"})] if text else []


def _question(cell: Any, number: int) -> list[Any]:
    """The question as prose, and a cell that asks for the prediction."""
    cell.source, form = read_question(cell.source)
    options = "".join(f"    {name}={value!r},\n" for name, value in form.items())
    code = f"# Prediction {number}\n{_IMPORT} ask\n\nask(\n    {number},\n{options})"
    return [cell, _folded(code, _ASLEEP)]


def _answer(cell: Any, number: int, first: bool) -> Any:
    """A cell that runs as usual, but holds back what it shows."""
    waiting = _HELD if first else ""
    if cell.cell_type == "code":
        cell.source = f"%%answer {number}{'' if first else ' continued'}\n{cell.source}"
        cell.outputs = _saying(waiting)
        return cell
    text = cell.source
    for name, bundle in cell.get("attachments", {}).items():  # an output can have none
        for kind, data in bundle.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
    call = f"answer({number}, {text!r}{'' if first else ', continued=True'})"
    return _folded(f"# Answer {number}\n{_IMPORT} answer\n\n{call}", waiting)
