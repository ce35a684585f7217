"""The curves of a score, and whether a probability can be taken at its word."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from bmeg_eval._shared.arithmetic import Bools, Floats, Ints
from bmeg_eval.metrics.classification.calibration import risk_bins
from bmeg_eval.metrics.classification.ranks import threshold_counts
from bmeg_eval.report.result import Caution, Curve, Estimates
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.wording import counted, percent, with_limits
from bmeg_eval.validation import mean_interval, wilson_interval

METHOD = (
    "Scores from 0 to 1 were taken as probabilities. Calibration was judged by logistic "
    "recalibration (the intercept with the slope held at 1) and in groups of equal size, and "
    "usefulness by net benefit."
)
_STEPS = 1_000  # along each side of a curve; nobody can see more
_DRAWN, _LISTED = np.arange(1, 100) / 100, (0.05, 0.1, 0.2, 0.3, 0.5)
# A fault is named if its interval excludes the ideal and it is also large enough to matter.
_ODDS_RATIO, _SLOPE_RATIO, _GAP = 1.2, 1.2, 0.1


def are_risks(scores: Floats) -> bool:
    """Whether these could be probabilities."""
    return bool(scores.min() >= 0 and scores.max() <= 1)


def pictures(
    actual: Bools, samples: Samples, models: Estimates, thresholds: dict[str, float]
) -> dict[str, Any]:
    """The `curves` and `net_benefit` of a result. One sort of a score serves all its curves."""
    n, prevalence = len(actual), float(actual.mean())
    if not samples.scores or prevalence in (0, 1):
        return {"curves": {}}
    curves: dict[str, dict[str, Curve]] = {"roc": {}, "precision_recall": {}}
    chosen = [at for name, at in thresholds.items() if are_risks(samples.scores[name])]
    listed = np.array(sorted({*_LISTED, *(at for at in chosen if 0 <= at < 1)}))
    benefits = {}
    for name, estimates in models.items():
        recall = false_alarms = precision = np.empty(0)
        if name in samples.scores:
            cuts, tp, fp = threshold_counts(actual, samples.scores[name], True)
            moved = np.floor((tp / tp[-1] + fp / fp[-1]) * _STEPS)
            kept = np.flatnonzero(np.diff(moved, prepend=-1, append=math.inf)[:-1] > 0)
            recall, false_alarms = (np.r_[0, each[kept] / each[-1]] for each in (tp, fp))
            precision = (tp[kept] / (tp[kept] + fp[kept]))[np.r_[0, : len(kept)]]
        on_roc = on_precision = None
        if "recall" in estimates:
            found = estimates["recall"].value
            on_roc = (1 - estimates["specificity"].value, found)
            on_precision = (found, estimates["precision"].value)
        curves["roc"][name] = Curve(false_alarms, recall, on_roc)
        curves["precision_recall"][name] = Curve(recall, precision, on_precision)
        if "brier_score" in estimates:
            benefits[name] = _net_benefit(cuts, tp, fp, listed) / n
            at = thresholds.get(name, math.nan)
            point = (at, benefits[name][listed == at][0]) if at in listed else None
            curve = Curve(_DRAWN, _net_benefit(cuts, tp, fp, _DRAWN) / n, point)
            curves.setdefault("net_benefit", {})[name] = curve
            curves.setdefault("calibration", {})[name] = _calibration(actual, samples, name)
    if not benefits:
        return {"curves": curves}
    treat_all = prevalence - (1 - prevalence) * listed / (1 - listed)
    table = pd.DataFrame(
        np.column_stack([*benefits.values(), treat_all]), listed, [*benefits, "treat all"]
    )
    return {"curves": curves, "net_benefit": table}


def _net_benefit(cuts: Floats, tp: Floats, fp: Floats, thresholds: Floats) -> Floats:
    """In true positives. `cuts` fall, and each has the counts of the rows at or above it."""
    last = len(cuts) - np.searchsorted(cuts[::-1], thresholds) - 1
    return np.where(last < 0, 0, tp[last] - fp[last] * thresholds / (1 - thresholds))


def _calibration(actual: Bools, samples: Samples, name: str) -> Curve:
    bins = min(10, max(2, len(actual) // 20))
    rows, positives, risk = risk_bins(actual, samples.scores[name], bins, "quantile", True)
    limits = None
    if samples.groups is None:  # Wilson's interval is for independent rows
        pairs = zip(positives.astype(int).tolist(), rows.tolist(), strict=True)
        limits = np.array([wilson_interval(*pair) for pair in pairs]).T
    return Curve(risk / rows, positives / rows, limits=limits)


def about_risks(
    name: str,
    actual: Bools,
    risk: Floats,
    groups: Ints | None,
    models: Estimates,
    curve: Curve | None,
) -> Iterator[Caution]:
    """Poor calibration, in plain words."""
    if curve is None:
        return
    shift, slope = (models[name][f"calibration_{part}"] for part in ("intercept", "slope"))
    mean, observed, faults = float(risk.mean()), float(actual.mean()), []
    odds = mean * (1 - observed), observed * (1 - mean)
    if max(odds) > _ODDS_RATIO * min(odds):
        if math.isnan(shift.value):
            shift = mean_interval(actual - risk, groups=groups)
        if shift.excludes_zero:
            fault = f"too {'high' if mean > observed else 'low'}"
            faults.append(
                (
                    fault,
                    f"They average {percent(mean)}, where {percent(observed)} are positive",
                )
            )
    if slope.high < 1 and slope.value < 1 / _SLOPE_RATIO:
        fault = "too extreme" if slope.value > 0 else "reversed"
        meaning = "high risks come true less often than stated, compared with low ones"
        faults.append((fault, f"The slope is {with_limits(slope)}: {meaning}"))
    elif slope.low > 1 and slope.value > _SLOPE_RATIO:
        meaning = "the true risks are spread more widely than the stated ones"
        faults.append(("too timid", f"The slope is {with_limits(slope)}: {meaning}"))
    if not faults and curve.limits is not None:
        beyond = np.maximum(curve.limits[0] - curve.x, curve.x - curve.limits[1])
        if beyond[at := int(beyond.argmax())] > _GAP / 2 and abs(curve.x - curve.y)[at] > _GAP:
            said, found = percent(curve.x[at]), percent(curve.y[at])
            faults.append(
                ("wrong in places", f"Of the rows given about {said}, {found} are positive")
            )
    if faults:
        kinds, details = zip(*faults, strict=True)
        yield Caution(
            f"{name}: poorly calibrated, with risks that are {' and '.join(kinds)}. "
            f"{'. '.join(details)}. Recalibrate it on other rows before anybody is told a risk.",
            f"the risks from {name!r} are {' and '.join(kinds)}",
        )
    if math.isnan(slope.value):
        certain = (risk == 0) | (risk == 1)
        why = "the risks are all alike, or the two classes' do not overlap"
        if certain.any():
            wrong = np.count_nonzero(risk[certain] != actual[certain])
            why = (
                f"it gives {counted(int(certain.sum()), 'row')} a risk of exactly 0 or 1, and is "
                f"wrong about {wrong:,} of them"
            )
        yield Caution(f"{name}: no calibration slope can be fitted, because {why}.")
