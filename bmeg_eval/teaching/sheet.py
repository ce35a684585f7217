"""The spreadsheet of marks, which keeps what the instructor adds to it."""

import csv
import io
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bmeg_eval._shared.edition import lesson_key
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.reading.numbers import written_number
from bmeg_eval.reading.rows import read_rows
from bmeg_eval.teaching.grading import Marks
from bmeg_eval.teaching.roster import SPOILT_ID, heading_key

Row = dict[str, str]
_WHO = ("student", "name", "signed_in_as", "file")  # a spreadsheet may respell these unasked


def as_cell(text: str) -> str:
    """Text that a spreadsheet shows as it is, even one that splits the line at semicolons."""
    line = " ".join(text.replace(";", ",").split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line


def as_csv(rows: Iterable[Iterable[str]], encoding: str, *, quote_all: bool = False) -> bytes:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return out.getvalue().encode(encoding, "replace")


def sheet_csv(rows: Sequence[Row]) -> bytes:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    # Without the mark that utf-8-sig adds, Excel garbles Chinese names.
    return as_csv([columns, *([row.get(c, "") for c in columns] for row in rows)], "utf-8-sig")


def rows_of(marked: Sequence[Marks], questions: Mapping[str, Exercise]) -> list[Row]:
    """One row per student."""
    lessons = {n: lesson_key(q.lesson) for n, q in questions.items() if not isinstance(q, Coding)}
    rows = []
    for marks in marked:
        who, by_lesson = marks.who, Counter(lessons[name] for name in marks.earned)
        files = [file for file in who.files if file.answers] or who.files[:1]
        cells = {
            "student": who.label,
            "score": len(marks.earned),
            "out_of": len(lessons),
            "first_try": len(marks.first_try),
            "after_solution": len(marks.after_solution),
            **{f"lesson_{lesson}": by_lesson[lesson] for lesson in lessons.values()},
            "functions_claimed": len(marks.functions_claimed),
            "functions_out_of": len(questions) - len(lessons),
            "file": " + ".join(file.name for file in files),
            "notes": ". ".join(who.notes),
            "name": who.name,
            "signed_in_as": ", ".join(who.signed_in_as),
            "any_try": len(marks.solved),
            "extra": "",
            "comment": "",
        }
        rows.append({column: as_cell(str(cell)) for column, cell in cells.items()})
    return rows


def figure(text: str) -> float | None:
    value = None if "%" in text else written_number(text)  # a share of what?
    return None if value is None or not math.isfinite(value) else float(value)


def total(row: Row) -> float | None:
    """The score with the instructor's extra marks, if both are numbers."""
    score, extra = figure(row["score"]), figure(row["extra"] or "0")
    return None if score is None or extra is None else score + extra


@dataclass
class Carried:
    """The new rows with the instructor's edits, then any rows that are theirs alone."""

    rows: list[Row]
    notices: list[str] = field(default_factory=list)


def carry_over(fresh: Sequence[Row], sheet: Path, as_graded: Path) -> Carried:
    """An edit is a cell of `sheet` that differs from `as_graded`, which the last run left."""
    carried = Carried([dict(row) for row in fresh])
    if not sheet.exists():
        return carried
    try:
        theirs = _read(sheet, fresh[0])
        before = _read(as_graded, fresh[0]) if as_graded.exists() else []
    except ValueError as error:
        raise ValueError(
            f"{sheet} is already there, and your edits to it cannot be read. Save it as "
            f'"CSV UTF-8", or give another --out. ({error})'
        ) from None
    ours = {*fresh[0], *(before[0] if before else ())}
    same_work = bool(before) and list(before[0]) == list(fresh[0])
    if not before and theirs and _lessons(theirs[0]) == _lessons(fresh[0]):
        ours -= {"extra", "comment"}  # with no record of the last run, these are still theirs
    new_rows, old_rows = _Finder(carried.rows), _Finder(before)
    for row in theirs:
        new, old = new_rows.find(row), old_rows.find(row) or {}
        edits = {
            column: cell
            for column, cell in row.items()
            if (column in ours and same_work and column not in _WHO)
            and not _same(cell, old.get(column, ""))
            or (column not in ours and not column.removeprefix("lesson_").isdigit())
        }
        if new is None:
            if any(edits.values()):
                carried.rows.append(dict.fromkeys(fresh[0], "") | _identity(row) | edits)
                carried.notices.append(f"Kept your row for {row['student']}, who is not graded.")
            continue
        if "score" in edits and not _same(edits["score"], new["score"]):
            carried.notices.append(
                f"Kept your score of {edits['score'] or 'nothing'} for {new['student']}, "
                f"whose answers earn {new['score']}."
            )
        new.update(edits)
    if not same_work and (theirs != before or any(r.get("extra") for r in theirs)):
        why = "other lessons" if before else "an earlier release or another folder"
        kept = "columns you added" + ", extra and comment" * ("extra" not in ours)
        carried.notices.append(f"{sheet.name} was for {why}: only {kept} are carried on.")
    return carried


def _lessons(row: Row) -> list[str]:
    return [column for column in row if column.startswith("lesson_")]


def _identity(row: Row) -> Row:
    return {column: row[column] for column in _WHO if column in row}


def _same(first: str, second: str) -> bool:
    return first == second or (figure(first) is not None and figure(first) == figure(second))


def _read(path: Path, columns: Iterable[str]) -> list[Row]:
    """Our `columns` are known by their headings in any case and spacing."""
    ours = {heading_key(column): column for column in columns}
    rows = [cells for _, cells in read_rows(path)]
    start = next(
        (at for at, cells in enumerate(rows) if "student" in map(heading_key, cells)), None
    )
    if start is None:
        raise ValueError("It has no column called student.")
    width = max(map(len, rows))
    header, *body = (cells + [""] * (width - len(cells)) for cells in rows[start:])
    filled = [at for at in range(width) if header[at] or any(cells[at] for cells in body)]
    names = {
        at: ours.get(heading_key(header[at]), header[at]) or f"column {at + 1}" for at in filled
    }
    return [{name: cells[at] for at, name in names.items()} for cells in body]


class _Finder:
    """A student's row, though a spreadsheet respelt the id or a class list renamed it."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows: dict[tuple[str, str], Row | None] = {}
        for row in rows:
            for key in self._keys(row):
                self.rows[key] = None if key in self.rows else row

    @staticmethod
    def _keys(row: Row) -> list[tuple[str, str]]:
        student = row["student"]
        keys = [("student", student), *(("file", f) for f in row.get("file", "").split(" + "))]
        keys += [("bare", student.lstrip("0"))]
        keys += [("name", row.get("name", ""))]
        return [key for key in keys if key[1]]

    def find(self, row: Row) -> Row | None:
        lost_id = SPOILT_ID.fullmatch(row["student"])  # otherwise a namesake is somebody else
        keys = [key for key in self._keys(row) if key[0] != "name" or lost_id]
        return next(filter(None, map(self.rows.get, keys)), None)
