"""A lesson's cells as HTML, and how they make up slides. Live slides and handouts share this."""

import base64
import html
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from nbconvert.filters import Highlight2HTML, strip_ansi
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from bmeg_eval.course import maths
from bmeg_eval.course.lessons import hides_code, read, slide_type, unfolded
from bmeg_eval.course.student_copy import for_reading, is_answer

_HIGHLIGHT: Any = Highlight2HTML(pygments_lexer="python")
_ELSEWHERE = re.compile(r"#|https?:|mailto:|data:", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    """One cell. `code` and `body` are HTML."""

    kind: str  # its slide type
    body: str  # prose, or the outputs that were saved
    source: str = ""  # Python
    code: str = ""
    hidden: bool = False
    answer: bool = False


@dataclass
class Slide:
    """The groups of cells that appear together, and what the speaker alone sees."""

    steps: list[list[Cell]] = field(default_factory=lambda: [[]])
    notes: list[str] = field(default_factory=list)
    topic: str = ""  # the latest heading


class _Prose(IPythonRenderer):
    formula: Callable[..., str]

    def text(self, text: str) -> str:
        """MathJax looks for its dollar signs within one element only."""
        return super().text(text).replace("$", "<span>$</span>")

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """nbconvert would look for a file with %20 in its name."""
        return super().image(text, url if _ELSEWHERE.match(url) else unquote(url), title)

    def inline_math(self, body: str) -> str:
        return self.formula(body)

    def block_math(self, body: str) -> str:
        return self.formula(body, display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.formula(rf"\begin{{{name}}}{body}\end{{{name}}}", display=True)


def _for_mathjax(tex: str, *, display: bool = False) -> str:
    dollars = "$$" if display else "$"
    return f'<span class="tex">{dollars}{html.escape(tex)}{dollars}</span>'


def _tidied(markup: str, lessons: Collection[str], live: bool) -> str:
    """Close open tags, point links at the other `lessons`, and unlink files left on this disk."""
    soup = BeautifulSoup(markup, "html.parser")
    for link in soup.select("a[href]"):
        if _ELSEWHERE.match(address := str(link["href"])):
            continue
        # An exercise notebook has the same name as its lesson, in another folder.
        path = re.sub(r"^(\./|\.\./notebooks/)", "", unquote(address.partition("#")[0]))
        if (name := path.removesuffix(".ipynb")) in lessons:
            link["href"] = f"#{quote(name)}/1" if live else f"{quote(name)}.html"
            link["data-lesson"] = name
        else:
            link.unwrap()
    return str(soup)


def _output(output: Any, prose: Any) -> str:
    data = output.get("data", {})
    # A picture comes first, since it is what a widget leaves for readers without a kernel.
    for kind in ("image/png", "image/jpeg", "image/svg+xml"):
        if source := data.get(kind):
            if "svg" in kind:
                source = base64.b64encode(source.encode("utf-8")).decode("ascii")
            alt, source = html.escape(data.get("text/plain", "")), html.escape(source)
            width = output.metadata.get(kind, {}).get("width")
            size = f' width="{html.escape(str(width))}"' if width else ""
            return f'<img class="figure" alt="{alt}"{size} src="data:{kind};base64,{source}">'
    if "text/html" in data:
        return f'<div class="output">{maths.typeset(data["text/html"])}</div>'
    if source := data.get("text/markdown") or data.get("text/latex"):
        return str(prose.render(source))
    text = data.get("text/plain") or output.get("text") or "\n".join(output.get("traceback", []))
    return f"<pre>{html.escape(strip_ansi(text))}</pre>"


def cells_of(lesson: Path, lessons: Collection[str], *, live: bool = False) -> list[Cell]:
    """`lessons` names those that links can reach. Only live slides get the speaker notes."""
    cells, notebook = [], for_reading(read(lesson))
    prose_cells = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    picture = partial(maths.picture, macros=maths.definitions_in("\n".join(prose_cells)))
    for cell in notebook.cells:
        kind = slide_type(cell)
        if cell.cell_type == "raw" or (kind == "notes" and not live):
            continue
        renderer = _Prose(
            escape=False,
            embed_images=True,
            exclude_anchor_links=True,
            path=str(lesson.parent),
            attachments=cell.get("attachments"),
        )
        renderer.formula = _for_mathjax if live else picture
        prose = MarkdownWithMath(renderer=renderer)
        try:
            if cell.cell_type == "markdown":
                body = prose.render(unfolded(cell.source) if kind == "notes" else cell.source)
            else:
                body = "" if live else "".join(_output(output, prose) for output in cell.outputs)
        except (ValueError, InvalidNotebook) as error:
            raise ValueError(f"In {lesson}: {error}") from error
        body = _tidied(body, lessons, live)
        if cell.cell_type == "markdown":
            cells.append(Cell(kind, body, answer=is_answer(cell)))
        elif cell.source.strip():
            kind = "skip" if kind == "notes" else kind
            hidden = hides_code(cell) or kind == "skip"
            code = _HIGHLIGHT(cell.source)
            cells.append(Cell(kind, body, cell.source, code, hidden, is_answer(cell)))
    return cells


def _heading(cell: Cell) -> str:
    """The cell's first heading as plain text, in which $F_1$ is F1."""
    heading = BeautifulSoup(cell.body, "html.parser").select_one("h1, h2, h3")
    for formula in heading.select(".tex, .maths") if heading else ():
        formula.replace_with(
            re.sub(r"\\(text|math\w+)|[$\\{}_]", "", str(formula.get("alt", formula.text)))
        )
    return heading.text if heading else ""


def slides_of(cells: list[Cell]) -> list[Slide]:
    """Skipped code keeps its place in a slide, since it must run in its turn."""
    slides, latest = [Slide()], None
    for cell in cells:
        if cell.kind == "notes":
            slides[-1].notes.append(cell.body)
            continue
        if cell.kind != "skip":
            if latest and cell.kind in ("slide", "subslide"):
                slides.append(Slide(topic=slides[-1].topic))
            elif latest and (cell.kind == "fragment" or (cell.answer and not latest.answer)):
                slides[-1].steps.append([])
            if len(slides[-1].steps) == 1:  # a later step's heading may give an answer away
                slides[-1].topic = _heading(cell) or slides[-1].topic
            latest = cell
        if cell.kind != "skip" or cell.source:
            slides[-1].steps[-1].append(cell)
    return slides if latest else []
