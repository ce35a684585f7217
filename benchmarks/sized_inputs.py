"""For each kind of input in the catalogue: a usual size, and arguments of any size."""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.special import expit

from benchmarks import simulated

ROWS, POINTS, USERS, VOXELS, SENTENCES = 100_000, 400, 2_000, 64**3, 500


def uniform(*shape):
    return np.random.default_rng(len(shape)).random(shape)


def two_columns(n):
    return tuple(uniform(2, n) + 0.1)


def probabilities(n):
    truth, score = simulated.scores(n)
    return truth, expit(score)


def probability_table(n):
    return simulated.labels(n, 4)[0], np.random.default_rng(0).dirichlet(np.ones(4), n)


def points(n):
    return simulated.blobs(n, 3)


def dendrogram(n):
    X, _ = points(n)
    return X, linkage(X, "average")


def lists(n, length=20):
    first = np.random.default_rng(length).integers(500, size=(n, 1))
    return ((first + 7 * np.arange(length)) % 500).tolist()


def ranked(n):
    return lists(n, 5), lists(n)


def masks(n):
    return simulated.masks(round(n ** (1 / 3)))


def label_maps(n):
    """Squares of 16 × 16 pixels, so that the objects multiply with the pixels."""
    side = round(n**0.5)
    block = np.arange(side) // 16
    truth = block[:, None] * side + block
    return truth, np.roll(truth, 3, axis=1)


def boxes(n):
    corner = 3 * uniform(n, 2)
    return np.c_[corner, corner + 4]


def detections(n):
    truth = np.c_[np.arange(n) // 10, np.arange(n) % 3, boxes(n)]
    return truth, np.c_[truth[:, :2], truth[:, 2:] + 0.4, uniform(n)]


def texts_and_tokens(n):
    texts, _ = simulated.sentences(n)
    return texts, " ".join(texts[: n // 10]).split()


# The last item, where there is one, gives the options that have no default.
INPUTS = {
    "labels": (ROWS, simulated.labels),
    "binary_labels": (ROWS, lambda n: simulated.labels(n, 2)),
    "class_scores": (ROWS, lambda n: (uniform(n),)),
    "class_scores_and_sizes": (ROWS, lambda n: (uniform(n), np.arange(n) + 1)),
    "scores": (ROWS, simulated.scores),
    "two_scores": (ROWS, lambda n: (*simulated.scores(n), uniform(n))),
    "probabilities": (ROWS, probabilities),
    "weighted_probabilities": (ROWS, probabilities, lambda n: {"pos_weight": 3}),
    "costed_probabilities": (ROWS, probabilities, lambda n: {"fn_cost": 5, "fp_cost": 2}),
    "probabilities_and_threshold": (ROWS, probabilities, lambda n: {"threshold": 0.2}),
    "scores_and_specificity": (ROWS, simulated.scores, lambda n: {"min_specificity": 0.9}),
    "probability_table": (ROWS, probability_table),
    "weighted_probability_table": (
        ROWS,
        probability_table,
        lambda n: {"class_weight": [1, 2, 3, 4]},
    ),
    "partitions": (ROWS, simulated.labels),
    "clustered_points": (POINTS, points),
    "many_clustered_points": (10_000, points, lambda n: {"sample_size": 1000}),
    "cluster_values_and_weights": (ROWS, two_columns),
    "dendrogram": (POINTS, dendrogram),
    "candidate_clusterings": (
        POINTS,
        lambda n: (points(n)[0], [np.arange(n) % k for k in (2, 3, 4)]),
    ),
    "top_k_lists": (USERS, ranked, lambda n: {"k": 10}),
    "ranked_lists": (USERS, ranked),
    "catalogue_and_lists": (USERS, lambda n: (range(500), lists(n))),
    "lists_alone": (USERS, lambda n: (lists(n),)),
    "weights_and_lists": (USERS, lambda n: (uniform(n), lists(n))),
    "similarity_and_lists": (USERS, lambda n: (np.eye(500), lists(n))),
    "feature_similarities": (ROWS, lambda n: (uniform(n),)),
    "selected_similarities": (ROWS, lambda n: (uniform(n),)),
    "candidate": (ROWS, lambda n: (0.5, uniform(n))),
    "predicted_numbers": (ROWS, two_columns),
    "two_measurements": (ROWS, two_columns),
    "rating_table": (ROWS, lambda n: (uniform(n, 4),)),
    "masks": (VOXELS, masks),
    "masks_and_tolerance": (VOXELS, masks, lambda n: {"tolerance": 1}),
    "one_mask": (VOXELS, lambda n: masks(n)[:1]),
    "label_maps": (256**2, label_maps),
    "box_pair": (200, lambda n: (boxes(n), boxes(n) + 1)),
    "detections": (2_000, detections),
    "two_signals": (ROWS, two_columns),
    "two_spectra": (ROWS, two_columns),
    "two_symbol_sequences": (ROWS, simulated.labels),
    "two_sets": (ROWS, lambda n: (np.arange(n), np.arange(n) + n // 2)),
    "text_pairs": (SENTENCES, simulated.sentences),
    "rated_text_pairs": (
        SENTENCES,
        simulated.sentences,
        lambda n: {"reference_weights": [[0.8]] * n},
    ),
    "generated_texts": (SENTENCES, lambda n: simulated.sentences(n)[:1]),
    "corpus_and_texts": (SENTENCES, simulated.sentences),
    "texts_and_tokens": (SENTENCES, texts_and_tokens),
    "word_probabilities": (ROWS, lambda n: (np.full(n, 1 / n),), lambda n: {"sample_size": 10}),
    "token_log_probs": (ROWS, lambda n: (-uniform(n),)),
    "two_token_log_probs": (ROWS, lambda n: tuple(-uniform(2, n))),
    "sentiments": (USERS, lambda n: (uniform(n, 5),)),
    "reference_and_sentiments": (USERS, lambda n: (uniform(n), uniform(n, 5))),
    "token_embeddings": (100, lambda n: tuple(uniform(2, n, 384))),
}
