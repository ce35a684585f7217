"""Whether predicted risks come true, and what acting on them gains."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from bmeg_eval._shared.inputs import as_numbers
from bmeg_eval.metrics.classification import net_benefit
from bmeg_eval.metrics.classification.calibration import risk_bins
from bmeg_eval.plots.style import COLOURS, GREY, MARKERS, as_text
from bmeg_eval.validation import wilson_interval

__all__ = ["plot_calibration", "plot_decision_curve"]

Risks = Mapping[str, ArrayLike]  # each model's name, and the risk that it gives each sample

_THRESHOLDS = np.arange(1, 51) / 100


def plot_calibration(
    ax: Axes, y_true: ArrayLike, risks: Risks, *, n_bins: int = 5, pos_label: Hashable = None
) -> Axes:
    """Draw each model's calibration curve over equally full bins, with 95% Wilson intervals."""
    calibration_axes(ax)
    for at, (name, risk) in enumerate(risks.items()):
        calibration_points(ax, y_true, risk, n_bins, pos_label, label=as_text(name), **look(at))
    return ax


def plot_decision_curve(
    ax: Axes,
    y_true: ArrayLike,
    risks: Risks,
    *,
    thresholds: ArrayLike = _THRESHOLDS,
    pos_label: Hashable = None,
) -> Axes:
    """Draw each model's net benefit by threshold, beside treating everyone and treating nobody."""
    decision_axes(ax, y_true, thresholds, pos_label)
    for at, (name, risk) in enumerate(risks.items()):
        style = {"label": as_text(name), "markevery": 0.12, **look(at)}
        benefit_line(ax, y_true, risk, thresholds, pos_label, **style)
    return ax


def look(at: int) -> dict[str, Any]:
    """The colour and marker of the model in this place."""
    return {"color": COLOURS[at % len(COLOURS)], "marker": MARKERS[at % len(MARKERS)]}


def calibration_axes(ax: Axes) -> None:
    """The unit square, and the diagonal on which true risks lie."""
    ax.set(xlabel="Predicted risk", ylabel="Observed fraction", xlim=(0, 1), ylim=(0, 1))
    ax.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.2, label="ideal")


def calibration_points(
    ax: Axes, y_true: ArrayLike, risk: ArrayLike, n_bins: int, pos_label: Hashable, **style: Any
) -> None:
    """One model's bins, joined."""
    samples, positives, total_risk = risk_bins(y_true, risk, n_bins, "quantile", pos_label)
    low, high = np.transpose(list(map(wilson_interval, positives, samples)))
    (line,) = ax.plot(total_risk / samples, positives / samples, **style)
    ax.vlines(total_risk / samples, low, high, color=line.get_color(), linewidth=1.2)


def decision_axes(ax: Axes, y_true: ArrayLike, thresholds: ArrayLike, pos_label: Hashable) -> None:
    """The two policies that need no model. The view stops a little below 0."""
    everyone = np.ones(np.shape(y_true)[0])
    prevalence = net_benefit(y_true, everyone, threshold=0, pos_label=pos_label)
    # On top, since a model whose risks are all high lies exactly on this line.
    style = {"color": "k", "linewidth": 1.3, "ls": "--", "zorder": 2.1, "label": "treat everyone"}
    benefit_line(ax, y_true, everyone, thresholds, pos_label, **style)
    ax.axhline(0, color="black", linewidth=1.5, linestyle=":", label="treat nobody")
    top = prevalence or 0.1
    ax.set(xlabel="Threshold", ylabel="Net benefit", ylim=(-0.4 * top, 1.05 * top))
    ax.set_xlim(0, as_numbers(thresholds, "thresholds").max())


def benefit_line(
    ax: Axes,
    y_true: ArrayLike,
    risk: ArrayLike,
    thresholds: ArrayLike,
    pos_label: Hashable,
    **style: Any,
) -> None:
    """One model's net benefit."""
    cuts = as_numbers(thresholds, "thresholds")
    benefit = [net_benefit(y_true, risk, threshold=cut, pos_label=pos_label) for cut in cuts]
    ax.plot(cuts, benefit, **style)
