"""Running many similar jobs, on several cores or a cluster if asked."""

import sys
from collections.abc import Callable, Iterable
from itertools import starmap
from typing import Any, TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

T = TypeVar("T")

PATIENCE = 10.0  # seconds before a progress bar appears

if sys.platform == "emscripten":
    tqdm.monitor_interval = 0  # its watchdog is a thread, and a browser's Python has none


def run_all(
    job: Callable[..., T],
    arguments: Iterable[tuple[Any, ...]],
    total: int,
    description: str,
    n_jobs: int | None = None,
) -> list[T]:
    """`[job(*each) for each in arguments]`, through joblib, with a progress bar if it is slow."""
    results = Parallel(n_jobs=n_jobs, return_as="generator")(starmap(delayed(job), arguments))
    return list(with_progress(results, description, total))


def with_progress(
    items: Iterable[T], description: str = "folds", total: int | None = None
) -> Iterable[T]:
    """The same items, with a progress bar if going through them is slow."""
    in_jupyter = type(sys.stderr).__module__.startswith("ipykernel")  # which paints stderr red
    stream = sys.stdout if in_jupyter else sys.stderr
    return tqdm(items, description, total, leave=False, delay=PATIENCE, file=stream)
