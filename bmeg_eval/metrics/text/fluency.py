"""How likely a language model finds a text, from the probability it gave each token."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import mean, total, undefined, warn
from bmeg_eval._shared.inputs import check_paired
from bmeg_eval.metrics.text.inputs import as_log_probs

_LARGEST_LOG = math.log(np.finfo(float).max)


def perplexity(log_probs: ArrayLike) -> float:
    """exp(-mean(log_probs)): the model is as unsure as if it chose among this many tokens.

    `log_probs` holds natural logarithms. For a corpus, join the sentences' lists into one.

    >>> round(perplexity(np.log([1 / 2, 1 / 4, 1 / 8])), 4)
    4.0
    """
    log_p = as_log_probs(log_probs, "log_probs")  # ln of the probability of each token
    if not log_p.size:
        return undefined("there are no tokens")
    cross_entropy = -mean(log_p)
    if cross_entropy > _LARGEST_LOG:
        warn("The perplexity is infinite because a token has probability 0, or all but 0.")
        return math.inf
    return math.exp(cross_entropy)


def slor(model_log_probs: ArrayLike, unigram_log_probs: ArrayLike) -> float:
    """The log-probability per token that a sentence gains over its words taken one by one.

    Unlike perplexity, it does not count a rare word against the sentence.

    >>> slor([-3, -1, -2], [-3, -6, -9])
    4.0
    """
    model = as_log_probs(model_log_probs, "model_log_probs")  # ln probability in context
    unigram = as_log_probs(unigram_log_probs, "unigram_log_probs")  # ln frequency of the word
    check_paired(model_log_probs=model_log_probs, unigram_log_probs=unigram_log_probs)
    if not model.size:
        return undefined("there are no tokens")
    if np.isinf(model).any() and np.isinf(unigram).any():
        return undefined("both models give the sentence probability 0")
    if np.isinf(model).any() or np.isinf(unigram).any():
        warn("SLOR is infinite because a token has probability 0. Smooth the probabilities.")
    tokens = len(model)
    return float((total(model) - total(unigram)) / tokens)
