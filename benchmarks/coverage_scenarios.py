"""Simulated studies whose true scores are known, for `interval_coverage.py`.

A population is a function that draws a study: the truth, one model's column (or two models'),
and the groups or None. A true score is a formula or else the score of one very large study.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, ndtri

from bmeg_eval.metrics import classification as cl
from bmeg_eval.metrics import clustering as cu
from bmeg_eval.metrics import regression as rg
from bmeg_eval.metrics.signals import pearson_correlation


class Scenario(NamedTuple):
    name: str
    metric: Callable[..., Any] | None  # None for the mean of the column
    population: Callable[..., Any]
    n: int  # rows, or groups
    options: dict[str, Any]


def labels(shares, recall):
    """Classes with these shares. A mistake goes to any other class."""
    shares, k = np.divide(shares, sum(shares)), len(shares)
    recall = np.broadcast_to(recall, k)

    def draw(rng, n):
        y = rng.choice(k, n, p=shares)
        if len(np.unique(y)) < k:
            return draw(rng, n)
        wrong = rng.random(n) > recall[y]
        return y, [(y + wrong * rng.integers(1, k, n)) % k], None

    return draw


def two_labellers(shares, recall_a, recall_b, likeness=0.5):
    """Two models that share their luck on some of the rows."""

    def draw(rng, n):
        y = labels(shares, 1.0)(rng, n)[0]
        luck = rng.random((2, n))
        luck[1] = np.where(rng.random(n) < likeness, luck[0], luck[1])
        recalls = (np.broadcast_to(each, len(shares))[y] for each in (recall_a, recall_b))
        return y, [(y + (u > r)) % len(shares) for u, r in zip(luck, recalls, strict=True)], None

    return draw


def patients(sizes, accuracy, likeness, ill=None, swing=None):
    """Each patient has a chance of a right answer. With `ill`, that share are wholly positive.

    With `swing` there are two equally good models, and each patient favours one of them.
    """

    def draw(rng, n):
        group, weight = np.repeat(np.arange(n), np.resize(sizes, n)), 1 / likeness - 1
        chance = rng.beta(accuracy * weight, (1 - accuracy) * weight, n)
        y = rng.integers(2, size=len(group))
        if ill:
            y = (rng.permutation(n) < ill * n).astype(int)[group]
        edges = [0] if swing is None else rng.uniform(-swing, swing, n) * [[1], [-1]]
        return y, [y ^ (rng.random(len(y)) > (chance + each)[group]) for each in edges], group

    return draw


def scores(aucs, share, spread=1.0, rows=1, likeness=0.0, rounded=False):
    """Normal scores of one model or two, with `rows` for each patient."""

    def draw(rng, n):
        group = np.repeat(np.arange(n), rows)
        y, columns, shared = (group < round(share * n)).astype(int), [], rng.normal(size=len(group))
        for auc in aucs:
            noise = (shared + rng.normal(size=len(y))) * math.sqrt((1 - likeness) / 2)
            noise += rng.normal(size=n)[group] * math.sqrt(likeness)
            score = noise * np.where(y, spread, 1) + y * ndtri(auc) * math.hypot(1, spread)
            columns.append(score.round() if rounded else score)
        return y, columns, group if rows > 1 else None

    return draw


def risks(centre, slope=1.0, rows=1):
    """Predicted risks, whose log odds are 1 / `slope` times the true ones."""

    def draw(rng, n):
        group = np.repeat(np.arange(n), rows)
        odds, luck = rng.normal(centre, 1.3, n)[group], rng.random(n)[group]
        luck = np.where(rng.random(len(odds)) < 0.6, luck, rng.random(len(odds)))
        return (luck < expit(odds)).astype(int), [expit(odds / slope)], group if rows > 1 else None

    return draw


def confident(wrong):
    """Risks near 0 or 1, which are as confident when they are wrong."""

    def draw(rng, n):
        y = labels([7, 3], 1.0)(rng, n)[0]
        return y, [expit((2 * (y ^ (rng.random(n) < wrong)) - 1) * rng.normal(6, 1.5, n))], None

    return draw


def slides(failing):
    """30 tiles of one class to a slide. 98% of them are right, but 20% on a slide that fails."""

    def draw(rng, n):
        group = np.repeat(np.arange(n), 30)
        right = rng.random(len(group)) < np.where(rng.random(n) < failing, 0.2, 0.98)[group]
        return group % 2, [np.where(right, group % 2, 1 - group % 2)], group

    return draw


NOISE = {
    "normal": lambda rng, n: rng.normal(size=n),
    "laplace": lambda rng, n: rng.laplace(size=n),
    "t5": lambda rng, n: rng.standard_t(5, n),
    "exponential": lambda rng, n: rng.exponential(size=n),
    "lognormal": lambda rng, n: rng.lognormal(size=n),
    "rounded": lambda rng, n: rng.normal(0, 0.35, n).round(),
    "outliers": lambda rng, n: rng.normal(size=n) * np.where(rng.random(n) < 0.05, 4, 1),
    "dice": lambda rng, n: rng.beta(8, 1.2, n),
    "dice with failures": lambda rng, n: rng.beta(18, 3, n) * (rng.random(n) > 0.05),
}


def errors(noise, scales=(1,), signal=2.0, rows=1):
    """Predicted numbers. A patient's rows share half of their error."""

    def draw(rng, n):
        group = np.repeat(np.arange(n), rows)
        y = rng.normal(0, signal, len(group))
        own = (lambda: NOISE[noise](rng, len(y))) if rows > 1 else int
        columns = [y + scale * (NOISE[noise](rng, n)[group] + own()) for scale in scales]
        return y, columns, group if rows > 1 else None

    return draw


def clusters(classes, count, strengths, rows=1):
    """Equal clusters. A share `strength` of each is of one class, and the rest of any class."""

    def draw(rng, n):
        group = np.repeat(np.arange(n), rows)
        home = rng.integers(count, size=n)[group]
        found = []
        for strength in strengths:
            stray = rng.integers(count, size=n)[group]
            stray = np.where(
                rng.random(len(home)) < 0.5, stray, rng.integers(count, size=len(home))
            )
            found.append(np.where(rng.random(len(home)) < strength, home, stray))
        return home % classes, found, group if rows > 1 else None

    return draw


def median_error(y_true, y_pred):
    return float(np.median(np.abs(y_true - y_pred)))


def own_squared_error(y_true, y_pred):
    return float(np.mean((y_true - y_pred) ** 2))


def each(name, metrics, population, n, **options):
    """One scenario for each metric."""
    for metric in metrics:
        label = " ".join([getattr(metric, "__name__", "mean"), *map(str, options.values())])
        yield Scenario(f"{name}, {n}: {label}", metric, population, n, options)


TABLE = [cl.balanced_accuracy, cl.matthews_correlation, cl.cohen_kappa]
BINARY = [cl.accuracy, cl.recall, cl.precision, cl.f1, *TABLE]
RATIOS = [cl.positive_likelihood_ratio, cl.negative_likelihood_ratio]
MACRO = [cl.precision, cl.f1, cl.specificity]
AREAS = [cl.roc_auc, cl.average_precision]
RISKS = [cl.brier_score, cl.calibration_slope, cl.calibration_intercept]
ERRORS = [rg.mean_absolute_error, rg.root_mean_squared_error]
FITS = [rg.r_squared, pearson_correlation, rg.concordance_correlation]
PARTITIONS = [cu.adjusted_rand_index, cu.rand_index, cu.normalized_mutual_information, cu.purity]
COMPARED = [cl.accuracy, cl.balanced_accuracy, cl.f1]
UNEQUAL = [5, 5, 10, 10, 15, 20, 25, 30]


def scenarios():
    """Every scenario, by family."""
    yield from each("labels plain", BINARY + RATIOS, labels([6, 4], 0.8), 200)
    yield from each("labels tiny", BINARY, labels([1, 1], 0.8), 12)
    yield from each("labels rare", BINARY + RATIOS, labels([98, 2], [0.9, 0.8]), 200)
    yield from each("labels near 1", BINARY, labels([6, 4], [0.99, 0.98]), 100)
    yield from each("labels nearer 1", BINARY, labels([1, 1], 0.995), 30)
    yield from each("labels easy", BINARY, labels([1, 1], 0.94), 44)
    for name, shares, recall, n in [
        ("10 classes", [1] * 10, 0.91, 100),
        ("10 classes", [1] * 10, 0.6, 50),
        ("30 classes", [1] * 30, 0.8, 150),
        ("5 classes near 1", [1] * 5, 0.98, 100),
        ("one rare of 6", [200] * 5 + [4], [0.95] * 5 + [0.6], 1000),
        ("long tail", 0.6 ** np.arange(8), np.linspace(0.95, 0.6, 8), 200),
    ]:
        yield from each(f"classes {name}", TABLE[:2], labels(shares, recall), n)
        yield from each(f"classes {name}", MACRO, labels(shares, recall), n, average="macro")

    grouped = [cl.accuracy, cl.recall, cl.f1, cl.balanced_accuracy]
    yield from each("groups near 1", grouped, patients(6, 0.985, 0.1), 25)
    yield from each("groups alike", grouped, patients(20, 0.95, 0.5), 20)
    yield from each("groups unequal", grouped, patients(UNEQUAL, 0.8, 0.2), 8)
    yield from each("groups one large", grouped, patients([60] + [4] * 14, 0.8, 0.3), 15)
    yield from each("groups few", grouped, patients(20, 0.85, 0.2), 4)
    yield from each("groups few ill", grouped, patients(10, 0.85, 0.4, ill=0.15), 40)
    yield from each("groups that fail", grouped, slides(0.1), 20)
    yield from each("groups", AREAS, scores([0.85], 0.3, rows=8, likeness=0.6), 20)
    yield from each("groups near 1", AREAS, scores([0.98], 0.5, rows=10, likeness=0.6), 12)
    yield from each("groups", RISKS, risks(-1, rows=5), 40)
    yield from each("groups", ERRORS + FITS, errors("normal", rows=8), 10)
    yield from each("groups", PARTITIONS, clusters(3, 4, [0.7], rows=8), 15)

    yield from each("scores plain", AREAS, scores([0.8], 0.4), 200)
    yield from each("scores tiny", AREAS, scores([0.8], 0.5), 10)
    yield from each("scores near 1", AREAS, scores([0.99], 0.4), 50)
    yield from each("scores 8 positives", AREAS, scores([0.92], 0.004), 2000)
    yield from each("scores weak", AREAS, scores([0.6], 0.05), 300)
    yield from each("scores spread out", AREAS, scores([0.85], 0.05, spread=3), 300)
    yield from each("scores tied", AREAS, scores([0.8], 0.3, rounded=True), 100)
    yield from each("risks plain", RISKS, risks(-1, 0.7), 200)
    yield from each("risks tiny", RISKS, risks(0), 30)
    yield from each("risks rare", [*RISKS, cl.binary_cross_entropy], risks(-4), 300)
    yield from each("risks plain", [cl.net_benefit], risks(-2), 100, threshold=0.2)
    yield from each("risks rare", [cl.net_benefit], risks(-5), 500, threshold=0.2)
    yield from each("risks confident", RISKS[::2], confident(0.03), 50)

    for noise, n in [("normal", 200), ("normal", 20), ("normal", 8), ("laplace", 40), ("t5", 100)]:
        yield from each(f"errors {noise}", ERRORS + FITS, errors(noise), n)
    for noise, n in [("exponential", 30), ("lognormal", 30), ("lognormal", 200), ("rounded", 30)]:
        yield from each(f"errors {noise}", ERRORS, errors(noise), n)
    yield from each("errors laplace", ERRORS, errors("laplace"), 10)
    yield from each("errors outliers", ERRORS + FITS, errors("outliers", signal=3), 50)
    yield from each("cases dice with failures", [None], errors("dice with failures", signal=0), 30)
    for noise, n in [("normal", 15), ("normal", 100), ("t5", 60)]:
        for part in ("bias", "high"):
            yield from each(
                f"errors {noise}", [rg.limits_of_agreement], errors(noise), n, part=part
            )
    for noise, n in [("dice", 4), ("dice", 10), ("dice", 30), ("lognormal", 15)]:
        yield from each(f"cases {noise}", [None], errors(noise, signal=0), n)

    for name, shape, strength, n in [
        ("unrelated", (5, 8), 0, 100),
        ("unrelated and sparse", (10, 10), 0, 50),
        ("unrelated in two", (2, 2), 0, 60),
        ("weak", (4, 12), 0.3, 120),
        ("weak", (3, 3), 0.25, 100),
        ("clear", (3, 3), 0.7, 100),
        ("clear", (3, 3), 0.7, 20),
        ("clear of 10", (10, 10), 0.7, 100),
        ("near 1", (3, 3), 0.97, 100),
        ("nearer 1", (3, 3), 0.98, 40),
        ("split", (3, 6), 0.97, 60),
    ]:
        yield from each(f"clusters {name}", PARTITIONS, clusters(*shape, [strength]), n)

    yield from each("difference equal", COMPARED, two_labellers([1, 1], 0.8, 0.8), 100)
    yield from each("difference equal", COMPARED, two_labellers([1, 1], 0.7, 0.7), 15)
    yield from each("difference large", COMPARED, two_labellers([1, 1], 0.95, 0.6), 60)
    yield from each("difference near 1", COMPARED, two_labellers([1, 1], 0.99, 0.96), 80)
    yield from each(
        "difference rare", COMPARED, two_labellers([97, 3], [0.95, 0.7], [0.75, 0.9]), 200
    )
    for sizes, n in [(UNEQUAL, 8), (20, 4), (20, 5), ([60] + [4] * 14, 15), (3, 30)]:
        yield from each("difference groups", COMPARED, patients(sizes, 0.75, 0.001, swing=0.2), n)
    yield from each("difference equal", AREAS, scores([0.7, 0.7], 0.02), 250)
    yield from each("difference equal", AREAS, scores([0.7, 0.7], 0.05), 400)
    yield from each("difference near 1", AREAS, scores([0.98, 0.93], 0.4), 50)
    yield from each("difference groups", AREAS, scores([0.8, 0.8], 0.4, rows=8, likeness=0.5), 10)
    yield from each("difference equal", ERRORS, errors("lognormal", (1, 1)), 30)
    yield from each("difference large", ERRORS, errors("laplace", (1, 2)), 30)
    yield from each("difference equal", PARTITIONS[:3], clusters(3, 3, [0.7, 0.7]), 60)
    yield from each("difference near 1", PARTITIONS[:3], clusters(3, 3, [0.99, 0.93]), 60)


def resampled_scenarios():
    """Metrics without a method of their own, which take thousands of calls for each study."""
    yield from each("any normal", [median_error, own_squared_error], errors("normal"), 30)
    yield from each(
        "any", [cl.sensitivity_at_specificity], scores([0.85], 0.3), 100, min_specificity=0.8
    )
    yield from each("any", [cl.cohen_kappa], labels([1] * 4, 0.8), 60, weights="linear")
    others = [cu.adjusted_mutual_information, cu.fowlkes_mallows, cu.variation_of_information]
    yield from each("any weak", others, clusters(4, 6, [0.3]), 80)
