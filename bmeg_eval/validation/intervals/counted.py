"""The fast path: scores of many confusion matrices at once, from their counts alone.

These formulas repeat those of `metrics.classification` on arrays, whose last axis runs over the
classes. A property test holds the two equal.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints, divide
from bmeg_eval._shared.labels import chosen_labels, code_together, positions, positive_class
from bmeg_eval.validation.intervals.units import Units

_AT_A_TIME = 1_000_000  # counts
_SMALL = 10_000  # entries; up to here a plain array is quicker than a sparse one


class Counts(NamedTuple):
    """Each class against the rest."""

    tp: Floats
    fn: Floats
    fp: Floats
    tn: Floats

    @classmethod
    def of(cls, sums: Floats) -> "Counts":
        """From every class's TP, FN and FP, side by side."""
        tp, fn, fp = np.split(sums, 3, axis=-1)
        n = (tp + fn) @ np.ones((tp.shape[-1], 1))
        return cls(tp, fn, fp, n - tp - fn - fp)

    def pick(self, classes: Any) -> "Counts":
        """The counts of one class, or of several."""
        return Counts(*(count[..., classes] for count in self))


Formula = Callable[[Counts], Floats]
Fraction = Callable[[Counts], tuple[Floats, Floats]]


class Table:
    """The cells of a confusion matrix that are not empty, and which cell each row is in."""

    def __init__(self, y_true: Any, y_pred: Any, units: Units) -> None:
        self.classes, true, pred = code_together(y_true=y_true, y_pred=y_pred)
        self.size, self.units = max(len(self.classes), 2), units
        self.cell, self.true, self.pred, self.count = find_cells(true, pred)
        self.worth = self.worth_of(self.true, self.pred)
        self.sums: Floats = self.count @ self.worth
        self.counts = Counts.of(self.sums)
        self.drawn: Counts | None = None  # tables that could be the truth, shared by the metrics
        self.class_sizes = self.counts.tp + self.counts.fn

    def worth_of(self, true: Ints, pred: Ints) -> Any:
        """What a sample in each of these cells adds to the sums: a TP, or else an FN and an FP."""
        from scipy.sparse import csr_array

        cells, wrong = np.arange(len(true)), true != pred
        rows = np.r_[cells, cells[wrong]]
        columns = np.r_[true + self.size * wrong, pred[wrong] + 2 * self.size]
        shape = len(true), 3 * self.size
        if math.prod(shape) > _SMALL:
            return csr_array((np.ones(len(rows)), (rows, columns)), shape)
        worth = np.zeros(shape)
        worth[rows, columns] = 1
        return worth

    @cached_property
    def unit_worth(self) -> Any:
        """What each group adds to the sums. Without groups, all the rows of a cell add the same."""
        from scipy.sparse import csr_array

        if self.units.group is None:
            return self.worth
        in_cells = csr_array((np.ones(len(self.cell)), (self.units.group, self.cell)))
        return in_cells @ csr_array(self.worth)

    def each_unit(self, function: Callable[[Floats], Floats]) -> Floats:
        """A function of what each unit adds to the sums."""
        parts = batches(self.unit_worth.shape[0], 3 * self.size)
        results = np.concatenate([function(dense(self.unit_worth[part])) for part in parts])
        return results[self.cell] if self.units.group is None else results


def dense(worth: Any) -> Floats:
    """A plain array, from a plain or a sparse one."""
    return np.asarray(worth.toarray() if hasattr(worth, "toarray") else worth)


def find_cells(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Each row's cell, one for each pair of codes that occurs, and each cell's codes and count."""
    width = int(second.max()) + 1
    pair = np.multiply(first, width, dtype=np.int64)
    pair += second
    if pair.max() > len(pair):
        filled, cell, count = np.unique(pair, return_inverse=True, return_counts=True)
    else:
        count = np.bincount(pair.astype(np.intp, copy=False))
        filled = np.flatnonzero(count)
        cell = (np.cumsum(count > 0) - 1).astype(np.min_scalar_type(-len(filled)))[pair]
        count = count[filled]
    return cell, (filled // width).astype(np.intp), (filled % width).astype(np.intp), count


def batches(total: int, width: int) -> Iterator[slice]:
    """Slices of `total` rows of this width, few enough at a time to fit in memory."""
    size = max(1, _AT_A_TIME // width)
    return (slice(start, min(start + size, total)) for start in range(0, total, size))


def resampled_scores(
    scores: list[tuple[Table, Formula]], n_resamples: int, rng: np.random.Generator
) -> Floats:
    """Each model's score on the same resamples, a row per model.

    Drawing 10,000 samples from four cells takes four random numbers and not 10,000.
    """
    tables = [table for table, _ in scores]
    first, last = tables[0], tables[-1]
    if first.units.group is not None:
        copies, worths = np.ones(first.units.count), [table.unit_worth for table in tables]
    elif first is last:
        copies, worths = first.count.astype(float), [first.worth]
    else:
        _, in_first, in_last, count = find_cells(first.cell, last.cell)
        copies, worths = count.astype(float), [first.worth[in_first], last.worth[in_last]]
    found = np.empty((len(scores), n_resamples))
    for part in batches(n_resamples, max(len(copies), 3 * first.size)):
        drawn = rng.multinomial(first.units.count, copies / copies.sum(), part.stop - part.start)
        for row, (_, formula), worth in zip(found, scores, worths, strict=True):
            row[part] = formula(Counts.of(drawn @ worth))
    return found


RATES: dict[str, Fraction] = {
    "precision": lambda c: (c.tp, c.tp + c.fp),
    "recall": lambda c: (c.tp, c.tp + c.fn),
    "specificity": lambda c: (c.tn, c.tn + c.fp),
    "negative_predictive_value": lambda c: (c.tn, c.tn + c.fn),
    "false_positive_rate": lambda c: (c.fp, c.fp + c.tn),
    "jaccard": lambda c: (c.tp, c.tp + c.fp + c.fn),
    "f1": lambda c: (2 * c.tp, 2 * c.tp + c.fp + c.fn),
}
OVERALL_SHARES: dict[str, Fraction] = {
    "accuracy": lambda c: (c.tp.sum(-1), (c.tp + c.fn).sum(-1)),
    "error_rate": lambda c: (c.fn.sum(-1), (c.tp + c.fn).sum(-1)),
}


def _mean(values: Floats, weights: Any = 1.0) -> Floats:
    """Over the classes that have a value."""
    weights = np.where(np.isnan(values), 0.0, weights)
    mean: Floats = divide(np.nansum(values * weights, axis=-1), weights.sum(-1))
    return mean


def _recalls(c: Counts) -> Floats:
    return divide(c.tp, c.tp + c.fn)


def _geometric_mean(c: Counts) -> Floats:
    return np.asarray(np.nanprod(_recalls(c), -1) ** (1 / np.count_nonzero(c.tp + c.fn, axis=-1)))


def _beyond_chance(c: Counts, *, correlation: bool) -> Floats:
    n = (c.tp + c.fn).sum(-1, keepdims=True)
    actual, called = (c.tp + c.fn) / n, (c.tp + c.fp) / n
    chance = (actual * called).sum(-1)
    spreads = (1 - (actual**2).sum(-1)) * (1 - (called**2).sum(-1))
    room = np.sqrt(np.maximum(spreads, 0)) if correlation else 1 - chance
    score: Floats = divide((c.tp / n).sum(-1) - chance, room)
    return score


_UNIT, _SIGNED, _RATIO = (0.0, 1.0), (-1.0, 1.0), (0.0, math.inf)
WHOLE: dict[str, tuple[Formula, tuple[float, float]]] = {
    "balanced_accuracy": (lambda c: _mean(_recalls(c)), _UNIT),
    "geometric_mean": (_geometric_mean, _UNIT),
    "cohen_kappa": (partial(_beyond_chance, correlation=False), _SIGNED),
    "matthews_correlation": (partial(_beyond_chance, correlation=True), _SIGNED),
}
OF_POSITIVE: dict[str, tuple[Formula, tuple[float, float]]] = {
    "youden_index": (lambda c: _recalls(c) - divide(c.fp, c.fp + c.tn), _SIGNED),
    "positive_likelihood_ratio": (lambda c: divide(_recalls(c), divide(c.fp, c.fp + c.tn)), _RATIO),
    "negative_likelihood_ratio": (
        lambda c: divide(1 - _recalls(c), divide(c.tn, c.fp + c.tn)),
        _RATIO,
    ),
}
NAMES = {*RATES, *OVERALL_SHARES, *WHOLE, *OF_POSITIVE}
OPTIONS = {"average", "pos_label", "labels", "zero_division"}


class Rule(NamedTuple):
    """How a metric, with its options, is worked out from counts."""

    formula: Formula
    bounds: tuple[float, float] = _UNIT
    fraction: Fraction | None = None  # if it is so many samples out of so many


def share_rule(fraction: Fraction) -> Rule:
    """The rule of a plain proportion."""
    return Rule(lambda c: divide(*fraction(c)), _UNIT, fraction)


def rule_for(name: str, table: Table, options: dict[str, Any]) -> Rule | None:
    """The rule of the metric with this name, or None if these options need the metric itself."""
    average, labels = options.get("average", "binary"), options.get("labels")
    if name in OVERALL_SHARES:
        return share_rule(OVERALL_SHARES[name])
    if name in WHOLE:
        return Rule(*WHOLE[name]) if labels is None else None
    if name in OF_POSITIVE or average == "binary":
        pos_label = positive_class(options.get("pos_label"), table.classes)
        at = int(positions([pos_label], table.classes)[0])  # -1 is the empty class of a lone one
        if name in OF_POSITIVE:
            return Rule(lambda c: OF_POSITIVE[name][0](c.pick(at)), OF_POSITIVE[name][1])
        rule = share_rule(lambda c: RATES[name](c.pick(at)))
        if (fill := options.get("zero_division")) in (0, 1):
            share = rule.formula
            rule = rule._replace(formula=lambda c: np.nan_to_num(share(c), nan=fill))
        return rule._replace(fraction=None) if name == "f1" else rule
    chosen = (
        None if labels is None else positions(chosen_labels(labels, table.classes), table.classes)
    )
    if chosen is not None and chosen.min() < 0:
        return None
    return Rule(partial(_averaged, RATES[name], average, chosen, options.get("zero_division")))


def _averaged(rate: Fraction, average: str, chosen: Ints | None, fill: Any, c: Counts) -> Floats:
    c = c if chosen is None else c.pick(chosen)
    scored = (c.tp + c.fn + c.fp > 0) | (chosen is not None)  # a resample may lack a class
    top, bottom = rate(c)
    if average == "micro":
        top, bottom = ((each * scored).sum(-1, keepdims=True) for each in (top, bottom))
        scored = np.ones_like(top, dtype=bool)
    if fill in (None, "warn"):
        fill = math.nan if average == "micro" else 0.0
    values = np.where(bottom == 0, fill, divide(top, bottom))
    return _mean(values, c.tp + c.fn if average == "weighted" else scored)
