"""Reading cells as numbers, whichever decimal mark they use."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

NO_NUMBER = frozenset({"", "?", "??", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none"})
_OTHER = {".": ",", ",": "."}
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
_SPACED = re.compile(r"[+-]?\d{1,3}([ '’]\d{3})+([.,]\d+)?")


class AmbiguousNumber(ValueError):
    """A number such as 1,234 that two conventions read differently."""


def to_numbers(
    cells: NDArray[Any], where: Callable[[int], str], decimal: str | None = None, usual: str = "."
) -> NDArray[np.float64]:
    """A flat array of text as numbers, NaN where there is none.

    `where` names a position for a message. `usual` is the decimal mark that goes with the
    file's separator; `decimal` is the user's own word on it.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is {decimal!r}. Use "." or ",".')
    if (decimal or usual) == "." and "_" not in "".join(cells):  # Python reads 1_2 as 12
        try:
            return cells.astype(np.float64)
        except ValueError:
            pass
    codes, distinct = pd.factorize(cells)
    texts = [text if text.isascii() else _plain(text) for text in distinct]

    def place(at: int) -> str:
        return f"{where(int(np.argmax(codes == at)))} is {distinct[at][:40]!r}"

    mark = decimal or _decimal_mark(texts, usual, place)
    numbers = np.empty(len(texts))
    for at, text in enumerate(texts):
        try:
            numbers[at] = _number(text, mark)
        except ValueError:
            fix = f"Here the decimal mark is {mark!r}" if _OTHER[mark] in text else "Correct it"
            raise ValueError(
                f"{place(at)}, which is not a number. {fix}; an empty cell means no value."
            ) from None
    return numbers[codes]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")


def _decimal_mark(texts: list[str], usual: str, place: Callable[[int], str]) -> str:
    """The usual mark if it occurs, or else the other one if it cannot be marking thousands."""
    other = _OTHER[usual]
    marked = [at for at, text in enumerate(texts) if other in text and text != "."]
    if not marked:
        return usual
    both = next((texts[at] for at in marked if usual in texts[at]), None)
    if both:
        return max(".,", key=both.rfind)
    if any(usual in text and not _GROUPED[usual].fullmatch(text) for text in texts if text != "."):
        return usual
    if not all(_GROUPED[other].fullmatch(texts[at]) for at in marked):
        return other
    if any(texts[at].count(other) > 1 for at in marked):
        return usual
    raise AmbiguousNumber(
        f"{place(marked[0])}, where {other!r} may mark decimals or thousands. Say which mark is "
        'the decimal one: decimal="." or "," in Python, --decimal on the command line.'
    )


def _number(text: str, mark: str) -> float:
    if text.lower() in NO_NUMBER:
        return np.nan
    if text.endswith("%"):
        return _number(text[:-1].rstrip(), mark) / 100
    thousands = _OTHER[mark]
    if thousands in text and _GROUPED[thousands].fullmatch(text.partition(mark)[0]):
        text = text.replace(thousands, "")
    elif _SPACED.fullmatch(text):
        text = re.sub("[ '’]", "", text)
    if thousands in text or "_" in text:
        raise ValueError(text)
    return float(text.replace(",", "."))
