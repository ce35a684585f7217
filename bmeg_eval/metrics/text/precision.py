"""BLEU and its parts: how much of each hypothesis is found in a reference.

`hypotheses` is a list of strings, and `references[i]` is one string or a list of acceptable ones
for hypothesis i. Words are split at whitespace; case and punctuation count.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide
from bmeg_eval.metrics.text.formulas import Smoothing, combined_precision, length_penalty
from bmeg_eval.metrics.text.inputs import (
    Corpus,
    References,
    Texts,
    as_order,
    as_order_weights,
    as_ratings,
    read_corpus,
)
from bmeg_eval.metrics.text.ngrams import best_references, compare, ngram_totals, run_starts
from bmeg_eval.metrics.text.tokens import tokenizer


def bleu(
    references: References,
    hypotheses: Texts,
    *,
    max_order: int = 4,
    weights: ArrayLike | None = None,
    smoothing: Smoothing = "none",
    tokenize: Literal["whitespace", "13a"] = "whitespace",
) -> float:
    """BP * exp(sum(weight * ln(matches / n-grams))), with the counts pooled over all sentences.

    `references[i]` is one string, or a list of acceptable ones, for hypothesis i. With
    `tokenize="13a", smoothing="exp"` this is sacreBLEU's default score, divided by 100.

    >>> round(bleu(["the scan shows no sign of a fracture"], ["the scan shows no fracture"]), 4)
    0.3881
    """
    corpus, _weight = read_corpus(references, hypotheses), as_order_weights(weights, max_order)
    matches, ngrams, _lengths = clipped_counts(corpus, len(_weight), tokenize)
    geometric_mean = combined_precision(matches, ngrams, _weight, smoothing)
    c, r = _lengths  # words in the hypotheses (c) and in the references (r)
    bp = length_penalty(c, r)
    return bp * geometric_mean


def modified_precision(references: References, hypotheses: Texts, *, n: int = 1) -> float:
    """The share of the hypotheses' n-grams that match, each only as often as a reference has it.

    >>> modified_precision(["the dose was low"], ["the the the dose"])
    0.5
    """
    corpus = read_corpus(references, hypotheses)
    _matches, _ngrams, _ = clipped_counts(corpus, as_order("n", n))
    matches, ngrams = _matches[-1], _ngrams[-1]  # the n-grams of all the hypotheses
    return divide(matches, ngrams, f"no hypothesis is as long as n={n} words")


def brevity_penalty(references: References, hypotheses: Texts) -> float:
    """exp(1 - r/c) if the hypotheses' c words are fewer than the references' r, and otherwise 1.

    >>> round(brevity_penalty(["the scan shows no fracture"], ["no fracture"]), 4)
    0.2231
    """
    corpus = read_corpus(references, hypotheses)
    _, _, _lengths = clipped_counts(corpus, 0)
    c, r = _lengths  # words in the hypotheses (c) and in the references nearest in length (r)
    return length_penalty(c, r)


def delta_bleu(
    references: References,
    hypotheses: Texts,
    *,
    reference_weights: Any,
    max_order: int = 4,
    smoothing: Smoothing = "none",
) -> float:
    """BLEU in which a match earns its reference's rating, from -1 (bad) to 1 (good).

    >>> replies = ["take it with food", "never take it"]
    >>> round(delta_bleu([replies], ["never take it with food"],
    ...                  reference_weights=[[1, -0.5]], max_order=2), 4)
    0.6614
    """
    corpus, _weight = (
        read_corpus(references, hypotheses, rated=True),
        as_order_weights(None, max_order),
    )
    _ratings = as_ratings(reference_weights, corpus)
    matches, ngrams, _lengths = clipped_counts(corpus, len(_weight), ratings=_ratings)
    geometric_mean = combined_precision(matches, ngrams, _weight, smoothing)
    c, r = _lengths  # words in the hypotheses (c) and in the references (r)
    bp = length_penalty(c, r)
    return bp * geometric_mean


def clipped_counts(
    corpus: Corpus, max_order: int, tokenize: str = "whitespace", ratings: Floats | None = None
) -> tuple[Floats, Floats, tuple[int, int]]:
    """Row n counts the n-grams of all the hypotheses.

    The last item is the number of words in the hypotheses, and in their nearest references.
    """
    compared = compare(corpus, tokenizer(tokenize), max_order)
    length, reference_length, shared, *_ = compared
    rating = np.ones(len(corpus.references)) if ratings is None else ratings
    matches = [
        np.maximum.reduceat(rows.times * rating[rows.reference], run_starts(rows.ngram)).sum()
        for rows in shared
    ]
    ngrams = rating[best_references(corpus, rating)] @ ngram_totals(length, max_order)
    # Of two references equally near in length, the shorter counts.
    nearest = best_references(corpus, -np.abs(reference_length - length[corpus.owner] + 0.25))
    return (
        np.maximum(matches, 0.0),
        ngrams,
        (int(length.sum()), int(reference_length[nearest].sum())),
    )
