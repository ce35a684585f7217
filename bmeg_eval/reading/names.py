"""Matching names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Hashable

from bmeg_eval._shared.arithmetic import listed

_INVISIBLE = re.compile(r"[\0\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def tidy(text: str) -> str:
    """Text as it looks: no invisible characters or outer spaces, and one form of each accent."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()


def plain_key(text: object) -> str:
    """What is left of a name without its letter case, stray spaces and invisible characters."""
    return " ".join(unicodedata.normalize("NFKC", tidy(str(text))).casefold().split())


def position(name: Hashable, names: list[str]) -> int:
    """Where a column stands, whatever its letter case or stray spaces."""
    found = [at for at, each in enumerate(names) if each == str(name)]
    keys, wanted = [] if found else list(map(plain_key, names)), plain_key(name)
    found = found or [at for at, key in enumerate(keys) if key == wanted]
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are called {name!r}. Give each its own name.")
    if not found:
        close = difflib.get_close_matches(wanted, keys, n=1)
        guess = f" Did you mean {names[keys.index(close[0])]!r}?" if close else ""
        real = listed([each for each in names if each], 40)
        raise ValueError(f"There is no column {name!r}.{guess} The columns are {real}.")
    return found[0]
