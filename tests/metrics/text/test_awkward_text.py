"""Empty, short, non-Latin and wrongly nested text, and other input that trips such metrics."""

import math

import numpy as np
import pandas as pd
import pytest

from bmeg_eval import explain
from bmeg_eval.catalogue import entries
from bmeg_eval.metrics import InputWarning, UndefinedMetricWarning, text
from bmeg_eval.metrics.text.tokens import words_13a

OF_PAIRS = [entry.function for entry in entries() if entry.inputs == "text_pairs"]
SAID = ["the scan shows no fracture", "pulse is steady today"]
HEARD = ["the scan shows no fracture", "wrong words go here"]


@pytest.mark.parametrize("metric", OF_PAIRS, ids=lambda metric: metric.__name__)
def test_forms_of_text(metric):
    for form in (tuple, np.array, pd.Series, pd.DataFrame, pd.Categorical):
        assert metric(form(SAID), form(HEARD)) == metric(SAID, HEARD)
    with pytest.warns(InputWarning, match="paired by position"):
        metric(pd.Series(SAID), pd.Series(HEARD, index=[1, 0]))
    for hypotheses, message in [
        (HEARD[0], "hypotheses is one string"),
        (HEARD[:1], "references has 2 entries but hypotheses has 1"),
        ([HEARD[0], np.nan], "hypotheses has a missing value at position 1"),
        ([line.split() for line in HEARD], "hypotheses has a list at position 0"),
        ([], "hypotheses is empty"),
    ]:
        with pytest.raises(ValueError, match=message):
            metric(SAID, hypotheses)


@pytest.mark.filterwarnings("ignore::bmeg_eval.metrics.UndefinedMetricWarning")
@pytest.mark.parametrize("metric", OF_PAIRS, ids=lambda metric: metric.__name__)
def test_explanations_survive_empty_text_and_keep_markup_as_text(metric):
    for pair in ([""], [""]), (["a b"], [""]), ([""], ["a"]), (["<b> $x$"], ["<b> $x$ <i>"]):
        worked = explain(metric, *pair)
        np.testing.assert_equal(worked.value, metric(*pair))
        assert "<i>" not in worked._repr_html_()
        assert "Only the result" not in str(worked)


def test_references_go_one_entry_per_hypothesis():
    assert text.bleu([[line] for line in SAID], HEARD) == pytest.approx(0.596949, abs=1e-6)
    assert text.bleu(pd.DataFrame({"a": SAID, "b": HEARD}), HEARD) == 1
    with pytest.raises(ValueError, match="references has 1 entries but hypotheses has 2"):
        text.bleu([SAID], HEARD)
    with pytest.raises(ValueError, match="single word"):
        text.bleu([line.split() for line in SAID], HEARD)


def test_an_empty_reference_among_others_still_counts_insertions():
    assert text.word_error_rate(["take one tablet", ""], ["take one tablet", "now"]) == 1 / 3


def test_rouge_reads_any_script():
    assert text.rouge_n(["血壓 正常"], ["血壓 正常"]) == (1, 1, 1)


def test_13a_tokens_are_those_of_sacrebleu():
    line = "Dr. O'Neil: 1,000-2.5mg/kg (x-ray), 3. &lt;5% co-\nop"
    expected = "Dr . O'Neil : 1,000 - 2.5mg / kg ( x-ray ) , 3 . < 5 % coop"
    assert " ".join(words_13a(line)) == expected


@pytest.mark.parametrize(
    ("metric", "args", "expected", "cause"),
    [
        (text.word_error_rate, ([""], ["two words"]), math.nan, "no words"),
        (text.bleu, (["no fracture seen"],) * 2, 0, "no 4-grams. Pass max_order=3"),
        (text.self_bleu, (["a b", "a b"],), 0, "2 of the texts score 0"),
        (text.perplexity, ([-1, -math.inf],), math.inf, "probability 0"),
        (text.slor, ([-math.inf], [-1]), -math.inf, "probability 0"),
        (text.slor, ([], []), math.nan, "no tokens"),
        (text.bertscore, ([[0, 0]], [[1, 0]]), (math.nan,) * 3, "all zeros"),
        (text.bertscore, ([[0, 1]], [[1, 0]]), (0, 0, math.nan), "add up to 0"),
        (text.inverse_document_frequency, (["a"], ["a", "b"]), [0, math.inf], "'b'.*smooth"),
    ],
)
def test_values_out_of_the_ordinary_say_why(metric, args, expected, cause):
    with pytest.warns(UndefinedMetricWarning, match=cause):
        np.testing.assert_array_equal(metric(*args), expected)


@pytest.mark.parametrize(
    ("metric", "args", "options", "message"),
    [
        (text.bleu, (SAID, HEARD), {"weights": [1, 0, 0, 0]}, "lower max_order"),
        (text.bleu, (["a"], ["a"]), {"smoothing": "add"}, "smoothing is 'add'"),
        (text.bleu, (SAID, HEARD), {"max_order": 10**9}, "at most 100"),
        (text.bleu, ([[], "a"], HEARD), {}, r"references\[0\] is empty"),
        (text.delta_bleu, (SAID, HEARD), {"reference_weights": [[1], [0]]}, r"\[1\] has no rat"),
        (text.delta_bleu, (SAID, HEARD), {"reference_weights": [[1, 1]]}, "shape of references"),
        (text.delta_bleu, (SAID, HEARD), {"reference_weights": [[5], [1]]}, "outside -1 to 1"),
        (text.perplexity, ([0.5, 0.2],), {}, "np.log"),
        (text.expected_negative_self_bleu, ([3, 1],), {"sample_size": 2}, "add up to 4"),
        (text.sentiment_std, ([0.1, 0.9],), {}, "a list of numbers for each"),
        (text.bertscore, ([[1, 0]], [[1, 0, 0]]), {}, "one model"),
        (text.bertscore, (np.ones((9000, 2)), [[1, 0]]), {}, "8,192 tokens"),
        (text.bertscore, ([[1]], [[1]]), {"reference_weights": [1, 1]}, "weights has 2 entries"),
    ],
)
def test_bad_input_is_refused_with_the_cause(metric, args, options, message):
    with pytest.raises(ValueError, match=message):
        metric(*args, **options)
