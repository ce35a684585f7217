"""Intervals for scores of predicted labels: Wilson's for a proportion, and else Dirichlet's."""

from functools import cached_property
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
    dense,
    share_rule,
)
from bmeg_eval.validation.intervals.estimate import Limits, NoInterval
from bmeg_eval.validation.intervals.jackknife import Spread, critical
from bmeg_eval.validation.intervals.rows import percentiles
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

    @property
    def step(self) -> float:
        table, true = self.table, np.flatnonzero(self.table.class_sizes)
        right, wrong = (dense(table.worth_of(true, pred)) for pred in (true, _next(true, table)))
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
        table, tails = self.table, [(1 - confidence) / 2, (1 + confidence) / 2]
        _refuse_many_classes(table)
        if np.count_nonzero(table.class_sizes) < 2:
            raise NoInterval("all the samples are of one class")
        table.drawn = table.drawn or _drawn_tables(table, 1.0)
        scores = self.formula(table.drawn)
        if self.units.group is not None:
            few = critical(confidence, self.freedom) / critical(confidence)
            scores = self.formula(_drawn_tables(table, (few * self._beyond(scores)) ** 2))
        as_drawn, *with_imagined = scores
        ends = np.array([percentiles(each, tails) for each in with_imagined])
        shortfall, more = _shortfall(table.class_sizes[table.class_sizes > 0]), 0.0
        if shortfall > 1.01:
            stretch = min(shortfall, self._beyond(scores))
            more = (stretch - 1) * critical(confidence) * float(np.nanstd(as_drawn))
        # A score such as macro F1 sags in a small sample, and sags again in the drawn tables.
        sag = max(self.value - float(np.nanmean(as_drawn)), 0.0)
        return Limits(ends.min() - more, ends.max() + more + sag, "Dirichlet")

    def _beyond(self, scores: Floats) -> float:
        """The jackknife's standard error as a multiple of the drawn scores', if it is larger."""
        drawn = float(np.nanstd(scores[1:], axis=1).mean())
        return max(1.0, Spread.of(self.changes).error / drawn) if drawn else 1.0


def _imagined(sizes: Floats) -> Floats:
    """One row, shared among the classes: Jeffreys' half for each of two, or for a very rare one."""
    return np.clip(sizes**-2 / np.sum(sizes**-2), min(1 / len(sizes), 0.5), 0.5)


def _shortfall(sizes: Floats) -> float:
    """By what factor the drawn recalls of small classes vary less than real ones would."""
    shown = np.maximum((sizes - 1) / (sizes + 1), 2 * _imagined(sizes))
    return float(np.sqrt(np.sum(1 / sizes) / np.sum(shown / sizes)))


def _refuse_many_classes(table: Table) -> None:
    if table.size > MAX_CLASSES:
        raise NoInterval(f"there are more than {MAX_CLASSES:,} classes")


def _next(true: Ints, table: Table) -> Ints:
    """The class that each of these is imagined to be mistaken for."""
    return (true + 1) % table.size


def _drawn_tables(table: Table, rows_per_draw: float) -> Counts:
    """Tables that could be the truth: each cell is drawn from a gamma distribution of its count.

    They come in three sets: as drawn, with an imagined right answer, and with a wrong one.
    """
    true, rng = np.flatnonzero(table.class_sizes), np.random.default_rng(0)
    clump, imagined = _design_effects(table) * rows_per_draw, _imagined(table.class_sizes[true])
    draws = int(np.clip(20_000_000 // (len(table.count) + 100 * table.size), 400, 2000))

    def drawn(true: Ints, pred: Ints, shape: Floats) -> Floats:
        worth, sizes = table.worth_of(true, pred), batches(draws, len(shape))
        cells = (rng.standard_gamma(shape, (at.stop - at.start, len(shape))) for at in sizes)
        return np.concatenate([each * clump[true] @ worth for each in cells])

    seen = drawn(table.true, table.pred, table.count / clump[table.true])
    more = (seen + drawn(true, pred, imagined) for pred in (true, _next(true, table)))
    return Counts.of(np.stack([seen, *more]))


def _design_effects(table: Table) -> Floats:
    """For each class, how many of its rows are worth one independent row."""
    effects, size = np.ones(table.size), table.size
    if table.units.group is not None:
        by_class = table.unit_worth.tocsc()
        # A hard patient is hard in every class, so no class counts for more than the whole does.
        whole = design_effect(by_class[:, :size].sum(axis=1), table.units.sizes)
        for at in np.flatnonzero(table.class_sizes):
            right, wrong = by_class[:, [at, at + size]].toarray().T
            rows = right + wrong
            effects[at] = max(design_effect(right, rows), min(whole, rows.sum()))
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
        found = [self.fraction(Counts.of(dense(self.table.worth[part]))) for part in parts]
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

    @property
    def step(self) -> float:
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
