"""Questions for a course site's own quiz engine: Moodle XML, and QTI for Canvas and Blackboard."""

import hashlib
import html
import io
import math
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from bmeg_eval._display.cards import as_html
from bmeg_eval._shared.keeping import Changes, write_keeping_edits
from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.numeric import Band, Question
from bmeg_eval.teaching.drawing import Item, keeps_its_order, seed_of, variants_of
from bmeg_eval.teaching.pages import file_name, render
from bmeg_eval.teaching.quiz import QUIZ_RECORD, check_variants, stem_of, title_of
from bmeg_eval.teaching.selection import quiz_pools

# These engines read neither 2/52 nor 3.85%, so the checker's advice would not work there.
_HOW = "Give a decimal number with three significant figures: no fraction, and no % sign."
_PERCENT = "That is 100 times too large. Give a decimal number, not a percentage."


class Answer(NamedTuple):
    """An option, or a number with its range, and what a student who gives it is told."""

    text: str
    right: bool
    feedback: str
    tolerance: str = "0"
    low: str = ""
    high: str = ""


@dataclass(frozen=True)
class Variant:
    """One question as an engine puts it. Its text and feedback are HTML."""

    id: str
    name: str
    text: str
    working: str
    options: Sequence[Answer] = ()
    shuffle: bool = True
    blanks: Mapping[str, Sequence[Answer]] = field(default_factory=dict)  # by the part's name

    @property
    def numbers(self) -> Sequence[Answer]:
        """The answers of the only blank, with the key first."""
        [answers] = self.blanks.values()
        return answers


class Group(NamedTuple):
    """The variants of one question, of which each student is to get one."""

    name: str
    lesson: str
    variants: list[Variant]


def write_for_site(
    folder: Path,
    site: str,
    *,
    variants: int,
    lessons: Iterable[int | str] | None = None,
    name: str = "Quiz",
    resit: int = 0,
    questions: Iterable[str] = (),
) -> Changes:
    """Write every calculation and choice of the lessons, with numbers drawn from the secret."""
    check_variants(variants)
    pools = quiz_pools(lessons, questions)
    seed = f"{seed_of(name, pools)} {resit} online"
    groups = [
        Group(q.id, pool.lesson, _variants(variants_of(q, seed, variants), seed))
        for pool in pools
        for q in (*pool.course, *pool.own)
    ]
    stem = f"{stem_of(name, resit)}-{site}"
    files = SITES[site](groups, title_of(name, resit), _identifier(seed))
    named = {stem + ending: content for ending, content in files.items()}
    return write_keeping_edits(
        folder, named, retire=lambda old: old.startswith(f"{stem}/"), record=QUIZ_RECORD
    )


def _variants(items: Sequence[Item], seed: str) -> list[Variant]:
    made = []
    for count, item in enumerate(items, 1):
        question, name = item.question, f"{item.question.id} {count:02}"
        variant = Variant(_identifier(seed, name), name, _html(*item.statement), "")
        if isinstance(question, Choice):
            right = ascii_uppercase.index(question.correct.upper())
            options = [
                Answer(_html(option.text), at == right, _html(option.reason))
                for at, option in enumerate(question.options)
            ]
            made.append(replace(variant, options=options, shuffle=not keeps_its_order(question)))
        elif isinstance(question, Question):
            right_bands, wrong_bands = question.answer_key(item.numbers)
            blanks = {
                part: _answers(at, right_bands, wrong_bands)
                for at, part in enumerate(question.parts or [""])
            }
            how = question.precision(item.numbers) if question.is_count(item.numbers) else _HOW
            working = html.escape("\n\n".join(map(str, question.worked(item.numbers))))
            text = variant.text + _html(how)
            made.append(replace(variant, text=text, working=f"<pre>{working}</pre>", blanks=blanks))
    return made


def _answers(part: int, right: Sequence[Band], wrong: Sequence[Band]) -> list[Answer]:
    """A slip that leaves this part right, or where an earlier slip put it, says nothing of it."""
    kept: list[tuple[float, float]] = []
    answers = []
    for is_right, bands in ((True, right), (False, wrong)):
        for band in bands:
            value, width = band.values[part], band.tolerances[part]
            if all(abs(value - v) > w + (0 if is_right else width) for v, w in kept):
                kept.append((value, width))
                figures = map(_figures, (width, value - width, value + width))
                is_percent = not is_right and math.isclose(value, 100 * right[0].values[part])
                told = _html(_PERCENT if is_percent and "%" in band.message else band.message)
                answers.append(Answer(_figures(value), is_right, told, *figures))
    return answers


def _figures(value: float) -> str:
    return f"{round(value, 12) + 0.0:.12f}".rstrip("0").rstrip(".")


def _html(*parts: Any) -> str:
    """As XHTML without styles, which QTI 2.1 forbids and course sites strip."""
    markup = "".join(map(as_html, parts)).replace("<br>", "<br/>")
    return re.sub(r' style="[^"]*"', "", markup)


def _identifier(*parts: str) -> str:
    return "q" + hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


def _ruled(variant: Variant) -> Variant:
    ruled = '<table border="1" cellpadding="4" style="border-collapse: collapse">'
    return replace(variant, text=variant.text.replace("<table>", ruled))


def _one_blank(variant: Variant, turn: int) -> Variant:
    """Where a question may have only one number, the variants take turns to ask for each part."""
    if len(variant.blanks) < 2 and not any(variant.blanks):
        return variant
    part = list(variant.blanks)[turn % len(variant.blanks)]
    text = variant.text + _html(f"Give only this one: {part}.")
    return replace(variant, text=text, blanks={"": variant.blanks[part]})


def _each(groups: Sequence[Group], change: Callable[[Variant, int], Variant]) -> list[Group]:
    return [g._replace(variants=[change(v, at) for at, v in enumerate(g.variants)]) for g in groups]


def _with_gaps(variant: Variant) -> Variant:
    """Moodle's embedded answers, for a question with several parts."""

    def alternative(answer: Answer) -> str:
        # Moodle decodes entities in this feedback once, after it has looked for its own signs.
        told = html.escape(answer.feedback, quote=False)
        told = re.sub(r"[~}\\]", lambda sign: f"&#{ord(sign[0])};", told)
        return f"{'=' * answer.right}{answer.text}:{answer.tolerance}" + (told and f"#{told}")

    if not any(variant.blanks):
        return variant
    gaps = (
        f"<p>{html.escape(part)}: {{1:NUMERICAL:{'~'.join(map(alternative, answers))}}}</p>"
        for part, answers in variant.blanks.items()
    )
    return replace(variant, text=variant.text.replace("{", "&#123;") + "".join(gaps), blanks={})


def _moodle(groups: Sequence[Group], title: str, identifier: str) -> dict[str, bytes]:
    groups = _each(groups, lambda variant, _: _with_gaps(_ruled(variant)))
    return {".xml": render("moodle.xml", groups=groups, title=title)}


def _canvas(groups: Sequence[Group], title: str, identifier: str) -> dict[str, bytes]:
    groups = _each(groups, lambda variant, at: _with_slips_listed(_one_blank(_ruled(variant), at)))
    files = {f"{identifier}.xml": render("qti-1.2.xml", groups=groups, title=title, id=identifier)}
    return {".zip": _package(files, "imsqti_xmlv1p2", identifier)}


def _with_slips_listed(variant: Variant) -> Variant:
    """Canvas gives full marks to every number that a question lists, so slips go in the working."""
    if not variant.blanks:
        return variant
    slips = "".join(
        f"<p><strong>If you gave about {float(answer.text):.4g}:</strong></p>{answer.feedback}"
        for answer in variant.numbers
        if not answer.right
    )
    right = [answer for answer in variant.numbers if answer.right]
    return replace(variant, working=slips + variant.working, blanks={"": right})


def _blackboard(groups: Sequence[Group], title: str, identifier: str) -> dict[str, bytes]:
    groups = _each(groups, _one_blank)
    items = {f"{v.id}.xml": render("qti-2.1.xml", v=v) for group in groups for v in group.variants}
    uploads = {
        f"/{file_name(group.name)}.txt": "\r\n".join(map(_upload_line, group.variants)).encode()
        for group in groups
    }
    return {".zip": _package(items, "imsqti_item_xmlv2p1", identifier), **uploads}


def _upload_line(variant: Variant) -> str:
    """A line for Blackboard's Upload Questions, which has a tolerance but no feedback."""
    fields = ["MC", _ruled(variant).text]
    for option in variant.options:
        fields += [option.text, "correct" if option.right else "incorrect"]
    if variant.blanks:  # one range, which must take in a small value's two-decimal form too
        key, *others = (answer for answer in variant.numbers if answer.right)
        width = max([float(key.tolerance), *(abs(float(a.text) - float(key.text)) for a in others)])
        fields = ["NUM", fields[1], key.text, _figures(width + 1e-9 * bool(others))]
    line = "\t".join(" ".join(text.split()) for text in fields)
    return line.encode("ascii", "xmlcharrefreplace").decode()  # it names no encoding


def _package(files: Mapping[str, bytes], kind: str, identifier: str) -> bytes:
    manifest = render("imsmanifest.xml", files=files, kind=kind, id=identifier)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {"imsmanifest.xml": manifest, **files}.items():
            # A ZipInfo has a fixed date, so that the same quiz is the same file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


SITES = {"moodle": _moodle, "canvas": _canvas, "blackboard": _blackboard}
