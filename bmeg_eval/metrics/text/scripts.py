"""What the writing systems need before a text can be cut into words."""

import re
import unicodedata

from bmeg_eval._shared.arithmetic import listed

_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff]")
# Scripts that put no spaces between words, and the share of a syllable in each character.
_UNSPACED = {
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af": 1.0,  # Chinese characters
    "\u3040-\u30ff\uff66-\uff9f": 0.6,  # Japanese kana
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff": 0.4,  # Thai, Lao, Tibetan, Burmese, Khmer
}
_ANY = re.compile(f"[{''.join(_UNSPACED)}]")
_SEGMENTED = re.compile(rf"{_ANY.pattern}\s+{_ANY.pattern}")
_SHARES = [(re.compile(f"[{script}]"), share) for script, share in _UNSPACED.items()]


def as_it_reads(text: str) -> str:
    """One spelling for texts that look the same: composed accents, and nothing invisible."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\u200b", " "))


def refuse_unspaced(texts: list[str], name: str) -> None:
    """A sentence without spaces would count as one word, wholly right or wholly wrong."""
    suspects = [text for text in texts if not text.isascii() and _ANY.search(text)]
    is_segmented = 2 * sum(bool(_SEGMENTED.search(text)) for text in suspects) > len(suspects)
    too_long = 8 if is_segmented else 4  # syllables in a word
    for text in suspects:
        words = text.split()
        sizes = (_syllables(word) for word in words if len(word) >= too_long)
        phrases = [size for size in sizes if size >= too_long]
        if sum(phrases) > 2 * (len(words) - len(phrases)):
            raise ValueError(
                f"{name} has {listed([text])}, with no spaces between its words, as in Chinese, "
                "Japanese or Thai. Cut it with a word segmenter, or score characters by passing "
                '" ".join(text) for every text. chrf needs no spaces.'
            )


def _syllables(word: str) -> float:
    return sum(share * len(script.findall(word)) for script, share in _SHARES)
