"""Drawing with replacement. A resample is written as how often each cell was drawn.

A cell is a set of samples that the metric cannot tell apart, such as all the false positives.
Drawing 10,000 samples from four cells takes four random numbers and not 10,000.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bmeg_eval._shared.arithmetic import Ints


@dataclass(frozen=True)
class Urn:
    """The samples, or the patients, to draw from. Those that are alike are one kind."""

    copies: Ints  # how many there are of each kind
    contents: Any = None  # for patients, a sparse table of kinds by cells

    def draw(self, n_resamples: int, rng: np.random.Generator) -> Ints:
        """One row of cell counts per resample."""
        n, kinds = int(self.copies.sum()), len(self.copies)
        drawn: Any
        if n > 10 * kinds:
            drawn = rng.multinomial(n, self.copies / n, size=n_resamples)
        else:  # few are alike, so drawing them one by one is quicker
            picks = rng.integers(n, size=(n_resamples, n))
            if kinds < n:
                picks = np.repeat(np.arange(kinds), self.copies)[picks]
            drawn = np.stack([np.bincount(row, minlength=kinds) for row in picks])
        counts: Ints = drawn if self.contents is None else drawn @ self.contents
        return counts


def fill_urn(cell: Ints, group: Ints | None) -> Urn:
    """The urn for samples that lie in these cells, and belong to these groups."""
    if group is None:
        return Urn(np.bincount(cell))
    from scipy.sparse import csr_array

    # Patients with the same count in every cell get the same sum of random 64-bit numbers.
    marks = np.random.default_rng(0).integers(2**64, size=cell.max() + 1, dtype=np.uint64)
    contents = csr_array((np.ones_like(cell), (group, cell)))
    fingerprint = np.add.reduceat(
        marks[contents.indices] * contents.data.astype(np.uint64), contents.indptr[:-1]
    )
    _, first, copies = np.unique(fingerprint, return_index=True, return_counts=True)
    return Urn(copies, contents[first])


def find_cells(*columns: Ints) -> tuple[Ints, Ints]:
    """Each sample's cell, one per combination of codes that occurs, and a member of each cell."""
    cell = columns[0]
    for column in columns[1:]:
        cell = cell * (column.max() + 1) + column
        if cell.max() > len(cell):
            cell = np.unique(cell, return_inverse=True)[1]
    cell = (np.cumsum(np.bincount(cell) > 0) - 1)[cell]
    member = np.empty(cell.max() + 1, dtype=np.intp)
    member[cell] = np.arange(len(cell))
    return cell, member
