"""The page's pictures. Users' text goes in their captions, where the browser finds the font."""

import base64
import io
from typing import NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bmeg_eval._shared.arithmetic import Bools, Floats
from bmeg_eval.metrics.classification import precision_recall_curve, roc_curve
from bmeg_eval.plots.curves import guessing_precision, precision_recall_axes, roc_axes
from bmeg_eval.plots.style import BLUE, GREY, STYLE
from bmeg_eval.report._samples import Samples

_MOST_POINTS = 3_000


class Picture(NamedTuple):
    """A PNG in base 64."""

    png: str
    caption: str


def picture_of(samples: Samples, model: str, task: str, pos_label: str | None) -> Picture | None:
    """Curves for a score, errors for a regression, and nothing for labels."""
    actual = samples.truth
    if model in samples.scores and pos_label is not None:
        actual = samples.truth == samples.classes.index(pos_label)
        if actual.all() or not actual.any():
            return None
    elif task != "regression":
        return None
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(8.4, 3.4))
        left, right = figure.subplots(1, 2)
        if task == "regression":
            caption = _errors(left, right, actual, samples.predictions[model])
        else:
            _curves(left, right, actual, samples.scores[model])
            caption = f"Each point of a curve is one threshold for calling a row {pos_label!r}."
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=130, metadata={"Software": None})
    return Picture(base64.b64encode(png.getvalue()).decode("ascii"), caption)


def _curves(left: Axes, right: Axes, actual: Bools, scores: Floats) -> None:
    roc, curve = roc_curve(actual, scores), precision_recall_curve(actual, scores)
    # Keep a point whenever the curve has moved far enough to see.
    travelled = np.floor((roc.false_positive_rate + roc.recall) * _MOST_POINTS)
    kept = np.diff(travelled, prepend=-1) > 0
    roc_axes(left)
    left.plot(roc.false_positive_rate[kept], roc.recall[kept], color=BLUE)
    left.set_title("ROC curve")
    precision_recall_axes(right)
    guessing_precision(right, curve.precision[-1])
    right.plot(curve.recall[kept], curve.precision[kept], color=BLUE, drawstyle="steps-pre")
    right.set_title("Precision-recall curve")


def _errors(left: Axes, right: Axes, actual: Floats, predicted: Floats) -> str:
    n = len(actual)
    shown = np.random.default_rng(0).choice(n, min(n, _MOST_POINTS), replace=False)
    left.plot(actual[shown], predicted[shown], ".", color=BLUE, alpha=0.8 if n < 200 else 0.25)
    left.axline((actual[0], actual[0]), slope=1, linestyle="--", color=GREY, linewidth=1.2)
    left.set(xlabel="Actual", ylabel="Predicted")
    error = predicted - actual
    reach = np.abs(error).max() or 1.0
    right.hist(error, bins=41, range=(-reach, reach), color=BLUE)
    right.axvline(0, linestyle="--", color=GREY, linewidth=1.2)
    right.set(xlabel="Predicted minus actual", ylabel="Rows")
    sampled = f" The dots are {_MOST_POINTS:,} rows picked at random." if n > _MOST_POINTS else ""
    return f"Perfect predictions would lie on the dashed lines.{sampled}"
