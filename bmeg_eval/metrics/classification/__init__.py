"""Metrics that compare predicted classes, or scores, with the true classes."""

from bmeg_eval.metrics.classification.agreement import (
    chance_agreement,
    cohen_kappa,
    matthews_correlation,
)
from bmeg_eval.metrics.classification.balance import (
    f1_of_macro_averages,
    geometric_mean,
    optimized_accuracy_recall_precision,
    optimized_precision,
)
from bmeg_eval.metrics.classification.calibration import (
    brier_score,
    calibration_curve,
    calibration_intercept,
    calibration_slope,
    net_benefit,
)
from bmeg_eval.metrics.classification.curves import (
    average_precision,
    pr_auc,
    precision_recall_curve,
    roc_auc,
    roc_curve,
    sensitivity_at_specificity,
)
from bmeg_eval.metrics.classification.diagnostic import (
    negative_likelihood_ratio,
    negative_predictive_value,
    positive_likelihood_ratio,
    youden_index,
)
from bmeg_eval.metrics.classification.matrix import binary_counts, confusion_matrix
from bmeg_eval.metrics.classification.overall import (
    accuracy,
    average_accuracy,
    average_error_rate,
    balanced_accuracy,
    error_rate,
    macro_average,
    support_weighted_average,
)
from bmeg_eval.metrics.classification.per_class import classification_report
from bmeg_eval.metrics.classification.probabilities import (
    binary_cross_entropy,
    categorical_cross_entropy,
    real_world_weight_cross_entropy,
    top_k_accuracy,
    weighted_binary_cross_entropy,
    weighted_categorical_cross_entropy,
)
from bmeg_eval.metrics.classification.rates import (
    f1,
    false_positive_rate,
    jaccard,
    precision,
    recall,
    specificity,
)
from bmeg_eval.metrics.classification.tables import from_counts, from_matrix

__all__ = [
    "accuracy",
    "average_accuracy",
    "average_error_rate",
    "average_precision",
    "balanced_accuracy",
    "binary_counts",
    "binary_cross_entropy",
    "brier_score",
    "calibration_curve",
    "calibration_intercept",
    "calibration_slope",
    "categorical_cross_entropy",
    "chance_agreement",
    "classification_report",
    "cohen_kappa",
    "confusion_matrix",
    "error_rate",
    "f1",
    "f1_of_macro_averages",
    "false_positive_rate",
    "from_counts",
    "from_matrix",
    "geometric_mean",
    "jaccard",
    "macro_average",
    "matthews_correlation",
    "negative_likelihood_ratio",
    "negative_predictive_value",
    "net_benefit",
    "optimized_accuracy_recall_precision",
    "optimized_precision",
    "positive_likelihood_ratio",
    "pr_auc",
    "precision",
    "precision_recall_curve",
    "real_world_weight_cross_entropy",
    "recall",
    "roc_auc",
    "roc_curve",
    "sensitivity_at_specificity",
    "specificity",
    "support_weighted_average",
    "top_k_accuracy",
    "weighted_binary_cross_entropy",
    "weighted_categorical_cross_entropy",
    "youden_index",
]
