"""Lesson 12: which metrics notice when a list is put in another order?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure

from bmeg_eval.metrics import ranking
from bmeg_eval.plots.confusion import fill_scores, score_axes
from bmeg_eval.plots.style import BLUE, GREY
from bmeg_eval.widgets.panel import Panel

__all__ = ["Reorder"]

_GRADES = {"A": 0, "B": 1, "C": 0, "D": 3, "E": 0, "F": 2}
_METRICS = {
    "precision": ranking.precision_at_k,
    "recall": ranking.recall_at_k,
    "reciprocal rank": ranking.mean_reciprocal_rank,
    "average precision": ranking.mean_average_precision,
    "nDCG": ranking.ndcg,
}
_PRESETS = {
    "Ideal": {"order": "DFBACE"},
    "Right papers, wrong order": {"order": "BFDACE"},
    "One lucky hit": {"order": "BACEFD"},
    "Worst": {"order": "ACEBFD"},
}


class Reorder(Panel):
    """Six search results with the credit that each earns, and bars for five top-K metrics."""

    def __init__(self) -> None:
        controls = {
            "order": widgets.Text("ABCDEF", description="Order"),
            "k": widgets.IntSlider(4, 1, len(_GRADES), description="K"),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 2.7))
        self.raisers = {}
        for paper in _GRADES:
            button = widgets.Button(description=f"{paper} ↑", tooltip=f"Move {paper} up")
            button.on_click(lambda _, paper=paper: self.move_up(paper))
            self.raisers[paper] = button
        self.children[0].children += tuple(self.raisers.values())

    def move_up(self, paper: str) -> None:
        """Exchange a paper with the one above it."""
        order = _read(self.controls["order"].value)
        if at := order.index(paper):
            order[at - 1], order[at] = order[at], order[at - 1]
        self.set(order="".join(order))

    def build(self, figure: Figure) -> None:
        self.credit, self.bars = figure.subplots(1, 2)
        ranks = range(1, len(_GRADES) + 1)
        self.credit.set(xlim=(-4.2, 7.8), ylim=(len(_GRADES) + 0.6, 0.4), yticks=ranks)
        self.credit.set(xticks=[0, 1, 3, 5, 7], ylabel="Rank", xlabel="Credit towards DCG")
        score_axes(self.bars, list(_METRICS))

    def draw(self, order: str, k: int) -> str:
        papers = _read(order)
        grades = np.array([_GRADES[paper] for paper in papers])
        ranks = np.arange(1, len(papers) + 1)
        credit = (2**grades - 1) / np.log2(ranks + 1) * (ranks <= k)
        self.credit.barh(ranks, credit, height=0.7, color=BLUE)
        self.credit.axhline(k + 0.5, color="black", linestyle="--", linewidth=1.2)
        self.credit.text(7.8, k + 0.45, f"top {k}", ha="right", va="bottom")
        for rank, paper, grade in zip(ranks, papers, grades, strict=True):
            look = {"color": "black" if rank <= k else GREY, "weight": "bold" if grade else None}
            self.credit.text(-3.9, rank, f"{paper}  grade {grade}", look, va="center")
        scores = [metric([_GRADES], [papers], k=k) for metric in _METRICS.values()]
        fill_scores(self.bars, scores)

        hits = ranks[:k][grades[:k] > 0]
        precisions = " + ".join(f"{n}/{rank}" for n, rank in enumerate(hits, start=1))
        gains = " + ".join(f"{2 ** grades[rank - 1] - 1}/log2({rank + 1})" for rank in hits)
        best = ranking.dcg([_GRADES], [list(_PRESETS["Ideal"]["order"])], k=k)
        return (
            f"{len(hits)} of the 3 relevant papers in the top {k} of {' '.join(papers)}\n"
            f"average precision = ({precisions or 0}) / 3 = {scores[3]:.3f}\n"
            f"nDCG = ({gains or 0}) / {best:.3f} = {scores[4]:.3f}"
        )


def _read(order: str) -> list[str]:
    """The papers that were typed, then the others, so that half-typed text is still a list."""
    return [paper for paper in dict.fromkeys([*order.upper(), *_GRADES]) if paper in _GRADES]
