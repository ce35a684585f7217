"""Folds, the choice of K, and resamples."""

import math
from typing import Any

from bmeg_eval._display.blocks import Block, Note, Table, number
from bmeg_eval._shared.arithmetic import listed
from bmeg_eval.validation import (
    METHODS,
    BootstrapResult,
    CrossValidation,
    Folds,
    KChoice,
    McNemarResult,
    bootstrap,
    choose_k,
    cross_validate,
    grouped_folds,
    hold_out,
    leave_one_out,
    mcnemar,
    n_fold,
    paired_bootstrap,
    stratified_folds,
)

_FOLDS_ACROSS = 6


def _folds(result: CrossValidation, judge: Any) -> list[Block]:
    count, terms = len(result.scores), [number(score) for score in result.scores]
    added = " + ".join(terms if count <= _FOLDS_ACROSS else [*terms[:3], "…", terms[-1]])
    rows = (
        (at + 1, len(train), len(test), result.scores[at])
        for at, (train, test) in enumerate(result.folds)
    )
    mean = f"mean = ({added}) / {count} = {number(result.mean)}"
    return [
        Table.of(["fold", "trained on", "tested on", judge.name], rows, count),
        Note("These scores have no meaningful mean." if math.isnan(result.mean) else mean),
        Note(f"pooled over all {len(result.rows):,} predictions = {number(result.pooled)}"),
    ]


def _choices(result: KChoice) -> list[Block]:
    count = result.fold_scores.shape[1]
    across = count if count <= _FOLDS_ACROSS else 0
    header = ["K", *(f"fold {at + 1}" for at in range(across)), "mean accuracy"]
    best = result.scores[result.ks.index(result.best_k)]
    figures = (
        4 if all(number(s) != number(best) or math.isclose(s, best) for s in result.scores) else 7
    )
    parts = zip(result.ks, result.fold_scores, result.scores, strict=True)
    rows = ([k, *folds[:across], number(mean, figures)] for k, folds, mean in parts)
    caption = f"Every K is tested on the same {count:,} folds."
    return [
        Table.of(header, rows, len(result.ks), caption, most=len(result.ks)),
        Note(f"The highest mean, {number(best, figures)}, belongs to K = {result.best_k}."),
    ]


def _splits(result: Folds) -> list[Block]:
    rows = (
        (at + 1, len(train), len(test), listed(test.tolist()))
        for at, (train, test) in enumerate(result)
    )
    header = ["fold", "trained on", "tested on", "the rows tested, counting from 0"]
    return [Table.of(header, rows, len(result))]


def _resamples(result: BootstrapResult) -> list[Block]:
    count, tail = len(result.values), 50 * (1 - result.confidence)
    caption = "Each resample is drawn from the test set with replacement, and scored."
    if result.reason:
        limits = f"There is no interval: {result.reason}."
    elif result.method == "percentile bootstrap":
        limits = f"The limits cut off the lowest and the highest {tail:.3g}% of these scores."
    else:
        limits = f"The limits are not these scores' percentiles, but {METHODS[result.method]}."
    return [
        Table.of(["resample", "score"], enumerate(result.values, 1), count, caption, most=6),
        Note(limits),
        Note(repr(result)),
    ]


def _disagreements(result: McNemarResult) -> list[Block]:
    a, b = result.only_a_right, result.only_b_right
    return [
        Table.of(["only a is right", "only b is right"], [(a, b)], 1),
        Note(
            f"The chance that {a + b} tosses of a fair coin split at least as unevenly as {a} to "
            f"{b} is p = {number(result.p_value)}."
        ),
    ]


VIEWS = {
    cross_validate: _folds,
    choose_k: _choices,
    mcnemar: _disagreements,
    **dict.fromkeys([n_fold, stratified_folds, grouped_folds, leave_one_out, hold_out], _splits),
    **dict.fromkeys([bootstrap, paired_bootstrap], _resamples),
}
