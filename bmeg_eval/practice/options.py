"""Which option a student means: by its letter, its words, or both."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby

from bmeg_eval.practice.reading import read_number, tidy_text

_LEAD = re.compile(
    r"^\W*((i (think|choose|pick)|it'?s|it is|you get|my|the|answer|option|choice|is|答案)\b\W*)+"
)
_LETTER = re.compile(r"(?<!not )(?<![\w'])(a(?! (?!and |or )\w)|[b-z])(?![\w'])")  # not "a model"
_FILLER = {
    "the",
    "a",
    "an",
    "of",
    "it",
    "its",
    "is",
    "to",
    "and",
    "for",
    "in",
    "s",
    "score",
    "that",
}
_SAME = {"sensitivity": "recall", "ppv": "precision", "averaged": "average", "avg": "average"}


def read_option(typed: str, options: Mapping[str, str]) -> str | None:
    """The letter of the one option that this text names, if there is just one.

    >>> options = {"A": "The recall", "B": "The adjusted Rand index"}
    >>> [read_option(text, options) for text in ("(a)", "A. recall", "ARI", "B. recall", "A or B")]
    ['A', 'A', 'B', None, None]
    """
    alone = bare(typed).removeprefix("option ")
    if alone.upper() in options:  # even if another option's text is this letter, as a base may be
        return alone.upper()
    for letter, text in options.items():
        if alone in (bare(text), bare(f"{letter} {text}")):
            return letter
    typed = re.sub(r"(?<=^[a-z]) (since|as)\b", " because", _LEAD.sub("", tidy_text(typed)))
    typed = re.sub(r"(?<=^[a-z]) only$", "", typed)
    found = re.fullmatch(r"\W*([a-z])(\W*$| ?[-.):,=(]| because | )(.*)", typed)
    if not found or (letter := found[1].upper()) not in options:
        return _only(_described(typed, options))
    rest, named = found[3], _described(found[3], options)
    if found[2] == " ":  # "A larger K" begins with no letter
        if whole := _described(typed, options, filler=set()):
            return _only(whole)
        return letter if letter in named else None
    if named:
        return letter if letter in named else None
    hedges = found[2] != " because " and not rest.strip().startswith("because")
    others = {other.upper() for other in _LETTER.findall(rest)} & options.keys() - {letter}
    return None if hedges and (others or re.match(r"\W*or\b", rest)) else letter


def _only(letters: list[str]) -> str | None:
    return letters[0] if len(letters) == 1 else None


def bare(text: str) -> str:
    """Without the brackets and stops that people put round a letter."""
    return " ".join(re.sub(r"[()\[\]:'\"`]|\.(?!\d)", " ", tidy_text(text)).split())


def _words(text: str, filler: set[str]) -> list[str]:
    words = re.findall(r"(?:(?<!\S)-)?\d+(?:[./]\d+)*%?|\w+", tidy_text(text))
    same = (_SAME.get(word, word) for word in words if word not in filler)
    return [word for word, _ in groupby(same)]  # precision (PPV)


def _described(typed: str, options: Mapping[str, str], filler: set[str] = _FILLER) -> list[str]:
    """The options that the words fit, by the strictest test that any of them passes."""
    words = _words(typed, filler)
    if all(re.fullmatch("[a-z]|not|or", word) for word in words):
        return []
    value = read_number(typed)

    def in_order(option: list[str]) -> bool:
        rest = iter(option)
        return all(word in rest for word in words)

    tests: list[Callable[[list[str]], bool]] = [
        lambda option: "".join(option) == "".join(words),
        lambda option: len(option) == 1 and _near(value, read_number(option[0])),
        lambda option: f" {' '.join(words)} " in f" {' '.join(option)} ",
        lambda option: _abbreviates(words, option) or _abbreviates(option, words),
        in_order,
    ]
    if words in ([str(at + 1)] for at in range(len(options))):
        del tests[2:]  # 1 may mean the first option, and not one that mentions 1
    each = {letter: _words(text, filler) for letter, text in options.items()}
    fitting = ([letter for letter, option in each.items() if test(option)] for test in tests)
    return next(filter(None, fitting), [])


def _near(first: float | None, second: float | None) -> bool:
    return first is not None and second is not None and abs(first - second) <= 0.011 * abs(second)


def _abbreviates(short: list[str], long: list[str]) -> bool:
    initials = "".join(word[0] for word in long)
    return len(short) == 1 < len(long) and (
        short[0] == initials or (len(short[0]) > 2 and initials.startswith(short[0]))
    )
