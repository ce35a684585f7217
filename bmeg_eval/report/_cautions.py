"""What a careful reader would point out, in plain words."""

import math
from collections.abc import Iterator

import numpy as np

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval.report._intervals import Estimate
from bmeg_eval.report._samples import Samples
from bmeg_eval.report._scoring import Scores
from bmeg_eval.report._wording import number, side_by_side, title

_FEW_ROWS, _FEW_IN_CLASS = 30, 10


def find_cautions(samples: Samples, scores: Scores, task: str) -> list[str]:
    """Those about the data, then those about each model."""
    cautions = list(_about_size(samples))
    if task == "classification":
        cautions += _about_classes(samples)
    for name, estimates in scores.models.items():
        found = [*_against_baseline(estimates, scores), *_about_intervals(estimates)]
        if name in samples.predictions:
            about = {"classification": _classifier, "clustering": _clusters}.get(task, _errors)
            found += about(samples, name)
        cautions += [f"{name}: {text}" for text in found]
    return cautions


def _about_size(samples: Samples) -> Iterator[str]:
    count, unit = len(samples.truth), "row"
    if samples.groups is not None:
        count, unit = int(samples.groups.max()) + 1, "group"
    if count < _FEW_ROWS:
        yield (
            f"With only {count} {unit}{'s' * (count > 1)}, even the intervals are rough, "
            "and may be too narrow."
        )


def _about_classes(samples: Samples) -> Iterator[str]:
    sizes, n = np.bincount(samples.truth), len(samples.truth)
    commonest = samples.classes[sizes.argmax()]
    if sizes.max() == n:
        yield f"Every row is truly {commonest!r}, so nothing tests the other classes."
    elif sizes.max() >= 0.8 * n and samples.predictions:
        yield (
            f"The classes are imbalanced: {sizes.max():,} of {n:,} rows are {commonest!r}. "
            "Accuracy mostly measures that class, so read balanced accuracy and recall too."
        )
    rare = [samples.classes[at] for at in np.flatnonzero((sizes > 0) & (sizes < _FEW_IN_CLASS))]
    if rare and n >= _FEW_ROWS:
        yield (
            f"Fewer than {_FEW_IN_CLASS} rows are truly {listed(rare)}. Scores that depend on "
            "so few are unsure, and a bootstrap interval for them is too narrow."
        )


def _against_baseline(estimates: dict[str, Estimate], scores: Scores) -> Iterator[str]:
    for metric, sign in (("accuracy", 1), ("root_mean_squared_error", -1)):
        if metric not in estimates:
            continue
        value, trivial = estimates[metric].value, scores.baseline[metric]
        if sign * value <= sign * trivial:
            relation = "no better than" if value == trivial else "below" if sign > 0 else "above"
            ours, theirs = side_by_side(value, trivial)
            yield f"{title(metric)} {ours} is {relation} {scores.baseline_name} ({theirs})."
    if "roc_auc" in estimates and estimates["roc_auc"].value < 0.5:
        yield (
            f"ROC AUC {number(estimates['roc_auc'].value)} is below guessing (0.5). "
            "Check that a high score means the positive class."
        )
    if "adjusted_rand_index" in estimates and estimates["adjusted_rand_index"].value < 0.05:
        yield "the clusters match the classes hardly better than shuffled labels would."
    perfect = {"accuracy": 1, "roc_auc": 1, "adjusted_rand_index": 1, "mean_absolute_error": 0}
    if any(estimates[m].value == best for m, best in perfect.items() if m in estimates):
        yield "the score is perfect. Check that the model never saw these rows or their answers."


def _about_intervals(estimates: dict[str, Estimate]) -> Iterator[str]:
    undefined, flat, patchy = [], [], []
    for metric, estimate in estimates.items():
        if math.isnan(estimate.value):
            undefined.append(title(metric))
        elif estimate.low == estimate.high:
            flat.append(title(metric))
        elif estimate.undefined_share > 0.01 or math.isnan(estimate.low):
            patchy.append(title(metric))
    if undefined:
        yield f"no value for {', '.join(undefined)}: on these rows the formula is 0/0."
    if flat:
        yield (
            f"the interval has no width for {', '.join(flat)}. Every resample scored the same, "
            "which does not make the score certain."
        )
    if patchy:
        yield f"some resamples had no {', '.join(patchy)}, so do not rely on the interval."


def _classifier(samples: Samples, name: str) -> Iterator[str]:
    column, size = samples.predictions[name], len(samples.classes)
    actual, called = (np.bincount(each, minlength=size) for each in (samples.truth, column))
    found = np.bincount(samples.truth, samples.truth == column, minlength=size)
    if never := [samples.classes[at] for at in np.flatnonzero((actual > 0) & (called == 0))]:
        yield f"it never answers {listed(never)}."
    if strange := [samples.classes[at] for at in np.flatnonzero((actual == 0) & (called > 0))]:
        yield f"it answers {listed(strange)}, which no row truly is. Is that a misspelling?"
    missed = np.flatnonzero((called > 0) & (found < actual / 2))
    if missed.size:
        worst = missed[np.argmin(found[missed] / actual[missed])]
        yield (
            f"it finds only {found[worst]:,.0f} of the {actual[worst]:,} rows that are truly "
            f"{samples.classes[worst]!r}."
        )


def _clusters(samples: Samples, name: str) -> Iterator[str]:
    clusters, classes = len(samples.clusters[name]), len(samples.classes)
    if clusters >= 2 * classes:
        yield (
            f"it has {clusters:,} clusters for {classes:,} classes. Splitting always helps "
            "purity, so trust the adjusted Rand index."
        )
    if "-1" in samples.clusters[name]:
        yield "-1 is scored as one cluster, though some programs use it for unassigned rows."


def _errors(samples: Samples, name: str) -> Iterator[str]:
    error = samples.predictions[name] - samples.truth
    if len(error) < _FEW_ROWS or not error.any():
        return
    if abs(error.mean()) > np.abs(error).mean() / 2:
        side = "high" if error.mean() > 0 else "low"
        yield (
            f"it is too {side} by {number(abs(error.mean()))} on average. "
            "A correlation cannot see such an offset."
        )
    if np.max(error**2) > np.sum(error**2) / 2:
        yield "one row makes over half of the squared error. Check it for a typing mistake."
