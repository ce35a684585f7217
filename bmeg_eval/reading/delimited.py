"""The rows of a CSV, TSV or other delimited text file."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import webencodings

from bmeg_eval.reading import grid
from bmeg_eval.reading.grid import SAVE_AS, TOP_LINES, Block, Grid, Row, as_block, within
from bmeg_eval.reading.options import option

_CHARACTERS = 2**17  # read at a time
_QUOTED = re.compile(r'(?<![^\t;,| \n])"(?:[^"]|"")*+"')


def text_grid(stream: Any, encoding: str | None) -> Grid:
    """The file's cells. A byte-order mark settles the encoding; UTF-8 is the default."""
    try:
        "".encode(encoding or "utf-8")  # also refuses codecs that are not for text, such as hex
        given = webencodings.Encoding(encoding, codecs.lookup(encoding or "utf-8"))
        _, found = webencodings.decode(stream.peek(4)[:4], given)
        text = io.TextIOWrapper(stream, found.codec_info.name)
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try cp1252, big5 or gbk.") from None
    top = list(islice(_lines_of(text), TOP_LINES))
    top[:1] = [line.removeprefix("\ufeff") for line in top[:1]]
    if top and "\0" in top[0]:
        raise not_text(encoding, "utf-16-le")
    lines = _Lines(text, top)
    quoted = all(line.startswith('"') for line in top if line.strip())
    return Grid(lines.rows(top), lines.blocks, lines.separator, quoted)


def not_text(encoding: str | None, likely: str = "cp1252") -> ValueError:
    """The error for bytes that the encoding cannot read."""
    return ValueError(
        f"The file is not {encoding or 'UTF-8'} text. Name its encoding, such as "
        f"{option('encoding', likely)}: Excel's plain CSV is cp1252 on Western Windows, big5 or "
        f"gbk on Chinese. Or: {SAVE_AS}"
    )


def _lines_of(text: io.TextIOWrapper) -> Iterator[str]:
    while line := text.readline(grid.MAX_LINE + 1):
        within(len(line), grid.MAX_LINE, "characters in a line")
        yield line


def _separator(lines: list[str]) -> str:
    """The one that cuts most lines into equally many cells. Commas lose a tie: 1,5 is a number."""
    lines = _QUOTED.sub("x", "".join(line for line in lines if line[:2] != "# ")).split("\n")

    def regular_lines(separator: str | None) -> int:
        widths = Counter(len(line.split(separator)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;,|", key=regular_lines)
    is_list_of_names = len(lines[0].split()) == 1 and not re.search(r"\d", "".join(lines))
    return " " if regular_lines(None) > 2 * regular_lines(best) and not is_list_of_names else best


class _Lines:
    """A text file, and how much of it has been read."""

    def __init__(self, text: io.TextIOWrapper, top: list[str]) -> None:
        self.text, self.separator, self.done = text, _separator(top), 0
        # In prose a space follows a comma. That tells it from a row, unless rows are spaced too.
        bare = _QUOTED.sub("x", "".join(top))
        spaced = 2 * bare.count(f"{self.separator} ") > bare.count(self.separator)
        self.gap = re.compile(re.escape(self.separator) + ("" if spaced else "(?! )"))

    def blocks(self, width: int) -> Iterator[Block]:
        size = 0
        wanted = max(_CHARACTERS, 100 * width)
        while chunk := self.text.read(wanted) + next(_lines_of(self.text), ""):
            size += len(chunk)
            within(size, grid.MAX_BYTES, "bytes")
            if block := self._plain(chunk, width):
                yield block
                continue
            rows, step = self.rows(list(io.StringIO(chunk))), wanted // width
            yield from (as_block(rows[at : at + step], width) for at in range(0, len(rows), step))

    def _plain(self, chunk: str, width: int) -> Block | None:
        """Full lines with no quotes need no parser, and splitting them is three times as fast."""
        mark, count = self.separator, chunk.count("\n")
        if '"' in chunk or mark == " " or not chunk.endswith("\n"):
            return None
        cells = chunk.replace("\n", f"{mark}\n{mark}").split(mark)
        del cells[-1]
        if cells[width :: width + 1] != ["\n"] * count or len(cells) != count * (width + 1):
            return None
        self.done += count
        lines = range(self.done - count + 1, self.done + 1)
        return lines, [cells[at :: width + 1] for at in range(width)]

    def rows(self, lines: list[str]) -> list[Row]:
        """These lines as rows. A quoted cell that they leave open is read on to its end."""
        feed: Iterator[str] = chain(lines, _lines_of(self.text))
        if self.separator == " ":
            feed = (line.replace("\t", " ").strip().removeprefix("# ") + "\n" for line in feed)
        # Only a quotation that is never closed can reach the extra line.
        reader = csv.reader(chain(feed, ["\r"]), delimiter=self.separator, skipinitialspace=True)
        rows, read = [], 0
        try:
            while read < len(lines):
                cells = next(reader)
                if reader.line_num > read + 1 and self._swallows_rows(cells):
                    raise csv.Error
                rows.append((self.done + read + 1, cells))
                read = reader.line_num
        except csv.Error:
            if '"' not in lines[read]:
                within(len(lines[read]), csv.field_size_limit(), "characters in a cell")
            raise ValueError(
                f'A quotation mark (") on line {self.done + read + 1:,} is never closed on that '
                "line, so the rows below would vanish into one cell. Delete it; if it means "
                '"as above", type the value itself.'
            ) from None
        self.done += read
        return rows

    def _swallows_rows(self, cells: list[str]) -> bool:
        """Whether a cell of several lines holds what look like rows, not a note's own lines."""
        joined = self.separator.join(cells)
        first, *later = (len(self.gap.findall(line)) + 1 for line in joined.split("\n"))
        return "\r" in joined or first >= len(cells) and max(later) >= max(len(cells), 2)
