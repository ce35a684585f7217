"""The words behind the counts: which n-grams match, and how a transcript lines up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from bmeg_eval._display.blocks import Block, Note, Table
from bmeg_eval._shared.arithmetic import Floats, Ints
from bmeg_eval.metrics.text.diversity import against_the_others, nearest_sentences
from bmeg_eval.metrics.text.inputs import Corpus
from bmeg_eval.metrics.text.ngrams import Comparison, Matched, ngrams_of
from bmeg_eval.metrics.text.overlap import chrf_counts, shared_ngrams, shared_subsequences
from bmeg_eval.metrics.text.precision import clipped_counts
from bmeg_eval.metrics.text.speech import align_words, word_edits

_LISTED = 8  # n-grams in one cell
_COLUMNS, _LINES = 12, 3  # of an alignment


def bleu_matches(corpus: Corpus, compared: Comparison, ratings: Floats | None) -> list[Block]:
    """The first hypothesis's n-grams, matched or not."""
    if not compared.matched:
        return []
    blocks = [_table(compared.first, compared.matched, _caption(corpus))]
    if ratings is not None:
        references = corpus.references[: int((corpus.owner == 0).sum())]
        rated = list(zip(map(_short, references), ratings, strict=False))
        caption = "A match earns the best rating among the references that have it."
        blocks.append(Table.of(["reference", "rating"], rated, len(rated), caption))
    return blocks


def best_matches(corpus: Corpus, compared: Comparison, best: Ints, n: int = 1) -> list[Block]:
    """The first hypothesis's n-grams, from length n up, in the reference that suits it best."""
    return [_table(compared.first, compared.matched, _caption(corpus, best), best[0], n)]


def self_matches(words: list[list[str]], matched: list[Matched]) -> list[Block]:
    """The first text's n-grams, found or not in any other."""
    return [_table(words[0], matched, "Text 1 against the others.")]


def subsequence(references: Any, hypotheses: Any, best: Ints, result: Floats) -> list[Block]:
    """How many words the first pair has in the same order, and which they may be."""
    from rapidfuzz.distance import LCSseq

    words = references[best[0]]
    runs = LCSseq.editops(words, hypotheses[0]).as_matching_blocks()
    common = _joined(word for run in runs for word in words[run.a : run.a + run.size])
    pair = f"hypothesis 1 and its reference {best[0] + 1}"
    return [Note(f"Words in the same order in {pair}: {result[2, 0]:,.0f} ({common})")]


def nearest_words(corpus: list[str], texts: list[str], result: Any) -> list[Block]:
    """The first text beside the corpus sentence most like it."""
    at = result[0][0]
    own, known = set(texts[0].split()), set(corpus[at - 1].split())
    cells = [_joined(sorted(words)) for words in (own & known, own - known, known - own)]
    caption = f"Text 1 is most like sentence {at} of the corpus."
    return [Table.of(["in both", "only in the text", "only in the sentence"], [cells], 1, caption)]


def alignment(said: list[list[str]], heard: list[list[str]], result: Any) -> list[Block]:
    """The edits counted in the first pair that differs, and one way to make so few."""
    edits, _ = result
    at = int((edits > 0).argmax())
    columns = align_words(" ".join(said[at]), " ".join(heard[at]))
    kinds = [column.edit for column in columns]
    blocks: list[Block] = [
        Note(
            f"Sentence {at + 1} needs {edits[at]} edit{'s' * int(edits[at] != 1)}: "
            f"{kinds.count('S')} substituted (S), {kinds.count('D')} deleted (D), "
            f"{kinds.count('I')} inserted (I)."
        )
    ]
    for start in range(0, len(columns), _COLUMNS)[:_LINES]:
        top, bottom, marks = zip(*columns[start : start + _COLUMNS], strict=True)
        header = ["reference", *(_short(word) or "–" for word in top)]
        rows = [["hypothesis", *(_short(word) or "–" for word in bottom)], ["edit", *marks]]
        blocks.append(Table(header, rows))
    if len(columns) > _COLUMNS * _LINES:
        blocks.append(Note(f"… and {len(columns) - _COLUMNS * _LINES:,} more words"))
    return blocks


def _caption(corpus: Corpus, best: Ints | None = None) -> str:
    if best is not None and (corpus.owner == 0).sum() > 1:
        return f"Hypothesis 1 against its reference {best[0] + 1}, which suits it best."
    return f"Hypothesis 1 of {len(corpus.hypotheses):,}." if len(corpus.hypotheses) > 1 else ""


def _table(
    tokens: Sequence[str],
    matched: list[Matched],
    caption: str,
    only: int | None = None,
    least: int = 1,
) -> Block:
    glue = "" if isinstance(tokens, str) else " "

    def row(n: int) -> list[Any]:
        opening, *columns = matched[n - 1]
        unused: Counter[int] = Counter()
        for ngram, reference, times in zip(*columns, strict=True):
            if only in (None, reference):
                unused[ngram] = max(unused[ngram], times)
        hits: list[str] = []
        misses: list[str] = []
        for ngram, words in zip(opening, ngrams_of(tokens, n), strict=True):
            (hits if unused[ngram] > 0 else misses).append(glue.join(words))
            unused[ngram] -= 1
        return [n, _joined(hits), _joined(misses)]

    orders = range(least, len(matched) + 1)
    return Table.of(["n", "matched", "not matched"], map(row, orders), len(orders), caption)


def _joined(items: Iterable[str]) -> str:
    shown = list(items)
    rest = [f"{len(shown) - _LISTED:,} more"] if len(shown) > _LISTED else []
    return " · ".join([*map(_short, shown[:_LISTED]), *rest]) or "–"


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"


VIEWS = {
    clipped_counts: bleu_matches,
    shared_ngrams: best_matches,
    shared_subsequences: subsequence,
    chrf_counts: best_matches,
    against_the_others: self_matches,
    nearest_sentences: nearest_words,
    word_edits: alignment,
}
