"""The ways in which the metrics cut a text into tokens. The choice changes the score."""

import re
import string
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from bmeg_eval._shared.inputs import one_of

Tokenizer = Callable[[str], list[str]] | Callable[[str], str]

_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ALWAYS_ALONE = "".join(sorted(set(string.punctuation) - set("'.,-")))
_RULES_13A = [
    (re.compile(f"([{re.escape(_ALWAYS_ALONE)}])"), r" \1 "),
    (re.compile(r"([^0-9])([.,])"), r"\1 \2 "),  # so that 3.5 and 1,000 stay whole
    (re.compile(r"([.,])([^0-9])"), r" \1 \2"),
    (re.compile(r"([0-9])(-)"), r"\1 \2 "),
]


def tokenizer(name: str) -> Tokenizer:
    """The function behind BLEU's `tokenize` option."""
    one_of("tokenize", name, ["whitespace", "13a"])
    return words_13a if name == "13a" else str.split


def words_13a(text: str) -> list[str]:
    """Words and punctuation, by the rules of the NIST scoring script mteval-v13a."""
    text = text.rstrip()
    for markup, plain in _MARKUP.items():
        text = text.replace(markup, plain)
    return " ".join(map(_spaced_13a, text.split())).split()


@lru_cache(maxsize=2**16)
def _spaced_13a(word: str) -> str:
    word = f" {word} "
    for pattern, spaced in _RULES_13A:
        word = pattern.sub(spaced, word)
    return word


def rouge_words(text: str) -> list[str]:
    """Lower-case runs of letters and digits, with their accents and vowel signs, in any script."""
    if text.isascii():
        return re.findall("[a-z0-9]+", text.lower())
    return "".join(map(_in_a_word, text.lower())).split()


@lru_cache(maxsize=2**16)
def _in_a_word(character: str) -> str:
    if character in "\u200c\u200d":  # these shape the letters of Persian and Indian words
        return ""
    return character if unicodedata.category(character)[0] in "LNM" else " "


def characters(text: str) -> str:
    """The characters, without any whitespace."""
    return "".join(text.split())


def chrf_words(text: str) -> list[str]:
    """Words, each with at most one punctuation mark split from its end or else its start."""
    tokens = []
    for word in text.split():
        if len(word) > 1 and word[-1] in string.punctuation:
            tokens += [word[:-1], word[-1]]
        elif len(word) > 1 and word[0] in string.punctuation:
            tokens += [word[0], word[1:]]
        else:
            tokens.append(word)
    return tokens
