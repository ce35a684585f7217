"""Lesson 11: which of a sentence's words do the text metrics give credit for?"""

from collections.abc import Sequence

import ipywidgets as widgets
from matplotlib.figure import Figure

from bmeg_eval._display.blocks import Table, escape
from bmeg_eval._shared.arithmetic import divide
from bmeg_eval.metrics.text import bleu, brevity_penalty, chrf, rouge_l, rouge_n, word_error_rate
from bmeg_eval.metrics.text.ngrams import mark_ngrams
from bmeg_eval.metrics.text.speech import align_words
from bmeg_eval.plots.confusion import fill_scores, score_axes
from bmeg_eval.widgets.panel import Panel

__all__ = ["WordMatches"]

MAX_LETTERS = 300
_ORDERS = (1, 2, 3, 4)
_PRESETS = {
    "Drops the not": {"hypothesis": "do take this medicine with alcohol"},
    "Same meaning": {"hypothesis": "avoid drinking while on these tablets"},
    "Typing errors": {"hypothesis": "do not take this medecine with alchohol"},
    "Repeats itself": {"hypothesis": "do not do not do not do not"},
    "Too short": {"hypothesis": "do not take this"},
}
_CHIP = "display: inline-block; margin: 1px 3px; padding: 0 5px; border: 1px "
_HIT, _MISS = f"{_CHIP}solid #0072B2; background: #0072B233", f"{_CHIP}dashed #888"


class WordMatches(Panel):
    """Bars for the n-gram precisions, BLEU, chrF and ROUGE of a typed sentence."""

    def __init__(self) -> None:
        texts = {
            "reference": "do not take this medicine with alcohol",
            "hypothesis": "do not take this drug with alcohol",
        }
        controls = {
            name: widgets.Text(text, description=name.capitalize()) for name, text in texts.items()
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 1.75))

    def build(self, figure: Figure) -> None:
        self.precisions, self.scores = figure.subplots(1, 2)
        score_axes(self.precisions, [f"{n}-gram precision" for n in _ORDERS])
        score_axes(self.scores, ["BLEU", "chrF", "ROUGE-1 F1", "ROUGE-L F1"])

    def draw(self, reference: str, hypothesis: str) -> str:
        # The words are set as HTML, since a browser has fonts for every script.
        self._words = ""
        if max(len(reference), len(hypothesis)) > MAX_LETTERS:
            self._working = f"That is too long to show. Type at most {MAX_LETTERS} characters."
            return self._working
        pair = [reference], [hypothesis]
        try:
            columns = align_words(reference, hypothesis)
        except ValueError as refusal:  # a script that puts no spaces between its words
            self._working = str(refusal)
            return self._working
        marked = [mark_ngrams([reference.split()], hypothesis.split(), n) for n in _ORDERS]
        counts = [(sum(hit for _, hit in row), len(row)) for row in marked]
        scores = [bleu(*pair), chrf(*pair), rouge_n(*pair).f1, rouge_l(*pair).f1]
        fill_scores(self.precisions, [divide(*count) for count in counts])
        fill_scores(self.scores, scores)

        alignment = Table(
            ["reference", *(column.reference or "–" for column in columns)],
            [
                ["hypothesis", *(column.hypothesis or "–" for column in columns)],
                ["edit", *(column.edit for column in columns)],
            ],
        )
        self._words = "".join(map(_chips, _ORDERS, marked)) + alignment._repr_html_()
        edits = [column.edit for column in columns]
        self._working = f"{_bleu_line(pair, counts, scores[0])}\n{_wer_line(pair, edits)}"
        return f"{alignment}\n{self._working}"

    def readout_html(self) -> str:
        style = "font-size: 1em; line-height: 1.35; overflow-x: auto"
        working = f"<pre>{escape(self._working)}</pre>"
        return f'<div class="jp-RenderedHTMLCommon" style="{style}">{self._words}</div>{working}'


def _chips(n: int, marked: list[tuple[tuple[str, ...], bool]]) -> str:
    chips = "".join(
        f'<span style="{_HIT if hit else _MISS}">{"✓" if hit else "✗"} '
        f"{escape(' '.join(ngram))}</span>"
        for ngram, hit in marked
    )
    return f"<div><b>{n}-grams</b> {chips or 'none'}</div>"


def _bleu_line(
    pair: tuple[list[str], list[str]], counts: list[tuple[int, int]], score: float
) -> str:
    if not counts[-1][1]:
        return "BLEU = 0, because the hypothesis is too short to have a 4-gram"
    product = " × ".join(f"{hits}/{total}" for hits, total in counts)
    return f"BLEU = brevity penalty {brevity_penalty(*pair):.3f} × ({product})^(1/4) = {score:.3f}"


def _wer_line(pair: tuple[list[str], list[str]], edits: Sequence[str]) -> str:
    words = len(edits) - edits.count("I")
    if not words:
        return "WER is undefined, because the reference has no words"
    tally = " + ".join(str(edits.count(kind)) for kind in "SDI")
    return f"WER  = (S + D + I) / N = ({tally}) / {words} = {word_error_rate(*pair):.3f}"
