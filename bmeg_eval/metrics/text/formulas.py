"""Formulas that several text metrics share."""

import math
from typing import Literal, NamedTuple

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, divide, mean, total, warn
from bmeg_eval._shared.inputs import one_of

Smoothing = Literal["none", "floor", "exp"]


class Scores(NamedTuple):
    """Precision, recall and their harmonic mean."""

    precision: float
    recall: float
    f1: float


def smoothed(matches: Floats, smoothing: str) -> Floats:
    """The matches for each n (last axis), with zeros replaced unless not even a word matches.

    "floor" puts 0.1 for each zero, and "exp" puts 1/2, 1/4, 1/8 and so on.
    """
    one_of("smoothing", smoothing, ["none", "floor", "exp"])
    zero = (matches == 0) & (matches[..., :1] > 0)
    stand_in = {"none": 0.0, "floor": 0.1, "exp": 0.5 ** zero.cumsum(axis=-1)}
    return np.where(zero, stand_in[smoothing], matches)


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
    precision = np.nan_to_num(divide(overlap, in_hypothesis))
    recall = np.nan_to_num(divide(overlap, in_reference))
    f1 = np.nan_to_num(divide(2 * overlap, in_hypothesis + in_reference))
    if len(overlap) == 1:
        return Scores(float(precision[0]), float(recall[0]), float(f1[0]))
    mean_precision = mean(precision)
    mean_recall = mean(recall)
    mean_f1 = mean(f1)
    return Scores(mean_precision, mean_recall, mean_f1)
