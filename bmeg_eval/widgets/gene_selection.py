"""Lesson 16: what does choosing genes before the folds do to the score?"""

import ipywidgets as widgets
import numpy as np
from matplotlib.figure import Figure
from sklearn.feature_selection import f_classif

from bmeg_eval.datasets import load_leukaemia
from bmeg_eval.metrics.classification import balanced_accuracy
from bmeg_eval.models import KNN
from bmeg_eval.plots.style import BLUE, GREEN, ORANGE, RED
from bmeg_eval.validation import stratified_folds
from bmeg_eval.widgets.panel import Panel

__all__ = ["GeneSelection"]

_LABELS = {"Real diagnoses": 0, **{f"Shuffle {seed}": seed for seed in range(1, 6)}}
_PRESETS = {"Real diagnoses": {"shuffle": 0}, "Keep every gene": {"n_genes": 3051}}
_CLASSES = {"ALL": ("o", BLUE), "AML": ("^", ORANGE)}


class GeneSelection(Panel):
    """Leukaemia samples on the chosen genes, and the scores of choosing before or in the folds."""

    def __init__(self) -> None:
        leukaemia = load_leukaemia()
        self._X, self._y = leukaemia.expression.to_numpy(), leukaemia.diagnosis.to_numpy(str)
        self._rankings: dict[int, np.ndarray] = {}
        controls = {
            "n_genes": widgets.SelectionSlider(
                options=[2, 5, 10, 20, 50, 200, 1000, 3051], value=20, description="Genes kept"
            ),
            "shuffle": widgets.Dropdown(options=_LABELS, value=1, description="Labels"),
        }
        super().__init__(controls, presets=_PRESETS, size=(9.6, 3.0))

    def build(self, figure: Figure) -> None:
        self.map, self.bars = figure.subplots(1, 2)
        self.map.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.4), xticks=[], yticks=[])
        self.map.set(xlabel="Component 1", ylabel="Component 2")
        self.map.set_title("Genes chosen with every label")
        for name, (marker, colour) in _CLASSES.items():
            self.map.plot([], [], marker, color=colour, label=name)
        self.map.legend(ncols=2, loc="upper center", borderaxespad=0, frameon=True, borderpad=0.2)
        self.bars.set(xlim=(-0.6, 2), ylim=(0, 1.15), ylabel="Balanced accuracy")
        self.bars.set_xticks([0, 1], ["Chosen before\nthe folds", "Chosen inside\neach fold"])
        self.bars.set_yticks([0, 0.5, 1])
        self.bars.axhline(0.5, color="black", linestyle="--", linewidth=1.2)
        self.bars.text(2, 0.52, "chance", ha="right")

    def draw(self, n_genes: int, shuffle: int) -> str:
        X, y = self._X, np.random.RandomState(shuffle).permutation(self._y) if shuffle else self._y
        folds = stratified_folds(y)
        if shuffle not in self._rankings:
            seen = [np.arange(len(y)), *(train for train, _ in folds)]
            merit = np.array([f_classif(X[rows], y[rows])[0] for rows in seen])
            self._rankings[shuffle] = np.argsort(-merit, kind="stable")
        chosen_once, *chosen_in_fold = self._rankings[shuffle][:, :n_genes]

        leaky, honest = np.empty_like(y), np.empty_like(y)
        for (train, test), own in zip(folds, chosen_in_fold, strict=True):
            for predicted, genes in ((leaky, chosen_once), (honest, own)):
                model = KNN(3, warn_ties=False).fit(X[np.ix_(train, genes)], y[train])
                predicted[test] = model.predict(X[np.ix_(test, genes)])
        scores = [balanced_accuracy(y, leaky), balanced_accuracy(y, honest)]
        bars = self.bars.bar([0, 1], scores, 0.6, color=[RED, GREEN], hatch=["//", ""])
        self.bars.bar_label(bars, fmt="%.2f", padding=3, bbox={"fc": "white", "lw": 0, "pad": 1})
        self._draw_map(X[:, chosen_once], y)

        lines = []
        for name, predicted, score in zip(
            ("Before the folds", "Inside each fold"), (leaky, honest), scores, strict=True
        ):
            recalls = [f"{np.sum(predicted[y == c] == c)}/{np.sum(y == c)} {c}" for c in _CLASSES]
            lines.append(f"{name}: ({' + '.join(recalls)}) / 2 = {score:.2f}")
        if shuffle:
            lines.append("These labels are shuffled, so there is nothing to find.")
        return "\n".join(lines)

    def _draw_map(self, X: np.ndarray, y: np.ndarray) -> None:
        """The samples on their first two principal components, each stretched to fill the axes."""
        centred = X - X.mean(axis=0)
        components = np.linalg.eigh(centred @ centred.T).eigenvectors[:, [-1, -2]]
        components /= components[np.abs(components).argmax(axis=0), [0, 1]]
        for name, (marker, colour) in _CLASSES.items():
            self.map.plot(*components[y == name].T, marker, color=colour, markersize=8)
