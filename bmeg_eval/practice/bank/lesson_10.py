"""Segmentation."""

import math
from itertools import product
from typing import Any

from bmeg_eval import explain
from bmeg_eval.metrics import segmentation as seg
from bmeg_eval.practice import Choice, Coding, Dice, Mistake, Numbers, Option, Question


def _outlines(dice: Dice) -> dict[str, Any]:
    both = dice.whole(20, 90)
    return {"both": both, "true": both + dice.whole(10, 60), "found": both + dice.whole(10, 60)}


def _masks(n: Numbers) -> tuple[list[int], list[int]]:
    union = range(n.true + n.found - n.both)
    return [int(at < n.true) for at in union], [int(at >= n.true - n.both) for at in union]


def _slices(dice: Dice) -> dict[str, Any]:
    first, last = dice.whole(1, 4), dice.whole(9, 12)
    return {
        "first": first,
        "last": last,
        "start": first + dice.whole(1, 3),
        "stray": last + dice.whole(4, 9),
        "mm": dice.pick([1.5, 2.5, 3.0]),
    }


def _column(n: Numbers) -> tuple[list[bool], list[bool]]:
    scan = range(n.stray + 1)
    truth = [n.first <= at <= n.last for at in scan]
    return truth, [n.start <= at <= n.last or at == n.stray for at in scan]


def _memberships(dice: Dice) -> dict[str, Any]:
    return {"votes": [v / 4 for v in dice.wholes(1, 4, 5)], "found": dice.shuffled([1, 1, 1, 0, 0])}


def _dice(truth: list[Any], found: list[Any]) -> float:
    return float(2 * sum(map(min, truth, found)) / (sum(truth) + sum(found)))


def _boxes(dice: Dice) -> dict[str, Any]:
    side, x, y = dice.whole(6, 10), dice.whole(1, 3), dice.whole(1, 3)
    return {"side": side, "x": x, "y": y, "right": x + side, "top": y + side}


def _shared(n: Numbers) -> int:
    return int((n.side - n.x) * (n.side - n.y))


def _nodule_dice(n: Numbers) -> Any:
    both = n.both  # the overlap
    sizes = n.true + n.found  # the two masks' sizes added
    return 2 * both / sizes


def _iou_from_dice(n: Numbers) -> Any:
    shared = 100 * n.dice  # the overlap, if each mask has 100 voxels
    union = 200 - shared  # the union of those two masks
    return shared / union


def _hausdorff(n: Numbers) -> Any:
    missed = n.start - n.first  # the farthest that a true slice is from the prediction, in slices
    stray = n.stray - n.last  # the farthest that a marked slice is from the truth, in slices
    return max(missed, stray) * n.mm


def _fuzzy_dice(n: Numbers) -> Any:
    tp = sum(map(min, n.votes, n.found))  # TP, the sum of each voxel's smaller value
    sizes = sum(n.votes) + sum(n.found)  # the sum of both rows
    return 2 * tp / sizes


def _box_iou(n: Numbers) -> Any:
    shared = _shared(n)  # the area of the overlap
    area = n.side**2  # the area of one box
    union = 2 * area - shared  # the area of the union
    return shared / union


def my_dice(truth: list[int], prediction: list[int]) -> float:
    both = sum(g * t for g, t in zip(truth, prediction, strict=True))
    sizes = sum(truth) + sum(prediction)
    return 2 * both / sizes if sizes else math.nan


def _small_masks() -> list[tuple[list[int], list[int]]]:
    return [(list(v[:n]), list(v[n:])) for n in (1, 2, 3) for v in product([0, 1], repeat=2 * n)]


QUESTIONS = [
    Question(
        id="nodule.dice",
        lesson=10,
        prompt="A radiologist marks {true} voxels as a nodule, and a program marks {found}. Of "
        "these, {both} are marked by both.\n\nWhat is the Dice coefficient?",
        draw=_outlines,
        answer=_nodule_dice,
        likely=["halved"],
        mistakes=[
            Mistake(
                "dice_as_jaccard",
                lambda n: n.both / (n.true + n.found - n.both),
                "This matches intersection over union. Dice is a different number: it counts the "
                "overlap twice, once for each mask.",
            ),
            Mistake(
                "recall_instead",
                lambda n: n.both / n.true,
                "This matches sensitivity, which ignores the program's extra voxels.",
            ),
        ],
        hints=["Dice is the overlap divided by the mean size of the two masks."],
        working=lambda n: explain(seg.dice, *_masks(n)),
    ),
    Question(
        id="paper.iou",
        lesson=10,
        prompt="On one scan, a rival's program has a Dice of {dice}. Your own results are all "
        "given as IoU.\n\nWhat is the rival's IoU on that scan?",
        draw=lambda dice: {"dice": dice.decimal(0.5, 0.9)},
        answer=_iou_from_dice,
        mistakes=[
            Mistake(
                "dice_as_jaccard",
                lambda n: n.dice,
                "This matches taking Dice and IoU as one number. They agree only at 0 and 1.",
            ),
            Mistake(
                "conversion_reversed",
                lambda n: 2 * n.dice / (1 + n.dice),
                "This matches converting an IoU into a Dice. IoU is never the larger of the two.",
            ),
        ],
        hints=[
            "Suppose that each mask has 100 voxels. How many do they share?",
            "The union is the two sizes added, less the overlap.",
        ],
    ),
    Question(
        id="slices.hausdorff",
        lesson=10,
        prompt="Look along one column of voxels, in slices {mm} mm apart. A tumour fills slices "
        "{first} to {last}. A program marks slices {start} to {last}, and also slice {stray}.\n\n"
        "What is the Hausdorff distance, in millimetres?",
        draw=_slices,
        rate=False,
        answer=_hausdorff,
        likely=["stray"],
        mistakes=[
            Mistake(
                "one_direction_only",
                lambda n: (n.start - n.first) * n.mm,
                "This matches measuring from the truth only. Measure from the prediction too.",
            ),
            Mistake(
                "farthest_pair",
                lambda n: (n.stray - n.first) * n.mm,
                "This matches the two voxels that are farthest apart. Each voxel is measured to "
                "the nearest voxel of the other mask.",
            ),
        ],
        working=lambda n: explain(seg.hausdorff_distance, *_column(n), spacing=[n.mm]),
    ),
    Question(
        id="votes.fuzzy_dice",
        lesson=10,
        prompt="The truth is the share of four radiologists who included each voxel.\n\n"
        "What is the program's Dice against this fuzzy truth?",
        draw=_memberships,
        table=lambda n: [["voxel", *range(1, 6)], ["truth", *n.votes], ["program", *n.found]],
        answer=_fuzzy_dice,
        mistakes=[
            Mistake(
                "fuzzy_thresholded",
                lambda n: _dice([v >= 0.5 for v in n.votes], n.found),
                "This matches rounding the truth to 0 or 1 first. Keep the memberships.",
            ),
            Mistake(
                "dice_as_jaccard",
                lambda n: sum(map(min, n.votes, n.found)) / sum(map(max, n.votes, n.found)),
                "This matches intersection over union. Dice counts the overlap twice.",
            ),
        ],
        hints=[
            "Each voxel adds the smaller of its two values to TP.",
            "2TP + FP + FN is the sum of both rows.",
        ],
        working=lambda n: explain(seg.dice, n.votes, n.found),
    ),
    Question(
        id="boxes.iou",
        lesson=10,
        prompt="A true box has corners (0, 0) and ({side}, {side}). A detected box has corners "
        "({x}, {y}) and ({right}, {top}).\n\nWhat is their IoU?",
        draw=_boxes,
        answer=_box_iou,
        mistakes=[
            Mistake(
                "overlap_counted_twice",
                lambda n: _shared(n) / (2 * n.side**2),
                "This matches adding the two areas to get the union, which counts the shared part "
                "twice.",
            ),
            Mistake(
                "dice_as_jaccard",
                lambda n: _shared(n) / n.side**2,
                "This matches dividing by one box's area, which here gives Dice. IoU divides by "
                "all that either box covers.",
            ),
        ],
        hints=["Sketch them. The overlap is a rectangle: find its width and height."],
        working=lambda n: explain(
            seg.box_iou, [[0, 0, n.side, n.side]], [[n.x, n.y, n.right, n.top]]
        ),
    ),
    Choice(
        id="report.far_speck",
        lesson=10,
        prompt="For a liver, a program scores Dice 0.96, HD95 2 mm and Hausdorff distance 140 mm. "
        "What has most likely happened?",
        options=[
            Option(
                "The whole mask is shifted by 140 mm",
                "Then the masks would barely overlap, and HD95 would be large too.",
                "hausdorff_as_typical",
            ),
            Option(
                "One of the numbers must be wrong",
                "They measure different things: Dice does not know how far away a wrong voxel is.",
                "dice_sees_distance",
            ),
            Option(
                "Half of the liver was missed",
                "Missing half would bring Dice down to about 0.67.",
                "hausdorff_as_typical",
            ),
            Option(
                "The outline is good, but a few voxels were marked far away",
                "A few voxels cost almost no overlap and fall in the 5% that HD95 ignores, but one "
                "is enough to set the Hausdorff distance.",
            ),
        ],
        correct="D",
        hints=["How many voxels does it take to change each of the three scores?"],
    ),
    Choice(
        id="cells.merged",
        lesson=10,
        prompt="A program is to count cells. It finds the right pixels, but often gives touching "
        "cells one label. Which check will show the fault?",
        options=[
            Option(
                "Dice of cell against background",
                "The same pixels are marked whether the cells are merged or not.",
                "pixels_for_objects",
            ),
            Option(
                "The object-level consistency error",
                "It uses each cell's own IoU, which falls when the cell is merged with another.",
            ),
            Option(
                "The global consistency error",
                "It forgives any region that lies inside another, as each merged cell does.",
                "refinement_forgiven",
            ),
            Option(
                "The Hausdorff distance between the masks",
                "The masks are the same, so it is 0. Only the labels differ.",
                "pixels_for_objects",
            ),
        ],
        correct="B",
        hints=["Which of these look at the objects' labels at all?"],
    ),
    Coding(
        id="write.dice",
        lesson=10,
        prompt='Write Dice for two flat lists of 0s and 1s. Return `float("nan")` if both masks '
        "are empty.",
        reference=my_dice,
        cases=_small_masks,
        mistakes=[
            Mistake(
                "dice_as_jaccard",
                lambda g, t: my_dice(g, t) / (2 - my_dice(g, t)),
                "Your function behaves like IoU. Dice counts the overlap twice.",
            ),
            Mistake(
                "overlap_not_doubled",
                lambda g, t: my_dice(g, t) / 2,
                "Your function gives identical masks 0.5. Divide by the mean size, not the sum.",
            ),
        ],
        hints=["`g * t` is 1 only where both masks are 1.", "A mask's size is its sum."],
    ),
]
