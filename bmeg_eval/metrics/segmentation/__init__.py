"""Metrics that compare a predicted mask, label map or set of boxes with the true one."""

from bmeg_eval.metrics.segmentation.agreement import (
    cohen_kappa,
    intraclass_correlation,
    probabilistic_distance,
)
from bmeg_eval.metrics.segmentation.boxes import box_iou, mean_average_precision
from bmeg_eval.metrics.segmentation.counting import confusion_counts
from bmeg_eval.metrics.segmentation.distance import (
    average_hausdorff_distance,
    hausdorff_distance,
    hausdorff_distance_95,
    mahalanobis_distance,
)
from bmeg_eval.metrics.segmentation.multilabel import multilabel_dice, multilabel_jaccard
from bmeg_eval.metrics.segmentation.overlap import (
    auc,
    dice,
    f_measure,
    false_negative_rate,
    false_positive_rate,
    jaccard,
    precision,
    sensitivity,
    specificity,
    volumetric_similarity,
)
from bmeg_eval.metrics.segmentation.partitions import (
    adjusted_rand_index,
    entropy,
    joint_entropy,
    mutual_information,
    pair_counts,
    rand_index,
    variation_of_information,
)
from bmeg_eval.metrics.segmentation.regions import (
    global_consistency_error,
    local_consistency_error,
    object_consistency_error,
    pixel_precision_recall_f,
    region_areas,
    region_error_counts,
)
from bmeg_eval.metrics.segmentation.surfaces import surface_dice

__all__ = [
    "adjusted_rand_index",
    "auc",
    "average_hausdorff_distance",
    "box_iou",
    "cohen_kappa",
    "confusion_counts",
    "dice",
    "entropy",
    "f_measure",
    "false_negative_rate",
    "false_positive_rate",
    "global_consistency_error",
    "hausdorff_distance",
    "hausdorff_distance_95",
    "intraclass_correlation",
    "jaccard",
    "joint_entropy",
    "local_consistency_error",
    "mahalanobis_distance",
    "mean_average_precision",
    "multilabel_dice",
    "multilabel_jaccard",
    "mutual_information",
    "object_consistency_error",
    "pair_counts",
    "pixel_precision_recall_f",
    "precision",
    "probabilistic_distance",
    "rand_index",
    "region_areas",
    "region_error_counts",
    "sensitivity",
    "specificity",
    "surface_dice",
    "variation_of_information",
    "volumetric_similarity",
]
