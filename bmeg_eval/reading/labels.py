"""Labels as people type them: merging spellings, and noticing what is not a label."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from bmeg_eval._shared.arithmetic import Ints, listed
from bmeg_eval.reading.columns import Columns
from bmeg_eval.reading.grid import STORED
from bmeg_eval.reading.names import plain_key, tidy
from bmeg_eval.reading.numbers import written_number
from bmeg_eval.reading.options import option
from bmeg_eval.reading.packed import GAPS, NO_NUMBER, NO_VALUE

MAX_CLASSES = 10_000
# A leading zero or a very long run of digits marks a code, which a number would alter.
CODE = re.compile(r"0\d[\d.]*|\d{16,}")
_BITS = {"false": "0", "true": "1"}
_LATIN_TWINS = str.maketrans(
    "АВЕКМНОРСТУХІЈЅаеорсухіјѕмΑΒΕΖΗΙΚΜΝΟΡΤΥΧον–−‐’",  # Cyrillic, Greek and punctuation
    "ABEKMHOPCTYXIJSaeopcyxijsmABEZHIKMNOPTYXov---'",
)
_SLIPS = re.compile(r"(?<=[^\W\d_]{2})[-_ ](?=[^\W\d_]{2})|(?<=\w)[.,;:。]$")


@dataclass(frozen=True, eq=False)
class Labels:
    """Row i of a column has the label `names[codes[column][i]]`, or none if the code is -1."""

    names: list[str]
    codes: dict[str, Ints]


def _number(label: str) -> Decimal | None:
    """The value of a label that is a number. In a label, a comma is a decimal comma."""
    text = tidy(label)
    if CODE.fullmatch(text) or " " in text or "%" in text:
        return None
    return written_number(text, "," if "," in text else ".")


def label_key(text: str, keep_case: bool = False) -> str:
    """Spellings with one key are one label: "Yes" and "yes ", or "1" and "1.0"."""
    value = _number(text)
    return _word_key(text, keep_case) if value is None else format(value.normalize() + 0, "f")


def _word_key(text: str, keep_case: bool) -> str:
    return " ".join(tidy(text).split()) if keep_case else plain_key(text)


def _without_slips(key_of: dict[str, str]) -> dict[str, str]:
    """One key for labels that differ by a look-alike letter, a hyphen or a closing full stop."""
    first: dict[str, str] = {}
    mended: dict[str, str] = {}
    for text, key in key_of.items():
        shape = key if key in NO_NUMBER else plain_key(text.translate(_LATIN_TWINS))
        mended.setdefault(key, first.setdefault(_SLIPS.sub("", shape), key))
    return {text: mended[key] for text, key in key_of.items()}


def find_label(text: str, classes: Sequence[str], keep_case: bool) -> int | None:
    """Which of the classes the user means. 1 and TRUE stand for each other."""
    if text.strip() in classes:
        return list(classes).index(text.strip())
    keys = [label_key(label, keep_case) for label in (text, *classes)]
    wanted, *keys = keys if keys[0] in keys[1:] else [_BITS.get(k.lower(), k) for k in keys]
    return keys.index(wanted) if wanted in keys else None


def clashing_codes(texts: Iterable[str]) -> list[str]:
    """Two texts of one column, such as 250.1 and 250.10, that are one number but may be two codes.

    A program writes each number one way. Only 1 beside 1.0 is common, where files were joined.
    """
    values = {tidy(t): v for t in texts if t[:1] != STORED and (v := _number(t)) is not None}
    whole = all(value == value.to_integral_value() for value in values.values())
    seen: dict[Decimal, str] = {}
    for text, value in values.items():
        other = seen.setdefault(value, text)
        spellings = {plain_key(each).lstrip("+").replace(",", ".") for each in (text, other)}
        harmless = whole and (abs(value) < 10 or len({s.removesuffix(".0") for s in spellings}) < 2)
        if len(spellings) > 1 and not harmless:
            return [other, text]
    return []


def read_labels(columns: Columns, names: Sequence[str], keep_case: bool) -> Labels:
    """Columns that share one set of labels, the truth first. Each takes its commonest spelling."""
    read = {name: columns.texts(name) for name in names}
    uses: Counter[str] = Counter()
    as_codes = False
    for name, (codes, texts) in read.items():
        if len(texts) > 2 * MAX_CLASSES:
            raise not_labels(name, texts)
        uses.update(dict(zip(texts, np.bincount(codes).tolist(), strict=True)))
        if not as_codes and (pair := clashing_codes(texts)):
            if name != names[0] and not keep_case:
                raise ValueError(
                    f"Column {name!r} holds both {listed(pair)}. Write them one way if they are "
                    f"one class; if they are different codes, use {option('keep_case')}."
                )
            as_codes = True
            columns.notices.append(f"{listed(pair)} in {name!r} are kept apart, as two codes.")
    key_of = _keys(list(uses), columns.missing, keep_case, as_codes)
    key_of = key_of if keep_case else _without_slips(key_of)
    if len(read) > 1:  # a class is both true and predicted somewhere; R's NA need not be
        truth, *predicted = ({key_of.get(text) for text in texts} for _, texts in read.values())
        lone = truth ^ set().union(*predicted)
        if "+" not in key_of.values():
            key_of = {t: k for t, k in key_of.items() if k not in lone or k.lower() not in GAPS}
    spellings = defaultdict(list)
    for text, _ in uses.most_common():
        if text in key_of:
            spellings[key_of[text]].append(text)
    keys = sorted(spellings, key=_natural_order)
    shown = [tidy(spellings[key][0]) if _number(key) is None else key for key in keys]
    typed = (list(dict.fromkeys(map(tidy, spellings[key]))) for key in keys)
    merged = [f"{listed(t)} as {name!r}" for t, name in zip(typed, shown, strict=True) if t[1:]]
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


def _keys(
    texts: list[str], missing: Sequence[str], keep_case: bool, as_codes: bool
) -> dict[str, str]:
    """The key of every text that is a label."""
    key = _word_key if as_codes else label_key
    declared = {key(text, keep_case) for text in missing}
    keys = {text: key(text, keep_case) for text in texts}
    keys = {t: k for t, k in keys.items() if k not in declared and k.lower() not in NO_VALUE}
    # Among numbers, NA is how R writes a gap. Among words it may be North America.
    others = {t: k for t, k in keys.items() if k.lower() not in GAPS}
    if others and all(_number(k) is not None or k.lower() in _BITS for k in others.values()):
        keys = others
    kinds = {k.lower() for k in keys.values()}
    if kinds <= {*_BITS, "0", "1"} and kinds & {"0", "1"}:
        keys = {text: _BITS.get(k.lower(), k) for text, k in keys.items()}
    return keys


def _natural_order(key: str) -> tuple[float, str]:
    value = _number(key)
    return np.inf if value is None else float(value), key


def read_groups(columns: Columns, name: str, keep_case: bool) -> Ints:
    """A number for each row's group, or -1."""
    codes, texts = columns.texts(name)
    key_of = _keys(texts, columns.missing, keep_case, as_codes=bool(clashing_codes(texts)))
    number = {key: at for at, key in enumerate(dict.fromkeys(key_of.values()))}
    if len(number) < len(set(map(tidy, key_of))):
        columns.notices.append(f"In {name!r}, spellings that differ in case or spaces were merged.")
    return np.array([number.get(key_of.get(text, ""), -1) for text in texts], dtype=np.intp)[codes]


def fractions(labels: Sequence[str]) -> list[str]:
    """Those that are numbers but not whole ones, nor codes such as 038.9."""
    numbers = [label.strip() for label in labels if written_number(label) is not None]
    return [text for text in numbers if re.search("[.,%]", text) and not CODE.fullmatch(text)]


def not_labels(column: str, labels: Sequence[str]) -> ValueError:
    """The error for a column of probabilities, measurements or IDs."""
    if examples := fractions(labels[:100]):
        return ValueError(
            f"Column {column!r} holds numbers such as {examples[0]}, which look like "
            f"probabilities or measurements, not labels. Give probabilities as {option('score')}, "
            f"or use {option('task', 'regression')}."
        )
    return ValueError(
        f"Column {column!r} has {len(labels):,} different values, such as {listed(labels[:2])}, "
        f"so it looks like an ID, not labels (the limit is {MAX_CLASSES:,} classes). "
        f"Choose the column of classes; measurements need {option('task', 'regression')}."
    )


def label_cautions(labels: Sequence[str]) -> list[str]:
    """Labels that were kept as classes, perhaps against the user's wish."""
    cautions = [
        f"{label!r} is scored as a class. If it means no value, use {option('missing', label)}."
        for label in labels
        if label.lower() in NO_NUMBER and not (label == "-" and "+" in labels)
    ]
    words = [label for label in labels if written_number(label) is None]
    if 0 < len(words) < len(labels) - len(words):
        cautions.append(f"Most labels are numbers, but not {listed(words)}. Those are classes too.")
    return cautions
