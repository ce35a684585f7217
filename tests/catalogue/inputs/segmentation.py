import numpy as np

from tests.catalogue.inputs import Inputs, copy_truth, swap


def label_maps(rng):
    truth, other = rng.integers(4, size=(2, 5, 6))
    other = np.minimum(other, rng.integers(1, 4))
    return truth, np.where(rng.random(truth.shape) < rng.uniform(0.05, 1.3), other, truth)


def masks(rng):
    truth = rng.random((5, 6)) < rng.uniform(0.15, 0.6)
    truth[rng.integers(2, 6) :] = False
    return truth, truth ^ (rng.random(truth.shape) < rng.uniform(0.05, 0.9))


def shuffle_voxels(rng, *images):
    order = rng.permutation(images[0].size)
    return tuple(image.ravel()[order].reshape(image.shape) for image in images)


def invert(rng, *images):
    return tuple(~image for image in images)


def rename_objects(rng, *maps):
    names = np.r_[0, rng.permutation([-7, 12, 900])]
    return tuple(names[labels] for labels in maps)


def boxes(rng, count):
    corner = rng.uniform(0, 3, (count, 2))
    return np.c_[corner, corner + rng.uniform(2, 6, (count, 2))]


def detections(rng):
    truth = np.c_[rng.integers(2, size=(8, 2)), boxes(rng, 8)]
    return truth, np.c_[rng.integers(2, size=(12, 2)), boxes(rng, 12), rng.random(12)]


def rename_classes(rng, *tables):
    return tuple(np.c_[rows[:, 0], 5 - rows[:, 1], rows[:, 2:]] for rows in tables)


INPUTS = {
    "masks": Inputs(masks, copy_truth, swap, shuffle_voxels, invert),
    "masks_and_tolerance": Inputs(
        masks, copy_truth, swap, shuffle_voxels, invert, options={"tolerance": 1}
    ),
    "one_mask": Inputs(lambda rng: masks(rng)[:1], order_free=shuffle_voxels, name_free=invert),
    "label_maps": Inputs(label_maps, copy_truth, swap, shuffle_voxels, rename_objects),
    "box_pair": Inputs(lambda rng: (boxes(rng, 1), boxes(rng, 1)), copy_truth, swap),
    "detections": Inputs(
        detections,
        perfect=lambda rng, truth, _: (truth, np.c_[truth, rng.random(len(truth))]),
        order_free=lambda rng, *tables: tuple(map(rng.permutation, tables)),
        name_free=rename_classes,
    ),
}
