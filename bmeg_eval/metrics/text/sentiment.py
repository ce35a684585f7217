"""Whether a model's continuations of a prompt keep one mood.

`scores[i]` lists the sentiment of each continuation of prompt i, from any sentiment model.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints, mean
from bmeg_eval._shared.inputs import as_numbers, check_paired
from bmeg_eval.metrics.text.inputs import as_groups


def sentiment_std(scores: Any) -> float:
    """The standard deviation of sentiment within each prompt (dividing by n), then the mean.

    >>> round(sentiment_std([[0.1, 0.9], [0.5, 0.7]]), 4)
    0.25
    """
    score, _prompt = as_groups(scores, "scores")  # the sentiment of each continuation
    prompt, prompt_mean = _prompt + 1, prompt_means(score, _prompt)[_prompt]
    squared_gap = (score - prompt_mean) ** 2
    variance = prompt_means(squared_gap, prompt - 1)  # the mean squared gap of each prompt
    return float(mean(np.sqrt(variance)))


def sentiment_difference(reference_scores: ArrayLike, scores: Any) -> float:
    """The mean gap in sentiment from each prompt's true continuation, then the mean over prompts.

    >>> round(sentiment_difference([0.5, 0.8], [[0.1, 0.9], [0.7, 0.7, 0.7]]), 4)
    0.25
    """
    _reference = as_numbers(reference_scores, "reference_scores")
    _score, _prompt = as_groups(scores, "scores")
    check_paired(reference_scores=reference_scores, scores=scores)
    prompt, score, reference = _prompt + 1, _score, _reference[_prompt]
    gap = np.abs(score - reference)
    mean_gap = prompt_means(gap, prompt - 1)
    return float(mean(mean_gap))


def prompt_means(values: Floats, prompt: Ints) -> Floats:
    """One row per prompt."""
    return np.bincount(prompt, values) / np.bincount(prompt)
