"""Which class is looked for, and turning scores into decisions about it."""

from dataclasses import replace

import numpy as np

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval.reading.labels import find_label
from bmeg_eval.reading.options import option
from bmeg_eval.report.request import PerCent, Request
from bmeg_eval.report.samples import Samples

# Booleans, in digits or in words: the negative, then the positive.
_ASSUMED = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("n", "y")]
_ASSUMED += [("negative", "positive"), ("neg", "pos"), ("-", "+")]


def positive_class(samples: Samples, request: Request) -> int | None:
    """It is assumed only where the two labels themselves say which it is."""
    if request.pos_label is not None:
        found = find_label(request.pos_label, samples.classes, request.keep_case)
        if found is None:
            raise ValueError(
                f"The positive class is given as {request.pos_label!r}, but the classes are "
                f"{listed(samples.classes, 10)}. Choose one of them."
            )
        return found
    lower = [name.lower() for name in samples.classes]
    for negative, positive in _ASSUMED:
        if sorted(lower) == sorted([negative, positive]):
            return lower.index(positive)
    if samples.scores:
        raise ValueError(
            f"A score needs a positive class: which of {listed(samples.classes)} does a high "
            f"score mean? Name it with {option('pos_label')}."
        )
    return None


def decided(samples: Samples, positive: int, thresholds: dict[str, float]) -> tuple[Samples, int]:
    """A score at or above its threshold answers the positive class, and any other "not" it."""
    if len(samples.classes) != 2:  # a threshold cannot choose among the other classes
        name = samples.classes[positive]
        samples = replace(
            samples,
            truth=(samples.truth == positive).astype(np.intp),
            predictions={
                model: (column == positive).astype(np.intp)
                for model, column in samples.predictions.items()
            },
            classes=[f"not {name}", name],
        )
        positive = 1
    predictions = dict(samples.predictions)
    for name, threshold in thresholds.items():
        scores = samples.scores[name]
        if name in predictions:
            raise ValueError(f"Column {name!r} has a threshold, so give it only as a score.")
        if scores.min() >= 0 and scores.max() <= 1 < threshold:
            raise ValueError(
                f"The threshold of {name!r} is {threshold:g}, but its scores lie between 0 and 1. "
                f"Give a fraction, such as {min(threshold / 100, 0.5):g}, or one threshold for "
                "each score."
            )
        if isinstance(threshold, PerCent) and scores.max() > 1:
            raise ValueError(
                f"The threshold of {name!r} is a percentage, but its scores go up to "
                f"{scores.max():g}. Give it on their scale, without the sign: {100 * threshold:g}."
            )
        predictions[name] = np.where(scores >= threshold, positive, 1 - positive)
    return replace(samples, predictions=predictions), positive
