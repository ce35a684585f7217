"""Testing a method whose settings are themselves chosen by cross-validation."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone, is_classifier

from bmeg_eval._shared.arithmetic import Floats, Ints, UndefinedMetricWarning
from bmeg_eval._shared.inputs import InputWarning
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.metrics.classification import accuracy
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation._rows import checked_data, split_rows
from bmeg_eval.validation.cross_validation import cross_validate
from bmeg_eval.validation.fold_results import CrossValidation, gather
from bmeg_eval.validation.splits import as_folds

Grid = Mapping[str, Iterable[Any]] | list[Mapping[str, Iterable[Any]]]


@dataclass(frozen=True, eq=False, repr=False)
class NestedCrossValidation(CrossValidation):
    """A `CrossValidation` of the outer folds, and what was chosen inside each."""

    chosen: list[dict[str, Any]]
    inner_scores: Floats  # the score that won each choice, which is optimistic

    def table(self) -> pd.DataFrame:
        """Each outer fold's choice, the inner score that won it, and the held-out score."""
        outer = super().table()
        choices = pd.DataFrame(self.chosen, outer.index).assign(
            **{"inner score": self.inner_scores}
        )
        return pd.concat([outer.drop(columns="score"), choices, outer["score"]], axis=1)


def nested_cross_validate(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    grid: Grid,
    *,
    cv: Any = 5,
    inner_cv: Any = 5,
    metric: Callable[..., Any] = accuracy,
    groups: ArrayLike | None = None,
    greater_is_better: bool | None = None,
    n_jobs: int | None = None,
    **options: Any,
) -> NestedCrossValidation:
    """Cross-validate the whole of "try every setting in `grid` and keep the best".

    Each outer round chooses from its own training rows, so its test rows have no say. Of equal
    settings the first wins.

    >>> from bmeg_eval import KNN
    >>> X, y = [[2**i] for i in range(12)], ["a"] * 6 + ["b"] * 6
    >>> nested_cross_validate(KNN(), X, y, {"k": [1, 7]}, cv=3, inner_cv="loo").chosen
    [{'k': 1}, {'k': 1}, {'k': 1}]
    """
    X, truth = checked_data(model, X, y, groups)
    judge, candidates = Judge(metric, options, truth, model), _all(grid)
    sign = judge.direction(greater_is_better)
    if not isinstance(inner_cv, Real | str) and not hasattr(inner_cv, "split"):
        raise ValueError(
            'inner_cv must fit every outer round. Use a number of folds, "loo" or a splitter.'
        )
    folds = as_folds(cv, X, truth, groups, stratify=is_classifier(model))
    group = None if groups is None else code_labels(groups, "groups").codes

    def one_round(train: Ints, test: Ints) -> tuple[dict[str, Any], float, NDArray[Any]]:
        X_train, X_test = split_rows(model, X, train, test)
        known = X_train, truth[train]
        inner = {"cv": inner_cv, "groups": None if group is None else group[train], **options}
        if judge.weights is not None:
            inner["sample_weight"] = judge.weights[train]
        # 1. Cross-validate every setting within the training rows.
        models = [clone(clone(model).set_params(**each)) for each in candidates]
        scores = [quiet_score(each, *known, metric=metric, **inner) for each in models]
        merit = np.nan_to_num(sign * np.array(scores), nan=-np.inf)
        best = int(np.argmax(np.isclose(merit, merit.max(), rtol=1e-12, atol=0)))
        # 2. Train the winner on all of them, and predict the rows that were held out.
        return candidates[best], scores[best], judge.predict(models[best].fit(*known), X_test)

    rounds = run_all(one_round, folds, len(folds), "outer folds", n_jobs)
    chosen, won_with, predictions = map(list, zip(*rounds, strict=True))
    scores = list(map(judge.score_fold, folds.tests, predictions))
    outer = gather(float(np.mean(scores)), scores, predictions, folds, judge)
    return NestedCrossValidation(**vars(outer), chosen=chosen, inner_scores=np.array(won_with))


def quiet_score(*arguments: Any, **options: Any) -> float:
    """Cross-validate once among many times, without repeating the warnings about small folds."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        warnings.simplefilter("ignore", InputWarning)
        return cross_validate(*arguments, **options).final


def _all(grid: Grid) -> list[dict[str, Any]]:
    """Every combination of the settings, within each grid if there are several."""
    from sklearn.model_selection import ParameterGrid

    grids: list[Any] = grid if isinstance(grid, list) and grid else [grid]
    if not all(isinstance(each, Mapping) and all(map(_is_list, each.values())) for each in grids):
        raise ValueError(f'grid is {grid!r:.60}. List the values to try, as in {{"k": [1, 3, 5]}}.')
    return list(ParameterGrid([{name: list(each[name]) for name in each} for each in grids]))


def _is_list(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str)
