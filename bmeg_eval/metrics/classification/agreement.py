"""Agreement between truth and prediction, beyond what guessing would achieve."""

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import divide, total
from bmeg_eval.metrics.classification.counting import class_totals
from bmeg_eval.metrics.classification.overall import accuracy


def chance_agreement(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The accuracy to expect if the same predictions were dealt out to the samples at random.

    >>> chance_agreement([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0])
    0.5625
    """
    classes, correct, actual, predicted = class_totals(y_true, y_pred)
    n = total(actual)
    return divide(total(actual * predicted), n**2)


def cohen_kappa(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How far accuracy has come from chance (0) towards perfect agreement (1).

    >>> round(cohen_kappa([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0]), 4)
    0.7143
    """
    observed = accuracy(y_true, y_pred)
    chance = chance_agreement(y_true, y_pred)
    return divide(observed - chance, 1 - chance, "y_true and y_pred hold one and the same class")


def matthews_correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The correlation between truth and prediction: 1 is perfect, 0 is chance, -1 is reversed.

    For two classes it is (TP*TN - FP*FN) / sqrt((TP + FP)(TP + FN)(TN + FP)(TN + FN)).

    >>> round(matthews_correlation([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0]), 4)
    0.7454
    """
    classes, correct, actual, predicted = class_totals(y_true, y_pred)
    n = total(actual)
    covariance = n * total(correct) - total(actual * predicted)
    actual_spread = n**2 - total(actual**2)  # 0 if there is only one class
    predicted_spread = n**2 - total(predicted**2)
    _cause = f"{'y_pred' if np.all(actual_spread) else 'y_true'} holds only one class"
    return divide(covariance, np.sqrt(actual_spread * predicted_spread), _cause)
