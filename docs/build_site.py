"""Build the course site, with warnings as errors: python docs/build_site.py [FOLDER]"""

import argparse
import html
import re
import shutil
import sys
import tempfile
from itertools import groupby
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell
from reference_pages import pages
from sphinx.cmd.build import build_main

from bmeg_eval.course.student_copy import for_reading, is_answer, is_note

DOCS = Path(__file__).resolve().parent


def gather(source: Path, live: str | None) -> None:
    """Copy the project with its layout, so that relative links hold, and add the reference."""
    clutter = shutil.ignore_patterns(".*", "__pycache__", "_build", "build", "dist", "node_modules")
    shutil.copytree(DOCS.parent, source, ignore=clutter)
    (source / "docs/index.md").rename(source / "index.md")
    for path in [*source.glob("notebooks/*.ipynb"), *source.glob("exercises/*.ipynb")]:
        page = as_page(nbformat.read(path, 4))
        if live:
            address = f"{live.rstrip('/')}/app/lab/index.html?path={path.parent.name}/{path.name}"
            link = f'<p><a href="{html.escape(address)}">Run this in your browser</a></p>'
            title, _, rest = page.cells[0].source.partition("\n")
            page.cells[0].source = f"{title}\n\n{link}\n\n{rest}"
        nbformat.write(page, path)
    (source / "reference").mkdir()
    for name, text in pages().items():
        (source / "reference" / f"{name}.md").write_text(text, encoding="utf-8")


def as_page(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """The notebook without its notes, with each answer folded and each picture described."""
    page, cells = for_reading(notebook), []
    for answering, run in groupby((cell for cell in page.cells if not is_note(cell)), is_answer):
        together = list(run)
        cells += fold(together) if answering else together
    for cell in cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "image/png" in data:
                cell.metadata["mystnb"] = {"image": {"alt": " ".join(data["text/plain"].split())}}
    page.cells, page.nbformat_minor = cells, 5
    return page


def fold(answer: list[nbformat.NotebookNode]) -> list[nbformat.NotebookNode]:
    for cell in answer:
        if cell.cell_type == "markdown":  # a heading would start a section, and end the fold
            cell.source = re.sub(r"^#+ (.+)", r"**\1**", cell.source, flags=re.MULTILINE)
    start = new_markdown_cell('<details class="answer"><summary>Answer</summary>')
    return [start, *answer, new_markdown_cell("</details>")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DOCS / "_build/html")
    parser.add_argument("--live", metavar="URL", help="link each notebook to this browser build")
    args = parser.parse_args()
    folder = args.folder
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        gather(source, args.live)
        options = ["-W", "-q", "-c", DOCS, "-d", Path(scratch, "doctrees")]
        failed = build_main([*map(str, options), str(source), str(folder)])
    if not failed:
        print(f"Open {folder / 'index.html'}")
    return failed


if __name__ == "__main__":
    sys.exit(main())
