"""Predicted or re-measured amounts against the actual ones."""

from collections.abc import Iterator

import numpy as np

from bmeg_eval._shared.arithmetic import Floats
from bmeg_eval.metrics import regression
from bmeg_eval.metrics.signals import pearson_correlation
from bmeg_eval.reading.options import option
from bmeg_eval.report.findings import table_result
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution, Curve, Result
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.scoring import FEW_ROWS, Answers, Measure, Scores, score
from bmeg_eval.report.wording import number, side_by_side

_MOST_DOTS = 5_000
_FEWEST = 6  # rows; in fewer, one may be the sum of the rest by chance
_PARTS = {"bias": "bias", "lower_limit_of_agreement": "low", "upper_limit_of_agreement": "high"}
_AGREEMENT = (
    "Bias is the mean of predicted minus actual, and the limits of agreement lie 1.96 standard "
    "deviations of those differences to either side of it (Bland and Altman)."
)


def evaluate(samples: Samples, request: Request) -> Result:
    """The baseline always answers the mean."""
    actual, mean = samples.truth, samples.truth.mean()
    for name, predicted in samples.predictions.items():
        _refuse_misreadings(request.truth, actual, name, predicted)
    answers = Answers(actual, samples.predictions, baseline=mean)
    measures = [
        Measure(regression.mean_absolute_error, answers, better=-1),
        Measure(regression.root_mean_squared_error, answers, better=-1),
        Measure(regression.mean_squared_error, answers),
        Measure(regression.r_squared, answers),
        Measure(pearson_correlation, answers),
        Measure(regression.concordance_correlation, answers),
        *(
            Measure(regression.limits_of_agreement, answers, {"part": part}, alias=alias)
            for alias, part in _PARTS.items()
        ),
    ]
    scores = score(measures, samples, None, request.progress)
    baseline_name = f"always answering the mean, {mean:.4g}"
    shown = np.random.default_rng(0).choice(len(actual), min(len(actual), _MOST_DOTS), False)
    cautions = list(_about_truth(request.truth, actual))
    dots = {}
    for name, predicted in samples.predictions.items():
        cautions += _against_baseline(name, scores, baseline_name)
        cautions += _about_errors(name, predicted - actual)
        dots[name] = Curve(actual[shown], predicted[shown])
    return table_result(
        request,
        samples,
        scores,
        cautions=cautions,
        methods=[_AGREEMENT],
        watched=["mean_absolute_error", "bias"],
        baseline_name=baseline_name,
        curves={"agreement": dots},
    )


def _refuse_misreadings(truth: str, actual: Floats, name: str, predicted: Floats) -> None:
    if len(actual) < _FEWEST or not actual[-1]:
        return
    if all(np.isclose(each[-1], each[:-1].sum(), 1e-4, 0) for each in (actual, predicted)):
        raise ValueError(
            f"In {truth!r} and {name!r}, the last row is the sum of the others, so it looks like a "
            "total, not a sample. Delete it."
        )
    for factor in (100, 1000):
        for small, large in ((actual, predicted), (predicted, actual)):
            if np.abs(large - factor * small).sum() < 0.25 * np.abs(large).sum():
                raise ValueError(
                    f"{truth!r} and {name!r} differ by a factor of about {factor}, so they seem to "
                    "be in different units (50% is read as 0.5). Write both in one unit."
                )


def _about_truth(truth: str, actual: Floats) -> Iterator[Caution]:
    squares = (actual - actual.mean()) ** 2
    if len(actual) >= FEW_ROWS and squares.max() > squares.sum() / 2:
        value = f"{actual[squares.argmax()]:.10g}"
        text = f"value in {truth!r}, {value}, makes over half of its variance"
        yield Caution(
            f"One {text}, which flatters R² and the correlations. If it means no value, use "
            f"{option('missing', value)}.",
            f"one {text}",
        )


def _against_baseline(name: str, scores: Scores, baseline_name: str) -> Iterator[Caution]:
    metric = "root_mean_squared_error"
    value, trivial = scores.models[name][metric].value, scores.baseline[metric]
    if value >= trivial:
        ours, theirs = side_by_side(value, trivial)
        relation = "no better than" if value == trivial else "above"
        yield Caution(
            f"{name}: root mean squared error {ours} is {relation} {baseline_name} ({theirs}).",
            f"{name!r} does no better than the mean",
        )


def _about_errors(name: str, error: Floats) -> Iterator[Caution]:
    if len(error) < FEW_ROWS or not error.any():
        return
    if abs(error.mean()) > np.abs(error).mean() / 2:
        offset = f"too {'high' if error.mean() > 0 else 'low'} by {number(abs(error.mean()))}"
        yield Caution(
            f"{name}: it is {offset} on average. A correlation cannot see such an offset.",
            f"{name!r} is {offset} on average",
        )
    if np.max(error**2) > np.sum(error**2) / 2:
        yield Caution(
            f"{name}: one row makes over half of the squared error. Check it for a typing mistake.",
            f"one row makes most of the error of {name!r}",
        )
