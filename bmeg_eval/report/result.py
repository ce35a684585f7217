"""What a report found: numbers and sentences, with nothing about how they are shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from bmeg_eval._shared.arithmetic import Bools, Floats
from bmeg_eval.validation import Estimate

Estimates = dict[str, dict[str, Estimate]]  # by model, then by the metric's function name


@dataclass(frozen=True)
class Comparison:
    """Model a minus model b, which is None for the baseline."""

    a: str
    b: str | None
    metric: str
    difference: Estimate
    verdict: str  # "better" or "worse" (said of a), "not distinguishable" or "too few to tell"
    p_value: float | None


@dataclass(frozen=True)
class Subgroup:
    """The scores on the rows that share one value of a column, or on one label of the masks."""

    name: str
    n: int
    n_positive: int | None
    too_small: str  # why it cannot be judged, or ""
    models: Estimates


class Caution(NamedTuple):
    """Something that a careful reader would point out."""

    text: str
    brief: str = ""  # a clause for the opening, if it changes the conclusion


@dataclass(frozen=True, eq=False)
class Curve:
    """One model's line or dots in a figure."""

    x: Floats
    y: Floats
    point: tuple[float, float] | None = None  # where its decisions lie
    limits: Floats | None = None  # of y: a row of lows and a row of highs


@dataclass(frozen=True, eq=False)
class Overlay:
    """The slice of a case on which a model is most wrong."""

    case: str
    label: str
    dice: float
    truth: Bools
    prediction: Bools
    aspect: float  # a pixel's height over its width
    where: str  # which slice, or "" for a flat picture


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    """One task's findings. What a task does not have stays empty."""

    task: str
    truth: str
    n: int  # rows or cases scored
    models: Estimates  # models[column][metric].value, .low, .high
    comparisons: list[Comparison]
    cautions: list[str]
    concerns: list[str]  # the gravest cautions, as short clauses
    notices: list[str]  # how the input was read
    steps: list[str]  # what was computed and how, in sentences for a paper
    source: str = ""  # the name of the file or folder
    group: str | None = None
    left_out: dict[str, int] = field(default_factory=dict)  # by the first column with no value
    pos_label: str | None = None  # None if precision, recall, specificity and F1 are macro averages
    n_positive: int | None = None
    thresholds: dict[str, float] = field(default_factory=dict)
    baseline_name: str = ""
    baseline: dict[str, float] = field(default_factory=dict)
    matrices: dict[str, pd.DataFrame] = field(default_factory=dict)  # actual classes are rows
    per_class: dict[str, pd.DataFrame] = field(default_factory=dict)
    subgroups: dict[str, list[Subgroup]] = field(default_factory=dict)  # by column
    watched: list[str] = field(default_factory=list)  # the scores compared between sub-groups
    curves: dict[str, dict[str, Curve]] = field(default_factory=dict)  # by figure, then model
    net_benefit: pd.DataFrame | None = None  # a row for each threshold; "treat all" comes last
    cases: pd.DataFrame | None = None  # a row for each model, case and label of the masks
    medians: dict[str, dict[str, float]] = field(default_factory=dict)  # by metric, then model
    cases_scored: dict[str, int] = field(default_factory=dict)  # not empty in both masks
    shared_dice: dict[str, float] = field(default_factory=dict)  # where those cases differ
    overlays: dict[str, list[Overlay]] = field(default_factory=dict)
    unit: str = ""  # of the distances between masks
    size_unit: str = ""
