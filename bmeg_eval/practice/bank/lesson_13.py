"""Signals."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics.signals import (
    dice_coefficient,
    euclidean_distance,
    kl_divergence,
    pearson_correlation,
    spearman_correlation,
)
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question

Signal = Sequence[float]


def _euclidean(n: Numbers) -> Any:
    gaps = _gaps(n)  # the sizes of the four gaps
    squares = sum(gap**2 for gap in gaps)  # the sum of the squared gaps
    return math.sqrt(squares)


def _correlation(n: Numbers) -> Any:
    p = [x - fmean(n.p) for x in n.p]  # the four values of p, less their mean
    q = [x - fmean(n.q) for x in n.q]  # the four values of q, less their mean
    products = _dot(p, q)  # the sum of their products
    lengths = math.sqrt(_dot(p, p) * _dot(q, q))  # the product of their lengths
    return products / lengths


def _spearman(n: Numbers) -> Any:
    p = _ranks(n.p)  # the five ranks of p, with 1 for the smallest
    q = _ranks(n.q)  # the five ranks of q
    gaps = [a - b for a, b in zip(p, q, strict=True)]
    squares = sum(gap**2 for gap in gaps)  # the sum of the squared differences in rank
    return 1 - 6 * squares / (5 * (5**2 - 1))


def _divergence(n: Numbers) -> Any:
    p = _shares(n.p)  # the original's three shares
    q = _shares(n.q)  # the compressed signal's three shares
    terms = [a * math.log(a / b) for a, b in zip(p, q, strict=True)]  # the three terms p ln(p / q)
    return sum(terms)


def _spike_dice(n: Numbers) -> Any:
    both = n.both  # the number of seconds in both lists
    sizes = len(n.expert) + len(n.detector)  # the two lists' lengths added
    return 2 * both / sizes


def my_cosine(p: Signal, q: Signal) -> float:
    lengths = math.hypot(*p) * math.hypot(*q)
    return sum(a * b for a, b in zip(p, q, strict=True)) / lengths if lengths else math.nan


def _dot(p: Signal, q: Signal) -> float:
    return sum(a * b for a, b in zip(p, q, strict=True))


def _pearson(p: Signal, q: Signal) -> float:
    return my_cosine(*([x - sum(signal) / len(signal) for x in signal] for signal in (p, q)))


def _ranks(signal: Signal) -> list[int]:
    return [sorted(signal).index(x) + 1 for x in signal]


def _gaps(n: Numbers) -> list[float]:
    return [float(abs(a - b)) for a, b in zip(n.p, n.q, strict=True)]


def _kl(p: Signal, q: Signal) -> float:
    return sum(a * math.log(a / b) for a, b in zip(p, q, strict=True))


def _shares(power: Signal) -> list[float]:
    return [x / sum(power) for x in power]


def _traces(dice: Dice) -> dict[str, Any]:
    return {"p": dice.wholes(0, 8, 4), "q": dice.wholes(0, 8, 4)}


def _with_spike(dice: Dice) -> dict[str, Any]:
    return {name: [*dice.shuffled(range(1, 10))[:4], dice.whole(40, 90)] for name in "pq"}


def _samples(n: Numbers) -> list[list[Any]]:
    return [["sample", *range(1, len(n.p) + 1)], ["p", *n.p], ["q", *n.q]]


def _events(dice: Dice) -> dict[str, Any]:
    seconds = dice.shuffled(range(1, 60))
    both, missed, extra = dice.whole(2, 4), dice.whole(1, 3), dice.whole(1, 4)
    expert, detector = seconds[: both + missed], seconds[missed : both + missed + extra]
    return {"both": both, "expert": sorted(expert), "detector": sorted(detector)}


def _small_signals() -> list[tuple[list[int], list[int]]]:
    dice = Dice("signals")
    drawn = [(dice.wholes(-3, 5, 3), dice.wholes(-3, 5, 3)) for _ in range(20)]
    return [([1, 0], [1, 1]), ([0, 0], [1, 2]), *drawn]


QUESTIONS = [
    Question(
        id="electrodes.euclidean",
        lesson=13,
        prompt="Two electrodes record four samples.\n\nWhat is the Euclidean distance?",
        draw=_traces,
        table=_samples,
        answer=_euclidean,
        likely=["squares"],
        rate=False,
        mistakes=[
            Mistake(
                "manhattan_instead",
                lambda n: sum(_gaps(n)),
                "This matches the Manhattan distance. Square the gaps before you add them.",
            ),
            Mistake(
                "rmse_instead",
                lambda n: math.hypot(*_gaps(n)) / 2,
                "This matches the root of the mean square. The distance uses the sum.",
            ),
        ],
        hints=["Subtract sample by sample, and then use Pythagoras."],
        working=lambda n: explain(euclidean_distance, n.p, n.q),
    ),
    Question(
        id="electrodes.pearson",
        lesson=13,
        prompt="The electrodes record four more samples.\n\nWhat is the Pearson correlation?",
        draw=_traces,
        table=_samples,
        answer=_correlation,
        likely=[lambda n: _pearson(n.p, n.q) ** 2],
        mistakes=[
            Mistake(
                "not_centred",
                lambda n: my_cosine(n.p, n.q),
                "This matches the cosine similarity. First subtract each signal's mean.",
            ),
        ],
        working=lambda n: explain(pearson_correlation, n.p, n.q),
    ),
    Question(
        id="blink.spearman",
        lesson=13,
        prompt="A blink reaches both electrodes in the last sample.\n\n"
        "What is the Spearman correlation?",
        draw=_with_spike,
        table=_samples,
        answer=_spearman,
        mistakes=[
            Mistake(
                "not_ranked",
                lambda n: _pearson(n.p, n.q),
                "This matches the Pearson correlation, which the blink rules. Use the ranks.",
            ),
            Mistake(
                "not_centred",
                lambda n: my_cosine(_ranks(n.p), _ranks(n.q)),
                "This matches the cosine of the ranks. Subtract the mean rank first.",
            ),
        ],
        hints=["Rank each signal on its own, from 1 to 5.", "The mean rank is 3."],
        working=lambda n: explain(spearman_correlation, n.p, n.q),
    ),
    Question(
        id="bands.kl",
        lesson=13,
        prompt="Here is the power of an EEG in three bands, before and after compression.\n\n"
        "What is the KL divergence, with the original as the truth? Use natural logarithms.",
        draw=lambda dice: {"p": dice.wholes(1, 12, 3), "q": dice.wholes(1, 12, 3)},
        table=lambda n: [["", "slow", "middle", "fast"], ["original", *n.p], ["compressed", *n.q]],
        answer=_divergence,
        likely=["in_bits"],
        rate=False,
        mistakes=[
            Mistake(
                "kl_reversed",
                lambda n: _kl(_shares(n.q), _shares(n.p)),
                "This matches the other direction. The truth supplies the weights, and goes on "
                "top of each ratio.",
            ),
            Mistake(
                "not_normalised",
                lambda n: _kl(n.p, n.q),
                "This matches using the powers as they are. Divide each row by its sum first.",
            ),
        ],
        hints=["Turn each row into shares that add up to 1.", "Add up p × ln(p / q)."],
        working=lambda n: explain(kl_divergence, n.p, n.q),
    ),
    Question(
        id="spikes.dice",
        lesson=13,
        prompt="A neurologist marks spikes in seconds {expert}. A detector marks {detector}.\n\n"
        "What is the Dice coefficient?",
        draw=_events,
        answer=_spike_dice,
        likely=["halved"],
        mistakes=[
            Mistake(
                "jaccard_instead",
                lambda n: n.both / len({*n.expert, *n.detector}),
                "This matches the Jaccard coefficient. Dice divides by the mean size of the sets.",
            ),
        ],
        working=lambda n: explain(dice_coefficient, n.expert, n.detector),
    ),
    Choice(
        id="monitor.agreement",
        lesson=13,
        prompt="A new blood pressure monitor has a Pearson correlation of 0.99 with a trusted "
        "one. What does that show?",
        options=[
            Option(
                "Its readings are within about 1% of the truth",
                "A monitor that always reads double would score just as well.",
                "correlation_as_agreement",
            ),
            Option(
                "Its readings rise and fall with the truth, but may all be too high",
                "Correlation forgives gain and offset. To test agreement, look at the differences.",
            ),
            Option(
                "It may have an offset, but its gain must be right",
                "Dividing by each signal's length removes the gain as well.",
                "correlation_as_agreement",
            ),
        ],
        correct="B",
        hints=["Try gain and offset in the lesson's widget."],
    ),
    Choice(
        id="headband.delay",
        lesson=13,
        prompt="A wireless EEG headband has an unknown delay and an unknown gain. You want to know "
        "if it gets the balance of slow and fast rhythms right. What do you compute?",
        options=[
            Option(
                "The Pearson correlation of the traces",
                "It forgives the gain, but a small delay puts peaks against troughs.",
                "delay_overlooked",
            ),
            Option(
                "The Itakura-Saito distance of the spectra",
                "It barely sees the delay, but it compares absolute power, so the gain counts.",
                "gain_overlooked",
            ),
            Option(
                "The Hellinger distance of the spectra",
                "A spectrum drops the timing, and dividing by its sum drops the gain.",
            ),
            Option(
                "The Euclidean distance of the traces",
                "Both harmless faults would count against the headband.",
                "delay_overlooked",
            ),
        ],
        correct="C",
        hints=["Which metrics ignore a delay? Which of those also ignores the gain?"],
    ),
    Coding(
        id="write.cosine",
        lesson=13,
        prompt="Write the cosine similarity yourself, for two lists of numbers. Return "
        '`float("nan")` if either is all zeros.',
        reference=my_cosine,
        cases=_small_signals,
        mistakes=[
            Mistake(
                "root_forgotten",
                lambda p, q: _dot(p, q) / (_dot(p, p) * _dot(q, q) or math.nan),
                "Your function divides by the squared lengths. Take their square roots.",
            ),
        ],
        hints=["`zip(p, q)` pairs the samples. A length is the root of a sum of squares."],
    ),
]
