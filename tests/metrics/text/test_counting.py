"""The whole-corpus counting against the same definitions written with plain loops."""

import math
from collections import Counter

import numpy as np
import pytest

from bmeg_eval.metrics import text
from bmeg_eval.metrics.text import diversity
from bmeg_eval.metrics.text.ngrams import mark_ngrams, tallies
from bmeg_eval.metrics.text.speech import align_words

pytestmark = pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")


def sentences(rng, count):
    return [" ".join(rng.choice(["a", "bb", "血"], rng.integers(9))) for _ in range(count)]


def corpora():
    rng = np.random.default_rng(0)
    for _ in range(30):
        yield [sentences(rng, rng.integers(1, 4)) for _ in range(4)], sentences(rng, 4)


def counts(tokens, n):
    return Counter(zip(*(tokens[i:] for i in range(n)), strict=False))


def plain_bleu(references, hypotheses, ratings, orders, floor=0.0):
    matches, totals, c, r = np.zeros(orders), np.zeros(orders), 0, 0
    for group, hypothesis, rating in zip(references, hypotheses, ratings, strict=True):
        words, group = hypothesis.split(), [reference.split() for reference in group]
        c += len(words)
        r += min((abs(len(g) - len(words)), len(g)) for g in group)[1]
        for n in range(orders):
            known = [(counts(g, n + 1), w) for g, w in zip(group, rating, strict=True)]
            for ngram, times in counts(words, n + 1).items():
                earned = [w * min(times, k[ngram]) for k, w in known if ngram in k]
                matches[n] += max(earned, default=0)
                totals[n] += max(rating) * times
    if matches[0] <= 0 or not totals.all():
        return 0
    product = np.prod(np.where(matches > 0, matches, floor) / totals)
    return min(1, math.exp(1 - r / c)) * product ** (1 / orders)


def test_bleu_and_delta_bleu():
    rng = np.random.default_rng(1)
    for references, hypotheses in corpora():
        unpadded = [list(filter(None, group)) or group for group in references]
        expected = plain_bleu(unpadded, hypotheses, [[1] * len(group) for group in unpadded], 3)
        assert text.bleu(references, hypotheses, max_order=3) == pytest.approx(expected)
        rated = [[*rng.uniform(-1, 1, len(group) - 1), 0.5] for group in references]
        found = text.delta_bleu(references, hypotheses, reference_weights=rated, max_order=2)
        assert found == pytest.approx(plain_bleu(references, hypotheses, rated, 2))


def test_the_marked_ngrams_are_the_ones_counted():
    for references, hypotheses in corpora():
        hits = [
            hit
            for group, hypothesis in zip(references, hypotheses, strict=True)
            for _, hit in mark_ngrams([r.split() for r in group], hypothesis.split(), 2)
        ]
        assert text.modified_precision(references, hypotheses, n=2) == pytest.approx(np.mean(hits))


def test_self_bleu_leaves_each_text_out():
    for _, texts in corpora():
        texts = [*texts, texts[0]]
        others = [texts[:i] + texts[i + 1 :] for i in range(5)]
        each = [plain_bleu([o], [t], [[1] * 4], 3, 0.1) for o, t in zip(others, texts, strict=True)]
        assert text.self_bleu(texts, max_order=3) == pytest.approx(np.mean(each))


def test_novelty_in_several_blocks(monkeypatch):
    monkeypatch.setattr(diversity, "_PAIRS_AT_ONCE", 7)
    for references, texts in corpora():
        known = [set(sentence.split()) for sentence in references[0]]
        best = [
            max(len(k & own) / len(k | own) if k | own else 1 for k in known)
            for own in (set(sentence.split()) for sentence in texts)
        ]
        assert text.novelty(references[0], texts) == pytest.approx(1 - np.mean(best))


def test_ngram_numbers_that_would_overflow_are_renumbered():
    words = list(map(str, range(255)))
    texts = [["x", *words], ["0", *words], words[:20] * 2, []]  # 256 kinds: 64 bits by n = 8
    for n, tally in enumerate(tallies(texts, 12), start=1):
        assert len(set(tally.ngram)) == len({g for tokens in texts for g in counts(tokens, n)})
        for at, tokens in enumerate(texts):
            assert sorted(tally.times[tally.text == at]) == sorted(counts(tokens, n).values())


def edit_distance(said, heard):
    row = list(range(len(heard) + 1))
    for i, word in enumerate(said, start=1):
        above, row = row, [i]
        for j, other in enumerate(heard):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def test_word_errors_and_their_alignment():
    for references, hypotheses in corpora():
        said, heard = f"a {references[0][0]}", hypotheses[0]
        edits = edit_distance(said.split(), heard.split())
        assert text.word_error_rate([said], [heard]) == edits / len(said.split())
        top, bottom, marks = zip(*align_words(said, heard), strict=True)
        assert (" ".join(top).split(), " ".join(bottom).split()) == (said.split(), heard.split())
        assert len("".join(marks)) == edits
        assert marks.count("D") - marks.count("I") == len(said.split()) - len(heard.split())
