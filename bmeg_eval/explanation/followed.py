"""Which calls `explain` follows into, to show their steps and not just their result."""

import inspect
import sysconfig
from pathlib import Path

from bmeg_eval.catalogue import entry_of

# Helpers that hold part of a formula. Every metric in the catalogue is followed as well.
HELPERS = {
    "_shared.arithmetic.combine",
    "metrics.clustering.information_formulas.entropy",
    "metrics.clustering.information_formulas.mean_of_two",
    "metrics.clustering.information_formulas.shared_information",
    "metrics.clustering.validity_formulas.between_squares",
    "metrics.clustering.validity_formulas.mean_worst_ratio",
    "metrics.clustering.validity_formulas.silhouette_widths",
    "metrics.clustering.validity_formulas.within_squares",
    "metrics.ranking.order.discounted_gain",
    "metrics.ranking.order.precision_at_hits",
    "metrics.segmentation.partitions.entropy_of",
    "metrics.text.formulas.combined_precision",
    "metrics.text.formulas.length_penalty",
    "metrics.text.formulas.overlap_scores",
}
# Metrics whose view shows their steps better than a replay would.
NOT_FOLLOWED = {"metrics.clustering.pairs.pair_counts"}

_LIBRARIES = [Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")]


def our_name(function: object) -> str:
    """Where the function is within this package, or "" if it is not ours."""
    package, _, module = str(getattr(function, "__module__", "")).partition(".")
    return f"{module}.{getattr(function, '__qualname__', '')}" if package == "bmeg_eval" else ""


def is_users(function: object) -> bool:
    """Whether the user wrote this function, and not a library."""
    if not inspect.isfunction(function) or our_name(function):
        return False
    path = Path(inspect.unwrap(function).__code__.co_filename).resolve()
    return not any(path.is_relative_to(library) for library in _LIBRARIES)


def is_replayed(function: object) -> bool:
    """Whether it may be run a second time, slowly. A procedure is slow or random, so it may not."""
    name = our_name(function)
    is_formula = bool(name) and not name.startswith(("metrics.", "models.", "validation."))
    return inspect.isfunction(function) and (is_followed(function) or is_formula)


def is_followed(function: object) -> bool:
    """Whether the function's own statements are shown."""
    name = our_name(function)
    listed = name in HELPERS or (entry_of(function) is not None and name not in NOT_FOLLOWED)
    return listed or is_users(function)
