"""One verdict from several internal indices."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, listed
from bmeg_eval._shared.inputs import check_paired, one_of
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.metrics.clustering import (
    all_pairs,
    centroids,
    density,
    extremes,
    graphs,
    silhouettes,
    squares,
    symmetry,
)

Index = Callable[[ArrayLike, ArrayLike], float]
HIGHER_IS_BETTER: list[Index] = [
    all_pairs.gamma_index,
    all_pairs.proximity_matrix_correlation,
    centroids.score_function,
    centroids.sv_index,
    extremes.dunn,
    extremes.generalized_dunn,
    graphs.graph_dunn,
    silhouettes.sampled_silhouette,
    silhouettes.silhouette,
    silhouettes.simplified_silhouette,
    squares.between_sum_of_squares,
    squares.calinski_harabasz,
    squares.hartigan,
    symmetry.symmetry_dunn,
    symmetry.symmetry_generalized_dunn,
    symmetry.symmetry_index,
]
LOWER_IS_BETTER: list[Index] = [
    all_pairs.c_index,
    centroids.davies_bouldin,
    centroids.davies_bouldin_star,
    density.negentropy_increment,
    density.os_index,
    density.s_dbw,
    extremes.cop_index,
    extremes.cs_index,
    graphs.graph_davies_bouldin,
    squares.ball_hall,
    squares.within_sum_of_squares,
    squares.xie_beni,
    squares.xu_index,
    symmetry.symmetry_davies_bouldin,
]
_BY_NAME = {index.__name__: index for index in HIGHER_IS_BETTER + LOWER_IS_BETTER}


def combined_rank(
    X: ArrayLike,
    candidates: Iterable[ArrayLike],
    *,
    indices: Sequence[str] = ("silhouette", "calinski_harabasz", "davies_bouldin", "dunn"),
) -> Floats:
    """Let each index rank the candidate clusterings, and give each candidate its mean rank.

    Rank 1 is best, so `.argmin()` is the verdict. Equal values share their average rank, and
    undefined values tie for last.

    >>> candidates = [list("AAAAABB"), list("AABBBCC"), list("AABBBCD")]
    >>> combined_rank([0, 2, 6, 8, 10, 20, 26], candidates).tolist()
    [2.125, 2.25, 1.625]
    """
    _, _ranks = scores_and_ranks(X, candidates, indices)
    rank_sum = _ranks.sum(axis=1)  # the candidate's ranks, added up
    return rank_sum / len(indices)


def scores_and_ranks(
    X: ArrayLike, candidates: Iterable[ArrayLike], indices: Sequence[str]
) -> tuple[Floats, Floats]:
    """Each candidate's (row's) value and rank by each index (column)."""
    if isinstance(indices, str) or not hasattr(indices, "__len__") or not len(indices):
        raise ValueError(f'indices is {listed([indices])}. Pass a list, such as ["silhouette"].')
    for name in indices:
        one_of("An entry of indices", name, sorted(_BY_NAME))
    chosen = [_BY_NAME[name] for name in indices]
    scores = np.array([[index(X, labels) for index in chosen] for labels in _read(X, candidates)])
    sign = [-1 if index in HIGHER_IS_BETTER else 1 for index in chosen]
    badness = np.where(np.isnan(scores), np.inf, scores * sign)
    return scores, np.column_stack([_rank(column) for column in badness.T])


def _read(X: ArrayLike, candidates: Iterable[ArrayLike]) -> list[ArrayLike]:
    named = isinstance(candidates, Mapping) or hasattr(candidates, "columns")
    labellings = [] if named or not isinstance(candidates, Iterable) else list(candidates)
    if not labellings:
        raise ValueError(
            "candidates is not a list of labellings. Pass one or more, as in [labels_a, labels_b]; "
            "for a dict, list(candidates.values()); for a table's columns, table.T.to_numpy()."
        )
    for at, labels in enumerate(labellings):
        code_labels(labels, f"candidates[{at}]")
        check_paired(X=X, **{f"candidates[{at}]": labels})
    return labellings


def _rank(badness: Floats) -> Floats:
    # Renaming clusters reorders sums, so values that differ only by rounding count as equal.
    tied = np.isclose(badness[:, None], badness, rtol=1e-12, atol=0)
    beaten_by = (badness < badness[:, None]) & ~tied
    return beaten_by.sum(axis=1) + (tied.sum(axis=1) + 1) / 2
