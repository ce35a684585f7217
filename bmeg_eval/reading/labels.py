"""Labels as people type them: merging spellings, and noticing what is not a label."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from bmeg_eval._shared.arithmetic import Ints, listed
from bmeg_eval.reading.cells import plain_key
from bmeg_eval.reading.columns import Columns

MAX_CLASSES = 10_000
_NO_LABEL = re.compile(r"\?*|#(n/a|ref!|value!|div/0!|name\?|num!|null!)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(0|[1-9]\d*|(?=[.,]\d))([.,]\d+)?(e[+-]?\d{1,2})?%?", re.IGNORECASE)
_GAPS = {"na", "n/a", "nan", "-", "."}
_MAYBE_MISSING = {*_GAPS, "null", "none"}
_BITS = {"false": "0", "true": "1"}
_LATIN_TWINS = str.maketrans(
    "АВЕКМНОРСТУХІЈЅаеорсухіјѕмΑΒΕΖΗΙΚΜΝΟΡΤΥΧον–−‐",  # Cyrillic, Greek and dashes
    "ABEKMHOPCTYXIJSaeopcyxijsmABEZHIKMNOPTYXov---",
)


@dataclass(frozen=True, eq=False)
class Labels:
    """Row i of a column has the label `names[codes[column][i]]`, or none if the code is -1."""

    names: list[str]
    codes: dict[str, Ints]


def label_key(text: str, keep_case: bool = False) -> str:
    """Spellings with one key are one label: "Yes" and "yes ", or "1" and "1.0"."""
    key = " ".join(text.split()) if keep_case else plain_key(text)
    if _NUMBER.fullmatch(key) and not key.endswith("%") and not key.isdigit():
        return format(Decimal(key.replace(",", ".")).normalize() + 0, "f")
    return key


def read_labels(columns: Columns, names: Sequence[str], keep_case: bool) -> Labels:
    """Columns that share one set of labels. Each label takes its commonest spelling."""
    read = {name: columns.texts(name) for name in names}
    uses: Counter[str] = Counter()
    for name, (codes, texts) in read.items():
        if len(texts) > 2 * MAX_CLASSES:
            raise not_labels(name, texts)
        uses.update(dict(zip(texts, np.bincount(codes).tolist(), strict=True)))
    key_of = _keys(list(uses), columns.missing, keep_case)
    spellings = defaultdict(list)
    for text, _ in uses.most_common():
        if text in key_of:
            spellings[key_of[text]].append(text)
    keys = sorted(spellings, key=_natural_order)
    shown = [key if _NUMBER.fullmatch(key) else spellings[key][0].strip() for key in keys]
    merged = [
        f"{listed(spellings[key])} as {name!r}"
        for key, name in zip(keys, shown, strict=True)
        if len(spellings[key]) > 1
    ]
    if merged:
        more = f"; and {len(merged) - 5:,} more" if len(merged) > 5 else ""
        columns.notices.append(f"Merged the spellings {'; '.join(merged[:5])}{more}.")
    place = {text: at for at, key in enumerate(keys) for text in spellings[key]}
    return Labels(
        shown,
        {
            name: np.array([place.get(text, -1) for text in texts], dtype=np.intp)[codes]
            for name, (codes, texts) in read.items()
        },
    )


def _keys(texts: list[str], missing: Sequence[str], keep_case: bool) -> dict[str, str]:
    """The key of every text that is a label."""
    declared = {label_key(text, keep_case) for text in missing}
    keys = {text: label_key(text, keep_case) for text in texts}
    keys = {
        t: key for t, key in keys.items() if key not in declared and not _NO_LABEL.fullmatch(key)
    }
    # Among numbers, NA is how R writes a gap. Among words it may be North America.
    others = {t: key for t, key in keys.items() if key.lower() not in _GAPS}
    if others and all(_NUMBER.fullmatch(key) or key.lower() in _BITS for key in others.values()):
        keys = others
    kinds = {key.lower() for key in keys.values()}
    if kinds <= {*_BITS, "0", "1"} and kinds & {"0", "1"}:
        keys = {text: _BITS.get(key.lower(), key) for text, key in keys.items()}
    return keys


def _natural_order(key: str) -> tuple[float, str]:
    return float(key) if _NUMBER.fullmatch(key) and key[-1] != "%" else np.inf, key


def read_groups(columns: Columns, name: str, keep_case: bool) -> Ints:
    """A number for each row's group, or -1."""
    codes, texts = columns.texts(name)
    key_of = _keys(texts, columns.missing, keep_case)
    number = {key: at for at, key in enumerate(dict.fromkeys(key_of.values()))}
    if len(number) < len(key_of):
        columns.notices.append(f"In {name!r}, spellings that differ in case or spaces were merged.")
    return np.array([number.get(key_of.get(text, ""), -1) for text in texts], dtype=np.intp)[codes]


def fractions(labels: Sequence[str]) -> list[str]:
    """Those that are numbers but not whole ones."""
    return [label for label in labels if _NUMBER.fullmatch(label) and re.search("[.,%]", label)]


def not_labels(column: str, labels: Sequence[str]) -> ValueError:
    """The error for a column of probabilities, measurements or IDs."""
    if examples := fractions(labels[:100]):
        return ValueError(
            f"Column {column!r} holds numbers such as {examples[0]}, which look like "
            "probabilities or measurements, not labels. Give probabilities as the score "
            "(--score), or choose the task regression (--task regression)."
        )
    return ValueError(
        f"Column {column!r} has {len(labels):,} different values, such as {listed(labels[:2])}, "
        f"so it looks like an ID, not labels (the limit is {MAX_CLASSES:,} classes). "
        "Choose the column of classes; measurements need --task regression."
    )


def label_cautions(labels: Sequence[str]) -> list[str]:
    """Labels that were kept apart, or kept at all, perhaps against the user's wish."""
    cautions, twins = [], defaultdict(list)
    for label in labels:
        twins[plain_key(label.translate(_LATIN_TWINS))].append(label)
        if label.lower() in _MAYBE_MISSING and not (label == "-" and "+" in labels):
            cautions.append(
                f"{label!r} is scored as a class. If it means no value, say so: "
                f"missing={label!r} in Python, --missing on the command line."
            )
    for alike in twins.values():
        odd = [c for label in alike for c in label if ord(c) in _LATIN_TWINS]
        if len(alike) > 1 and odd:
            cautions.append(
                f"The labels {listed(alike)} look alike but are scored as different classes: "
                f"one is typed with {unicodedata.name(odd[0])}. Retype it if they are the same."
            )
    return [*cautions, *_likely_slips(labels)][:10]


def _likely_slips(labels: Sequence[str]) -> Iterator[str]:
    spelt = defaultdict(list)
    words = [label for label in labels if not _NUMBER.fullmatch(label)]
    for label in words:
        spelt[re.sub(r"[.,;:_ '\"]|-(?=\w)", "", label)].append(label)
    for alike in spelt.values():
        if len(alike) > 1:
            yield f"The labels {listed(alike)} differ only in punctuation, but are kept apart."
    if 0 < len(words) < len(labels) - len(words):
        yield f"Most labels are numbers, but not {listed(words)}. A note or a unit is scored too."
