"""The fast path for a long run of cells: pandas reads it with no Python object for each cell."""

import csv
import io
from typing import Any

import numpy as np
import pandas as pd

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.reading.grid import JOINT, STORED, UNREADABLE

LONG = 50_000  # characters; below this, starting pandas costs more than it saves
_EXACT = 15  # pandas may round a number with more digits differently from `float`


def quick_codes(run: str) -> tuple[Ints, list[str]] | None:
    """Cell i is `texts[codes[i]]`. None if the run is short, or holds a control character."""
    if len(run) < LONG or "\0" in run or UNREADABLE in run:
        return None
    # A letter before each cell keeps pandas from reading 250.10 as a number.
    column = _parsed(f"x{run.replace(JOINT, JOINT + 'x')}".encode(), dtype="category")
    return column.cat.codes.to_numpy(), [text[1:] for text in column.cat.categories.tolist()]


def quick_numbers(run: str, mark: str) -> Floats | None:
    """The numbers, NaN for an empty cell. None unless the run is long and its cells are plain."""
    data = (run + JOINT).encode()
    if len(run) < LONG or data.translate(None, f"0123456789+-{mark}{JOINT}{STORED}".encode()):
        return None
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(JOINT))
    if np.diff(ends, prepend=-1).max() > _EXACT + 1:
        return None
    try:
        column = _parsed(data, dtype=float, decimal=mark, keep_default_na=False, na_values=[""])
    except ValueError:
        return None
    numbers: Floats = column.to_numpy()
    return numbers


def _parsed(data: bytes, **options: Any) -> Any:
    layout: Any = {"sep": UNREADABLE, "lineterminator": JOINT, "quoting": csv.QUOTE_NONE}
    return pd.read_csv(io.BytesIO(data), names=[0], skip_blank_lines=False, **layout, **options)[0]
