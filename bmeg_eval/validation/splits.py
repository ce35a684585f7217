"""Ways to divide samples into a part to train on and a part to test on.

Each returns `Folds`: loop over it for (train, test) row positions, or pass it as `cv`, here or to
scikit-learn. The same `random_state` gives the same folds on every machine.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Ints, listed, warn
from bmeg_eval._shared.inputs import InputWarning, as_array, real_number, whole_number
from bmeg_eval._shared.labels import code_labels


@dataclass(frozen=True, eq=False, repr=False)
class Folds:
    """The test rows of each round. A round trains on all the other rows."""

    n_samples: int
    tests: list[Ints]
    _trains: Mapping[int, Ints] = field(default_factory=dict)  # where a splitter says otherwise

    def __len__(self) -> int:
        return len(self.tests)

    def __getitem__(self, fold: int) -> tuple[Ints, Ints]:
        test = self.tests[fold]
        train = self._trains.get(fold % len(self))
        return _all_but(test, self.n_samples) if train is None else train, test

    def __iter__(self) -> Iterator[tuple[Ints, Ints]]:
        return (self[fold] for fold in range(len(self)))

    def __repr__(self) -> str:
        sizes = listed([len(test) for test in self.tests])
        return f"{len(self):,} fold(s) of {self.n_samples:,} samples; test sizes {sizes}"

    def smallest_train(self) -> int:
        """The number of training rows in the round that has fewest."""
        return min(
            len(self._trains[fold]) if fold in self._trains else self.n_samples - len(test)
            for fold, test in enumerate(self.tests)
        )


def _all_but(test: Ints, n: int) -> Ints:
    kept = np.ones(n, dtype=bool)
    kept[test] = False
    return kept.nonzero()[0]


def _gather(fold_of: Ints) -> Folds:
    order = np.argsort(fold_of, kind="stable")
    return Folds(len(order), np.split(order, np.cumsum(np.bincount(fold_of))[:-1]))


def _order(n: int, shuffle: bool, random_state: int | None) -> Ints:
    # Unlike NumPy's newer generators, RandomState is promised never to change.
    return np.random.RandomState(random_state).permutation(n) if shuffle else np.arange(n)


def _fold_count(n_folds: object, available: int, things: str) -> int:
    count = whole_number("the number of folds (n_folds or cv)", n_folds, minimum=2)
    if count > available:
        raise ValueError(
            f"{count} folds were asked for, but there are only {available} {things}. "
            "Every fold needs one: use fewer folds."
        )
    return count


def n_fold(
    y: ArrayLike, n_folds: int = 5, *, shuffle: bool = True, random_state: int | None = 0
) -> Folds:
    """Partition the samples at random into `n_folds` parts; each is the test set once.

    >>> [test.tolist() for train, test in n_fold(list("aabbc"), 2, shuffle=False)]
    [[0, 1, 2], [3, 4]]
    """
    n = len(as_array(y, "y"))
    n_folds = _fold_count(n_folds, n, "samples")
    order = np.random.RandomState(random_state).permutation(n) if shuffle else np.arange(n)
    parts = np.array_split(order, n_folds)  # disjoint, and as equal in size as can be
    return Folds(n, [np.sort(part) for part in parts])


def leave_one_out(y: ArrayLike) -> Folds:
    """As many folds as samples: each sample is the whole test set once.

    >>> [test.tolist() for train, test in leave_one_out(list("aab"))]
    [[0], [1], [2]]
    """
    n = len(as_array(y, "y"))
    if n < 2:
        raise ValueError(f"y has {n} sample(s). Leaving one out takes at least 2.")
    return n_fold(y, n_folds=n, shuffle=False)


def stratified_folds(
    y: ArrayLike, n_folds: int = 5, *, shuffle: bool = True, random_state: int | None = 0
) -> Folds:
    """Like `n_fold`, but every fold gets its fair share of each class.

    >>> [test.tolist() for train, test in stratified_folds(list("aaaabb"), 2, shuffle=False)]
    [[0, 1, 4], [2, 3, 5]]
    """
    names, codes = code_labels(y, "y")
    n, count = len(codes), _fold_count(n_folds, len(codes), "samples")
    if rare := [names[at] for at in np.flatnonzero(np.bincount(codes) < count)]:
        warn(
            f"y has fewer than {count} samples of {listed(rare)}, so some folds test none. "
            "Use fewer folds, or read the pooled score.",
            InputWarning,
        )
    first_seen = np.unique(codes, return_index=True)[1][codes]
    order = _order(n, shuffle, random_state)
    order = order[np.argsort(first_seen[order], kind="stable")]  # class by class
    dealt = np.arange(n) % count  # like cards
    fold_of = np.empty(n, dtype=np.intp)
    fold_of[order] = dealt[np.lexsort((dealt, first_seen[order]))]
    return _gather(fold_of)


def grouped_folds(
    groups: ArrayLike, n_folds: int = 5, *, shuffle: bool = True, random_state: int | None = 0
) -> Folds:
    """Folds of about equal size that keep each group, such as one patient's rows, together.

    >>> [test.tolist() for train, test in grouped_folds(list("aaabbc"), 2)]
    [[0, 1, 2], [3, 4, 5]]
    """
    names, codes = code_labels(groups, "groups")
    sizes, order = np.bincount(codes), _order(len(names), shuffle, random_state)
    filled = [(0, fold) for fold in range(_fold_count(n_folds, len(names), "groups"))]
    fold_of = np.empty(len(names), dtype=np.intp)
    for group in order[np.argsort(-sizes[order], kind="stable")]:  # largest first
        size, fold_of[group] = filled[0]  # into the emptiest fold
        heapq.heapreplace(filled, (size + int(sizes[group]), filled[0][1]))
    return _gather(fold_of[codes])


def hold_out(
    y: ArrayLike, *, test_size: float = 0.25, stratify: bool = False, random_state: int | None = 0
) -> Folds:
    """One round only: set aside a random fraction `test_size` of the samples for testing.

    >>> [(train, test)] = hold_out(list("aaaabbbb"), stratify=True)
    >>> len(train), len(test)
    (6, 2)
    """
    n = len(as_array(y, "y"))
    size = int(np.ceil(round(real_number("test_size", test_size, 0, 1) * n, 9)))
    if not 0 < size < n:
        raise ValueError(
            f"test_size is {test_size}, which leaves {size} of {n} samples to test on. "
            "Use a fraction that leaves some on both sides."
        )
    order = _order(n, True, random_state)
    if stratify:
        order = order[np.argsort(code_labels(y, "y").codes[order], kind="stable")]
    return Folds(n, [np.sort(order[(2 * np.arange(size) + 1) * n // (2 * size)])])


def as_folds(cv: Any, X: Any, y: Any, groups: ArrayLike | None, *, stratify: bool = True) -> Folds:
    """Read `cv`: a fold count, "loo", `Folds`, a scikit-learn splitter or (train, test) pairs.

    A count partitions at random with the fixed seed, and is stratified for a classifier.
    """
    n = len(y)
    if isinstance(cv, str) and cv.lower() == "loo":
        if groups is None:
            return leave_one_out(y)
        return grouped_folds(groups, max(len(code_labels(groups, "groups").names), 2))
    if isinstance(cv, Real):
        count: Any = cv
        if groups is not None:
            return grouped_folds(groups, count)
        return (stratified_folds if stratify else n_fold)(y, count)
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise ValueError(f'cv is {cv!r}. Use a number of folds, "loo" or a splitter.')
    if not isinstance(cv, Folds):
        cv = _collect(cv.split(X, y, groups) if hasattr(cv, "split") else cv, n)
    folds: Folds = cv
    if folds.n_samples != n:
        raise ValueError(f"cv was made for {folds.n_samples} samples but y has {n}. Make it anew.")
    if groups is not None:
        codes = code_labels(groups, "groups").codes
        if any(np.isin(codes[test], codes[train]).any() for train, test in folds):
            raise ValueError(
                "cv puts rows of one group in both the training and the test set. Pass a number "
                "of folds as cv, or grouped_folds(groups), to keep each group together."
            )
    return folds


def _collect(pairs: Iterable[Any], n: int) -> Folds:
    tests: list[Ints] = []
    trains = {}  # keeping them all would take n² memory under leave-one-out
    rows = np.arange(n)
    for pair in pairs:
        try:
            train, test = (rows[np.asarray(part)] for part in pair)
        except (IndexError, TypeError, ValueError):
            train = test = rows[:0]
        if not np.size(train) or not np.size(test) or np.ndim(test) != 1:
            raise ValueError(
                f"Round {len(tests) + 1} of cv is not a pair of row positions. Give (train, test) "
                f"pairs, neither empty, with positions below {n}."
            )
        if not np.array_equal(train, _all_but(test, n)):
            trains[len(tests)] = train
        tests.append(test)
    if not tests:
        raise ValueError("cv gave no folds. If it is a generator, it has been used up: remake it.")
    return Folds(n, tests, trains)
