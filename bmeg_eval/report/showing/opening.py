"""The sentences that open a report, and its methods paragraph."""

import math

from bmeg_eval import __version__
from bmeg_eval.report.result import Comparison, Result
from bmeg_eval.report.wording import (
    counted,
    joined,
    number,
    p_text,
    percent,
    side_by_side,
    title,
    with_limits,
)
from bmeg_eval.validation import Estimate

# What "better" is judged by. Scores and decisions are different things, so each has its own.
_LEADING = ("roc_auc", "balanced_accuracy", "adjusted_rand_index", "mean_absolute_error", "dice")
_MOST_CONCERNS = 3


def heading(result: Result) -> str:
    """The task and the file."""
    return f"{result.task.capitalize()} report" + f": {result.source}" * bool(result.source)


def scope(result: Result) -> str:
    """What was scored against what."""
    unit = "case" if result.task == "segmentation" else "row"
    text = f"{counted(result.n, unit)} scored against {result.truth!r}"
    if result.left_out:
        text += f"; {sum(result.left_out.values()):,} left out"
    if result.n_positive is not None:
        text += (
            f". The positive class is {result.pos_label!r}: "
            f"{counted(result.n_positive, 'row')} ({percent(result.n_positive / result.n)})"
        )
    return text + "."


def conclusion(result: Result) -> str:
    """Which model is better, by how much, how sure that is, and what to be careful of."""
    sentences, told, leaders = [], set[str](), set[str]()
    rankings = {metric: ranking(result, metric) for metric in _LEADING}
    for metric, ranked in sorted(rankings.items(), key=lambda item: len(item[1]) < 2):
        if not told.issuperset(ranked):
            sentences.append(_verdict(result, metric, ranked))
            told.update(ranked)
            leaders.update(ranked[:2])
    sentences = sentences or ["No model can be judged on these data."]
    others = [repr(name) for name in result.models if name not in leaders]
    leading_first = sorted(result.concerns, key=lambda text: any(name in text for name in others))
    if concerns := leading_first[:_MOST_CONCERNS]:
        more = len(result.concerns) > _MOST_CONCERNS
        sentences.append(f"Be careful: {'; '.join(concerns)}{'; and more, below' * more}.")
    elif result.cautions:
        sentences.append(f"Read the {counted(len(result.cautions), 'caution')} below.")
    else:
        sentences.append("This is fair only if no model was trained or tuned on these data.")
    return " ".join(sentences)


def _compared(result: Result, metric: str) -> dict[str, float]:
    """Each model's score, on the samples that they are compared on."""
    if metric == "dice" and result.shared_dice:
        return result.shared_dice
    return {name: each[metric].value for name, each in result.models.items() if metric in each}


def ranking(result: Result, metric: str) -> list[str]:
    """The models that have this score, best first."""
    values = _compared(result, metric)
    lower_is_better = metric.endswith(("_error", "brier_score"))
    defined = [name for name, value in values.items() if not math.isnan(value)]
    return sorted(defined, key=values.__getitem__, reverse=not lower_is_better)


def _verdict(result: Result, metric: str, ranked: list[str]) -> str:
    best, rival = ranked[0], ranked[1] if len(ranked) > 1 else None
    own, name = result.models[best][metric], title(metric)
    among = [c for c in result.comparisons if c.metric == metric and {c.a, c.b} == {best, rival}]
    if not among:
        scored = result.cases_scored.get(best, result.n)
        cases = counted(scored, "case")
        cases += f"; it rightly left {result.n - scored:,} more empty" * (scored < result.n)
        return f"{best!r} has a mean {name} of {with_limits(own)} over {cases}."
    pair = among[0] if among[0].a == best else _reversed(among[0])
    other = f"{rival!r}"
    if rival is None:
        other = "guessing" if metric == "roc_auc" else result.baseline_name
    elif len(ranked) > 2:
        other += f", the next best of {len(ranked)} models"
    values = _compared(result, metric)
    ours, theirs = values[best], result.baseline[metric] if rival is None else values[rival]
    if values is result.shared_dice:
        name += ", with 1 for an empty case that only a rival marked,"
    claim = {
        "not distinguishable": f"These data cannot tell {best!r} from {other}",
        "too few to tell": f"There is too little evidence to compare {best!r} with {other}",
    }.get(pair.verdict, f"{best!r} is {pair.verdict} than {other}")
    gap, sure = pair.difference, []
    if not math.isnan(gap.low):
        sure.append(f"95% interval {number(gap.low)} to {number(gap.high)}")
    if pair.p_value is not None:
        sure.append(p_text(pair.p_value))
    return (
        f"{claim}: its {name} is {' against '.join(side_by_side(ours, theirs))}, a difference of "
        f"{number(gap.value)}" + f" ({', '.join(sure)})" * bool(sure) + "."
    )


def _reversed(pair: Comparison) -> Comparison:
    gap, verdict = pair.difference, {"better": "worse", "worse": "better"}.get(pair.verdict)
    turned = Estimate(-gap.value, -gap.high, -gap.low)
    return Comparison(
        str(pair.b), pair.a, pair.metric, turned, verdict or pair.verdict, pair.p_value
    )


def methods(result: Result) -> str:
    """What was computed, how, and with which version."""
    names = joined([repr(name) for name in result.models])
    unit = "case" if result.task == "segmentation" else "row"
    text = f"We evaluated {names} against {result.truth!r} on {counted(result.n, unit)}"
    if result.source:
        text += f" from {result.source!r}"
    if result.left_out:
        text += f", after leaving out {sum(result.left_out.values()):,} with a missing value"
    closing = f"Everything was computed with bmeg-eval {__version__}."
    return " ".join([text + ".", *result.steps, closing])
