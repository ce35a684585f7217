"""Reading class and cluster labels, and replacing them by the numbers 0, 1, 2, ..."""

from collections.abc import Hashable, Sequence
from itertools import repeat
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bmeg_eval._shared.arithmetic import Bools, Ints, listed
from bmeg_eval._shared.inputs import as_column, check_paired, is_missing
from bmeg_eval._shared.long_labels import LONG, code_long_array


class Coded(NamedTuple):
    """Sample i has the label `names[codes[i]]`. The names are sorted."""

    names: list[Any]
    codes: Ints


def code_labels(values: object, name: str, *, allow_empty: bool = False) -> Coded:
    """The distinct labels, checked, and each sample's position among them."""
    column = as_column(values, name, allow_empty=allow_empty)
    if len(column) > LONG and (coded := code_long_array(column)):
        return Coded(*coded)
    labels = column.tolist()
    try:
        distinct = set(labels)
    except TypeError:
        raise ValueError(
            f"{name} holds lists where single labels belong. Pass one label per sample; "
            "for multilabel data, score each label on its own."
        ) from None
    if not set(map(type, distinct)) <= {int, str, bool}:
        distinct = _plain_labels(distinct, labels, name)
    try:
        names = sorted(distinct)
    except TypeError:
        raise _mixed_types(distinct, f"{name} mixes") from None
    position = dict(zip(names, range(len(names)), strict=True))
    return Coded(names, np.fromiter(map(position.__getitem__, labels), np.intp, len(labels)))


def _plain_labels(distinct: set[Any], labels: list[Any], name: str) -> set[Any]:
    """The labels in Python's own types, with 1.0 as 1. What is no label is refused."""
    plain: set[Any] = set()
    for label in distinct:
        if isinstance(label, float | np.floating):
            if not float(label).is_integer():
                raise _not_labels(labels, name)
            plain.add(int(label))
        elif isinstance(label, np.integer | np.bool_ | np.str_):
            plain.add(label.item())
        elif is_missing(label):
            raise _not_labels(labels, name)
        else:
            plain.add(label)
    return plain


def _not_labels(labels: list[Any], name: str) -> ValueError:
    for at, label in enumerate(labels):
        if is_missing(label):
            return ValueError(
                f"{name} has a missing label at position {at}. "
                "Drop that sample from every argument, or give it a label."
            )
    at = next(i for i, x in enumerate(labels) if isinstance(x, Real) and not float(x).is_integer())
    return ValueError(
        f"{name} has {labels[at]:g} at position {at}, which looks like a score or a "
        "probability, not a label. Apply a threshold (scores >= 0.5), or use a metric of "
        "scores such as roc_auc."
    )


def _mixed_types(names: set[Any], complaint: str) -> ValueError:
    examples = {type(label).__name__: label for label in sorted(names, key=repr)}
    shown = " and ".join(f"{label!r} ({kind})" for kind, label in examples.items())
    return ValueError(
        f"{complaint} labels of different types, such as {shown}. "
        "Convert them all to one type, for example with .astype(str) or .astype(int)."
    )


def positions(names: Sequence[Any], among: Sequence[Any]) -> Ints:
    """Where each name stands in `among`, or -1 if it is not there."""
    position = dict(zip(among, range(len(among)), strict=True))
    return np.fromiter(map(position.get, names, repeat(-1)), np.intp)


def code_together(**pair: ArrayLike) -> tuple[list[Any], Ints, Ints]:
    """The sorted classes of two paired arguments, and both arguments as positions among them."""
    first_name, second_name = pair
    first, second = map(code_labels, pair.values(), pair)
    check_paired(**pair)
    if first.names == second.names:
        return first.names, first.codes, second.codes
    found = {*first.names, *second.names}
    try:
        classes = sorted(found)
    except TypeError:
        raise _mixed_types(found, f"{first_name} and {second_name} hold") from None
    return (
        classes,
        positions(first.names, classes)[first.codes],
        positions(second.names, classes)[second.codes],
    )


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


def positive_class(pos_label: Hashable, classes: Sequence[Any]) -> Hashable:
    """The class that is being looked for: `pos_label`, or else 1 where that goes without saying.

    Only 0 and 1, -1 and 1, and False and True say which class that is. Questionnaires code
    "yes" as 1 or as 2.
    """
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        complaint = "pos_label is not given, and"
    elif not isinstance(pos_label, Hashable) or pos_label != pos_label:
        raise ValueError(f"pos_label is {pos_label!r}. Name one class, such as {classes[-1]!r}.")
    elif pos_label in classes:
        return pos_label
    elif len(classes) == 1 and isinstance(pos_label, str) == isinstance(classes[0], str):
        return pos_label  # there are no positives
    else:
        complaint = f"pos_label is {pos_label!r}, but"
    raise ValueError(
        f"{complaint} the classes are {listed(classes)}. Say which one is positive (the "
        f"condition being looked for), for example pos_label={classes[0]!r}."
    )


def is_positive(y_true: ArrayLike, pos_label: Hashable) -> Bools:
    """Which samples truly belong to the positive class."""
    names, codes = code_labels(y_true, "y_true")
    positive: Bools = codes == positions([positive_class(pos_label, names)], names)
    return positive
