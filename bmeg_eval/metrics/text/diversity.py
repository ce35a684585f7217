"""Whether generated texts repeat one another, or the texts that the model was trained on."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, mean, total, undefined, warn
from bmeg_eval._shared.inputs import as_weights, whole_number
from bmeg_eval.metrics.text.formulas import Smoothing, smoothed
from bmeg_eval.metrics.text.inputs import Texts, as_order, as_texts
from bmeg_eval.metrics.text.ngrams import Matched, Tally, lengths, ngram_totals, run_starts, tallies

_PAIRS_AT_ONCE = 2**20


def self_bleu(hypotheses: Texts, *, max_order: int = 4, smoothing: Smoothing = "floor") -> float:
    """The mean BLEU of each text against all the others. Higher means more repetitive.

    >>> texts = ["the pulse is steady", "the pulse is weak today", "no pain was reported"]
    >>> round(self_bleu(texts, max_order=2), 4)
    0.4183
    """
    _texts = as_texts(hypotheses, "hypotheses")
    if len(_texts) < 2:
        return undefined("there is only one text, and so nothing to compare it with")
    geometric_mean, bp = against_the_others(_texts, as_order("max_order", max_order), smoothing)
    bleu = bp * geometric_mean
    return float(mean(bleu))


def negative_self_bleu(
    hypotheses: Texts, *, max_order: int = 4, smoothing: Smoothing = "floor"
) -> float:
    """Minus Self-BLEU, so that higher means more varied.

    >>> texts = ["the pulse is steady", "the pulse is weak today", "no pain was reported"]
    >>> round(negative_self_bleu(texts, max_order=2), 4)
    -0.4183
    """
    repetition = self_bleu(hypotheses, max_order=max_order, smoothing=smoothing)
    return -repetition


def expected_negative_self_bleu(probabilities: ArrayLike, *, sample_size: int) -> float:
    """The mean negative Self-BLEU of `sample_size` one-word texts drawn with these probabilities.

    >>> expected_negative_self_bleu([0.5, 0.25, 0.25], sample_size=3)
    -0.59375
    """
    q = as_weights(probabilities, "probabilities")  # the probability of each word
    if not np.isclose(q.sum(), 1):
        raise ValueError(f"probabilities add up to {q.sum():g}. Divide them by their sum.")
    sample_size = whole_number("sample_size", sample_size, minimum=2)
    repeated = 1 - (1 - q) ** (sample_size - 1)  # the chance that another text is this word
    return float(-total(q * repeated))


def novelty(corpus: Texts, hypotheses: Texts) -> float:
    """The mean of 1 - each text's Jaccard similarity to the corpus sentence most like it.

    Every text meets every corpus sentence, so the time grows with the product of their numbers.

    >>> novelty(["the pulse is steady", "no pain"], ["the pulse is weak", "no pain"])
    0.2
    """
    _known, _texts = as_texts(corpus, "corpus"), as_texts(hypotheses, "hypotheses")
    nearest_sentence, similarity = nearest_sentences(_known, _texts)
    return float(mean(1 - similarity))


def against_the_others(texts: list[str], max_order: int, smoothing: str) -> tuple[Floats, Floats]:
    """BLEU's two factors for each text, with all the other texts as its references."""
    words = list(map(str.split, texts))
    c = lengths(words)
    counted, matched = [], []
    for ngram, text, times, opening in map(_found_elsewhere, tallies(words, max_order)):
        counted.append(np.bincount(text, times, len(texts)).astype(float))
        matched.append(Matched(opening, *(column[text == 0] for column in (ngram, text, times))))
    precision = smoothed(np.transpose(counted), smoothing) / ngram_totals(c, max_order).clip(1)
    if short := np.count_nonzero(c < max_order):
        warn(
            f"{short:,} of the texts score 0 because they have no {max_order}-grams, which makes "
            "the set look varied. Pass a lower max_order."
        )
    bp = np.exp(np.minimum(1 - _nearest_other(c) / c.clip(1), 0))
    return (precision ** (1 / max_order)).prod(axis=1) * (c >= max_order), bp


def nearest_sentences(corpus: list[str], texts: list[str]) -> tuple[Ints, Floats]:
    """For each text, the corpus sentence (from 1) with the highest shared words / all words."""
    from scipy.sparse import csr_array

    word, text, *_ = next(tallies(list(map(str.split, corpus + texts)), 1))
    shape = len(corpus) + len(texts), word.max(initial=0) + 1
    has = csr_array((np.ones(len(word)), (text, word)), shape=shape)
    size, known = np.bincount(text, minlength=shape[0]), has[: len(corpus)].T.tocsr()
    nearest, similarity, step = [], [], max(_PAIRS_AT_ONCE // len(corpus), 1)
    for start in range(len(corpus), shape[0], step):
        both = (has[start : start + step] @ known).toarray()
        either = size[start : start + step, None] + size[: len(corpus)] - both
        jaccard = np.divide(both, either, out=np.ones_like(both), where=either > 0)
        nearest.append(jaccard.argmax(axis=1) + 1)
        similarity.append(jaccard.max(axis=1))
    return np.concatenate(nearest), np.concatenate(similarity)


def _found_elsewhere(tally: Tally) -> Tally:
    """Each text's clipped matches. Only the text that has an n-gram most often can be clipped."""
    order = np.lexsort((-tally.times, tally.ngram))
    ngram, text, times = (column[order] for column in tally[:3])
    runner_up = np.zeros_like(times)
    runner_up[:-1] = np.where(ngram[1:] == ngram[:-1], times[1:], 0)
    leaders = run_starts(ngram)
    times[leaders] = runner_up[leaders]
    return Tally(ngram, text, times, tally.opening)


def _nearest_other(length: Ints) -> Floats:
    """For each length, the nearest of the others (the shorter, on a tie)."""
    ranked = np.concatenate([[-np.inf], np.sort(length), [np.inf]])
    own = np.searchsorted(ranked, length)
    below, above = ranked[own - 1], ranked[own + 1]
    return np.where(length - below <= above - length, below, above)
