"""Folders of predicted masks against a folder of true ones."""

from bmeg_eval.report.tasks.segmentation.evaluating import evaluate

__all__ = ["evaluate"]
