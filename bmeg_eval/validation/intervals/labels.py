"""Intervals for scores of predicted labels: Wilson's for a proportion, and else Dirichlet's."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.validation.intervals.counted import (
    OVERALL_SHARES,
    Counts,
    Fraction,
    Rule,
    Table,
    batches,
    share_rule,
)
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical
from bmeg_eval.validation.intervals.scored import Scored
from bmeg_eval.validation.intervals.shares import design_effect, paired_shares, share_limits
from bmeg_eval.validation.intervals.units import freedom

MAX_CLASSES = 2_000  # for anything but a proportion


def score_labels(
    name: str, options: dict[str, Any], value: float, table: Table, rule: Rule
) -> Scored:
    """A score that is accuracy under another name is treated as accuracy: it gets one verdict."""
    average = options.get("average") if options.get("labels") is None else None
    sizes = table.class_sizes
    pooled = average == "micro" and name in ("precision", "recall", "f1")
    balanced = name == "balanced_accuracy" and np.ptp(sizes[sizes > 0]) == 0
    recalls = name == "recall" and (
        average == "weighted" or average == "macro" and not np.ptp(sizes)
    )
    if pooled or balanced or recalls:
        rule = share_rule(OVERALL_SHARES["accuracy"])
    if rule.fraction:
        return Share(value, table, rule, rule.fraction)
    return OfTable(value, table, rule)


class OfTable(Scored):
    """Any score of a confusion matrix."""

    def __init__(self, value: float, table: Table, rule: Rule) -> None:
        super().__init__(value, table.units)
        self.table, self.formula, self.bounds = table, rule.formula, rule.bounds

    def find_changes(self) -> Floats:
        table = self.table
        return table.each_unit(lambda own: self.value - self.formula(Counts.of(table.sums - own)))

    @cached_property
    def freedom(self) -> float:
        _refuse_many_classes(self.table)
        return self.units.freedom(self.table.true[self.table.cell])

    @cached_property
    def step(self) -> float:  # type: ignore[override]
        table, true = self.table, np.flatnonzero(self.table.class_sizes)
        right, wrong = (table.worth_of(true, pred).toarray() for pred in (true, _next(true, table)))
        gaps = self.formula(Counts.of(table.sums + right)) - self.formula(
            Counts.of(table.sums + wrong)
        )
        sizes = table.class_sizes[true]
        return float(np.nanmax(np.abs(gaps) * (sizes + 1) / sizes, initial=0))

    @property
    def is_fixed(self) -> bool:
        if np.ptp(self.table.pred):
            return False
        other_mix = np.linspace(1, 2, len(self.table.count)) * self.table.count
        return bool(
            np.isclose(self.formula(Counts.of(other_mix @ self.table.worth)), self.value, 0, 1e-12)
        )

    def limits(self, confidence: float) -> Limits:
        """Unlike a resample, a drawn table can hold a kind of mistake that the test set lacks."""
        _refuse_many_classes(self.table)
        scores = self.formula(_drawn_tables(self.table, 1.0))
        if self.units.group is not None:
            few = critical(confidence, self.freedom) / critical(confidence)
            wider = few * max(1.0, Spread.of(self.changes).error / float(np.nanstd(scores)))
            scores = self.formula(_drawn_tables(self.table, wider**2))
        low, high = np.nanquantile(scores, [(1 - confidence) / 2, (1 + confidence) / 2])
        return Limits(float(low), float(high), "Dirichlet")


def _refuse_many_classes(table: Table) -> None:
    if table.size > MAX_CLASSES:
        raise NoInterval(f"there are more than {MAX_CLASSES:,} classes")


def _next(true: Ints, table: Table) -> Ints:
    """The class that each of these is imagined to be mistaken for."""
    return (true + 1) % table.size


@lru_cache(maxsize=1)
def _drawn_tables(table: Table, rows_per_draw: float) -> Counts:
    """Tables that could be the truth. Each cell is drawn from a gamma distribution of its count."""
    true = np.flatnonzero(table.class_sizes)
    sizes, clump = table.class_sizes[true], _design_effects(table) * rows_per_draw
    # One imagined right answer and one wrong are shared among the classes. That is Jeffreys'
    # half in each cell for two classes, and a class much rarer than the rest keeps its half.
    imagined = np.clip(sizes**-2 / np.sum(sizes**-2), 1 / len(true), 0.5)
    cells = np.r_[table.true, true, true], np.r_[table.pred, true, _next(true, table)]
    shape = np.r_[table.count / clump[table.true], imagined, imagined]
    worth, scale = table.worth_of(*cells), clump[cells[0]]
    rng, draws = np.random.default_rng(0), int(np.clip(20_000_000 // len(shape), 400, 4000))
    sums = [
        rng.standard_gamma(shape, (part.stop - part.start, len(shape))) * scale @ worth
        for part in batches(draws, len(shape))
    ]
    return Counts.of(np.concatenate(sums))


def _design_effects(table: Table) -> Floats:
    """For each class, how many of its rows are worth one independent row."""
    effects = np.ones(table.size)
    if table.units.group is not None:
        by_class = table.unit_worth.tocsc()
        for at in np.flatnonzero(table.class_sizes):
            right, wrong = by_class[:, [at, at + table.size]].toarray().T
            effects[at] = design_effect(right, right + wrong)
    return effects


class Share(OfTable):
    """So many samples out of so many: accuracy, or one class's recall, precision and the like."""

    def __init__(self, value: float, table: Table, rule: Rule, fraction: Fraction) -> None:
        super().__init__(value, table, rule)
        self.fraction = fraction
        self.hits, self.n = map(float, fraction(table.counts))

    @cached_property
    def _of_cells(self) -> tuple[Floats, Floats]:
        """Whether a row in each cell is a hit, and whether it is counted at all."""
        parts = batches(len(self.table.count), 3 * self.table.size)
        found = [self.fraction(Counts.of(self.table.worth[part].toarray())) for part in parts]
        hit, counted = np.concatenate(found, axis=1)
        return hit, counted

    def _of_units(self) -> tuple[Floats, Floats]:
        hits, sizes = (self.units.add_up(each[self.table.cell]) for each in self._of_cells)
        return hits, sizes

    def find_changes(self) -> Floats:
        hits, sizes = self._of_units()
        return self.value - (self.hits - hits) / (self.n - sizes)

    @cached_property
    def freedom(self) -> float:
        return freedom(self._of_units()[1], self.units.name)

    @cached_property
    def step(self) -> float:  # type: ignore[override]
        return 1 / self.n

    @property
    def is_fixed(self) -> bool:
        return False

    def limits(self, confidence: float) -> Limits:
        if not self.n:
            raise NoInterval("no sample counts towards it")
        if self.units.group is None:
            return share_limits(self.hits / self.n, self.n, confidence)
        few = self.freedom
        effective = self.n / design_effect(*self._of_units())
        found = share_limits(self.hits / self.n, effective, confidence, few)
        return found._replace(method="Wilson, effective size")

    def minus(self, other: Scored, confidence: float) -> Limits:
        if self.units.group is None and isinstance(other, Share) and self.n:
            hit_a, in_a = (each.astype(bool)[self.table.cell] for each in self._of_cells)
            hit_b, in_b = (each.astype(bool)[other.table.cell] for each in other._of_cells)
            if np.array_equal(in_a, in_b):  # as for accuracy and recall, but not for precision
                only_a, only_b = np.count_nonzero(hit_a > hit_b), np.count_nonzero(hit_b > hit_a)
                return paired_shares(int(only_a), int(only_b), int(self.n), confidence)
        return super().minus(other, confidence)
