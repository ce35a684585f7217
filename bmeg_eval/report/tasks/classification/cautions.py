"""What a careful reader would point out about the classes and the decisions."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bmeg_eval._shared.arithmetic import listed
from bmeg_eval.reading.options import option
from bmeg_eval.report.result import Caution
from bmeg_eval.report.samples import Samples
from bmeg_eval.report.scoring import FEW_IN_CLASS, FEW_ROWS, Scores
from bmeg_eval.report.wording import number, side_by_side


def about_classes(samples: Samples, has_labels: bool) -> Iterator[Caution]:
    """Classes that are too large or too small."""
    sizes, n = np.bincount(samples.truth), len(samples.truth)
    commonest = samples.classes[sizes.argmax()]
    if sizes.max() == n:
        every = f"row is truly {commonest!r}"
        yield Caution(f"Every {every}, so nothing tests the other classes.", f"every {every}")
    elif sizes.max() >= 0.8 * n and has_labels:
        yield Caution(
            f"The classes are imbalanced: {sizes.max():,} of {n:,} rows are {commonest!r}. "
            "Accuracy mostly measures that class, so read balanced accuracy and recall too."
        )
    rare = [samples.classes[at] for at in np.flatnonzero((sizes > 0) & (sizes < FEW_IN_CLASS))]
    if rare and n >= FEW_ROWS:
        few = f"than {FEW_IN_CLASS} rows are truly {listed(rare)}"
        yield Caution(f"Fewer {few}. Scores that depend on so few are unsure.", f"fewer {few}")


def about_negatives(samples: Samples, positive: int) -> Iterator[Caution]:
    """A third code in the truth, such as 9, may mean "unknown" and not "negative"."""
    held = np.flatnonzero(np.bincount(samples.truth))
    others = [samples.classes[at] for at in held if at != positive]
    if len(others) > 1:
        text = f"rows that are truly {listed(others)} all count as negative"
        yield Caution(
            f"The {text}. If one of these means no value, give it as {option('missing')}.", text
        )


def about_absences(samples: Samples) -> Iterator[Caution]:
    """Averages over different classes do not compare."""
    for column, (codes, names) in samples.by.items():
        held = pd.Series(samples.truth).groupby(codes).nunique()
        fewer = held.index[held < len(np.unique(samples.truth))]
        if short := [names[code] for code in fewer]:
            yield Caution(
                f"By {column}, not every class occurs in {listed(short)}. Averages there are over "
                "the classes that do, so they compare poorly with the others'."
            )


def about_model(
    name: str,
    scores: Scores,
    baseline_name: str,
    per_class: pd.DataFrame | None,
    looked_for: int | None,
) -> Iterator[Caution]:
    """`looked_for` is the positive class of a model whose threshold the user chose."""
    estimates = scores.models[name]
    if "accuracy" in estimates and looked_for is None:
        value, trivial = estimates["accuracy"].value, scores.baseline["accuracy"]
        if value <= trivial:
            ours, theirs = side_by_side(value, trivial)
            relation = "no better than" if value == trivial else "below"
            yield Caution(
                f"{name}: accuracy {ours} is {relation} {baseline_name} ({theirs}).",
                f"the accuracy of {name!r} is {relation} {baseline_name}",
            )
    if "roc_auc" in estimates and estimates["roc_auc"].value < 0.5:
        yield Caution(
            f"{name}: ROC AUC {number(estimates['roc_auc'].value)} is below guessing (0.5). "
            "Check that a high score means the positive class.",
            f"{name!r} ranks worse than guessing",
        )
    if per_class is None:
        return
    real, called = per_class["support"] > 0, per_class["precision"].notna()
    if never := list(per_class.index[real & ~called]):
        text = f"never answers {listed(never)}"
        yield Caution(f"{name}: it {text}.", f"{name!r} {text}")
    if len(per_class) > 2 and (strange := list(per_class.index[~real & called])):
        text = f"answers {listed(strange)}, which no row truly is"
        yield Caution(f"{name}: it {text}. Is that a misspelling?", f"{name!r} {text}")
    judged = per_class if looked_for is None else per_class.iloc[[looked_for]]
    missed = judged[judged["precision"].notna() & (judged["recall"] < 0.5)]
    if len(missed):
        worst = missed.iloc[int(missed["recall"].argmin())]
        text = (
            f"finds only {worst['recall'] * worst['support']:,.0f} of the {worst['support']:,.0f} "
            f"rows that are truly {worst.name!r}"
        )
        yield Caution(f"{name}: it {text}.", f"{name!r} {text}")
