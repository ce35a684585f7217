"""How many words a transcript gets wrong."""

from itertools import zip_longest
from typing import Literal, NamedTuple

import numpy as np

from bmeg_eval._shared.arithmetic import Ints, divide, total
from bmeg_eval._shared.inputs import check_paired
from bmeg_eval.metrics.text.inputs import Texts, as_texts
from bmeg_eval.metrics.text.ngrams import lengths

Edit = Literal["", "S", "D", "I"]  # none, substitution, deletion or insertion


def word_error_rate(references: Texts, hypotheses: Texts) -> float:
    """(substitutions + deletions + insertions) / reference words, pooled over the sentences.

    It can exceed 1. Words are split at whitespace; case and punctuation count.

    >>> word_error_rate(["do not take two tablets"], ["do take ten tablets daily"])
    0.6
    """
    edits, reference_words = word_edits(references, hypotheses)
    return divide(total(edits), total(reference_words), "the references have no words")


def word_recognition_rate(references: Texts, hypotheses: Texts) -> float:
    """1 - the word error rate, also called word accuracy. It can be negative.

    >>> word_recognition_rate(["do not take two tablets"], ["do take ten tablets daily"])
    0.4
    """
    wer = word_error_rate(references, hypotheses)
    return 1 - wer


def word_edits(references: Texts, hypotheses: Texts) -> tuple[Ints, Ints]:
    """The fewest one-word edits that turn each reference into its hypothesis."""
    from rapidfuzz.distance import Levenshtein

    said = list(map(str.split, as_texts(references, "references")))
    heard = list(map(str.split, as_texts(hypotheses, "hypotheses")))
    check_paired(references=references, hypotheses=hypotheses)
    return np.fromiter(map(Levenshtein.distance, said, heard), np.intp), lengths(said)


class Aligned(NamedTuple):
    """One column of an alignment. A word that is absent on one side is "" there."""

    reference: str
    hypothesis: str
    edit: Edit


def align_words(reference: str, hypothesis: str) -> list[Aligned]:
    """The two texts word by word, with the fewest edits (one such alignment, if several tie).

    >>> [column.edit for column in align_words("do not stop", "do stop")]
    ['', 'D', '']
    """
    from rapidfuzz.distance import Levenshtein

    said, heard = (text.split() for text in as_texts([reference, hypothesis], "the pair"))
    columns = []
    for step in Levenshtein.opcodes(said, heard):
        left, right = said[step.src_start : step.src_end], heard[step.dest_start : step.dest_end]
        for one, other in zip_longest(left, right, fillvalue=""):
            edit: Edit = "" if one == other else "I" if not one else "S" if other else "D"
            columns.append(Aligned(one, other, edit))
    return columns
