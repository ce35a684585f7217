"""Saving a report. It replaces an earlier report that nobody has edited, and no other file."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from bmeg_eval._shared.writing import write_whole
from bmeg_eval.report.result import Result
from bmeg_eval.report.showing.latex import as_latex
from bmeg_eval.report.showing.markdown import as_markdown
from bmeg_eval.report.showing.page import as_html
from bmeg_eval.report.showing.spreadsheets import as_csv, as_workbook

_MARK = b"bmeg-eval report "
_SEAL = re.compile(_MARK + rb"([0-9a-f]{12})( -->)?\s*$")
_FORMATS: dict[str, Callable[[Result], bytes]] = {
    ".html": lambda result: _sealed(as_html(result).encode() + b"\n<!-- ", b" -->\n"),
    ".csv": lambda result: _sealed(as_csv(result).encode(), b"\r\n"),
    ".xlsx": lambda result: _sealed_zip(as_workbook(result)),
    ".md": lambda result: _sealed(as_markdown(result).encode() + b"<!-- ", b" -->\n"),
    ".tex": lambda result: _sealed(as_latex(result).encode() + b"% ", b"\n"),
}


def as_file(result: Result, ending: str) -> bytes:
    """The content of a file with this ending."""
    return _FORMATS[".html" if ending.lower() == ".htm" else ending.lower()](result)


def figure_files(result: Result) -> dict[str, bytes]:
    """Each figure as SVG and as PDF, by file name."""
    from bmeg_eval.report.showing.figures import drawings

    return {
        f"{each.name}.{kind}": _sealed(content + opening, closing)
        for kind, opening, closing in (("svg", b"<!-- ", b" -->\n"), ("pdf", b"% ", b"\n"))
        for each, content in drawings(result, kind)
    }


def check_destination(path: Path) -> None:
    """Refuse before the work starts, not after it."""
    if path.is_dir() or path.suffix.lower() not in (*_FORMATS, ".htm"):
        raise ValueError(
            f"Cannot write {str(path)!r}. Name a file that ends in {', '.join(_FORMATS)}. "
            "Figures are saved to a folder: --figures, or save_figures in Python."
        )
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(path.parent)!r}. Create it first.")
    _check_replaceable(path)


def save(result: Result, path: Path) -> None:
    """In the format that the ending names."""
    check_destination(path)
    write_whole(path, as_file(result, path.suffix))


def save_figures(result: Result, folder: Path) -> list[Path]:
    """All of them or none."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{str(folder)!r} is a file. Name a folder for the figures.")
    files = {folder / name: content for name, content in figure_files(result).items()}
    for path in files:
        _check_replaceable(path)
    for path, content in files.items():
        write_whole(path, content)
    return list(files)


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest()[:12].encode()


def _sealed(content: bytes, closing: bytes) -> bytes:
    """The last line is a checksum of the rest, by which an untouched report is known again."""
    return content + _MARK + _digest(content) + closing


def _sealed_zip(content: bytes) -> bytes:
    """A zip file ends with the length of its comment, and then the comment."""
    return _sealed(content[:-2] + len(_sealed(b"", b"")).to_bytes(2, "little"), b"")


def _check_replaceable(path: Path) -> None:
    content = path.read_bytes() if path.exists() else b""
    seal = _SEAL.search(content, max(0, len(content) - 50))
    if content and not (seal and seal[1] == _digest(content[: seal.start()])):
        raise FileExistsError(
            f"{str(path)!r} exists, and is not a report or has been edited. Choose another name."
        )
