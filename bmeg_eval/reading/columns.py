"""The named columns of a file or DataFrame, as numbers or as coded text."""

import difflib
import re
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from bmeg_eval._shared.arithmetic import Floats, Ints, listed
from bmeg_eval.reading.cells import Cells, plain_key
from bmeg_eval.reading.numbers import to_numbers


class Columns:
    """Looks columns up by name, whatever their letter case or stray spaces."""

    def __init__(
        self, table: Cells | pd.DataFrame, missing: Sequence[str], decimal: str | None
    ) -> None:
        self.table, self.missing, self.decimal = table, list(missing), decimal
        self.notices: list[str] = []
        if isinstance(table, Cells):
            self.names, self.n_rows = table.names, len(table.body)
            self.notices += table.notices
        else:
            self.names, self.n_rows = list(map(str, table.columns)), len(table)
        if not self.n_rows:
            raise ValueError("The table has no rows. It needs one row per sample.")

    def position(self, name: Hashable) -> int:
        """Where the column stands."""
        found = [at for at, each in enumerate(self.names) if each == str(name)]
        keys = [plain_key(each) for each in self.names]
        found = found or [at for at, key in enumerate(keys) if key == plain_key(name)]
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Give each its own name.")
        if not found:
            close = difflib.get_close_matches(plain_key(name), keys, n=1)
            guess = f" Did you mean {self.names[keys.index(close[0])]!r}?" if close else ""
            real = listed([each for each in self.names if each], 40)
            raise ValueError(f"There is no column {name!r}.{guess} The columns are {real}.")
        notice = f"The column {self.names[found[0]]!r} was taken for {name!r}."
        if self.names[found[0]] != str(name) and notice not in self.notices:
            self.notices.append(notice)
        return found[0]

    def row(self, at: int) -> str:
        """How the user would find this row."""
        if isinstance(self.table, Cells):
            return f"line {self.table.lines[at]:,}"
        return f"row {listed(self.table.index[at : at + 1].tolist())}"

    def _values(self, name: Hashable) -> Any:
        at = self.position(name)
        return self.table.body[:, at] if isinstance(self.table, Cells) else self.table.iloc[:, at]

    def texts(self, name: Hashable) -> tuple[Ints, list[str]]:
        """Row i holds `texts[codes[i]]`. A missing value is ""."""
        try:
            codes, distinct = pd.factorize(self._values(name))
        except TypeError:
            raise ValueError(f"Column {name!r} holds lists. It needs one value per row.") from None
        texts = list(map(str, distinct.tolist()))
        if codes.min() < 0:
            return np.where(codes < 0, len(texts), codes), [*texts, ""]
        return codes, texts

    def numbers(self, name: Hashable) -> Floats:
        """NaN where there is no value."""
        values = self._values(name)
        numbers: Floats
        if isinstance(values, pd.Series) and values.dtype.kind in "biuf":
            numbers = values.to_numpy(dtype=float, na_value=np.nan)
        else:
            if isinstance(values, pd.Series):
                codes, texts = self.texts(name)
                values = np.array([text.strip() for text in texts], dtype=object)[codes]
            for marker in self.missing:
                values = np.where(values == marker, "", values)
            usual = self.table.usual_decimal if isinstance(self.table, Cells) else "."
            numbers = to_numbers(
                values, lambda at: f"In column {name!r}, {self.row(at)}", self.decimal, usual
            )
        for marker in self.missing:
            if re.fullmatch(r"-?\d+(\.\d+)?", marker):
                numbers = np.where(numbers == float(marker), np.nan, numbers)
        if np.isinf(numbers).any():
            raise ValueError(
                f"In column {name!r}, {self.row(int(np.isinf(numbers).argmax()))} is infinite. "
                "Correct it; an empty cell means no value."
            )
        return numbers
