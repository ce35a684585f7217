"""The per-class report."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Average, ZeroDivision
from bmeg_eval._shared.inputs import sample_weights
from bmeg_eval._shared.labels import code_together
from bmeg_eval.metrics.classification.counting import class_counts
from bmeg_eval.metrics.classification.long_counts import filled_cells
from bmeg_eval.metrics.classification.rates import f1, precision, recall, specificity

if TYPE_CHECKING:
    import pandas as pd

_AVERAGES: tuple[Average, ...] = ("macro", "weighted", "micro")


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> "pd.DataFrame":
    """A table of scores with one row per class, then their macro, weighted and micro averages.

    `support` is the number of samples that really belong to the class.

    >>> classification_report(["M", "F", "M", "M"], ["F", "F", "M", "M"]).round(2)
                  precision  recall  specificity    f1  support
    F                  0.50    1.00         0.67  0.67        1
    M                  1.00    0.67         1.00  0.80        3
    macro avg          0.75    0.83         0.83  0.73        4
    weighted avg       0.88    0.75         0.92  0.77        4
    micro avg          0.75    0.75         0.75  0.75        4
    """
    import pandas as pd

    # One weighted sample for each cell of the confusion matrix, since it is scored 16 times.
    found, true, pred = code_together(y_true=y_true, y_pred=y_pred)
    weights = None if sample_weight is None else sample_weights(y_true, sample_weight)
    true, pred, count = filled_cells(true, pred, len(found), weights)
    pairs = [found[at] for at in true], [found[at] for at in pred]
    shared: dict[str, Any] = {"labels": labels, "sample_weight": count}
    classes, tp, fn, _, _ = class_counts(*pairs, **shared)
    # The row of the class has already warned, so the averages need not repeat it.
    quiet = 0 if zero_division == "warn" else zero_division
    metrics: tuple[Any, ...] = (precision, recall, specificity, f1)
    columns = {
        metric.__name__: np.append(
            metric(*pairs, average=None, zero_division=zero_division, **shared),
            [metric(*pairs, average=a, zero_division=quiet, **shared) for a in _AVERAGES],
        )
        for metric in metrics
    }
    support = np.append(tp + fn, [np.sum(tp + fn)] * len(_AVERAGES))
    columns["support"] = support.astype(int) if sample_weight is None else support
    return pd.DataFrame(columns, index=[*classes, *(f"{name} avg" for name in _AVERAGES)])
