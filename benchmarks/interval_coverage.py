"""How often the 95% intervals hold the truth: python -m benchmarks.interval_coverage [WORD ...]."""

import argparse
import math
import sys
import warnings
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.stats import binom

from benchmarks.coverage_scenarios import resampled_scenarios, scenarios
from bmeg_eval.validation import Study, bootstrap, mean_interval, paired_bootstrap

TARGET = 0.92
LARGE = 300_000  # rows or groups in the study that stands for the population


class Outcome(NamedTuple):
    given: int  # studies that got an interval
    too_high: int  # intervals wholly above the truth
    too_low: int
    width: float  # the median

    @property
    def coverage(self):
        return 1 - (self.too_high + self.too_low) / self.given if self.given else math.nan

    @property
    def holds(self):
        """False if a method on the target would do this badly less than one time in a hundred."""
        hits = self.given - self.too_high - self.too_low
        return binom.cdf(hits, self.given, TARGET) >= 0.01


@lru_cache(maxsize=1)
def large_study(population, size):
    return population(np.random.default_rng(0), size)


def true_score(scenario, large=LARGE):
    y, columns, _ = large_study(scenario.population, large)
    if scenario.metric is None:
        return columns[0].mean()
    if "unrelated" in scenario.name and scenario.metric.__name__.startswith(("adj", "norm")):
        return 0.0
    options = dict(scenario.options)
    part = options.pop("part", None)
    a, *b = (scenario.metric(y, column, **options) for column in columns)
    return getattr(a, part) if part else a - sum(b)


def interval(scenario, y, columns, groups, method):
    metric, options = scenario.metric, scenario.options
    if metric is None:
        metric, options = (lambda y, column: column.mean()), {}
        if method == "auto":
            bounds = (0, 1) if "dice" in scenario.name else (-math.inf, math.inf)
            return mean_interval(columns[0], groups=groups, bounds=bounds)
    if method != "auto" or scenario.name.startswith("any"):
        procedure = bootstrap if len(columns) == 1 else paired_bootstrap
        return procedure(
            metric, y, *columns, groups=groups, method=method, n_resamples=500, **options
        )
    study = Study(y, dict(enumerate(columns)), groups=groups)
    if len(columns) == 1:
        return study.estimate(metric, 0, **options)
    return study.difference(metric, 0, 1, **options)


def simulate(scenario, runs, method="auto", seed=0, large=LARGE):
    rng = np.random.default_rng([seed, zlib.crc32(scenario.name.encode())])
    with warnings.catch_warnings(action="ignore"):
        truth = true_score(scenario, large)
        studies = (scenario.population(rng, scenario.n) for _ in range(runs))
        found = [interval(scenario, *study, method) for study in studies]
    given = [each for each in found if not math.isnan(each.low)]
    return Outcome(
        len(given),
        sum(each.low > truth + 1e-9 for each in given),
        sum(each.high < truth - 1e-9 for each in given),
        float(np.median([each.high - each.low for each in given] or [math.nan])),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run the scenarios whose names hold one of these")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--method", choices=["auto", "percentile"], default="auto")
    given = parser.parse_args()
    short = count = 0
    for scenario in (*scenarios(), *resampled_scenarios()):
        if given.words and not any(word in scenario.name for word in given.words):
            continue
        found = simulate(scenario, given.runs, given.method, given.seed)
        count, short = count + 1, short + (not found.holds)
        print(
            f"{scenario.name:<66} {found.coverage:6.1%} (above {found.too_high:3}, below "
            f"{found.too_low:3}, none {given.runs - found.given:3}) width {found.width:.3f}"
            + ("" if found.holds else "  SHORT"),
            flush=True,
        )
    print(f"{count - short} of {count} scenarios hold")
    return int(short > 0)


if __name__ == "__main__":
    sys.exit(main())
