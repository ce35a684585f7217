"""The fold table."""

import math
from typing import Any

from bmeg_eval._display.blocks import Block, Note, Table, number
from bmeg_eval.validation import CrossValidation, KChoice, choose_k, cross_validate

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
    parts = zip(result.ks, result.fold_scores, result.scores, strict=True)
    rows = ([k, *folds[:across], mean] for k, folds, mean in parts)
    best = number(result.scores[result.ks.index(result.best_k)])
    return [
        Table.of(header, rows, len(result.ks), f"Every K is tested on the same {count:,} folds."),
        Note(f"The highest mean, {best}, belongs to K = {result.best_k}."),
    ]


VIEWS = {cross_validate: _folds, choose_k: _choices}
