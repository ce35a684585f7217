"""The named columns of a file or DataFrame, as numbers or as coded text."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from bmeg_eval._shared.arithmetic import Floats, Ints, listed
from bmeg_eval._shared.inputs import as_written
from bmeg_eval.reading.cells import Cells
from bmeg_eval.reading.grid import JOINT, cell_text
from bmeg_eval.reading.names import position
from bmeg_eval.reading.packed import Where, to_codes, to_numbers, without


class Columns:
    """Looks columns up by name, whatever their letter case or stray spaces."""

    def __init__(
        self, table: Cells | pd.DataFrame, missing: Sequence[str], decimal: str | None
    ) -> None:
        self.table, self.missing, self.decimal = table, list(missing), decimal
        self.notices: list[str] = []
        if isinstance(table, Cells):
            self.names, self.n_rows = table.names, len(table.lines)
            self.notices += table.notices
        else:
            self.names, self.n_rows = list(map(str, table.columns)), len(table)
        if not self.n_rows:
            raise ValueError("The table has no rows. It needs one row per sample.")

    def position(self, name: Hashable) -> int:
        """Where the column stands."""
        at = position(name, self.names)
        notice = f"The column {self.names[at]!r} was taken for {name!r}."
        if self.names[at] != str(name) and notice not in self.notices:
            self.notices.append(notice)
        return at

    def row(self, at: int) -> str:
        """How the user would find this row."""
        if isinstance(self.table, Cells):
            return f"line {self.table.lines[at]:,}"
        return f"row {listed(self.table.index[at : at + 1].tolist())}"

    def _where(self, name: Hashable) -> Where:
        return lambda at: f"In column {name!r}, {self.row(at)}"

    def texts(self, name: Hashable) -> tuple[Ints, list[str]]:
        """Row i holds `texts[codes[i]]`. A missing value is ""."""
        at = self.position(name)
        if isinstance(self.table, Cells):
            return to_codes(self.table.columns[at], self._where(name))
        try:
            rows, values = pd.factorize(self.table.iloc[:, at])
        except TypeError:
            raise ValueError(f"Column {name!r} holds lists. It needs one value per row.") from None
        # A gap has the code -1, which is the place of the last text.
        cells = [*map(cell_text, values.tolist()), *[""] * bool(rows.min() < 0)]
        codes, texts = to_codes(cells, lambda k: self._where(name)(int(np.argmax(rows == k))))
        return codes[rows], texts

    def numbers(self, name: Hashable) -> Floats:
        """NaN where there is no value."""
        at, where, table = self.position(name), self._where(name), self.table
        if isinstance(table, Cells):
            usual = table.decimal_marks
            numbers = to_numbers(table.columns[at], where, self.decimal, usual, self.missing)
        elif (dtype := table.dtypes.iloc[at]).kind in "biuf":
            numbers = as_written(table.iloc[:, at].to_numpy(float, na_value=np.nan), dtype)
            numbers = without(numbers, self.missing)
        else:
            codes, texts = self.texts(name)
            column = [JOINT.join(np.array(texts, dtype=object)[codes])]
            numbers = to_numbers(column, where, self.decimal, ".,", self.missing)
        if np.isinf(numbers).any():
            raise ValueError(
                f"{where(int(np.isinf(numbers).argmax()))} is infinite. "
                "Correct it; an empty cell means no value."
            )
        return numbers
