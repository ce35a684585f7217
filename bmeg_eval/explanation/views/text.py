"""The words behind the counts: which n-grams match, and how a transcript lines up."""

from collections.abc import Iterable, Sequence
from typing import Any

from bmeg_eval._display.blocks import Block, Note, Table
from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.metrics.text.diversity import against_the_others, nearest_sentences
from bmeg_eval.metrics.text.inputs import Corpus, Texts, as_order, as_texts
from bmeg_eval.metrics.text.ngrams import mark_ngrams
from bmeg_eval.metrics.text.overlap import (
    chrf_counts,
    common_subsequence,
    shared_ngrams,
    shared_subsequences,
)
from bmeg_eval.metrics.text.precision import clipped_counts
from bmeg_eval.metrics.text.speech import align_words, word_edits
from bmeg_eval.metrics.text.tokens import Tokenizer, characters, rouge_words, tokenizer

_LISTED = 8  # n-grams in one cell
_COLUMNS, _LINES = 12, 3  # of an alignment


def bleu_matches(
    corpus: Corpus, max_order: int, tokenize: str = "whitespace", ratings: Floats | None = None
) -> list[Block]:
    """The first hypothesis's n-grams, matched or not."""
    if not max_order:
        return []
    blocks = _matches(corpus, tokenizer(tokenize), range(1, max_order + 1))
    if ratings is not None:
        rated = list(zip(map(_short, _first_references(corpus)), ratings, strict=False))
        caption = "A match earns the best rating among the references that have it."
        blocks.append(Table.of(["reference", "rating"], rated, len(rated), caption))
    return blocks


def rouge_matches(corpus: Corpus, n: int) -> list[Block]:
    """The first hypothesis's n-grams, matched or not in its first reference."""
    return _matches(corpus, rouge_words, [n], first_only=True)


def chrf_matches(corpus: Corpus, char_order: int, word_order: int, beta: float) -> list[Block]:
    """The first hypothesis's runs of characters, matched or not in its first reference."""
    orders = range(1, as_order("char_order", char_order, minimum=0) + 1)
    return _matches(corpus, characters, orders, first_only=True)


def self_matches(texts: list[str], max_order: int, smoothing: str) -> list[Block]:
    """The first text's n-grams, found or not in any other."""
    words = list(map(str.split, texts))
    return [_table(words[1:], words[0], range(1, max_order + 1), "Text 1 against the others.")]


def subsequence(corpus: Corpus) -> list[Block]:
    """The words that the first pair has in the same order."""
    words = common_subsequence(corpus.references[0], corpus.hypotheses[0])
    return [Note(f"In the same order in hypothesis 1 and its first reference: {_joined(words)}")]


def nearest_words(corpus: list[str], texts: list[str]) -> list[Block]:
    """The first text beside the corpus sentence most like it."""
    (at,), _ = nearest_sentences(corpus, texts[:1])
    own, known = set(texts[0].split()), set(corpus[at - 1].split())
    cells = [_joined(sorted(words)) for words in (own & known, own - known, known - own)]
    caption = f"Text 1 is most like sentence {at} of the corpus."
    return [Table.of(["in both", "only in the text", "only in the sentence"], [cells], 1, caption)]


def alignment(references: Texts, hypotheses: Texts) -> list[Block]:
    """The first pair that differs, word by word."""
    edits, _ = word_edits(references, hypotheses)
    at = int((edits > 0).argmax())
    said, heard = as_texts(references, "references"), as_texts(hypotheses, "hypotheses")
    columns = align_words(said[at], heard[at])
    kinds = [column.edit for column in columns]
    blocks: list[Block] = [
        Note(
            f"Sentence {at + 1}: {kinds.count('S')} substituted (S), {kinds.count('D')} deleted "
            f"(D), {kinds.count('I')} inserted (I)."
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


def _first_references(corpus: Corpus) -> list[str]:
    return corpus.references[: int((corpus.owner == 0).sum())]


def _matches(
    corpus: Corpus, split: Tokenizer, orders: Sequence[int], first_only: bool = False
) -> list[Block]:
    references, caption = _first_references(corpus), ""
    if first_only and len(references) > 1:
        references, caption = references[:1], "Hypothesis 1 against its first reference."
    elif len(corpus.hypotheses) > 1:
        caption = f"Hypothesis 1 of {len(corpus.hypotheses):,}."
    return [_table([split(r) for r in references], split(corpus.hypotheses[0]), orders, caption)]


def _table(
    references: Any, hypothesis: Sequence[str], orders: Sequence[int], caption: str
) -> Block:
    glue = "" if isinstance(hypothesis, str) else " "

    def row(n: int) -> list[Any]:
        marked = mark_ngrams(references, hypothesis, n)
        return [n, *(_joined(glue.join(g) for g, hit in marked if hit == want) for want in (1, 0))]

    return Table.of(["n", "matched", "not matched"], map(row, orders), len(orders), caption)


def _joined(items: Iterable[str]) -> str:
    shown = list(items)
    rest = [f"{len(shown) - _LISTED:,} more"] if len(shown) > _LISTED else []
    return " · ".join([*map(_short, shown[:_LISTED]), *rest]) or "–"


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"


VIEWS = {
    clipped_counts: bleu_matches,
    shared_ngrams: rouge_matches,
    shared_subsequences: subsequence,
    chrf_counts: chrf_matches,
    against_the_others: self_matches,
    nearest_sentences: nearest_words,
    word_edits: alignment,
}
