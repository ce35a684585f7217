"""Columns of text held at their size in the file, and read as codes or as numbers."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count, islice

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.reading.grid import JOINT, STORED
from bmeg_eval.reading.names import plain_key
from bmeg_eval.reading.numbers import written_number
from bmeg_eval.reading.options import option
from bmeg_eval.reading.quick import quick_codes, quick_numbers

# Runs of cells, each joined into one string. A list of cells would take ten times the memory.
Packed = list[str]
Where = Callable[[int], str]  # names the place of a cell, for a message

NO_VALUE = {"", "?", "??", "???", "nan", "#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!"}
NO_VALUE |= {"#null!", "<na>", "---"}
GAPS = {"na", "n/a", "n.a.", "-", "--", "–", "—", "."}  # no value among numbers, but maybe a class
NO_NUMBER = {*NO_VALUE, *GAPS, "null", "none"}
_DITTO = re.compile(
    r"""[-–— ]*(["“”„〃″»]+|''|’’|′′|,,)[-–— ]*|ditto|do\.|idem|(same )?as above|[同仝]上"""
)
_OTHER = {".": ",", ",": "."}


class NotANumber(ValueError):
    """A cell of a column of numbers holds something else."""


def cells_of(column: Packed) -> Iterator[str]:
    """One cell after another."""
    return chain.from_iterable(run.split(JOINT) for run in column)


def _long_runs(column: Packed) -> Iterator[str]:
    """The same cells, in runs of about a megabyte."""
    step = 1 + 2**20 * len(column) // (1 + sum(map(len, column)))
    return (JOINT.join(column[at : at + step]) for at in range(0, len(column), step))


def to_codes(column: Packed, where: Where) -> tuple[Ints, list[str]]:
    """Row i holds `texts[codes[i]]`."""
    place: dict[str, int] = defaultdict(count().__next__)
    parts = []
    for run in _long_runs(column):
        rows, texts = quick_codes(run) or (slice(None), run.split(JOINT))
        parts.append(np.fromiter(map(place.__getitem__, texts), np.intp)[rows])
    codes = np.concatenate(parts)
    for text, code in place.items():
        if len(text) < 15 and _DITTO.fullmatch(text.strip().lower()):
            raise ValueError(
                f"{where(int(np.argmax(codes == code)))} is the ditto mark {text.strip()}. "
                "Type the value from the row above in its place."
            )
    return codes, list(place)


def to_numbers(
    column: Packed, where: Where, decimal: str | None, usual: str, missing: Collection[str] = ()
) -> Floats:
    """NaN where there is no value, or one of the words or numbers in `missing`.

    `usual` holds the decimal marks that the file may use, the likelier first; `decimal` is the
    user's own word on it. The cells must leave only one reading.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is {decimal!r}. Use "." or ",".')
    gaps = NO_NUMBER | set(map(plain_key, missing))
    size = sum(run.count(JOINT) + 1 for run in column)
    marks = decimal or usual[0] + usual[1:] * any(usual[-1] in run for run in column)
    readings = {mark: _read(column, mark, gaps) for mark in marks}
    mark = max(marks, key=lambda mark: len(readings[mark]))
    numbers, rival = readings[mark], readings.get(_OTHER[mark], np.empty(0))

    def place(at: int) -> tuple[str, str]:
        return where(at), next(islice(cells_of(column), at, None)).strip()[:40]

    if len(numbers) < size:
        spot, text = place(len(numbers))
        fix = f"Here the decimal mark is {mark!r}" if written_number(text) else "Correct it"
        raise NotANumber(
            f"{spot} is {text!r}, which is not a number. {fix}; an empty cell, or a word named "
            f"by {option('missing')}, means no value."
        )
    if len(rival) == size and (differs := (rival != numbers) & ~np.isnan(numbers)).any():
        spot, text = place(int(differs.argmax()))
        raise ValueError(
            f"{spot} is {text!r}, where the mark may set off decimals or thousands. Say whether "
            f"the decimal mark is '.' or ',' with {option('decimal')}."
        )
    numbers = without(numbers, missing)
    if any("%" in run or "％" in run for run in column):
        signed = np.fromiter(("%" in c or "％" in c for c in cells_of(column)), bool, size)
        if (signed & ~np.isnan(numbers)).any() and (bare := ~signed & (abs(numbers) > 1)).any():
            spot, text = place(int(bare.argmax()))
            raise NotANumber(
                f"{spot} is {text!r}, among numbers with a % sign. Give all of them one, or none."
            )
    return numbers


def decimal_marks(sample: Iterable[str], separator: str) -> str:
    """The marks that a file may use, judged by its separator and by cells such as 0,5."""
    usual = "," if separator == ";" else "."
    marked = {cell for cell in islice(sample, 5000) if "." in cell or "," in cell}
    fitting = (
        [mark for mark in ".," if written_number(c, mark) is not None]
        for c in marked
        if STORED not in c
    )
    shown = {marks[0] for marks in fitting if len(marks) == 1}
    if shown == {usual}:
        return usual
    return _OTHER[usual] + usual if len(shown) == 1 else usual + _OTHER[usual]


def without(numbers: Floats, missing: Collection[str]) -> Floats:
    """NaN in place of the numbers, such as -999, that stand for no value."""
    markers = [float(value) for text in missing if (value := written_number(text)) is not None]
    return np.where(np.isin(numbers, markers), np.nan, numbers) if markers else numbers


def _read(column: Packed, mark: str, gaps: set[str]) -> Floats:
    """The numbers up to the first cell that is none, with this decimal mark."""

    def is_plain(text: str) -> bool:  # `float` then agrees with the grammar, and is far quicker
        return _OTHER[mark] not in text and "_" not in text

    @lru_cache(maxsize=10_000)
    def number(cell: str) -> float | None:
        with suppress(ValueError):
            if is_plain(cell) or cell.startswith(STORED):
                return float(cell.replace(mark, "."))
        key = plain_key(cell)
        value = np.nan if key in gaps else written_number(cell.replace("\0", ""), mark)
        return None if value is None else float(value)

    parts = [np.empty(0)]
    for run in _long_runs(column):
        if (quick := quick_numbers(run, mark)) is not None:
            parts.append(quick)
            continue
        with suppress(ValueError):
            if is_plain(run):
                parts.append(np.fromiter(map(float, run.replace(mark, ".").split(JOINT)), float))
                continue
        values = list(map(number, run.split(JOINT)))
        parts.append(np.array(values[: values.index(None)] if None in values else values, float))
        if None in values:
            break
    return np.concatenate(parts)
