"""Intervals for scores that compare a clustering with true classes.

A resample pairs samples with their own copies, which always agree, so it flatters every
clustering. The jackknife only leaves samples out.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints, divide
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.validation.intervals.counted import find_cells
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical
from bmeg_eval.validation.intervals.rows import Rows
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.shares import assumed_effect, design_effect, share_limits
from bmeg_eval.validation.intervals.units import Units

_SPLITS = 50


class Overlap:
    """The cells of a contingency table that are not empty, and what each unit puts in them."""

    def __init__(self, labels_true: Any, labels_pred: Any, units: Units) -> None:
        true, pred = code_labels(labels_true, "y_true"), code_labels(labels_pred, "y_pred")
        self.cell, self.true, self.pred, self.count = find_cells(true.codes, pred.codes)
        self.units = units

    def levels(self) -> list[Ints]:
        """For each cell: the whole table, itself, its class and its cluster."""
        return [np.zeros_like(self.true), np.arange(len(self.true)), self.true, self.pred]

    def held(self, level: Ints) -> Any:
        """How many rows each group has in each cell, class or cluster. Or one row of each cell."""
        from scipy.sparse import csr_array

        group = self.units.group
        where = (np.arange(len(level)), level) if group is None else (group, level[self.cell])
        return csr_array((np.ones(len(where[0])), where))


def _pairs(size: Floats) -> Floats:
    return size * (size - 1) / 2


def _information(size: Floats) -> Floats:
    return size * np.log(np.maximum(size, 1))


def _adjusted_rand(whole: Any, cells: Any, classes: Any, clusters: Any) -> Any:
    chance = classes * clusters / whole
    return divide(cells - chance, (classes + clusters) / 2 - chance)


# Each is a formula of one function of size, added up over the four levels of the table.
SUMS: dict[str, tuple[Callable[[Floats], Floats], Callable[..., Any], tuple[float, float]]] = {
    "adjusted_rand_index": (_pairs, _adjusted_rand, (-1.0, 1.0)),
    "rand_index": (_pairs, lambda n, both, a, b: 1 - (a + b - 2 * both) / n, (0.0, 1.0)),
    "normalized_mutual_information": (
        _information,
        lambda n, both, a, b: divide(2 * (n + both - a - b), 2 * n - a - b),
        (0.0, 1.0),
    ),
}


class ByCalls(Scored):
    """Any score of a clustering, or a difference of two: the metric itself is called."""

    def __init__(self, value: float, rows: Rows) -> None:
        super().__init__(value, rows.units)
        self.rows = rows

    def find_changes(self) -> Floats:
        return self.rows.changes(self.value)

    def limits(self, confidence: float) -> Limits:
        return _less_bias(self.value, self.freedom, self.changes, confidence)


def _less_bias(value: float, freedom: float, changes: Floats, confidence: float) -> Limits:
    spread = Spread.of(changes)
    spread.require_some(value)
    if abs(spread.bias) > 1.5 * spread.error:
        raise NoInterval("it is biased at this number of samples, as with many small clusters")
    t, centre = critical(confidence, freedom), value - spread.bias
    below, above = (max(each, t * spread.error) for each in spread.reach(t, 0.5))
    return Limits(centre - below, centre + above, "jackknife, less its bias")


class OfSums(Scored):
    """The Rand indices and NMI, for which leaving out a unit changes only a few terms of a sum."""

    def __init__(self, name: str, value: float, table: Overlap) -> None:
        super().__init__(value, table.units)
        self.table, (self.term, self.formula, self.bounds) = table, SUMS[name]
        self.sizes = [np.bincount(level, table.count).astype(float) for level in table.levels()]
        self.totals = [float(self.term(size).sum()) for size in self.sizes]

    def find_changes(self) -> Floats:
        table, rests = self.table, []
        for level, size, total in zip(table.levels(), self.sizes, self.totals, strict=True):
            lost = table.held(level)
            before = size[lost.indices]
            lost.data = self.term(before) - self.term(before - lost.data)
            rests.append(total - lost.sum(axis=1))
        changes: Floats = self.formula(*self.totals) - self.formula(*rests)
        return changes[table.cell] if self.units.group is None else changes

    @property
    def is_fixed(self) -> bool:
        return self.value == 0 and not self.table.pred.any()

    @property
    def step(self) -> float:
        return self._cost_of_strays(1)

    def _cost_of_strays(self, rows: float) -> float:
        """What the score would lose if this many rows of the fullest cell were in another."""
        fullest = float(self.table.count.max())
        rows = min(rows, fullest / 2)
        kept, moved, before = self.term(np.array([fullest - rows, rows, fullest]))
        return -self._gain(kept + moved - before)

    def _gain(self, in_cells: float) -> float:
        whole, cells, classes, clusters = self.totals
        return float(self.formula(whole, cells + in_cells, classes, clusters)) - self.value

    def limits(self, confidence: float) -> Limits:
        if not min(self.totals[2:]):
            raise NoInterval("every sample is alone in its class, or in its cluster")
        t, spread = critical(confidence, self.freedom), Spread.of(self.changes)
        margin, clump = t * spread.error, assumed_effect(self.units.sizes)
        # A flawless clustering shows no spread, but t squared strays are not ruled out.
        below = max(spread.reach(t, 0.5)[0], margin, self._cost_of_strays(t**2 * clump))
        if self.term is _information:
            centre = self.value - spread.bias
            low = min(centre - margin - self._unseen_bias(), self.value - below)
            return Limits(low, centre + margin, "jackknife, less its bias")
        # Near 0 the spread can vanish by chance, so that of shuffled labels is added above.
        pairs, _, classes, clusters = self.totals
        shuffled = classes * clusters / pairs * (1 - classes / pairs) * (1 - clusters / pairs)
        above = t * math.hypot(spread.error, self._gain(math.sqrt(shuffled)))
        return Limits(self.value - below, self.value + above, "jackknife")

    def _unseen_bias(self) -> float:
        """What NMI gains from cells that no sample reached, beyond what the jackknife finds.

        The more cells were reached just once, against those reached twice, the more were missed.
        """
        table = self.table
        reached = table.count
        if self.units.group is not None:
            reached = np.bincount(table.held(table.levels()[1]).indices)
        once, twice = (np.count_nonzero(reached == times) for times in (1, 2))
        nats = math.log1p(once / (2 * twice + 1))
        return self._gain(nats * table.count[reached == 1].sum())

    def minus(self, other: Scored, confidence: float) -> Limits:
        if self.term is _pairs:
            return super().minus(other, confidence)
        gap, changes = self.value - other.value, self.changes - other.changes
        return _less_bias(gap, self.freedom, changes, confidence)


class Purity(Scored):
    """Too high by nature, because the same rows choose each cluster's class and score it."""

    bounds = (0.0, 1.0)

    def __init__(self, value: float, table: Overlap) -> None:
        super().__init__(value, table.units)
        self.table = table

    def find_changes(self) -> Floats:
        raise NoInterval("purity rises with the number of clusters, so it cannot compare two")

    def _chosen(self, count: Floats | Ints, rng: np.random.Generator) -> Ints:
        """The fullest cell of each cluster, with ties broken at random."""
        cluster = self.table.pred
        order = np.lexsort((count + rng.random(len(count)) / 2, cluster))
        best: Ints = order[np.r_[np.diff(cluster[order]) != 0, True]]
        return best[count[best] > 0]

    def limits(self, confidence: float) -> Limits:
        table, rng, n = self.table, np.random.default_rng(0), float(self.units.n_rows)
        held, freedom, right = table.held(table.levels()[1]), math.inf, 0.0
        for _ in range(_SPLITS):
            if self.units.group is None:
                half = rng.binomial(table.count, 0.5)
            else:
                half = rng.permutation(self.units.count) % 2 @ held
            other = table.count - half
            right += other[self._chosen(half, rng)].sum() + half[self._chosen(other, rng)].sum()
        unseen = right / _SPLITS / n
        if self.units.group is not None:
            freedom, chosen = self.freedom, self._chosen(table.count, rng)
            n /= design_effect(held[:, chosen].sum(axis=1), self.units.sizes)
        low = share_limits(unseen, n, confidence, freedom).low
        high = share_limits(self.value, n, confidence, freedom).high
        return Limits(low, high, "Wilson, cross-validated")
