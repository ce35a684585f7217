"""Evaluate classifiers and clusterings, and see the working.

The lecture's metrics, its classifier and its cross-validation are here. All other metrics are in
`bmeg_eval.metrics`.

>>> precision([1, 1, 0, 0], [1, 1, 1, 0])
0.6666666666666666
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bmeg_eval.metrics.classification import (
    accuracy,
    balanced_accuracy,
    confusion_matrix,
    f1,
    precision,
    recall,
)

if TYPE_CHECKING:
    from bmeg_eval.explanation import explain
    from bmeg_eval.metrics.clustering import rand_index
    from bmeg_eval.models import KNN
    from bmeg_eval.validation import choose_k, cross_validate

__all__ = [
    "KNN",
    "accuracy",
    "balanced_accuracy",
    "choose_k",
    "confusion_matrix",
    "cross_validate",
    "explain",
    "f1",
    "precision",
    "rand_index",
    "recall",
]

__version__ = "0.2.0"

# Loaded on first use, so that importing the package costs little more than importing NumPy.
_LATER = {
    "explain": "bmeg_eval.explanation",
    "rand_index": "bmeg_eval.metrics.clustering",
    "KNN": "bmeg_eval.models",
    "choose_k": "bmeg_eval.validation",
    "cross_validate": "bmeg_eval.validation",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'bmeg_eval' has no attribute {name!r}")
    return getattr(import_module(_LATER[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
