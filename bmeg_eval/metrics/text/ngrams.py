"""Counting the n-grams (runs of n tokens) that texts share.

`mark_ngrams` does it plainly, for one sentence. The rest does the same for a whole corpus at
once, by giving each n-gram a number and sorting the numbers.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Ints
from bmeg_eval.metrics.text.inputs import Corpus
from bmeg_eval.metrics.text.tokens import Tokenizer

Tokens = Sequence[str]


def ngrams_of(tokens: Tokens, n: int) -> list[tuple[str, ...]]:
    """Every run of n tokens, in order."""
    return [tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1)]


def mark_ngrams(
    references: Sequence[Tokens], hypothesis: Tokens, n: int
) -> list[tuple[tuple[str, ...], bool]]:
    """Each n-gram of the hypothesis, and whether it matches.

    An n-gram matches only as many times as it occurs in one reference: its count is clipped.

    >>> mark_ngrams([["no", "pain"]], ["no", "no"], 1)
    [(('no',), True), (('no',), False)]
    """
    unused: Counter[tuple[str, ...]] = Counter()
    for reference in references:
        unused |= Counter(ngrams_of(reference, n))
    marked = []
    for ngram in ngrams_of(hypothesis, n):
        marked.append((ngram, unused[ngram] > 0))
        unused[ngram] -= 1
    return marked


class Tally(NamedTuple):
    """One row for each n-gram of each text, sorted by n-gram and then by text."""

    ngram: Ints
    text: Ints
    times: Ints
    opening: Ints  # the n-grams of the first text, in its own order


class Matched(NamedTuple):
    """What was counted for the first text alone, so that it can be shown word by word."""

    opening: Ints
    ngram: Ints
    reference: Ints
    times: Ints


class Shared(NamedTuple):
    """One row for each n-gram that a reference shares with its hypothesis."""

    ngram: Ints  # equal, and adjacent, for one n-gram of one hypothesis
    reference: Ints
    times: Ints  # the smaller of the two counts


class Comparison(NamedTuple):
    """What a corpus's hypotheses share with their references."""

    hypothesis_length: Ints
    reference_length: Ints
    shared: Iterator[Shared]  # for n = 1, 2, ...
    first: Tokens  # the first hypothesis
    matched: list[Matched]  # grows as `shared` is read


def lengths(texts: Sequence[Tokens]) -> Ints:
    """The number of tokens in each text."""
    return np.fromiter(map(len, texts), np.intp, len(texts))


def ngram_totals(length: Ints, max_order: int) -> Ints:
    """The number of n-grams in each text (rows) for each n (columns)."""
    return np.maximum(length[:, None] - np.arange(max_order), 0)


def run_starts(values: NDArray[Any]) -> Ints:
    """Where each run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return np.flatnonzero(starts)


def tallies(texts: Sequence[Tokens], max_order: int) -> Iterator[Tally]:
    """The counts of every text's n-grams, for n from 1 to `max_order`."""
    length, token = lengths(texts), _numbered(texts)
    kinds, text_bits = int(token.max(initial=0)) + 1, len(texts).bit_length()
    text = np.repeat(np.arange(len(texts)), length)
    room = np.repeat(length.cumsum(), length) - np.arange(len(token))  # tokens left in the text
    ngram = np.zeros_like(token)
    for n in range(1, max_order + 1):
        # An n-gram's number is that of its first n - 1 tokens, with one more digit.
        ngram = _with_room(ngram[: len(token[n - 1 :])], kinds) * kinds + token[n - 1 :]
        ngram = _with_room(ngram, 1 << text_bits)
        keys = (ngram << text_bits | text[: len(ngram)])[room[: len(ngram)] >= n]
        keys.sort()
        starts = run_starts(keys)
        rows = keys[starts]
        times = np.diff(starts, append=len(keys))
        opening = ngram[: max(length[0] - n + 1, 0)].copy()
        yield Tally(rows >> text_bits, rows & (1 << text_bits) - 1, times, opening)


def compare(corpus: Corpus, split: Tokenizer, max_order: int) -> Comparison:
    """Match the n-grams of each hypothesis with those of each of its references."""
    hypotheses: list[Tokens] = [split(text) for text in corpus.hypotheses]
    references: list[Tokens] = [split(text) for text in corpus.references]
    # Each hypothesis goes just before its references, so that its rows of a tally do too.
    owner = np.concatenate([np.arange(len(hypotheses)), corpus.owner])
    order = np.argsort(owner, kind="stable")
    texts = hypotheses + references
    counted = tallies([texts[at] for at in order.tolist()], max_order)
    matched = []

    def shared(tally: Tally) -> Shared:
        rows = _shared(tally, owner[order], order - len(hypotheses))
        own = np.flatnonzero(rows.reference < np.searchsorted(corpus.owner, 1))
        row, reference, times = (column[own] for column in rows)
        matched.append(Matched(tally.opening, tally.ngram[row], reference, times))
        return rows

    return Comparison(
        lengths(hypotheses), lengths(references), map(shared, counted), hypotheses[0], matched
    )


def overlaps(corpus: Corpus, compared: Comparison) -> NDArray[Any]:
    """Three tables, of references by n: the n-grams in its hypothesis, in it, and in both."""
    hypothesis_length, reference_length, shared, *_ = compared
    both = [np.bincount(rows.reference, rows.times, len(corpus.references)) for rows in shared]
    max_order = len(both)
    return np.array(
        [
            ngram_totals(hypothesis_length[corpus.owner], max_order),
            ngram_totals(reference_length, max_order),
            np.reshape(both, (max_order, len(corpus.references))).T,
        ]
    )


def best_references(corpus: Corpus, score: NDArray[Any]) -> Ints:
    """For each hypothesis, its reference with the highest score (the first, on a tie)."""
    return np.lexsort((-score, corpus.owner))[run_starts(corpus.owner)]


def _shared(tally: Tally, owner: Ints, reference: Ints) -> Shared:
    """`owner` and `reference` describe each text; `reference` is negative for a hypothesis."""
    ngram, text, times, _ = tally
    sentence = owner[text]
    continues = (ngram[1:] == ngram[:-1]) & (sentence[1:] == sentence[:-1])
    later = np.flatnonzero(continues) + 1
    # The row before a run of consecutive later rows is the first of its n-gram and sentence.
    runs = run_starts(later - np.arange(len(later)))
    first = np.repeat(later[runs] - 1, np.diff(runs, append=len(later)))
    in_hypothesis = reference[text[first]] < 0
    first, later = first[in_hypothesis], later[in_hypothesis]
    return Shared(first, reference[text[later]], np.minimum(times[first], times[later]))


def _numbered(texts: Sequence[Tokens]) -> Ints:
    """All the tokens in one array, each as a small number."""
    if isinstance(texts[0], str):
        joined = "".join(map(str, texts)).encode("utf-32-le", "surrogatepass")
        letters = np.frombuffer(joined, "<u4").astype(np.intp)
        return (np.bincount(letters) > 0).cumsum()[letters]
    words = list(chain.from_iterable(texts))
    numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
    return np.fromiter(map(numbers.__getitem__, words), np.intp, len(words))


def _with_room(numbers: Ints, factor: int) -> Ints:
    """The numbers, replaced by their ranks if multiplying them by `factor` could overflow."""
    if (int(numbers.max(initial=0)) + 1) * factor <= np.iinfo(np.intp).max:
        return numbers
    return np.unique(numbers, return_inverse=True)[1]
