"""The scores that a classifier gets, and its tables by class."""

from typing import Any

import numpy as np
import pandas as pd

from bmeg_eval.metrics import classification as metrics
from bmeg_eval.reading.options import option
from bmeg_eval.report.findings import table_result
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution, Result
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.scoring import Answers, Measure, score
from bmeg_eval.report.tasks.classification import risks
from bmeg_eval.report.tasks.classification.cautions import (
    about_absences,
    about_classes,
    about_model,
    about_negatives,
)
from bmeg_eval.report.tasks.classification.decisions import decided, positive_class
from bmeg_eval.report.wording import joined

_WATCHED = ["recall", "specificity", "roc_auc", "calibration_intercept"]


def evaluate(samples: Samples, request: Request) -> Result:
    """The baseline always answers the commonest class, and gives every row the same risk."""
    positive, notices, methods = positive_class(samples, request), [], []
    cautions = list(
        about_absences(samples) if positive is None else about_negatives(samples, positive)
    )
    if positive is not None and request.threshold:
        samples, positive = decided(samples, positive, request.threshold)
        cuts = joined([f"{name!r} was {at:.10g} or more" for name, at in request.threshold.items()])
        methods.append(
            f"A row was called positive where {cuts}. No threshold was tuned in this analysis."
        )
    commonest = int(np.bincount(samples.truth).argmax())
    probabilities = {name: p for name, p in samples.scores.items() if risks.are_risks(p)}
    measures = _measures(samples, positive, commonest, probabilities, request.pred)
    scores = score(measures, samples, positive, request.progress)
    baseline_name = f"always answering {samples.classes[commonest]}"
    cautions += about_classes(samples, bool(request.pred))
    own: dict[str, Any] = {"watched": ["accuracy", "balanced_accuracy"]}
    matrices = samples.count_tables()
    if positive is not None:
        actual, name = samples.truth == positive, samples.classes[positive]
        if request.pos_label is None:
            notices.append(
                f"{name!r} was taken as positive. To change it, give {option('pos_label')}."
            )
        methods.insert(0, f"The positive class was {name!r}.")
        request.progress("Curves", 0)
        own = {"watched": _WATCHED, "pos_label": name, "n_positive": int(np.count_nonzero(actual))}
        own |= risks.pictures(actual, samples, scores.models, request.threshold)
        for model, risk in probabilities.items():
            curve = own["curves"].get("calibration", {}).get(model)
            cautions += risks.about_risks(model, actual, risk, samples.groups, scores.models, curve)
        methods += [risks.METHOD] * bool(probabilities)
        if others := [repr(name) for name in samples.scores if name not in probabilities]:
            notices.append(
                f"Calibration needs probabilities, from 0 to 1, so it is not judged for "
                f"{joined(others)}. Divide per cents by 100."
            )
        if samples.scores and not request.threshold:
            notices.append(
                f"For a score's sensitivity and specificity, give {option('threshold')}."
            )
        order = sorted(range(len(samples.classes)), key=lambda at: at != positive)
        matrices = {model: m.iloc[order, order] for model, m in matrices.items()}  # TP comes first
    elif len(samples.classes) == 2:
        text = "No positive class was given, so recall and the like are means over both classes. "
        cautions.append(Caution(f"{text}For sensitivity, name one with {option('pos_label')}."))
    per_class = {name: _per_class(samples, name) for name in samples.predictions}
    for name in scores.models:
        deliberate = positive if name in request.threshold else None
        cautions += about_model(name, scores, baseline_name, per_class.get(name), deliberate)
    return table_result(
        request,
        samples,
        scores,
        cautions=cautions,
        methods=methods,
        notices=notices,
        thresholds=request.threshold,
        baseline_name=baseline_name if samples.predictions else "giving every row the same score",
        matrices=matrices,
        per_class=per_class,
        **own,
    )


def _measures(
    samples: Samples,
    positive: int | None,
    commonest: int,
    probabilities: dict[str, Any],
    labellers: list[str],
) -> list[Measure]:
    labels = Answers(samples.truth, samples.predictions, commonest)
    rates, averaged = labels, {"average": "macro"}
    if positive is not None:
        actual = (samples.truth == positive).view(np.int8)
        calls = {name: (each == positive).view(np.int8) for name, each in labels.models.items()}
        rates, averaged = Answers(actual, calls, np.int8(commonest == positive)), {}
        labels = rates if len(samples.classes) == 2 else labels
    # A threshold trades accuracy for sensitivity on purpose, so the baseline's is no yardstick.
    overall = [
        Measure(metrics.accuracy, labels, better=+1, against_baseline=labellers),
        Measure(metrics.balanced_accuracy, labels, better=+1),
    ]
    combined = [
        Measure(metrics.f1, rates, averaged),
        Measure(metrics.matthews_correlation, labels),
        Measure(metrics.cohen_kappa, labels),
    ]
    if positive is None:
        each_class: list[Any] = [metrics.precision, metrics.recall, metrics.specificity]
        return [*overall, *(Measure(each, rates, averaged) for each in each_class), *combined]
    ranked = Answers(actual, samples.scores, baseline=0.0)
    risk = Answers(actual, probabilities, baseline=actual.mean())
    return [
        Measure(metrics.recall, rates, better=+1, against_baseline=()),
        Measure(metrics.specificity, rates, better=+1, against_baseline=()),
        Measure(metrics.precision, rates),
        Measure(metrics.negative_predictive_value, rates),
        Measure(metrics.positive_likelihood_ratio, rates),
        Measure(metrics.negative_likelihood_ratio, rates),
        *overall,
        *combined,
        Measure(metrics.roc_auc, ranked, better=+1),
        Measure(metrics.average_precision, ranked),
        Measure(metrics.brier_score, risk, better=-1),
        Measure(metrics.calibration_intercept, risk),
        Measure(metrics.calibration_slope, risk),
    ]


def _per_class(samples: Samples, name: str) -> pd.DataFrame:
    """From the matrix's cells, weighted by their counts, so that the rows are counted once."""
    size = len(samples.classes)
    cells = pd.Series(samples.truth * size + samples.predictions[name]).value_counts()
    table = metrics.classification_report(
        *np.divmod(cells.index.to_numpy(), size),
        labels=list(range(size)),
        sample_weight=cells.to_numpy(),
        zero_division=float("nan"),
    )
    return table.iloc[:size].set_axis(samples.classes).astype({"support": int})
