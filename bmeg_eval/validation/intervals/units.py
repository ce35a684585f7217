"""What was sampled independently: the rows or, given `groups`, the patients they came from."""

from collections.abc import Mapping, Set, Sized
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval._shared.inputs import check_paired
from bmeg_eval._shared.labels import code_labels
from bmeg_eval.validation.intervals.estimate import NoInterval

FEWEST = 4  # with fewer, a spread that happens to be small decides too often


class Units:
    """The units of these paired columns."""

    def __init__(self, columns: Mapping[str, Any], groups: ArrayLike | None) -> None:
        for name, values in columns.items():
            if isinstance(values, str | Mapping | Set) or not isinstance(values, Sized):
                raise ValueError(
                    f"{name} is a {type(values).__name__}, which has no samples to draw from. "
                    "Pass a list, array or column with one entry per sample."
                )
            if not len(values):
                raise ValueError(f"{name} is empty. Pass at least one sample.")
        self.group = None if groups is None else code_labels(groups, "groups").codes
        check_paired(**columns, groups=groups)
        self.n_rows = len(next(iter(columns.values())))
        self.count = self.n_rows if self.group is None else int(self.group.max()) + 1
        self.name = "sample" if self.group is None else "group"

    def add_up(self, values: Floats) -> Floats:
        """One number per row becomes one sum per unit."""
        if self.group is None:
            return values
        return np.asarray(np.bincount(self.group, values, self.count), dtype=float)

    @cached_property
    def sizes(self) -> Floats:
        """The number of rows in each unit."""
        return self.add_up(np.ones(self.n_rows))

    def freedom(self, classes: Ints | None = None) -> float:
        """The degrees of freedom of a score in which every row, or every class, counts alike."""
        if classes is None:
            return freedom(self.sizes, self.name)
        weight = 1.0 / np.maximum(np.bincount(classes), 1)
        return freedom(self.add_up((weight**2)[classes]), self.name)


def freedom(shares: Floats, unit: str) -> float:
    """One less than the number of units, of which unequal ones count as fewer (Kish 1965)."""
    count = np.count_nonzero(shares)
    if count < FEWEST:
        plural = "" if count == 1 else "s"
        raise NoInterval(f"it rests on only {count} {unit}{plural}, and needs at least {FEWEST}")
    effective = float(shares.sum() ** 2 / (shares @ shares))
    if effective < 2 - 1e-9:
        raise NoInterval(f"nearly all of it rests on one or two {unit}s")
    return effective - 1
