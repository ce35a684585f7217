"""Clusters against known classes."""

from collections.abc import Iterator

from bmeg_eval.metrics import clustering
from bmeg_eval.report.findings import table_result
from bmeg_eval.report.request import Request
from bmeg_eval.report.result import Caution, Result
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.scoring import Answers, Measure, score


def evaluate(samples: Samples, request: Request) -> Result:
    """The baseline puts every row in one cluster."""
    answers = Answers(samples.truth, samples.predictions, baseline=0)
    measures = [
        Measure(clustering.adjusted_rand_index, answers, better=+1),
        Measure(clustering.rand_index, answers),
        Measure(clustering.normalized_mutual_information, answers),
        Measure(clustering.purity, answers),
    ]
    scores = score(measures, samples, None, request.progress)
    cautions = [
        caution
        for name, estimates in scores.models.items()
        for caution in _cautions(samples, name, estimates["adjusted_rand_index"].value)
    ]
    return table_result(
        request,
        samples,
        scores,
        cautions=cautions,
        watched=["adjusted_rand_index"],
        baseline_name="putting every row in one cluster",
        matrices=samples.count_tables(),
    )


def _cautions(samples: Samples, name: str, adjusted_rand_index: float) -> Iterator[Caution]:
    if adjusted_rand_index < 0.05:
        yield Caution(
            f"{name}: the clusters match the classes hardly better than shuffled labels would.",
            f"{name!r} is hardly better than chance",
        )
    clusters, classes = len(samples.clusters[name]), len(samples.classes)
    if clusters >= 2 * classes:
        yield Caution(
            f"{name}: it has {clusters:,} clusters for {classes:,} classes. Splitting always helps "
            "purity, so trust the adjusted Rand index."
        )
    if "-1" in samples.clusters[name]:
        yield Caution(
            f"{name}: -1 is scored as one cluster, though some programs use it for unassigned rows."
        )
