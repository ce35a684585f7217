"""Our metrics in scikit-learn's searches."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from bmeg_eval._shared.inputs import as_column
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.validation._checks import one_number
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation._suiting import check_options


def scorer(
    metric: Callable[..., Any], *, greater_is_better: bool | None = None, **options: Any
) -> Callable[..., float]:
    """A metric as a value for scikit-learn's `scoring=`.

    It asks the model for labels or for probabilities, as the metric needs; a metric of `(X,
    labels)` judges a clustering. scikit-learn keeps the highest score, so a metric for which
    lower is better is negated.

    >>> from bmeg_eval import KNN, recall
    >>> model = KNN(k=1).fit([[0], [9]], ["ill", "well"])
    >>> scorer(recall, pos_label="ill")(model, [[1], [8]], ["ill", "ill"])
    0.5
    """
    from sklearn.metrics import make_scorer

    named = options.get("pos_label")  # there are no data yet, so two classes stand in for them
    stand_ins = [0, 1] if named is None else [named, "" if isinstance(named, str) else not named]
    judge = Judge(metric, options, np.array(stand_ins))
    sign = judge.direction(greater_is_better)
    if judge.needs == "predictions" and "labels_pred" not in judge.parameters:
        # Only scikit-learn's own kind of scorer can tune a threshold.
        theirs: Callable[..., float] = make_scorer(
            judge.metric, greater_is_better=sign > 0, **judge.options
        )
        return theirs
    return _Scorer(metric, options, sign, judge.needs == "points")


@dataclass(frozen=True)
class _Scorer:
    """For what `make_scorer` cannot do: a fold that lacks a class, and clusterings."""

    metric: Callable[..., Any]
    options: dict[str, Any]
    sign: int
    without_truth: bool

    def __call__(
        self, model: Any, X: Any, y: Any = None, sample_weight: ArrayLike | None = None
    ) -> float:
        y = None if self.without_truth else y
        # Either the model or the fold may lack a rare class.
        seen = [getattr(model, "classes_", []), [] if y is None else as_column(y, "y")]
        classes = code_labels([*seen[0], *seen[1]] or [0], "y").names
        judge = Judge(self.metric, self.options, np.array(classes))
        if hasattr(model, "predict"):
            predicted = judge.predict(model, X)
        else:  # such a clustering has labels only for the rows that it is fitted on
            predicted = clone(model).fit_predict(X)
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        check_options(judge.metric, judge.name, weights)
        first = X if judge.needs == "points" else y
        return self.sign * one_number(judge.metric(first, predicted, **judge.options, **weights))
