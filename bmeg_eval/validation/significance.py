"""Whether a cross-validated score is more than luck."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints, undefined
from bmeg_eval._shared.inputs import paired_numbers, real_number
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.metrics.classification import accuracy
from bmeg_eval.validation._checks import confidence_level, repeats
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation._parallel import run_all
from bmeg_eval.validation._rows import checked_data
from bmeg_eval.validation.cross_validation import cross_validate
from bmeg_eval.validation.fold_results import CrossValidation
from bmeg_eval.validation.nested import quiet_score


@dataclass(frozen=True)
class TTestResult:
    """The mean difference a - b over the folds, its confidence interval and a two-sided test."""

    value: float
    low: float
    high: float
    statistic: float
    df: int
    p_value: float

    def __repr__(self) -> str:
        return f"{self.value:#.3g} ({self.low:#.3g} to {self.high:#.3g}), p = {self.p_value:#.2g}"


@dataclass(frozen=True, eq=False)
class PermutationResult:
    """The score with the real labels, and the scores (`values`) with shuffled ones."""

    value: float
    values: Floats
    p_value: float

    def __repr__(self) -> str:
        shuffled = f"{self.values.mean():#.3g} on average over {len(self.values):,} shuffles"
        return f"{self.value:#.3g}, against {shuffled}; p = {self.p_value:#.2g}"


def corrected_t_test(
    a: CrossValidation | ArrayLike,
    b: CrossValidation | ArrayLike,
    *,
    test_size: float | None = None,
    confidence: float = 0.95,
) -> TTestResult:
    """Nadeau and Bengio's test of whether two methods differ, from their scores on the same folds.

    Folds share training rows, so their scores vary less than independent ones would, and an
    ordinary t-test finds differences too easily. Pass two results of `cross_validate`, or two
    lists of scores with `test_size`, the fraction of the samples that each fold tests.

    >>> corrected_t_test([0.9, 0.8, 0.9, 0.8], [0.8, 0.8, 0.7, 0.7], test_size=1 / 4)
    0.100 (-0.0985 to 0.298), p = 0.21
    """
    from scipy.stats import t

    confidence, test_per_train = confidence_level(confidence), _test_per_train(a, b, test_size)
    scores_a, scores_b = paired_numbers(a=_fold_scores(a), b=_fold_scores(b))
    differences = scores_a - scores_b
    n, mean = len(differences), float(differences.mean())
    if n < 2:
        raise ValueError("a and b hold one score each. Use several folds, or paired_bootstrap.")
    if np.ptp(differences) <= 1e-14 * np.abs([scores_a, scores_b]).max():
        nan = undefined("the difference is the same in every fold, so its variance is 0")
        return TTestResult(mean, nan, nan, nan, n - 1, nan)
    error = math.sqrt((1 / n + test_per_train) * differences.var(ddof=1))
    margin = float(t.ppf((1 + confidence) / 2, n - 1)) * error
    p_value = 2 * float(t.sf(abs(mean / error), n - 1))
    return TTestResult(mean, mean - margin, mean + margin, mean / error, n - 1, p_value)


def _fold_scores(result: CrossValidation | ArrayLike) -> ArrayLike:
    if not isinstance(result, CrossValidation):
        return result
    if math.isnan(result.mean):
        raise ValueError(
            "Some folds of a or b are too small, or lack a class, so their scores cannot be "
            "compared. Use fewer, stratified folds, or paired_bootstrap on the predictions."
        )
    return result.scores


def _test_per_train(a: object, b: object, test_size: float | None) -> float:
    if isinstance(a, CrossValidation) and isinstance(b, CrossValidation):
        tests_a, tests_b = a.folds.tests, b.folds.tests
        if len(tests_a) != len(tests_b) or not all(map(np.array_equal, tests_a, tests_b)):
            raise ValueError("a and b were tested on different folds. Give both the same cv.")
        if test_size is None:
            return sum(map(len, tests_a)) / sum(len(train) for train, _ in a.folds)
    if test_size is None or real_number("test_size", test_size, 0, 1) == 1:
        raise ValueError(
            f"test_size is {test_size}. With lists of scores, say what fraction of the samples "
            "each fold tests: 1/5 for 5-fold cross-validation, repeated or not."
        )
    return test_size / (1 - test_size)


def permutation_test(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    cv: Any = 5,
    metric: Callable[..., Any] = accuracy,
    groups: ArrayLike | None = None,
    n_permutations: int = 199,
    greater_is_better: bool | None = None,
    random_state: int | None = 0,
    n_jobs: int | None = None,
    **options: Any,
) -> PermutationResult:
    """Does the model beat chance? Shuffle the labels, cross-validate again, and repeat.

    The p-value is the share of all runs, the real one included, that score at least as well as
    the real one. If each of the `groups` has one label, labels are shuffled between groups;
    otherwise within each. Give `cv` as a number or a splitter to stratify every shuffle afresh.

    >>> from bmeg_eval import KNN
    >>> X, y = [[2**i] for i in range(12)], ["a"] * 6 + ["b"] * 6
    >>> permutation_test(KNN(k=1), X, y, cv="loo", n_permutations=19).p_value
    0.05
    """
    X, truth = checked_data(model, X, y, groups)
    sign = Judge(metric, options, truth, model).direction(greater_is_better)
    n = repeats("n_permutations", n_permutations)
    cv = list(cv) if isinstance(cv, Iterator) else cv
    settings = {"cv": cv, "metric": metric, "groups": groups, **options}
    value = cross_validate(model, X, truth, **settings).final
    shuffles = _shuffles(truth, groups, np.random.RandomState(random_state))

    def score(labels: NDArray[Any]) -> float:
        return quiet_score(model, X, labels, **settings)

    values = np.array(run_all(score, ((next(shuffles),) for _ in range(n)), n, "shuffles", n_jobs))
    # Rounding must not break a tie, and a shuffle without a score is no evidence for the model.
    worse = np.count_nonzero(sign * (value - values) > 1e-12 * abs(value))
    p_value = math.nan if math.isnan(value) else (n - int(worse) + 1) / (n + 1)
    return PermutationResult(value, values, p_value)


def _shuffles(
    y: NDArray[Any], groups: ArrayLike | None, rng: np.random.RandomState
) -> Iterator[NDArray[Any]]:
    group: Ints = np.arange(len(y)) if groups is None else code_labels(groups, "groups").codes
    label_of_group = y[np.unique(group, return_index=True)[1]]
    one_label_each = np.array_equal(label_of_group[group], y)
    place = np.argsort(np.argsort(group, kind="stable"))  # of each row, once sorted by group
    while True:
        if one_label_each:
            yield rng.permutation(label_of_group)[group]
        else:
            yield y[np.lexsort((rng.random_sample(len(y)), group))][place]
