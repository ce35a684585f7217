"""Reading class and cluster labels, and replacing them by the numbers 0, 1, 2, ..."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bmeg_eval._shared.arithmetic import Bools, Ints, listed
from bmeg_eval._shared.inputs import as_column, check_paired, is_missing

_FEW = 256  # up to here a Python set is quicker than setting up array operations


class Coded(NamedTuple):
    """Sample i has the label `names[codes[i]]`. The names are sorted."""

    names: list[Any]
    codes: Ints


def code_labels(values: object, name: str, *, allow_empty: bool = False) -> Coded:
    """The distinct labels, checked, and each sample's position among them."""
    if isinstance(values, list) and values and type(values[0]) in (str, int):
        return _code_objects(values, name)
    column = as_column(values, name, allow_empty=allow_empty)
    kind = column.dtype.kind
    if len(column) <= _FEW or kind not in "biufU":
        return _code_objects(column.tolist(), name)
    if kind == "U":
        return _code_text(column)
    if kind == "f":
        whole = (column == np.rint(column)) & (np.abs(column) < 2.0**62)
        if not whole.all():
            return _code_objects(column.tolist(), name)
        column = column.astype(np.int64)
    return _code_integers(column)


def _code_objects(items: list[Any], name: str) -> Coded:
    try:
        distinct = set(items)
    except TypeError:
        raise ValueError(
            f"{name} holds lists where single labels belong. Pass one label per sample."
        ) from None
    names = list(distinct)
    if not set(map(type, distinct)) <= {int, str}:
        _refuse_missing_and_fractions(distinct, items, name)
        names = [_tidy(label) for label in distinct]
    names = _sorted(names, f"{name} mixes")
    position = {label: at for at, label in enumerate(names)}
    return Coded(names, np.fromiter(map(position.__getitem__, items), np.intp, len(items)))


def _refuse_missing_and_fractions(distinct: set[Any], items: list[Any], name: str) -> None:
    if any(map(is_missing, distinct)):
        first = next(at for at, label in enumerate(items) if is_missing(label))
        raise ValueError(
            f"{name} has a missing label at position {first}. "
            "Drop that sample from every argument, or give it a label."
        )
    if any(map(_is_fraction, distinct)):
        first = next(at for at, label in enumerate(items) if _is_fraction(label))
        raise ValueError(
            f"{name} has {items[first]:g} at position {first}, which looks like a score or a "
            "probability, not a label. Apply a threshold (scores >= 0.5), or use a metric of "
            "scores such as roc_auc."
        )


def _is_fraction(label: object) -> bool:
    return isinstance(label, float | np.floating) and not float(label).is_integer()


def _tidy(label: Any) -> Any:
    if isinstance(label, float | np.floating):
        return int(label)
    return label.item() if isinstance(label, np.integer | np.bool_ | np.str_) else label


def _sorted(names: list[Any], complaint: str) -> list[Any]:
    try:
        return sorted(names)
    except TypeError:
        examples = {type(label).__name__: label for label in sorted(names, key=repr)}
        shown = " and ".join(f"{label!r} ({kind})" for kind, label in examples.items())
        raise ValueError(
            f"{complaint} labels of different types, such as {shown}. "
            "Convert them all to one type, for example with .astype(str) or .astype(int)."
        ) from None


def _code_integers(column: NDArray[Any]) -> Coded:
    low, high = int(column.min()), int(column.max())
    if high - low > len(column) or high >= 2**63:
        names, codes = np.unique(column, return_inverse=True)
        return Coded(names.tolist(), codes)
    codes = column.astype(np.intp, copy=False)
    if low:
        codes = codes - low
    present = np.ones(high - low + 1, dtype=bool)
    # Usually the first few samples already show that the range has no gap.
    if high - low > 1 and not np.bincount(codes[: 8 * _FEW], minlength=len(present)).all():
        present = np.bincount(codes) > 0
        codes = (np.cumsum(present) - 1)[codes]
    return Coded((np.flatnonzero(present) + low).astype(column.dtype).tolist(), codes)


def _code_text(column: NDArray[Any]) -> Coded:
    """Look each label up among those of a sample, which spares sorting all the text."""
    names = np.unique(column[:: len(column) // _FEW])
    codes = np.searchsorted(names, column)
    unseen = names.take(codes, mode="clip") != column
    if unseen.any():
        sampled, names = names, np.union1d(names, column[unseen])
        codes = np.searchsorted(names, sampled).take(codes, mode="clip")
        codes[unseen] = np.searchsorted(names, column[unseen])
    return Coded(names.tolist(), codes)


def positions(names: Sequence[Any], among: Sequence[Any]) -> Ints:
    """Where each name stands in `among`, or -1 if it is not there."""
    position = {label: at for at, label in enumerate(among)}
    return np.array([position.get(label, -1) for label in names], dtype=np.intp)


def code_together(**pair: ArrayLike) -> tuple[list[Any], Ints, Ints]:
    """The sorted classes of two paired arguments, and both arguments as positions among them."""
    if short := _code_short_arrays(*pair.values()):
        return short
    first, second = (code_labels(values, name) for name, values in pair.items())
    check_paired(**pair)
    if first.names == second.names:
        return first.names, first.codes, second.codes
    classes = _sorted(list({*first.names, *second.names}), " and ".join(pair) + " hold")
    return (
        classes,
        positions(first.names, classes)[first.codes],
        positions(second.names, classes)[second.codes],
    )


def _code_short_arrays(first: Any, second: Any) -> tuple[list[Any], Ints, Ints] | None:
    """Code two short arrays of one type in one go. They can hold nothing that needs a check."""
    alike = type(first) is type(second) is np.ndarray and first.dtype == second.dtype
    if not alike or first.dtype.kind not in "biuU" or first.shape != second.shape:
        return None
    if first.ndim != 1 or not 0 < len(first) <= _FEW:
        return None
    classes = sorted({*first.tolist(), *second.tolist()})
    names = np.array(classes, first.dtype)
    return classes, names.searchsorted(first), names.searchsorted(second)


def chosen_labels(labels: ArrayLike, found: Sequence[Any]) -> list[Any]:
    """The `labels` option as a list, in the order given."""
    names, codes = code_labels(labels, "labels")
    chosen = [names[code] for code in codes]
    if len(names) < len(chosen):
        raise ValueError(f"labels repeats a class: {listed(chosen)}. List each class once.")
    if set(chosen).isdisjoint(found):
        raise ValueError(
            f"labels is {listed(chosen)}, but the data hold only {listed(found)}. "
            "Write the classes as the data do."
        )
    return chosen


def positive_position(pos_label: Hashable, classes: Sequence[Any]) -> int:
    """Where the positive class stands among the classes, or -1 if no sample has it."""
    if not isinstance(pos_label, Hashable) or is_missing(pos_label):
        raise ValueError(f"pos_label is {pos_label!r}. Name one class, such as {classes[-1]!r}.")
    if pos_label in classes:
        return classes.index(pos_label)
    if isinstance(pos_label, str) != isinstance(classes[0], str):
        raise unknown_positive(pos_label, classes)
    return -1


def unknown_positive(pos_label: Hashable, classes: Sequence[Any]) -> ValueError:
    """The error for a positive class that the data do not know."""
    return ValueError(
        f"pos_label is {pos_label!r}, but the classes are {listed(classes)}. Say which one is "
        f"positive (the condition being looked for), for example pos_label={classes[0]!r}."
    )


def is_positive(y_true: ArrayLike, pos_label: Hashable) -> Bools:
    """Which samples truly belong to the positive class."""
    names, codes = code_labels(y_true, "y_true")
    positive: Bools = codes == positive_position(pos_label, names)
    return positive
