"""The result of a cross-validation."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bmeg_eval._shared.arithmetic import Floats, Ints, warn
from bmeg_eval.validation._judging import Judge
from bmeg_eval.validation.splits import Folds


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """What `cross_validate` found."""

    scores: Floats  # one per fold
    mean: float  # the lecture's final score; NaN if the folds' scores cannot be averaged
    pooled: float  # all held-out predictions, scored together; NaN for several fits' clusters
    rows: Ints  # the rows that were held out, in rising order
    y_true: NDArray[Any]  # their true values
    y_pred: NDArray[Any]  # and what was predicted for them while they were held out
    folds: Folds
    thin_folds: int  # how many lack a class, or hold a single sample

    @property
    def std(self) -> float:
        """The standard deviation between folds (divisor n - 1). It is not a margin of error."""
        return float(self.scores.std(ddof=1)) if len(self.scores) > 1 else math.nan

    @property
    def final(self) -> float:
        """The score to compare methods by: the mean, or the pooled score if folds are thin."""
        return self.pooled if self.thin_folds or math.isnan(self.mean) else self.mean

    def table(self) -> pd.DataFrame:
        """Each fold's sizes and score."""
        sizes = [(len(train), len(test)) for train, test in self.folds]
        index = pd.RangeIndex(1, len(sizes) + 1, name="fold")
        return pd.DataFrame(sizes, index, ["trained on", "tested on"]).assign(score=self.scores)

    def __repr__(self) -> str:
        return f"{len(self.scores):,} fold(s): mean {self.mean:.4f}, pooled {self.pooled:.4f}"


def gather(
    mean: float, scores: list[float], predictions: list[NDArray[Any]], folds: Folds, judge: Judge
) -> CrossValidation:
    """Add the pooled score, and withhold a mean that would mislead."""
    tested = np.concatenate(folds.tests)
    order = np.argsort(tested, kind="stable")
    rows, y_pred = tested[order], np.concatenate(predictions)[order]
    can_pool = not judge.of_clusters or len(folds) == 1  # each fit numbers its clusters afresh
    pooled = judge.score(rows, y_pred) if can_pool else math.nan
    thin = sum(not judge.has_every_class(test) for test in folds.tests)
    # Accuracy is a mean over samples, so it adds up from any folds. F1 or RMSE does not.
    sizes = [len(t) if judge.weights is None else judge.weights[t].sum() for t in folds.tests]
    adds_up = math.isclose(np.dot(scores, sizes) / np.sum(sizes), pooled, rel_tol=0.01)
    if math.isnan(mean) or thin and not adds_up:
        lacking = "hold one sample" if judge.numeric else "lack a class"
        undefined = np.count_nonzero(np.isnan(scores))
        cause = f"{thin} of {len(folds)} folds {lacking}, so their scores cannot be averaged"
        if undefined:
            cause = f"the metric is undefined in {undefined} of {len(folds)} folds"
        fix = "Read .pooled, which scores all predictions together"
        warn(f".mean is NaN because {cause}. {fix if can_pool else 'Use fewer, larger folds'}.")
        mean = math.nan
    return CrossValidation(np.array(scores), mean, pooled, rows, judge.y[rows], y_pred, folds, thin)
