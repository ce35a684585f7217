"""The scores of a two-by-two table. Any question that draws tp, fn, fp and tn is tried on all.

A docstring is how a diagnosis names the score, and a comment is how it names a step.
"""

import math
from typing import Any

from bmeg_eval.practice.questions import Numbers


def precision(n: Numbers) -> Any:
    """Precision, which starts from everyone who was flagged."""
    tp = n.tp  # TP, the real cases that were flagged
    fp = n.fp  # FP, the false alarms
    flagged = tp + fp  # the number flagged
    return tp / flagged


def recall(n: Numbers) -> Any:
    """Recall, which starts from all the real cases, found or not."""
    tp = n.tp  # TP, the real cases that were flagged
    fn = n.fn  # FN, the real cases that were missed
    cases = tp + fn  # the number of real cases
    return tp / cases


def specificity(n: Numbers) -> Any:
    """Specificity, the share of the real negatives that were cleared."""
    tn = n.tn  # TN, the real negatives that were cleared
    fp = n.fp  # FP, the false alarms
    negatives = tn + fp  # the number of real negatives
    return tn / negatives


def fpr(n: Numbers) -> Any:
    """The false positive rate, the share of the real negatives that were flagged."""
    fp = n.fp  # FP, the false alarms
    tn = n.tn  # TN, the real negatives that were cleared
    negatives = fp + tn  # the number of real negatives
    return fp / negatives


def f1(n: Numbers) -> Any:
    """F1, the harmonic mean of precision and recall, which stays near the smaller of the two."""
    p = precision(n)  # the precision
    r = recall(n)  # the recall
    return 2 * p * r / (p + r)


def balanced_accuracy(n: Numbers) -> Any:
    """Balanced accuracy, which scores each actual class first and then takes their mean."""
    found = recall(n)  # the recall
    cleared = specificity(n)  # the specificity
    total = found + cleared  # the sum of the two classes' scores
    return total / 2


def g_mean(n: Numbers) -> Any:
    """The G-mean, which multiplies the two actual classes' scores."""
    found = recall(n)  # the sensitivity
    cleared = specificity(n)  # the specificity
    product = found * cleared  # the product of the two rates
    return math.sqrt(product)


def accuracy(n: Numbers) -> Any:
    """Accuracy, which counts everybody, so that the larger class has most of the say."""
    return (n.tp + n.tn) / (n.tp + n.fn + n.fp + n.tn)


def npv(n: Numbers) -> Any:
    """The negative predictive value, which starts from everyone who was cleared."""
    return n.tn / (n.tn + n.fn)


def fdr(n: Numbers) -> Any:
    """The share of the alarms that are false."""
    return n.fp / (n.tp + n.fp)


def miss_rate(n: Numbers) -> Any:
    """The share of the real cases that were missed."""
    return n.fn / (n.tp + n.fn)


def jaccard(n: Numbers) -> Any:
    """TP / (TP + FP + FN), which is the Jaccard index, or IoU."""
    return n.tp / (n.tp + n.fp + n.fn)


def prevalence(n: Numbers) -> Any:
    """The prevalence, the share of everybody who is a real case."""
    return (n.tp + n.fn) / (n.tp + n.fn + n.fp + n.tn)


def ordinary_mean(n: Numbers) -> Any:
    """The ordinary average of precision and recall."""
    return (precision(n) + recall(n)) / 2


TWO_BY_TWO = (
    *(precision, recall, accuracy, specificity, f1, npv, fpr, balanced_accuracy),
    *(miss_rate, fdr, jaccard, g_mean, prevalence, ordinary_mean),
)

# Giving the second score for the first is a misconception that has a name.
CONFUSIONS: dict[tuple[object, object], tuple[str, ...]] = {
    (precision, recall): ("precision_recall_swapped", "transposed"),
    (recall, precision): ("precision_recall_swapped",),
    (precision, npv): ("wrong_positive",),
    (recall, specificity): ("wrong_positive",),
    (specificity, recall): ("wrong_positive",),
    (specificity, npv): ("specificity_as_npv", "transposed"),
    (f1, ordinary_mean): ("f1_arithmetic",),
    (fpr, fdr): ("fpr_as_fdr",),
    (balanced_accuracy, accuracy): ("balanced_as_accuracy",),
}
