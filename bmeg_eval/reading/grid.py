"""What text files and workbooks have in common: bytes in, numbered rows of text out."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

Source = str | PathLike[str] | bytes | bytearray | memoryview
Row = tuple[int, list[str]]  # the line's number in the file, and its cells
Block = tuple[Sequence[int], list[Sequence[str]]]  # the numbers of some lines, and their columns

MAX_BYTES = 1_000_000_000
MAX_ROWS = 20_000_000
MAX_CELLS = 1_000_000_000
MAX_LINE = 50_000_000  # characters
TOP_LINES = 100  # the separator and the header are looked for in these
SAVE_AS = 'Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).'

JOINT = "\r"  # joins cells into one string. No cell holds one, since line ends are read as \n
# A workbook knows more about a cell than its text. These prefixes carry that along.
STORED = "\f"  # a number, so no decimal mark is in doubt; `float` and `strip` pass over it
UNREADABLE = "\x01"  # followed by the reason


@dataclass(frozen=True)
class Grid:
    """The first rows of a file, and a way to stream the rest once the table's width is known."""

    top: list[Row]
    rest: Callable[[int], Iterator[Block]]
    separator: str = ""
    quoted: bool = False  # whether every line at the top starts with a quotation mark


@contextmanager
def opened(source: Source) -> Iterator[Any]:
    """The file's bytes as a stream that can `peek`, unpacked if it is gzipped."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.exists() or path.is_dir():
            raise FileNotFoundError(f"There is no file {str(source)!r}. Check its name and folder.")
        within(path.stat().st_size, MAX_BYTES, "bytes")
        stream: Any = path.open("rb")
    elif isinstance(source, bytes | bytearray | memoryview):
        within(len(source), MAX_BYTES, "bytes")
        stream = io.BufferedReader(io.BytesIO(source))
    else:
        raise ValueError(f"source is a {type(source).__name__}. Pass a file's path or its bytes.")
    with stream:
        try:
            is_packed = stream.peek(2).startswith(b"\x1f\x8b")
            yield gzip.GzipFile(fileobj=stream) if is_packed else stream
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise ValueError("The packed file is damaged. Download or save it again.") from None


def within(size: int, limit: int, unit: str) -> None:
    """Refuse a file that is too large."""
    if size > limit:
        raise ValueError(
            f"The file is past the limit of {limit:,} {unit}. Keep only the columns that you "
            "need, or a random sample of the rows."
        )


def as_block(rows: Iterable[Row], width: int) -> Block:
    """Rows turned into `width` columns. A row that stops early ends in empty cells."""
    lines, even = [], []
    for line, cells in rows:
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                raise ValueError(
                    f"Line {line:,} has more cells than there are column names. If a value "
                    'holds the separator, put it in quotes ("like, this").'
                )
            cells = cells[:width] + [""] * (width - len(cells))
        lines.append(line)
        even.append(cells)
    return lines, list(zip(*even, strict=True)) or [()] * width


def cell_text(value: object) -> str:
    """A workbook's or DataFrame's cell as text."""
    if isinstance(value, float):
        return f"{STORED}{value}"
    return "" if value is None else str(value).strip().replace("\r", "")
