"""What a metric needs from a model, and which of two scores is the better."""

import inspect
import math
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.base import is_outlier_detector

from bmeg_eval._shared.arithmetic import Floats, Ints, UndefinedMetricWarning
from bmeg_eval._shared.inputs import sample_weights
from bmeg_eval._shared.labels import positions, positive_class
from bmeg_eval.catalogue import entry_of
from bmeg_eval.validation._checks import check_metric, one_number
from bmeg_eval.validation._suiting import (
    check_options,
    check_suits,
    check_takes_labels,
    gives_clusters,
    takes,
)

Needs = Literal["predictions", "probabilities", "ranks", "points"]

# scikit-learn names its arguments after what they take, except in the log losses before 1.8.
_PROBABILITIES = {"y_proba", "y_prob", "log_loss", "d2_log_loss_score"}
_LOWER_IS_BETTER = ("_error", "_loss", "_deviance", "davies_bouldin_score")


class Judge:
    """A metric and its options, ready to score a model's output for any rows of `y`."""

    def __init__(
        self,
        metric: Callable[..., Any],
        options: Mapping[str, Any],
        y: NDArray[Any],
        model: Any = None,
    ) -> None:
        check_metric(metric)
        self.options = dict(options)
        while isinstance(metric, partial) and not metric.args:
            self.options = metric.keywords | self.options
            metric = metric.func
        self.metric, self.entry, self.y = metric, entry_of(metric), y
        self.name: str = getattr(metric, "__name__", "score")
        self.from_sklearn = str(getattr(metric, "__module__", "")).startswith("sklearn.")
        self.parameters = inspect.signature(metric).parameters
        given = self.options.pop("sample_weight", None)
        self.weights = None if given is None else sample_weights(y, given)
        self.numeric = y.dtype.kind == "f"  # labels are never floats
        self.classes: list[Any] = [] if self.numeric else np.unique(y).tolist()
        self.needs = self._needs()
        if self.numeric and self.entry and self.entry.family == "classification":
            raise ValueError(
                f"metric is {self.name}, which judges classes, but the model predicts numbers. "
                "Choose a regression metric, as in metric=mean_absolute_error."
            )
        self.positive = self._plan_columns() if self.needs in ("probabilities", "ranks") else None
        check_options(metric, self.name, [*self.options, *["sample_weight"] * (given is not None)])
        if self.needs == "predictions" and not (self.numeric or self.entry or self.from_sklearn):
            check_takes_labels(metric)
        self.of_clusters = model is not None and gives_clusters(model)
        if model is not None:
            check_suits(model, metric, self.name, self.needs, self.classes)

    def _needs(self) -> Needs:
        first, second, *_ = *self.parameters, "", ""
        if (first, second) == ("X", "labels"):
            return "points"
        if self.entry and first not in ("y_true", "labels_true"):
            raise ValueError(
                f"metric is {self.entry.id}, which does not judge a model's predictions for rows "
                "of X. Use a metric of classification, regression or clustering."
            )
        if second in _PROBABILITIES or self.from_sklearn and self.name in _PROBABILITIES:
            return "probabilities"
        if second not in ("y_score", "pred_decision"):
            return "predictions"
        ranks = self.entry.inputs.startswith("scores") if self.entry else self.from_sklearn
        return "ranks" if ranks or self.name == "top_k_accuracy" else "probabilities"

    def _plan_columns(self) -> Any:
        """The class whose score the metric takes, or None if it takes a column for each class."""
        named = self.options.get("pos_label")
        if not (self.entry or self.from_sklearn or takes(self.metric, "pos_label")):
            self.options.pop("pos_label", None)  # it only says whose score the function is given
        one_column = named is not None or len(self.classes) == 2
        if self.entry and ("pos_label" not in self.parameters or self.options.get("multi_class")):
            one_column = False
        if "labels" in self.parameters and (self.from_sklearn or not one_column):
            if self.options.get("labels") is None:
                self.options["labels"] = self.classes  # a fold may lack one of them
            elif self.from_sklearn:  # which sorts the columns, whatever the order of labels
                self.options["labels"] = sorted(self.options["labels"])
            self.classes = self.classes if one_column else list(self.options["labels"])
        if not one_column:
            return None
        if named is None and "pos_label" in self.parameters:
            named = self.parameters["pos_label"].default
        return (
            self.classes[-1]
            if named is None and self.from_sklearn
            else positive_class(named, self.classes)
        )

    def predict(self, fitted: Any, X: Any) -> NDArray[Any]:
        """The model's predictions, or its scores if the metric takes those."""
        if self.needs in ("predictions", "points"):
            return np.asarray(fitted.predict(X))
        if self._takes_decisions(fitted):
            values, unseen = fitted.decision_function(X), float(np.finfo(float).min)
            values = values if values.ndim == 2 else np.c_[-values, values]
        elif hasattr(fitted, "predict_proba"):
            values, unseen = fitted.predict_proba(X), 0.0
        else:
            raise ValueError(
                f"metric is {self.name}, which needs {self.needs}, but {type(fitted).__name__} has "
                "no predict_proba. Use another model or metric, or CalibratedClassifierCV(model)."
            )
        # A rare class may be missing from a training fold. Its position, -1, is the last column.
        table = np.c_[values, np.full(len(values), unseen)]
        known = [-1, 1] if is_outlier_detector(fitted) else fitted.classes_.tolist()
        return self._columns(table[:, positions(self.classes, known)])

    def _takes_decisions(self, fitted: Any) -> bool:
        """As in scikit-learn, a ranking prefers these: clipped probabilities would make ties."""
        if not hasattr(fitted, "decision_function"):
            return False
        if hasattr(fitted, "predict_proba"):
            return self.needs == "ranks" and "multi_class" not in self.options
        return self.needs == "ranks" or not (self.entry or self.from_sklearn)

    def _columns(self, table: Floats) -> Floats:
        return table if self.positive is None else table[:, self.classes.index(self.positive)]

    def score(self, rows: Ints, predicted: NDArray[Any]) -> float:
        """The metric, for these rows of `y`."""
        weights = {} if self.weights is None else {"sample_weight": self.weights[rows]}
        return one_number(self.metric(self.y[rows], predicted, **self.options, **weights))

    def score_fold(self, rows: Ints, predicted: NDArray[Any]) -> float:
        """The same, but quietly NaN if the rows lack a class that the metric needs."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UndefinedMetricWarning)
            try:
                return self.score(rows, predicted)
            except ValueError:
                if self.has_every_class(rows):
                    raise
                return math.nan

    def has_every_class(self, rows: Ints) -> bool:
        """Whether these rows hold all the classes or, for numbers, more than one sample."""
        return len(rows) > 1 and (self.numeric or set(self.y[rows].tolist()) >= set(self.classes))

    def direction(self, greater_is_better: bool | None) -> int:
        """1 if a higher score is better, -1 if a lower one is."""
        if greater_is_better is not None:
            return 1 if greater_is_better else -1
        if self.entry:
            sign = {"higher": 1, "lower": -1, "neither": 0}[self.entry.better]
        elif self.from_sklearn:
            sign = -1 if self.name.endswith(_LOWER_IS_BETTER) else 1
        else:
            sign = self._direction_by_trial()
        if not sign:
            raise ValueError(
                f"metric is {self.name}, for which neither higher nor lower is clearly better. "
                "Pass greater_is_better=True or False, or choose another metric."
            )
        return sign

    def _direction_by_trial(self) -> int:
        """Score a flawless prediction and a poor one. It is 0 if that does not tell."""
        truth = np.repeat(self.classes or [1.0, 2.0], 2)
        first: Any = truth
        good, poor = truth, np.roll(truth, 1)
        if self.needs == "points":
            first = np.c_[np.arange(len(truth)) + 10 * (np.arange(len(truth)) // 2)]
        elif self.needs != "predictions":
            tables = (0.8 * (each[:, None] == self.classes) for each in (good, poor))
            good, poor = (self._columns(table + 0.2 / len(self.classes)) for table in tables)
        try:
            with warnings.catch_warnings(action="ignore"):
                gain = np.subtract(*(self.metric(first, p, **self.options) for p in (good, poor)))
            return int(np.sign(gain))
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return 0
