"""The one grammar of a written number: for cells, labels and typed answers alike."""

import re
import unicodedata
from decimal import Decimal

_SIGNS = str.maketrans("−–’", "--'")
_GRAMMAR = {
    mark: re.compile(
        rf"""([+-]?)(?=[{mark}]?\d)
        (\d*|[1-9]\d{{0,2}}(?P<gap>[{thousands} '])\d{{3}}(?:(?P=gap)\d{{3}})*)
        (?:[{mark}](\d*))?
        (?:e([+-]?\d{{1,3}}))?
        \ ?(%?)""",
        re.VERBOSE | re.IGNORECASE,
    )
    for mark, thousands in (".,", ",.")
}


def written_number(text: str, decimal: str = ".,") -> Decimal | None:
    """The number that a text spells, with its digits as written, or None if it spells none.

    `decimal` holds the decimal marks to try, in order. The other mark, a space or an apostrophe
    may group thousands. A sign, an exponent, a per cent sign and digits of any script are read.

    >>> written_number("1,234"), written_number("1,234", ",."), written_number("−12,50 %")
    (Decimal('1234'), Decimal('1.234'), Decimal('-0.1250'))
    """
    if not text.isascii():
        if any(unicodedata.category(sign) == "No" for sign in text):  # 10² is not 102
            return None
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    for mark in decimal:
        if found := _GRAMMAR[mark].fullmatch(text.strip()):
            sign, whole, gap, fraction, exponent, percent = found.groups("")
            power = int(exponent or 0) - (2 if percent else 0)
            return Decimal(f"{sign}{whole.replace(gap, '')}.{fraction}e{power}")
    return None
