"""The fold table."""

from typing import Any

from bmeg_eval._display.blocks import Block, Note, Table, number
from bmeg_eval.validation import choose_k, cross_validate

_FOLDS_ACROSS = 6


def _folds(*args: Any, **options: Any) -> list[Block]:
    result = cross_validate(*args, **options)
    name = getattr(options["metric"], "__name__", "score") if "metric" in options else "accuracy"
    count, terms = len(result.scores), [number(score) for score in result.scores]
    added = " + ".join(terms if count <= _FOLDS_ACROSS else [*terms[:3], "…", terms[-1]])
    rows = (
        (at + 1, len(train), len(test), result.scores[at])
        for at, (train, test) in enumerate(result.folds)
    )
    return [
        Table.of(["fold", "trained on", "tested on", name], rows, count),
        Note(f"mean = ({added}) / {count} = {number(result.mean)}"),
        Note(f"pooled over all {len(result.rows):,} predictions = {number(result.pooled)}"),
    ]


def _choices(*args: Any, **options: Any) -> list[Block]:
    result = choose_k(*args, **options)
    count = result.fold_scores.shape[1]
    across = count if count <= _FOLDS_ACROSS else 0
    header = ["K", *(f"fold {at + 1}" for at in range(across)), "mean accuracy"]
    parts = zip(result.ks, result.fold_scores, result.scores, strict=True)
    rows = ([k, *folds[:across], mean] for k, folds, mean in parts)
    return [
        Table.of(header, rows, len(result.ks), f"Every K is tested on the same {count:,} folds."),
        Note(f"The highest mean belongs to K = {result.best_k}."),
    ]


VIEWS = {cross_validate: _folds, choose_k: _choices}
