"""Refusing a metric that would give a model a meaningless score."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from sklearn.base import is_classifier, is_outlier_detector, is_regressor

from bmeg_eval.catalogue import entries, entry_of

_SCIKIT_LEARN_OF_SCORES = {"roc_auc_score", "average_precision_score", "brier_score_loss"}
_SCIKIT_LEARN_OF_SCORES |= {"log_loss", "top_k_accuracy_score", "roc_curve"}


def gives_clusters(model: Any) -> bool:
    """Whether its answers are numbers that it made up, which mean something else after each fit."""
    knows_names = is_classifier(model) or is_regressor(model) or is_outlier_detector(model)
    return hasattr(model, "fit_predict") and not knows_names


def takes(metric: Callable[..., Any], option: str) -> bool:
    """Whether the metric can be given this keyword."""
    parameters = inspect.signature(metric).parameters.values()
    return any(each.name == option or each.kind is each.VAR_KEYWORD for each in parameters)


def check_options(metric: Callable[..., Any], name: str, options: Iterable[str]) -> None:
    """Options reach the metric only after the first fit, which may take long."""
    if [*inspect.signature(metric).parameters][1:2] == ["X"]:
        raise ValueError("metric is a scorer, made for scoring=. Pass the metric itself, as in f1.")
    for option in options:
        if not takes(metric, option):
            raise ValueError(f"{name} takes no {option}. Leave it out, or use a metric that does.")


def check_suits(
    model: Any, metric: Callable[..., Any], name: str, needs: str, classes: list[Any]
) -> None:
    """Refuse a model and a metric that do not go together in a cross-validation."""
    kind, entry = type(model).__name__, entry_of(metric)
    if needs == "points" or gives_clusters(model) and not hasattr(model, "predict"):
        cause = f"{name} does not use y" if needs == "points" else f"{kind} cannot predict new rows"
        raise ValueError(
            f"{cause}, so this is no test against held-out answers. To judge a clustering fold by "
            f"fold, use scikit-learn's cross_val_score with scoring=scorer({name})."
        )
    first = next(iter(inspect.signature(metric).parameters), "")
    is_known = entry or str(getattr(metric, "__module__", "")).startswith("sklearn.")
    if gives_clusters(model) and is_known and first != "labels_true":
        raise ValueError(
            f"metric is {name}, but {kind} answers with cluster numbers, which are not classes. "
            "Choose a clustering metric, as in metric=rand_index."
        )
    if is_outlier_detector(model) and not (classes and set(classes) <= {-1, 1}):
        raise ValueError(f"{kind} answers -1 for an outlier and 1 otherwise. Code y the same way.")


def check_takes_labels(metric: Callable[..., Any]) -> None:
    """An AUC of predicted labels is a number too, but another one."""
    if hidden := _of_scores_within(metric):
        raise ValueError(
            f"metric calls {hidden}, which needs scores, but it would be given predicted labels. "
            f"Name its second parameter y_score, or pass metric={hidden}."
        )


def _of_scores_within(metric: Callable[..., Any]) -> str:
    """A metric of scores that the user's function names in its body, or ""."""
    code = getattr(metric, "__code__", None)
    of_scores = _SCIKIT_LEARN_OF_SCORES | {
        entry.id.removeprefix("classification.")
        for entry in entries()
        if entry.family == "classification" and "labels" not in entry.inputs
    }
    named = [*code.co_names, *code.co_freevars] if code else []
    return next((name for name in named if name in of_scores), "")
