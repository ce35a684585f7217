"""Reading the files in `data/`."""

from pathlib import Path

import pandas as pd

from bmeg_eval._shared.folders import course_root


def data_file(name: str) -> Path:
    return course_root() / "data" / name


def stored_table(name: str, index: str | None = None) -> pd.DataFrame:
    return pd.read_csv(data_file(name), index_col=index, encoding="utf-8")
