"""Which class each column of a table of scores is for, going by its heading."""

import re
from collections.abc import Hashable
from os.path import commonprefix

from bmeg_eval._shared.arithmetic import listed


def in_column_order(
    classes: list[Hashable], headings: list[Hashable], order_is_given: bool
) -> list[Hashable]:
    """The classes as the headings have them: "P(Flu)" and "prob_flu" are both for "flu"."""
    if headings == list(range(len(headings))):  # as pandas heads columns that have no names
        return classes
    if set(classes) <= set(headings):
        return headings
    names, cores = _cores(classes), _cores(headings)
    if len(set(names)) == len(cores) == len(names) and set(names) == set(cores):
        return [classes[names.index(core)] for core in cores]
    are_numbers = all(map(str.isdecimal, cores))
    ranks = [(len(core) * are_numbers, core) for core in cores]
    could_name = len(cores) == len(names) and (are_numbers or isinstance(classes[0], str))
    if could_name and not order_is_given and ranks != sorted(ranks):
        raise ValueError(
            f"y_score's columns are headed {listed(headings)}, which are not the classes "
            f"({listed(classes)}). Give each column's class, in order, with labels=[...]."
        )
    return classes


def _cores(names: list[Hashable]) -> list[str]:
    """What tells the names apart: not case, spaces, or a beginning or an end that all share."""
    texts = [re.sub(r"[\s_]", "", str(name).casefold()) for name in names]
    for _ in range(2):  # from the front, then from the back
        shared = len(commonprefix(texts))
        texts = [text[shared:][::-1] for text in texts]
    return texts
