"""BERTScore: matching words by the vectors that a language model gives them, not by spelling."""

import math
from collections import Counter

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, divide, listed, total, undefined, warn
from bmeg_eval._shared.inputs import as_floats, as_weights, check_paired
from bmeg_eval.metrics.text.formulas import Scores
from bmeg_eval.metrics.text.inputs import Texts, as_texts

MAX_TOKENS = 8192


def bertscore(
    reference_embeddings: ArrayLike,
    hypothesis_embeddings: ArrayLike,
    *,
    reference_weights: ArrayLike | None = None,
    hypothesis_weights: ArrayLike | None = None,
) -> Scores:
    """Precision, recall and F1, where each token earns its best cosine with the other sentence.

    Each sentence has one row per token, at most 8,192. Weights may be inverse document
    frequencies; a token of weight 0 is not scored, but can still be matched. Nothing is rescaled.

    >>> [round(score, 4) for score in bertscore([[1, 0], [0, 1]], [[1, 0], [3, 4], [4, 3]])]
    [0.8667, 0.9, 0.883]
    """
    cosine = token_cosines(reference_embeddings, hypothesis_embeddings)
    _v = _token_weights(reference_weights, "reference_weights", cosine)
    _w = _token_weights(hypothesis_weights, "hypothesis_weights", cosine.T)
    if np.isnan(cosine).any():
        return Scores(undefined("a token's vector is all zeros"), math.nan, math.nan)
    best_in_row, v = cosine.max(axis=1), _v  # each reference token, and its weight v
    recall = divide(total(v * best_in_row), total(v), "reference_weights add up to 0")
    best_in_column, w = cosine.max(axis=0), _w  # each hypothesis token, and its weight w
    precision = divide(total(w * best_in_column), total(w), "hypothesis_weights add up to 0")
    f1 = divide(2 * precision * recall, precision + recall, "precision and recall add up to 0")
    return Scores(precision, recall, f1)


def inverse_document_frequency(references: Texts, tokens: Texts, *, smooth: bool = False) -> Floats:
    """ln(number of references / those that hold the token), for each token: rare words score high.

    `smooth=True` adds 1 to both counts, so that an unseen token is not infinite.

    >>> inverse_document_frequency(["the pulse", "the rash"], ["the", "rash"]).round(4).tolist()
    [0.0, 0.6931]
    """
    _texts = as_texts(references, "references")
    _seen = Counter(word for text in _texts for word in set(text.split()))
    texts = len(_texts)
    token = as_texts(tokens, "tokens", spaced=False)  # the words to weigh
    texts_with_it = np.array([_seen[word] for word in token], dtype=float)
    if smooth:
        return np.log((texts + 1) / (texts_with_it + 1))
    if not texts_with_it.all():
        _unseen = listed([word for word in token if word not in _seen])
        warn(f"The result is infinite for {_unseen}, found in no reference. Pass smooth=True.")
        return np.nan_to_num(np.log(divide(texts, texts_with_it)), nan=math.inf)
    return np.log(texts / texts_with_it)


def token_cosines(reference: ArrayLike, hypothesis: ArrayLike) -> Floats:
    """Reference tokens (rows) against hypothesis tokens (columns)."""
    rows = _unit_vectors(reference, "reference_embeddings")
    columns = _unit_vectors(hypothesis, "hypothesis_embeddings")
    if rows.shape[1] != columns.shape[1]:
        raise ValueError(
            f"reference_embeddings has {rows.shape[1]} columns but hypothesis_embeddings has "
            f"{columns.shape[1]}. Embed both with one model, with one row per token."
        )
    cosine = rows @ columns.T
    return cosine.clip(-1, 1, out=cosine)


def _unit_vectors(values: ArrayLike, name: str) -> Floats:
    vectors = as_floats(values, name)
    if vectors.ndim != 2 or not vectors.size or len(vectors) > MAX_TOKENS:
        raise ValueError(
            f"{name} has shape {vectors.shape}. "
            f"Pass one text, with one row for each of its 1 to {MAX_TOKENS:,} tokens."
        )
    return divide(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))


def _token_weights(weights: ArrayLike | None, name: str, tokens: Floats) -> Floats:
    given = np.ones(len(tokens)) if weights is None else as_weights(weights, name)
    check_paired(**{name: given, name.replace("weights", "embeddings"): tokens})
    return given
