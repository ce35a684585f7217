"""Labels, scores and risks against known classes."""

from bmeg_eval.report.tasks.classification.evaluating import evaluate

__all__ = ["evaluate"]
