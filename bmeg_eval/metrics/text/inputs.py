"""Checks on texts, and on the numbers that come with them."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, listed
from bmeg_eval._shared.inputs import (
    as_column,
    as_numbers,
    check_paired,
    is_missing,
    whole_number,
)
from bmeg_eval.metrics.text.scripts import as_it_reads, refuse_unspaced

Texts = Any  # a list, array or column of strings
References = Any  # for each hypothesis, one string or a list of them

MAX_ORDER = 100


@dataclass(frozen=True)
class Corpus:
    """Hypotheses, and all their references in one flat list."""

    hypotheses: list[str]
    references: list[str]
    owner: Ints  # for each reference, the position of its hypothesis


def as_texts(values: Texts, name: str, *, spaced: bool = True) -> list[str]:
    """One string per entry. Unless `spaced` is False, spaces must part its words."""
    texts = _entries(values, name)
    if not all(isinstance(text, str) for text in texts):
        at, text = next(item for item in enumerate(texts) if not isinstance(item[1], str))
        if _is_list(text):
            raise ValueError(
                f"{name} has a list at position {at}, but needs one string there. "
                'If it holds the words of a sentence, pass " ".join(words).'
            )
        what = "a missing value" if is_missing(text) else listed([text])
        raise ValueError(
            f'{name} has {what} at position {at}. Pass strings, with "" for an empty text.'
        )
    texts = [text if text.isascii() else as_it_reads(text) for text in texts]
    if spaced:
        refuse_unspaced(texts, name)
    return texts


def read_corpus(
    references: References, hypotheses: Texts, *, spaced: bool = True, rated: bool = False
) -> Corpus:
    """Hypotheses that each have one reference or several. A blank that is `rated` is no padding."""
    groups = _entries(references, "references")
    texts = as_texts(hypotheses, "hypotheses", spaced=spaced)
    check_paired(references=references, hypotheses=hypotheses)
    if not any(map(_is_list, groups)):
        return Corpus(texts, as_texts(groups, "references", spaced=spaced), np.arange(len(texts)))
    groups = [group if _is_list(group) else [group] for group in groups]
    groups = [
        as_texts(group if rated else _unpadded(group), f"references[{at}]", spaced=False)
        for at, group in enumerate(groups)
    ]
    flat = list(chain.from_iterable(groups))
    if spaced:
        refuse_unspaced(flat, "references")
    single_words = len(flat) > 2 * len(texts) and all(len(text.split()) == 1 for text in flat)
    if single_words and 2 * sum(len(text.split()) > 2 for text in texts) >= len(texts):
        raise ValueError(
            "Every reference is a single word: a list is read as alternative references, not as "
            'the words of one. If these are words, pass " ".join(words).'
        )
    return Corpus(texts, flat, np.repeat(np.arange(len(texts)), list(map(len, groups))))


def _unpadded(group: Any) -> Any:
    """A blank beside other references only fills a table, and would undo BLEU's brevity penalty."""
    kept = [
        t for t in group if (t.strip() if isinstance(t, str) else _is_list(t) or not is_missing(t))
    ]
    return kept or group


def as_order(name: str, value: int, minimum: int = 1) -> int:
    """The length of an n-gram."""
    if whole_number(name, value, minimum) > MAX_ORDER:
        raise ValueError(f"{name} is {value!r}. Use at most {MAX_ORDER}; 1 to 6 are usual.")
    return int(value)


def as_order_weights(weights: ArrayLike | None, max_order: int) -> Floats:
    """The weight of each n-gram length, equal unless given."""
    orders = as_order("max_order", max_order)
    if weights is None:
        return np.full(orders, 1 / orders)
    given = as_numbers(weights, "weights")
    if len(given) != orders or given.min() <= 0 or not np.isclose(given.sum(), 1):
        raise ValueError(
            f"weights is {listed(given.tolist())}. Pass {orders} numbers above 0 that add up "
            "to 1, or lower max_order to leave the longer n-grams out."
        )
    return given


def as_groups(values: Any, name: str) -> tuple[Floats, Ints]:
    """The numbers of all the lists, end to end.

    The second array says which list each is from.
    """
    groups = _entries(values, name)
    for at, group in enumerate(groups):
        if not _is_list(group) or not len(group):
            raise ValueError(f"{name}[{at}] is {listed([group])}. Pass a list of numbers for each.")
    numbers = as_numbers(list(chain.from_iterable(groups)), f"{name}, read as one list,")
    return numbers, np.repeat(np.arange(len(groups)), list(map(len, groups)))


def as_ratings(reference_weights: Any, corpus: Corpus) -> Floats:
    """One rating from -1 to 1 for each reference."""
    ratings, owner = as_groups(reference_weights, "reference_weights")
    if not np.array_equal(owner, corpus.owner):
        raise ValueError(
            "reference_weights does not have the shape of references. "
            "Pass one list per hypothesis, with one number per reference."
        )
    if np.abs(ratings).max() > 1:
        raise ValueError("reference_weights goes outside -1 to 1. Rescale the ratings.")
    if len(unrated := np.setdiff1d(owner, owner[ratings > 0])):
        raise ValueError(
            f"reference_weights[{unrated[0]}] has no rating above 0. "
            "Give each hypothesis at least one good reference."
        )
    return ratings


def as_log_probs(values: ArrayLike, name: str) -> Floats:
    """Natural logarithms of probabilities; -inf stands for a probability of 0."""
    logs = as_numbers(values, name, allow_empty=True, allow_inf=True)
    if logs.size and logs.max() > 1e-6:
        raise ValueError(
            f"{name} is {logs.max():g} at position {logs.argmax()}, but the logarithm of a "
            "probability is at most 0. Pass np.log(probabilities), or minus the losses."
        )
    return logs


def _entries(values: Any, name: str) -> list[Any]:
    if isinstance(values, str):
        raise ValueError(f"{name} is one string. Put it in a list: [{listed([values])}].")
    if isinstance(values, list | tuple) and values:
        return list(values)
    table = getattr(values, "ndim", 1) == 2 and len(values) and values.shape[1] > 1
    entries: list[Any] = (np.asarray(values) if table else as_column(values, name)).tolist()
    return entries


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
