import numpy as np

from tests.catalogue.inputs import Inputs, copy_truth, shuffle_together, swap


def predicted_numbers(rng):
    y_true = rng.normal(size=rng.integers(3, 30))
    return y_true, y_true + rng.normal(0, 10 * rng.random(), len(y_true))


def two_measurements(rng):
    first, noise = rng.normal(size=(2, rng.integers(3, 30)))
    return first, rng.uniform(-1, 1) * first + rng.random() * noise


INPUTS = {
    "predicted_numbers": Inputs(predicted_numbers, copy_truth, swap, shuffle_together),
    "two_measurements": Inputs(two_measurements, copy_truth, swap, shuffle_together),
    "rating_table": Inputs(
        lambda rng: (np.column_stack(two_measurements(rng)),),
        perfect=lambda rng, table: (table[:, [0, 0]],),
        symmetric=lambda rng, table: (table[:, ::-1],),
        order_free=shuffle_together,
    ),
}
