"""The report's figures, drawn from the result alone, with the models overlaid."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from bmeg_eval.plots.masks import mask_legend, plot_masks
from bmeg_eval.report.result import Result, Subgroup
from bmeg_eval.report.showing.drawing import (
    REFERENCE,
    WIDTH,
    Drawing,
    add_legend,
    figure_of,
    label,
    look,
    new_axes,
    styled,
)
from bmeg_eval.report.showing.tables import RISKS, metric_name, model_name
from bmeg_eval.report.wording import joined, number

_SQUARE: dict[str, Any] = {"xlim": (-0.03, 1.03), "ylim": (-0.03, 1.03)}
_FOREST_ROWS = 60  # more intervals than this would not fit on a page


def drawings(result: Result, kind: str) -> list[tuple[Drawing, bytes]]:
    """Every figure that this result has, with its content as "svg" or "pdf"."""
    with styled(kind):
        found = [draw(result) for name, draw in _CURVES.items() if name in result.curves]
        found += _agreement(result)
        found += _overlays(result)
        for at, (column, subgroups) in enumerate(result.subgroups.items()):
            found += _forests(result, column, subgroups, f"subgroups-{at + 1}")
        return [(each, each.saved(kind)) for each in found]


def _lines(ax: Axes, result: Result, kind: str, **options: Any) -> list[tuple[Any, str]]:
    """Each model's curve, with a marker where its decisions lie."""
    entries = []
    for model, curve in result.curves[kind].items():
        ax.plot(curve.x, curve.y, **look(result, model, marker=""), **options)
        style = look(result, model, markersize=8, markeredgecolor="black", zorder=5)
        if not len(curve.x):
            style["linestyle"] = ""
        if curve.point is None:
            style["marker"] = ""
        else:
            ax.plot(*curve.point, **style)
        entries.append((Line2D([], [], **style), model_name(result, model)))
    return entries


def _finished(
    ax: Axes, name: str, section: str, entries: list[tuple[Any, str]], caption: str
) -> Drawing:
    add_legend(figure_of(ax), entries)
    description = f"{ax.get_title()}: {joined([name for _, name in entries])}"
    return Drawing(name, section, description, caption, figure_of(ax))


def _markers(result: Result, kind: str) -> str:
    marked = any(curve.point for curve in result.curves[kind].values())
    return " A marker is where a model's decisions lie." * marked


def _roc(result: Result) -> Drawing:
    ax = new_axes("ROC curve", xlabel="1 − specificity", ylabel="Sensitivity", **_SQUARE)
    (guessing,) = ax.plot([0, 1], [0, 1], **REFERENCE)
    entries = [*_lines(ax, result, "roc"), (guessing, "guessing")]
    caption = f"Each point of a curve is one threshold for calling a row {result.pos_label!r}."
    return _finished(ax, "roc", "Curves", entries, caption + _markers(result, "roc"))


def _precision_recall(result: Result) -> Drawing:
    ax = new_axes("Precision-recall curve", xlabel="Sensitivity", ylabel="PPV", **_SQUARE)
    (guessing,) = ax.plot([0, 1], [_prevalence(result)] * 2, **REFERENCE)
    entries = _lines(ax, result, "precision_recall", drawstyle="steps-pre")
    caption = "Unlike the ROC curve, this one changes with how common the positive class is."
    return _finished(ax, "precision-recall", "Curves", [*entries, (guessing, "guessing")], caption)


def _prevalence(result: Result) -> float:
    return (result.n_positive or 0) / result.n


def _calibration(result: Result) -> Drawing:
    curves = result.curves["calibration"]
    tops = [np.max([c.x, c.y if c.limits is None else c.limits[1]]) for c in curves.values()]
    reach = (-0.03 * max(tops), 1.05 * max(tops))
    ax = new_axes("Calibration", xlabel="Predicted risk", ylabel="Share that is positive")
    (ideal,) = ax.plot([0, 1], [0, 1], **REFERENCE)
    ax.set(xlim=reach, ylim=reach)
    entries: list[tuple[Any, str]] = []
    for model, curve in curves.items():
        style = look(result, model)
        entries.append((ax.plot(curve.x, curve.y, **style, markersize=4.5)[0], model))
        if curve.limits is not None:
            ax.vlines(curve.x, *curve.limits, color=style["color"], linewidth=1)
    bars = ", with its 95% interval" * (result.group is None)
    caption = (
        f"Each marker is a group of rows with similar risks{bars}. Below the dotted line, the "
        "risks are too high."
    )
    return _finished(ax, "calibration", RISKS, [*entries, (ideal, "perfect")], caption)


def _decision_curve(result: Result) -> Drawing:
    curves, prevalence = result.curves["net_benefit"].values(), _prevalence(result)
    useful = [curve.x[curve.y > prevalence / 20].max(initial=0) for curve in curves]
    chosen = [curve.point for curve in curves if curve.point]
    end = min(1, 1.15 * max(2 * prevalence, *useful, *(x for x, _ in chosen)))
    bottom = min([-0.25 * prevalence, *(y - 0.1 * prevalence for _, y in chosen)])
    ax = new_axes("Decision curve", xlabel="Risk threshold", ylabel="Net benefit")
    ax.set(xlim=(0, end), ylim=(bottom, 1.08 * prevalence))
    odds = (x := np.linspace(0, min(end, 0.99), 100)) / (1 - x)
    (everybody,) = ax.plot(x, prevalence - (1 - prevalence) * odds, **REFERENCE)
    nobody = ax.axhline(0, color="black", linewidth=0.8)
    entries = [*_lines(ax, result, "net_benefit"), (everybody, "treat all"), (nobody, "treat none")]
    caption = "A model is worth using at the thresholds where it lies above both other policies."
    return _finished(
        ax, "decision-curve", RISKS, entries, caption + _markers(result, "net_benefit")
    )


_CURVES = {
    "roc": _roc,
    "precision_recall": _precision_recall,
    "calibration": _calibration,
    "net_benefit": _decision_curve,
}


def _agreement(result: Result) -> Iterator[Drawing]:
    """Clouds of dots would hide each other, so each model has its own two figures."""
    for at, (model, dots) in enumerate(result.curves.get("agreement", {}).items(), 1):
        some = f" The dots are {len(dots.x):,} rows picked at random." * (len(dots.x) < result.n)
        style = look(result, model, linestyle="", markersize=3.5, markeredgewidth=0)
        style["alpha"] = 0.9 if len(dots.x) < 200 else 0.35
        ax = new_axes("Predicted against actual", xlabel="Actual", ylabel="Predicted")
        entries = [(ax.plot(dots.x, dots.y, **style)[0], model)]
        equal = ax.axline((dots.x[0], dots.x[0]), slope=1, color="black", linestyle=":")
        caption = f"Perfect predictions would lie on the dotted line.{some}"
        yield _finished(ax, f"predicted-{at}", "Agreement", [*entries, (equal, "equal")], caption)
        ax = new_axes("Bland-Altman plot", xlabel="Mean of the two", ylabel="Predicted − actual")
        entries = [(ax.plot((dots.x + dots.y) / 2, dots.y - dots.x, **style)[0], model)]
        names = ("bias", "lower_limit_of_agreement", "upper_limit_of_agreement")
        bias, low, high = (result.models[model][name] for name in names)
        lines = []
        for each, dashes in ((bias, "-"), (low, "--"), (high, "--")):
            lines.append(ax.axhline(each.value, color="black", linestyle=dashes, linewidth=1))
            if math.isfinite(each.low) and math.isfinite(each.high):
                ax.axhspan(each.low, each.high, color="black", alpha=0.1, linewidth=0)
        entries.append((lines[0], f"bias {number(bias.value)}"))
        entries.append((lines[1], f"limits {number(low.value)} to {number(high.value)}"))
        caption = (
            "About 95% of the differences lie between the dashed limits of agreement, if their "
            f"spread is the same from left to right. Grey bands are 95% intervals.{some}"
        )
        yield _finished(ax, f"bland-altman-{at}", "Agreement", entries, caption)


def _forests(
    result: Result, column: str, subgroups: list[Subgroup], name: str
) -> Iterator[Drawing]:
    for metric in result.watched:
        models = [model for model, estimates in result.models.items() if metric in estimates]
        step = max(1, _FOREST_ROWS // len(subgroups))
        for start in range(0, len(models), step):
            ax, entries = _forest(result, subgroups, metric, models[start : start + step])
            ax.set_ylabel(label(column, 24, 2))
            small = " A hollow marker's sub-group is too small to judge."
            caption = f"By {column}, with 95% intervals." + small * any(
                g.too_small for g in subgroups
            )
            file = f"{name}-{metric.replace('_', '-')}" + f"-{start // step + 1}" * bool(start)
            add_legend(figure_of(ax), entries)
            description = f"Forest plot of {metric_name(result, metric)} by {column}"
            yield Drawing(file, f"By {column}", description, caption, figure_of(ax))


def _forest(
    result: Result, subgroups: list[Subgroup], metric: str, models: list[str]
) -> tuple[Axes, list[tuple[Any, str]]]:
    rows = [Subgroup("all", result.n, None, "", result.models), *subgroups]
    crowded = len(rows) > 16
    names = [
        f"{label(row.name, 16, 1 if crowded else 2)}{' ' if crowded else chr(10)}(n = {row.n:,})"
        for row in rows
    ]
    tallest = max(name.count("\n") + 1 for name in names)
    height = 0.8 + len(rows) * max(0.08 + 0.17 * tallest, 0.1 + 0.13 * len(models))
    name = metric_name(result, metric)
    ax = new_axes("", height, xlabel=name[0].upper() + name[1:], ylim=(len(rows) - 0.5, -0.5))
    ax.set_yticks(range(len(rows)), names, size=10)
    ax.tick_params(axis="y", length=0)
    ax.locator_params(axis="x", nbins=4)
    ax.grid(axis="x", color="#e4e4e4")
    for at in range(0, len(rows), 2):
        ax.axhspan(at - 0.5, at + 0.5, color="#f2f2f2", linewidth=0, zorder=0)
    if metric in ("bias", "calibration_intercept"):
        ax.axvline(0, **REFERENCE)
    entries = []
    for place, model in enumerate(models):
        style = look(result, model, linestyle="-", markersize=5.5)
        for at, row in enumerate(rows):
            got, y = row.models[model][metric], at + 0.8 * ((place + 0.5) / len(models) - 0.5)
            ax.plot([got.low, got.high], [y, y], color=style["color"])
            ax.plot(got.value, y, **style, markerfacecolor="white" if row.too_small else None)
        entries.append((Line2D([], [], **style), model_name(result, model)))
    return ax, entries


def _ending_of(case: str) -> str:
    """Long names of cases, such as DICOM's, differ at their ends."""
    return case if len(case) <= 32 else f"…{case[-20:]}"


def _overlays(result: Result) -> Iterator[Drawing]:
    for at, (model, worst) in enumerate(result.overlays.items(), 1):
        if not worst:
            continue
        figure = Figure(figsize=(WIDTH, 0.3 + 2.3 * (rows := math.ceil(len(worst) / 2))))
        figure.suptitle(label(model), size=12)
        for place, each in enumerate(worst, 1):
            ax = plot_masks(figure.add_subplot(rows, 2, place), each.truth, each.prediction)
            which = f", label {each.label}" * bool(result.subgroups)
            title = f"{label(_ending_of(each.case) + which, 22, 2)}\nDice {number(each.dice)}"
            ax.set(aspect=each.aspect, xticks=[], yticks=[])
            ax.set_title(title, size=10.5)
            ax.set_xlabel(each.where, size=10)
            ax.spines[:].set(visible=True, color="#bbbbbb")
        add_legend(figure, [(handle, str(handle.get_label())) for handle in mask_legend()])
        caption = f"The lowest Dice of {model}, each cropped to the structure."
        caption += " A volume shows the slice with most mistakes." * bool(worst[0].where)
        description = f"Overlays of {model} on the truth: {joined([each.case for each in worst])}"
        yield Drawing(f"worst-cases-{at}", "The worst cases", description, caption, figure)
