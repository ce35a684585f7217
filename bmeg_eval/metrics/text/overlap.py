"""ROUGE and chrF: what a hypothesis and its reference share, as precision and recall.

Where a hypothesis has several references, it is scored against the one that suits it best.
"""

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints, mean
from bmeg_eval._shared.inputs import real_number
from bmeg_eval.metrics.text.formulas import Scores, overlap_scores
from bmeg_eval.metrics.text.inputs import Corpus, References, Texts, as_order, read_corpus
from bmeg_eval.metrics.text.ngrams import best_references, compare, lengths, overlaps
from bmeg_eval.metrics.text.tokens import characters, chrf_words, rouge_words


def rouge_n(references: References, hypotheses: Texts, *, n: int = 1) -> Scores:
    """Precision, recall and F1 of the shared n-grams, each averaged over the pairs.

    Case and punctuation are ignored, and words are not stemmed.

    >>> rouge_n(["The fever fell after two days."], ["Fever fell."])
    Scores(precision=1.0, recall=0.3333333333333333, f1=0.5)
    """
    corpus = read_corpus(references, hypotheses)
    in_hypothesis, in_reference, overlap = shared_ngrams(corpus, as_order("n", n))
    return overlap_scores(overlap, in_hypothesis, in_reference)


def rouge_l(references: References, hypotheses: Texts) -> Scores:
    """ROUGE-1 counting only the most words that both texts have in the same order, gaps allowed.

    >>> rouge_l(["fever came before the rash"], ["the rash came before fever"])
    Scores(precision=0.4, recall=0.4, f1=0.4)
    """
    corpus = read_corpus(references, hypotheses)
    in_hypothesis, in_reference, overlap = shared_subsequences(corpus)
    return overlap_scores(overlap, in_hypothesis, in_reference)


def chrf(
    references: References,
    hypotheses: Texts,
    *,
    char_order: int = 6,
    word_order: int = 0,
    beta: float = 2,
) -> float:
    """The F-score of shared runs of characters, so that a nearly right word earns something.

    Recall counts `beta` times as much as precision. `word_order=2` adds words and pairs of
    words, and is known as chrF++.

    >>> round(chrf(["infected"], ["infection"], char_order=3), 4)
    0.6905
    """
    corpus = read_corpus(references, hypotheses, spaced=word_order != 0)
    beta = real_number("beta", beta, low=0)
    in_hypothesis, in_reference, matches = chrf_counts(corpus, char_order, word_order, beta)
    if not matches.any():
        return 0.0  # nothing matches
    precision = mean(matches / in_hypothesis)
    recall = mean(matches / in_reference)
    return float((1 + beta**2) * precision * recall / (beta**2 * precision + recall))


def shared_ngrams(corpus: Corpus, n: int) -> Floats:
    """The n-grams of each pair of texts; the overlap is those in both."""
    compared = compare(corpus, rouge_words, n)
    counts = overlaps(corpus, compared)[..., -1]
    best = _best_by_f1(corpus, counts)
    return counts[:, best]


def shared_subsequences(corpus: Corpus) -> Floats:
    """The words of each pair of texts; the overlap is their longest common subsequence."""
    from rapidfuzz.distance import LCSseq

    words = list(map(rouge_words, corpus.hypotheses))
    hypotheses = [words[at] for at in corpus.owner.tolist()]
    references = list(map(rouge_words, corpus.references))
    overlap = list(map(LCSseq.similarity, hypotheses, references))
    counts = np.array([lengths(hypotheses), lengths(references), overlap], float)
    best = _best_by_f1(corpus, counts)
    return counts[:, best]


def chrf_counts(corpus: Corpus, char_order: int, word_order: int, beta: float) -> Floats:
    """One row per length of n-gram (characters, then any words), pooled over the sentences."""
    char_order = as_order("char_order", char_order, minimum=0 if word_order else 1)
    compared = compare(corpus, characters, char_order)
    counts = overlaps(corpus, compared)
    if word_order := as_order("word_order", word_order, minimum=0):
        counts = np.dstack([counts, overlaps(corpus, compare(corpus, chrf_words, word_order))])
    in_hypothesis, in_reference, matches = counts
    in_hypothesis[in_reference == 0] = 0  # no blame where the reference is too short to match
    orders = np.maximum(np.count_nonzero(in_hypothesis, axis=1), 1)
    precision, recall = (matches / np.maximum(counts[:2], 1)).sum(axis=-1) / orders
    bottom = np.where(recall > 0, beta**2 * precision + recall, 1)
    best = best_references(corpus, precision * recall / bottom)
    pooled: Floats = counts[:, best].sum(axis=1)
    return pooled[:, pooled[0] > 0]


def _best_by_f1(corpus: Corpus, counts: Floats) -> Ints:
    in_hypothesis, in_reference, overlap = counts
    return best_references(corpus, overlap / np.maximum(in_hypothesis + in_reference, 1))
