"""Text and speech."""

import math
from collections import Counter
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.text import bleu, modified_precision, perplexity, rouge_n, word_error_rate
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question

_MISHEARD = {
    "ibuprofen": "I be pro fun",
    "amoxicillin": "a mocks is ill in",
    "metformin": "met four men",
    "atenolol": "a ten oh lol",
    "insulin": "in sue Lynn",
    "omeprazole": "oh me prays all",
}
_REPORT = "the scan shows one small round mass in her left lower lung today"


def _misheard(dice: Dice) -> dict[str, Any]:
    drug, before = dice.pick(list(_MISHEARD)), dice.pick(["take ", "stop ", "please start "])
    return {"said": before + drug, "heard": before + _MISHEARD[drug]}


def _words(text: str) -> int:
    return len(text.split())


def _extra_edits(n: Numbers) -> int:
    """One substitution, and an insertion for each extra word."""
    return 1 + _words(n.heard) - _words(n.said)


def _recordings(dice: Dice) -> dict[str, Any]:
    return {
        "words": [dice.whole(3, 5), dice.whole(10, 15), dice.whole(20, 30)],
        "edits": [dice.whole(2, 3), dice.whole(1, 4), dice.whole(1, 5)],
    }


def _transcripts(n: Numbers) -> tuple[list[str], list[str]]:
    """Texts with the drawn numbers of words and of substitutions."""
    said = ["yes " * words for words in n.words]
    heard = ["no " * e + "yes " * (w - e) for w, e in zip(n.words, n.edits, strict=True)]
    return said, heard


def _stutter(dice: Dice) -> dict[str, Any]:
    the, dose = dice.whole(3, 7), dice.whole(1, 4)
    return {"the": the, "dose": dose, "hypothesis": "the " * the + "dose " * dose + "rose"}


def _opening(dice: Dice) -> dict[str, Any]:
    r = dice.whole(8, 13)
    c = dice.whole(4, r - 2)
    words = _REPORT.split()
    return {"c": c, "r": r, "reference": " ".join(words[:r]), "hypothesis": " ".join(words[:c])}


def _summary(dice: Dice) -> dict[str, Any]:
    r, shared = dice.whole(8, 13), dice.whole(3, 6)
    extra = ["doctors", "say", "that"][: dice.whole(1, 2)]
    words = _REPORT.split()
    summary = [*extra, *words[:shared]]
    texts = {"reference": " ".join(words[:r]), "summary": " ".join(summary)}
    return {"r": r, "c": len(summary), "shared": shared, **texts}


def _wer(n: Numbers) -> Any:
    edits = _extra_edits(n)  # the number of edits
    said = _words(n.said)  # the number of words said
    return edits / said


def _pooled_wer(n: Numbers) -> Any:
    edits = sum(n.edits)  # the number of edits in all
    words = sum(n.words)  # the number of words said in all
    return edits / words


def _clipped(n: Numbers) -> Any:
    matches = 2 + 1  # the number of matching words, after clipping
    written = _words(n.hypothesis)  # the number of words that the model wrote
    return matches / written


def _short_bleu(n: Numbers) -> Any:
    r = n.r  # r, the number of words in the reference
    c = n.c  # c, the number of words that the model wrote
    return math.exp(1 - r / c)


def _rouge_recall(n: Numbers) -> Any:
    shared = n.shared - 1  # the number of word pairs that both texts have
    wanted = n.r - 1  # the number of word pairs in the reference
    return shared / wanted


def _perplexity(n: Numbers) -> Any:
    sentence = float(math.prod(n.k))  # one over the whole sentence's probability
    return sentence ** (1 / 3)


def my_clipped_precision(reference: str, hypothesis: str) -> float:
    matches = Counter(reference.split()) & Counter(hypothesis.split())
    return matches.total() / len(hypothesis.split())


def _found_in_the_string(reference: str, hypothesis: str) -> int:
    words = hypothesis.split()
    return sum(min(words.count(word), reference.count(word)) for word in set(words))


def _short_pairs() -> list[tuple[str, str]]:
    dice = Dice("pairs")

    def text() -> str:
        return " ".join(dice.pick(["no", "pain", "today"]) for _ in range(dice.whole(1, 5)))

    chosen = [("no", "no no"), ("no pain", "no"), ("normal pain", "no pain")]
    return [*chosen, *((text(), text()) for _ in range(30))]


QUESTIONS = [
    Question(
        id="dictation.wer",
        lesson=11,
        prompt="A doctor says `{said}`, and the program writes `{heard}`.\n\n"
        "What is the word error rate?",
        draw=_misheard,
        answer=_wer,
        mistakes=[
            Mistake(
                "wer_bounded",
                lambda n: min(1.0, _extra_edits(n) / _words(n.said)),
                "This matches stopping at 1. Every inserted word is an error too, and nothing "
                "limits how many there are.",
            ),
            Mistake(
                "divided_by_hypothesis",
                lambda n: _extra_edits(n) / _words(n.heard),
                "This matches dividing by the words written. Divide by the words that were said.",
            ),
            Mistake(
                "insertions_ignored",
                lambda n: 1 / _words(n.said),
                "This matches counting only the substitution. What about the extra words?",
            ),
        ],
        hints=["One written word can replace the drug's name. The others are insertions."],
        working=lambda n: explain(word_error_rate, [n.said], [n.heard]),
    ),
    Question(
        id="recordings.pooled_wer",
        lesson=11,
        prompt="A recogniser is tested on three recordings.\n\n"
        "What is its word error rate on the whole test?",
        draw=_recordings,
        table=lambda n: [["recording", 1, 2, 3], ["words said", *n.words], ["edits", *n.edits]],
        answer=_pooled_wer,
        likely=["complement"],
        mistakes=[
            Mistake(
                "mean_of_ratios",
                lambda n: sum(e / w for e, w in zip(n.edits, n.words, strict=True)) / 3,
                "This matches the mean of the three rates, which gives the short recording as "
                "much say as the long one. Pool the counts, then divide.",
            ),
        ],
        working=lambda n: [
            "Any texts with these counts will do, so take some made of yes and no.",
            explain(word_error_rate, *_transcripts(n)),
        ],
    ),
    Question(
        id="stutter.clipping",
        lesson=11,
        prompt="The reference is `the nurse gave the second dose at noon today`. A model writes "
        "`{hypothesis}`.\n\nWhat is BLEU's 1-gram precision?",
        draw=_stutter,
        answer=_clipped,
        mistakes=[
            Mistake(
                "not_clipped",
                lambda n: (n.the + n.dose) / (n.the + n.dose + 1),
                "This matches giving credit for every repeat. A word matches only as many times "
                "as the reference has it.",
            ),
            Mistake(
                "clipped_to_one",
                lambda n: 2 / (n.the + n.dose + 1),
                "This matches counting each word once. How often does the reference have `the`?",
            ),
            Mistake(
                "precision_recall_swapped",
                lambda n: 3 / 9,
                "This matches dividing by the reference's length, which gives a recall.",
            ),
        ],
        hints=["For each different word, take the smaller of its two counts."],
        working=lambda n: explain(
            modified_precision, ["the nurse gave the second dose at noon today"], [n.hypothesis]
        ),
    ),
    Question(
        id="cut_short.bleu",
        lesson=11,
        prompt="The reference is `{reference}`. A model stops early, at `{hypothesis}`.\n\n"
        "What is its BLEU, from 0 to 1?",
        draw=_opening,
        answer=_short_bleu,
        mistakes=[
            Mistake(
                "no_brevity_penalty",
                lambda n: 1.0,
                "All four precisions are indeed 1. What stops BLEU rewarding a text this short?",
            ),
            Mistake(
                "penalty_as_ratio",
                lambda n: n.c / n.r,
                "This matches the ratio of the lengths. The brevity penalty is an exponential.",
            ),
            Mistake(
                "lengths_swapped",
                lambda n: math.exp(1 - n.c / n.r),
                "This matches exchanging the two lengths. A penalty cannot be above 1.",
            ),
        ],
        hints=["Is any n-gram of the hypothesis missing from the reference?", "BP = exp(1 − r/c)."],
        working=lambda n: explain(bleu, [n.reference], [n.hypothesis]),
    ),
    Question(
        id="summary.rouge_recall",
        lesson=11,
        prompt="The reference is `{reference}`, and the summary is `{summary}`.\n\n"
        "What is the ROUGE-2 recall?",
        draw=_summary,
        answer=_rouge_recall,
        mistakes=[
            Mistake(
                "precision_recall_swapped",
                lambda n: (n.shared - 1) / (n.c - 1),
                "This matches the precision. Recall asks how much of the reference was found.",
            ),
            Mistake(
                "words_for_bigrams",
                lambda n: n.shared / n.r,
                "This matches ROUGE-1. Count pairs of neighbouring words.",
            ),
        ],
        hints=["A text of 5 words has 4 pairs of neighbours. How many has the reference?"],
        working=lambda n: explain(rouge_n, [n.reference], [n.summary], n=2),
    ),
    Question(
        id="tokens.perplexity",
        lesson=11,
        prompt="A model gives the three tokens of a sentence the probabilities 1/{k[0]}, 1/{k[1]} "
        "and 1/{k[2]}.\n\nWhat is its perplexity?",
        draw=lambda dice: {"k": [2, dice.pick([4, 5, 8, 10]), dice.pick([20, 25, 40, 50])]},
        answer=_perplexity,
        likely=["sentence"],
        rate=False,
        mistakes=[
            Mistake(
                "arithmetic_mean",
                lambda n: sum(n.k) / 3,
                "This matches an ordinary mean. Probabilities multiply, so take the geometric one.",
            ),
            Mistake(
                "cross_entropy_instead",
                lambda n: math.log(math.prod(n.k)) / 3,
                "This matches the cross-entropy. One step is left: undo the logarithm.",
            ),
        ],
        hints=["Multiply the three probabilities, take the cube root, and turn it upside down."],
        working=lambda n: explain(perplexity, [-math.log(k) for k in n.k]),
    ),
    Choice(
        id="discharge.negation",
        lesson=11,
        prompt="A model writes discharge letters, and you fear that it sometimes drops a `not`. "
        "What is the best way to find out?",
        options=[
            Option(
                "Check that BLEU is high",
                "One lost word leaves nearly every n-gram in place, so BLEU stays high.",
                "overlap_means_true",
            ),
            Option(
                "Check that BERTScore is high",
                "In the lesson, a negated sentence beat a faithful paraphrase on BERTScore.",
                "overlap_means_true",
            ),
            Option(
                "Check that perplexity is low",
                "A false sentence can be just as fluent as a true one.",
                "fluent_means_true",
            ),
            Option(
                "Have a clinician compare a sample with the records",
                "None of these metrics checks facts, so this error has to be counted directly.",
            ),
        ],
        correct="D",
        hints=["How much does each score change when one short word goes missing?"],
    ),
    Coding(
        id="write.clipped_precision",
        lesson=11,
        prompt="Write BLEU's 1-gram precision yourself, for two strings that are not empty.",
        reference=my_clipped_precision,
        cases=_short_pairs,
        mistakes=[
            Mistake(
                "not_clipped",
                lambda ref, hyp: sum(word in ref.split() for word in hyp.split()) / _words(hyp),
                "Your function gives credit for every repeat of a word. Clip its count.",
            ),
            Mistake(
                "clipped_to_one",
                lambda ref, hyp: len(set(ref.split()) & set(hyp.split())) / _words(hyp),
                "Your function counts a word once, even when both texts have it twice.",
            ),
            Mistake(
                "precision_recall_swapped",
                lambda ref, hyp: my_clipped_precision(hyp, ref),
                "Your function behaves like a recall. Divide by the hypothesis's length.",
            ),
            Mistake(
                "counted_in_the_string",
                lambda ref, hyp: _found_in_the_string(ref, hyp) / _words(hyp),
                "Your function finds `no` inside `normal`. Split the text before you count.",
            ),
        ],
        hints=["`text.split()` gives the words, and `words.count(word)` counts one of them."],
    ),
]
