"""Reading answers as people type them, apart from marking them.

Text is read only if it holds one value, however often and in whatever words it gives it.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from bmeg_eval.explanation import Explanation
from bmeg_eval.practice.arithmetic import FUNCTIONS, NEXT_ARGUMENT, Typed, is_number, work_out

MAX_TEXT, MAX_ITEMS = 300, 100

_SIGNS = str.maketrans("−–—⁄∕÷×·⋅’", "---///***'")
_COUNTING = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_SHARES = "half|third|quarter|fifth|sixth|seventh|eighth|ninth|tenth"
_LINK = "out of|of|in|over|minus|divided by"
_HALF_IN_WORDS = re.compile(
    rf"\b({_COUNTING}|{_TENS}) ({_LINK}) \d|\d ({_LINK}) ({_COUNTING}|{_TENS})\b\W*$"
)
_FUNCTION = "|".join(sorted(FUNCTIONS, key=len, reverse=True))
_NUMBERED = "top|lesson|question|class|cell|step"
_ODDS = re.compile(rf"(\b(?:{_NUMBERED}) )?(?<![\w.@-])(\d[\d.]*)(?::| : | to )(\d[\d.]*)$", re.I)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(math|np|numpy)\.", ""),
        (r"^\*+|\*+$", ""),
        (r"\*\*", "^"),
        (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"),
        (r"\\(times|cdot)\b", "*"),
        (r"\\%", "%"),
        (r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)"),
        (r"\[", "("),
        (r"\]", ")"),
        (r"[-=]>|→", "="),
        (r"<-+ ?(?=[a-z])|←", " "),  # 0.75 <- my answer
        (r"(= ?[-\d./%]+) ?[<>][^=]*$|(?<=[\d%]) \([<>][^()]*\)", r"\1"),  # p = 0.4 > alpha
        (r"(?<=\d)[ ,(]*(p ?)?[<>] ?0?\.05\b.*", ""),  # a p-value's verdict
        (r" \(?(to )?\d (s\.? ?f|d\.? ?p|sig|decimal)[a-z. ]*\)?", ""),  # to 3 s.f.
        (r"^\d\d% (?=(ci|wilson|lower|upper)\b)", ""),
        (r"\b(rouge|bleu)-(?=\d)", r"\1"),
        (r"∛|\b(cube|cubic|third|3rd) root( of)?\b", " cbrt "),
        (r"∜|\b(fourth|4th) root( of)?\b", " fourthroot "),
        (r"√|\b(square )?root( of)?\b", " sqrt "),
        (r"\be ?\^ ?(-?[\d.]+)", r"exp(\1)"),
        (r"\be ?\^", "exp"),
        (r"per ?cent\b|pct\b", "%"),
        (r"\b(minus|negative) (?=[\d.])", "-"),
        (r"(\b[a-z]{1,2})?\$|[€£¥\"“”`]", ""),
        (r"(?<![\d.,])([1-9]\d{0,2}) (\d{3})(?: (\d{3}))?(?![\d/])", r"\1\2\3"),
        (r"(?<![\d.,/])(\d+) (\d+/\d+)", r"(\1+\2)"),
        (r"(?<=\d) (?:[a-z]+ )?(?:out of|of|in|over|divided by) (?:the )?(?=\d)", "/"),
        (r"(?<=[\d)]) ?(?:x|times) ?(?=[\d(])", "*"),
        (r"\*10(-\d+)$", r"*10^\1"),  # its raised figures were lost in copying
        (r"(?<=\d) ?[^\W\d]+/[^\W\d]+\.?$", ""),  # mg/dL
        (r"(\d+) ?(?:choose|c) ?(\d+)|\bc ?\((\d+), ?(\d+)\)", r"comb(\1\3,\2\4)"),
        (r"\b((?:max|min|comb)\([^(),]*),", rf"\1{NEXT_ARGUMENT}"),
        (rf"(?<=[\w%]) \((?![^()]*(?:{_FUNCTION}|\bor\b))[^()]*[a-z][^()]*\)", " "),  # a remark
        (r"(?<=[\d%]) \(([^()]*\d[^()]*)\)\W*$", r"; \1"),  # 0.65 (65%)
        (rf"\b(at|{_NUMBERED}) \d+\b(?=.*[=:]|.* is )", r"\1"),  # recall at 3
        (r"\b(is|equals)\b|[≈≃~:]", "="),
    ]
]
_TOKEN = re.compile(
    rf"""\d+-[a-z]{{3,}}                                  # 1-gram
    |(?:\d+(?:[.,']\d+)*|(?<![\w)])[.,]\d+)(?:e[+-]?\d+)?
    |(?:{_FUNCTION})(?=\ ?[\d(.])
    |[^\W\d]\w*(?:@\w+|-[^\W\d]\w*|-\d(?=\ ?=))*     # F1, recall@3, p-value, top-1
    |\S""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.([0-9]{1,20}))?")
_MATHS = {*FUNCTIONS, *"+-*/^%()", NEXT_ARGUMENT}
_CHANGES_THE_VALUE = re.compile(
    r"\b(not|isn't|twice|doubled?|halved|squared|cubed|hundred|thousand|million|cm)\b"
    r"|[±≠‰]|!=|[<>](?!=)|\b(less|fewer|more|greater) than\b|\dk\b|\d.* below the|th +sqrt"
    rf"|\b(inverse|reciprocal|complement|square|cube|{_SHARES})s? of -?[\d.]"
    rf"|\b(?!(?:{_FUNCTION})\()[a-z]{{3,}}\([-\d.]+\)(?!.*=)"  # a function that is not known here
)


def as_saved(answer: Any, depth: int = 0) -> Any:
    """The answer in JSON's types. A blank is None, and whatever makes no sense is False."""
    if isinstance(answer, Explanation):
        answer = answer.value
    if answer is None or answer is ...:
        return None
    if isinstance(answer, str):
        if len(answer) > MAX_TEXT:
            return False
        text = answer.strip().encode("utf-8", "replace").decode()
        return None if text in ("", "...", "…") else text
    if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
        size: Any = abs(answer.item() if isinstance(answer, np.generic) else answer)
        if not size < 1e300:  # NaN too
            return False
        return int(float(answer)) if float(answer).is_integer() else float(answer)
    if hasattr(answer, "__array__") and np.size(answer) <= MAX_ITEMS and depth < 3:
        return as_saved(np.asarray(answer).tolist(), depth + 1)
    if isinstance(answer, list | tuple | Mapping) and len(answer) <= MAX_ITEMS and depth < 3:
        items = answer.values() if isinstance(answer, Mapping) else answer
        saved = [as_saved(item, depth + 1) for item in items]
        if saved and all(item is None for item in saved):
            return None
        if isinstance(answer, Mapping):
            return dict(zip((str(as_saved(key, 3)) for key in answer), saved, strict=True))
        return saved
    return False


def tidy_text(text: str) -> str:
    """Lower case, single spaces, and the ordinary forms of signs and digits."""
    text = re.sub(r"(?<![\d.])0·(?=\d)", "0.", text)  # a raised decimal point
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text))
    return " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).casefold().split())


def read_number(saved: Any, *, whole: bool = False) -> float | None:
    """One number, or None. Where a count is expected, "1,225" is over a thousand."""
    typed = read_typed(saved, thousands=whole)
    return None if typed is None else typed.value


def read_typed(saved: Any, *, thousands: bool = False) -> Typed | None:
    """One number and how finely it was given, or None.

    >>> read_typed("Precision = 2 out of 50, or about 4%")
    Typed(value=0.04, place=0.0)
    """
    if isinstance(saved, list) and len(saved) == 1:
        return read_typed(saved[0], thousands=thousands)
    if isinstance(saved, str | int | float) and (plain := _PLAIN.fullmatch(str(saved))):
        return Typed(float(saved), 10.0 ** -len(plain[1] or ""))  # most answers, ten times as fast
    if isinstance(saved, int | float) and not isinstance(saved, bool):
        return work_out([repr(saved)], thousands=False) if abs(saved) < 1e300 else None
    if not isinstance(saved, str) or len(saved) > MAX_TEXT:
        return None
    text = _in_figures(tidy_text(saved))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if _CHANGES_THE_VALUE.search(text):
        return None
    *working, result = [side for side in text.split("=") if re.search(r"(?<![a-z])\d", side)] or [
        ""
    ]
    values = [work_out(run, thousands=thousands) for run in _runs(result)]
    if not values or None in values:
        return None
    for side in working:  # a name or a formula is passed over, but arithmetic must agree
        if re.match(r"\W*(\d[\d.,]*|[^a-z]*)(\s|$)", side) or " or " in side:
            steps = [work_out(run, thousands=thousands) for run in _runs(side)]
            values += [] if None in steps else steps
    return _one_value([value for value in values if value], percent="%" in result)


def odds_as_fraction(saved: Any) -> Any:
    """3:7 as 3/7. For a share this would be a guess, so only what is no share may use it."""
    if not isinstance(saved, str):
        return saved
    return _ODDS.sub(lambda odds: odds[0] if odds[1] else f"{odds[2]}/{odds[3]}", saved)


def _in_figures(text: str) -> str:
    """Numbers in words, unless they only stand beside figures: "three quarters" is 3/4."""
    if re.search(r"(?<![a-z])\d", text) and not _HALF_IN_WORDS.search(text):
        return text
    text = text.replace("fourth", "quarter")
    for at, word in enumerate(_COUNTING.split("|")):
        text = re.sub(rf"\b{word}\b", str(at), text)
    for at, word in enumerate(_TENS.split("|"), 2):
        text = re.sub(rf"\b{word}\b", f"{at}0", re.sub(rf"\b{word}[ -](?=\d\b)", str(at), text))
    for parts, word in enumerate(_SHARES.split("|"), 2):
        text = re.sub(rf"(?<=\d)[ -]{word}s?\b", f"/{parts}", text)
        text = re.sub(rf"^(a )?{word}$", f"1/{parts}", text)
    return text


def _runs(text: str) -> Iterator[list[str]]:
    """Each stretch of arithmetic between the words. One that a word cuts short stays unsound."""
    run: list[str] = []
    if re.search(r"[^\W\d]\w*(?<!\d) - \d", text):
        yield []  # a dash, or a minus sign?
    for token in [*_TOKEN.findall(text), "."]:
        if token in _MATHS or is_number(token):
            run.append(token)
        else:
            if any(map(is_number, run)) or set(run) - {"(", ")", "-", "%"}:
                yield run
            run = []


def _one_value(values: list[Typed], *, percent: bool) -> Typed | None:
    """The most exact of several ways of giving a value, if they are all the same value."""
    given = values[0]
    for other in values[1:]:
        if percent and _alike(given, Typed(other.value / 100, other.place / 100)):
            continue  # 2/52 × 100 = 3.85%
        if not _alike(given, other):
            return None
        given = min(given, other, key=lambda typed: typed.place)
    return given


def _alike(first: Typed, second: Typed) -> bool:
    place = max(first.place, second.place)  # decimals may be cut off, but 3 is never 2.33
    allowed = max(place if place < 1 else place / 2, 0.002 * abs(first.value)) + 1e-12
    return abs(first.value - second.value) <= min(allowed, 0.3 * abs(first.value) + 1e-12)


def read_several(saved: Any, names: Sequence[str], thousands: bool = False) -> list[Typed] | None:
    """A number for each name: a list, a table read row by row, text, or a dict."""
    if isinstance(saved, str):
        text = tidy_text(saved).strip("\"'.").removeprefix("np.").removeprefix("array")
        saved = _by_name(text, [tidy_text(name) for name in names]) or _items(text)
    if isinstance(saved, dict):
        by_name = {tidy_text(name): value for name, value in saved.items()}
        saved = [by_name.get(tidy_text(name)) for name in names]
    if not isinstance(saved, list):
        return None
    flat = [item for row in saved for item in (row if isinstance(row, list) else [row])]
    values = [value for item in flat if (value := read_typed(item, thousands=thousands))]
    return values if len(values) == len(flat) == len(names) else None


def _items(text: str) -> list[str]:
    text = re.sub(r" ?/ ?", "/", re.sub(r",? and ", ", " if ", " in text else " ", text))
    # With semicolons or bare spaces between the numbers, a comma is a decimal comma.
    spaced = ";" in text or (" " in text and ", " not in text and "[" not in text)
    return re.findall(r"[^\s;()\[\]]+" if spaced else r"[^\s,()\[\]]+", text)


def _by_name(text: str, names: list[str]) -> dict[str, str]:
    """From "TP = 2, FN = 3", or "2 TP and 3 FN", or "TP, FN = 2, 3"."""
    if not all(names):
        return {}
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pieces = re.split(rf"(?<![^\W\d])({any_name})(?:s|ing|ed)?\b", text)
    found, between = pieces[1::2], pieces[::2]
    if found and not re.search(r"\d", "".join(between[:-1])):
        return dict(zip(found, _items(between[-1].lstrip(" )]=:")), strict=False))
    if re.search(r"\d", between[0]) and not re.search("[=:]", between[0]):
        return dict(zip(found, (text.strip(" ,;([{") for text in between), strict=False))
    values = (re.split(r"[a-z]\w* ?[=:]", text)[0].strip(" ,;)]}") for text in between[1:])
    return dict(zip(found, values, strict=True))
