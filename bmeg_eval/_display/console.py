"""Text for a console or pipe that lacks some characters, as Windows' cp1252 does."""

import codecs
import sys

STAND_INS = "bmeg_eval.stand_ins"  # the name of an error handler for any encoding
_PLAIN = {
    **{"✓": "+", "✗": "x", "○": "o", "∞": "inf", "…": "...", "−": "-", "–": "-", "×": "*"},
    **{"·": ".", "≤": "<=", "≥": ">=", "≈": "~", "→": "->", "√": "sqrt", "²": "^2", "±": "+/-"},
    **{"“": '"', "”": '"', "‘": "'", "’": "'"},
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return _PLAIN.get(letter) or ascii(letter)[1:-1], error.start + 1


codecs.register_error(STAND_INS, _stand_in)


def for_console(text: str) -> str:
    """The text as `print` can show it: our signs in ASCII, and other letters by their codes."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, STAND_INS).decode(encoding)
