"""Metrics for clusterings.

External indices take `(labels_true, labels_pred)` and compare two labellings. Internal indices
take `(X, labels)` and judge one by Euclidean distances, so scale the features first. Labels are
only names, and -1 is a cluster like any other: drop "noise" points yourself.
"""

from bmeg_eval.metrics.clustering.all_pairs import (
    c_index,
    gamma_index,
    proximity_matrix_correlation,
)
from bmeg_eval.metrics.clustering.centroids import (
    davies_bouldin,
    davies_bouldin_star,
    score_function,
    sv_index,
)
from bmeg_eval.metrics.clustering.cohesion_separation import cohesion, overall_validity, separation
from bmeg_eval.metrics.clustering.counting import contingency_table
from bmeg_eval.metrics.clustering.dendrograms import cophenetic_correlation, cophenetic_gamma
from bmeg_eval.metrics.clustering.density import negentropy_increment, os_index, s_dbw
from bmeg_eval.metrics.clustering.extremes import cop_index, cs_index, dunn, generalized_dunn
from bmeg_eval.metrics.clustering.graphs import graph_davies_bouldin, graph_dunn
from bmeg_eval.metrics.clustering.information import (
    adjusted_mutual_information,
    conditional_entropy,
    mutual_information,
    normalized_mutual_information,
    variation_of_information,
)
from bmeg_eval.metrics.clustering.matching import matching_f_measure, purity
from bmeg_eval.metrics.clustering.pairs import (
    adjusted_rand_index,
    fowlkes_mallows,
    hubert_gamma,
    pair_counts,
    pair_f_measure,
    pair_jaccard,
    pair_precision,
    pair_recall,
    rand_index,
)
from bmeg_eval.metrics.clustering.silhouettes import (
    sampled_silhouette,
    silhouette,
    silhouette_samples,
    simplified_silhouette,
)
from bmeg_eval.metrics.clustering.squares import (
    ball_hall,
    between_sum_of_squares,
    calinski_harabasz,
    hartigan,
    within_sum_of_squares,
    xie_beni,
    xu_index,
)
from bmeg_eval.metrics.clustering.symmetry import (
    symmetry_davies_bouldin,
    symmetry_dunn,
    symmetry_generalized_dunn,
    symmetry_index,
)
from bmeg_eval.metrics.clustering.verdict import combined_rank

__all__ = [
    "adjusted_mutual_information",
    "adjusted_rand_index",
    "ball_hall",
    "between_sum_of_squares",
    "c_index",
    "calinski_harabasz",
    "cohesion",
    "combined_rank",
    "conditional_entropy",
    "contingency_table",
    "cop_index",
    "cophenetic_correlation",
    "cophenetic_gamma",
    "cs_index",
    "davies_bouldin",
    "davies_bouldin_star",
    "dunn",
    "fowlkes_mallows",
    "gamma_index",
    "generalized_dunn",
    "graph_davies_bouldin",
    "graph_dunn",
    "hartigan",
    "hubert_gamma",
    "matching_f_measure",
    "mutual_information",
    "negentropy_increment",
    "normalized_mutual_information",
    "os_index",
    "overall_validity",
    "pair_counts",
    "pair_f_measure",
    "pair_jaccard",
    "pair_precision",
    "pair_recall",
    "proximity_matrix_correlation",
    "purity",
    "rand_index",
    "s_dbw",
    "sampled_silhouette",
    "score_function",
    "separation",
    "silhouette",
    "silhouette_samples",
    "simplified_silhouette",
    "sv_index",
    "symmetry_davies_bouldin",
    "symmetry_dunn",
    "symmetry_generalized_dunn",
    "symmetry_index",
    "variation_of_information",
    "within_sum_of_squares",
    "xie_beni",
    "xu_index",
]
