"""Formulas that several text metrics share."""

import math

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, mean, total, warn
from bmeg_eval.metrics.text.scores import Scores
from bmeg_eval.metrics.text.smoothing import smoothed


def length_penalty(c: int, r: int) -> float:
    """BLEU's brevity penalty, for c words of hypothesis and r of reference."""
    if c >= r:
        return 1.0  # the hypotheses are not too short
    if c == 0:
        return 0.0  # the hypotheses are empty
    return math.exp(1 - r / c)


def combined_precision(matches: Floats, ngrams: Floats, weight: Floats, smoothing: str) -> float:
    """The weighted geometric mean of the n-gram precisions."""
    _matches = smoothed(matches, smoothing)
    if not ngrams.all():
        longest = np.count_nonzero(ngrams)
        fix = f" Pass max_order={longest} for texts this short." if longest else ""
        warn(f"BLEU is 0 because the hypotheses have no {longest + 1}-grams.{fix}")
        return 0.0
    if (_matches != matches).any():
        matches = _matches  # smoothed, so that none is 0
    precision = matches / ngrams
    if not precision.all():
        return 0.0  # one precision of 0 makes the geometric mean 0
    return math.exp(total(weight * np.log(precision)))


def overlap_scores(overlap: Floats, in_hypothesis: Floats, in_reference: Floats) -> Scores:
    """ROUGE's three scores of each pair, averaged. An empty text has no overlap, and scores 0."""
    in_hypothesis, in_reference = np.maximum(in_hypothesis, 1), np.maximum(in_reference, 1)
    precision = overlap / in_hypothesis
    recall = overlap / in_reference
    f1 = 2 * overlap / (in_hypothesis + in_reference)
    if len(overlap) == 1:
        return Scores(float(precision[0]), float(recall[0]), float(f1[0]))
    mean_precision = mean(precision)
    mean_recall = mean(recall)
    mean_f1 = mean(f1)
    return Scores(mean_precision, mean_recall, mean_f1)
