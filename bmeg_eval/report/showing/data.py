"""The report as plain lists, numbers and text, at full precision."""

import math
from typing import Any

from bmeg_eval import __version__
from bmeg_eval.report.result import Estimates, Result
from bmeg_eval.report.showing import opening
from bmeg_eval.validation import Estimate


def as_dict(result: Result) -> dict[str, Any]:
    """An undefined or infinite value is None, since JSON has no other word for it."""
    content = {
        "n": result.n,
        "models": _models(result.models),
        "task": result.task,
        "source": result.source,
        "version": __version__,
        "conclusion": opening.conclusion(result),
        "pos_label": result.pos_label,
        "n_positive": result.n_positive,
        "thresholds": result.thresholds,
        "left_out": result.left_out,
        "baseline": {"name": result.baseline_name, "scores": result.baseline},
        "comparisons": [
            vars(each) | {"difference": _limits(each.difference)} for each in result.comparisons
        ],
        "subgroups": {
            column: [vars(each) | {"models": _models(each.models)} for each in subgroups]
            for column, subgroups in result.subgroups.items()
        },
        "matrices": {
            model: {"rows": list(m.index), "columns": list(m), "counts": m.to_numpy().tolist()}
            for model, m in result.matrices.items()
        },
        "per_class": {model: table.to_dict("index") for model, table in result.per_class.items()},
        "calibration": {
            model: {"predicted": curve.x.tolist(), "observed": curve.y.tolist()}
            for model, curve in result.curves.get("calibration", {}).items()
        },
        "net_benefit": {} if result.net_benefit is None else result.net_benefit.to_dict(),
        "cases": [] if result.cases is None else result.cases.to_dict("records"),
        "medians": result.medians,
        "unit": result.unit,
        "cautions": result.cautions,
        "notices": result.notices,
        "methods": opening.methods(result),
    }
    return {key: _finite(value) for key, value in content.items()}


def _models(models: Estimates) -> dict[str, Any]:
    return {
        model: {metric: _limits(estimate) for metric, estimate in estimates.items()}
        for model, estimates in models.items()
    }


def _limits(estimate: Estimate) -> dict[str, Any]:
    return {name: getattr(estimate, name) for name in ("value", "low", "high", "method", "reason")}


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _finite(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value
