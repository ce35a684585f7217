from dataclasses import replace

import numpy as np

from tests.catalogue.inputs import Inputs, copy_truth, shuffle_together, swap


def noisy_labels(rng, classes):
    """Truth with every class present, and a prediction that is anything from right to reversed."""
    y_true = np.append(np.arange(classes), rng.integers(classes, size=rng.integers(8, 40)))
    wrong = rng.random(len(y_true)) < rng.random()
    return y_true, (y_true + wrong * rng.integers(1, classes, len(y_true))) % classes


def rename_both(rng, y_true, y_pred):
    names = rng.permutation(10)
    return names[y_true], names[y_pred]


def scores(rng):
    y_true, _ = noisy_labels(rng, 2)
    return y_true, np.round(y_true * rng.normal(0, 2) + rng.normal(size=len(y_true)), 1)


def two_scores(rng):
    y_true, y_score = scores(rng)
    return y_true, y_score, rng.normal(size=len(y_true))


def probabilities(rng):
    y_true, y_score = scores(rng)
    return y_true, 1 / (1 + np.exp(-y_score))


def probability_table(rng):
    y_true, _ = noisy_labels(rng, 4)
    return y_true, rng.dirichlet(np.ones(4), len(y_true))


def rename_columns(rng, y_true, y_score):
    names = rng.permutation(4)
    return names[y_true], y_score[:, names.argsort()]


PROBABILITIES = Inputs(
    probabilities, copy_truth, None, shuffle_together, lambda rng, y, p: (1 - y, 1 - p)
)
TABLE = Inputs(
    probability_table, lambda rng, y, p: (y, np.eye(4)[y]), None, shuffle_together, rename_columns
)
INPUTS = {
    "probabilities": PROBABILITIES,
    "weighted_probabilities": replace(PROBABILITIES, options={"pos_weight": 3}),
    "costed_probabilities": replace(PROBABILITIES, options={"fn_cost": 5, "fp_cost": 2}),
    "probabilities_and_threshold": replace(PROBABILITIES, options={"threshold": 0.7}),
    "probability_table": TABLE,
    "weighted_probability_table": replace(TABLE, options={"class_weight": [1, 2, 3, 4]}),
    "labels": Inputs(
        lambda rng: noisy_labels(rng, rng.integers(2, 5)),
        copy_truth,
        swap,
        shuffle_together,
        rename_both,
    ),
    "binary_labels": Inputs(
        lambda rng: noisy_labels(rng, 2),
        copy_truth,
        swap,
        shuffle_together,
        lambda rng, y_true, y_pred: (1 - y_true, 1 - y_pred),
    ),
    "scores": Inputs(scores, copy_truth, order_free=shuffle_together),
    "two_scores": Inputs(two_scores, order_free=shuffle_together),
    "scores_and_specificity": Inputs(
        scores, copy_truth, order_free=shuffle_together, options={"min_specificity": 0.8}
    ),
    "class_scores": Inputs(
        lambda rng: (rng.random(5),), lambda rng, values: (np.ones(5),), order_free=shuffle_together
    ),
    "class_scores_and_sizes": Inputs(
        lambda rng: (rng.random(5), rng.integers(1, 99, 5)),
        lambda rng, values, sizes: (np.ones(5), sizes),
        order_free=shuffle_together,
    ),
}
