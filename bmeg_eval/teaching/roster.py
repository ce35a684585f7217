"""The class list, as Canvas, Moodle or Blackboard exports it, or as someone types it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from bmeg_eval.practice.saved import student_id
from bmeg_eval.reading.grid import Row
from bmeg_eval.reading.rows import read_rows

# Headings without their case, spaces and punctuation. The first id that is filled names the row.
_IDS = (
    *("sisuserid", "studentid", "studentnumber", "studentno", "idnumber", "sid", "学号", "學號"),
    *("username", "sisloginid", "loginid", "login", "userid", "id", "emailaddress", "email"),
    "identifier",
)
_NAMES = ("student", "fullname", "studentname", "name", "姓名")
_PARTS_OF_NAMES = ("firstname", "givenname", "lastname", "surname", "familyname")
_SITES = {
    "canvas": {"id", "section"},
    "moodle worksheet": {"identifier", "grade", "lastmodifiedgrade"},
    "moodle": {"firstname", "emailaddress"},
    "blackboard": {"username", "lastname"},
}
_CANVAS_EXTRAS = ("points possible", "student, test", "test student")
SPOILT_ID = re.compile(r"\d([.,]\d+)?E\+\d+")  # Excel turns a long id into 2.02312E+11


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", student_id(heading))


def name_key(name: str) -> str:
    """The same for "Chan, Tai Man" and "Tai Man CHAN". A file's name may lack the punctuation."""
    return " ".join(sorted(re.sub(r"[^\w\s]", "", student_id(name).replace(",", " ")).split()))


@dataclass(frozen=True, eq=False)
class Person:
    """One row of the class list."""

    id: str
    name: str
    ids: frozenset[str]  # all that they might sign in with
    cells: dict[str, str]  # by heading_key


@dataclass(frozen=True)
class Roster:
    """`site` is whose export it is, or "" for a plain list."""

    people: Sequence[Person] = ()
    site: str = ""
    headings: Sequence[str] = ()
    points: dict[str, str] = field(default_factory=dict)  # Canvas's row, by heading_key

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            keys = {("any id", each) for each in person.ids} | {("name", name_key(person.name))}
            keys.add(("letters", "".join(sorted(heading_key(person.name)))))
            keys.add(("canvas", person.cells.get("id", "") * (self.site == "canvas")))
            keys.add(("moodle", re.sub(r"\D", "", person.cells.get("identifier", ""))))
            for key in keys:
                index[key].append(person)
        return index

    def find(self, kind: str, values: Iterable[str]) -> list[Person]:
        """Everyone with such a value as "any id", "name", "letters", "canvas" or "moodle"."""
        found = (
            person for value in values if value for person in self._index.get((kind, value), ())
        )
        return list(dict.fromkeys(found))


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    try:
        return _roster(read_rows(path, encoding=encoding))
    except ValueError as error:
        raise ValueError(f"The class list {path} cannot be used. {error}") from None


def _line_of_headings(rows: list[Row]) -> int | None:
    known = {*_IDS, *_NAMES, *_PARTS_OF_NAMES}
    counts = [len(known.intersection(map(heading_key, cells))) for _, cells in rows]
    if not any(counts):
        return None
    start = counts.index(max(counts))
    lines = [" ".join(cells).strip() for _, cells in rows[: start + 1]]
    is_a_login = start and lines[-1] == "sid" and all(" " not in line for line in lines)
    return None if is_a_login else start  # below "alice" and "bob", it is somebody's name


def _roster(rows: list[Row]) -> Roster:
    if (start := _line_of_headings(rows[:50])) is not None:
        headings, rows = rows[start][1], rows[start + 1 :]
    else:
        headings = ["id"]
        for line, cells in rows:
            if len(" ".join(cells).split()) > 1:
                raise ValueError(
                    f"Line {line} is not one id, and no line names the columns. Give one id to a "
                    'line, or head the columns in English: "Student ID", "Name" or "Email".'
                )
        rows = [(line, ["".join(cells)]) for line, cells in rows]
    keys = list(map(heading_key, headings))
    site = next((site for site, needed in _SITES.items() if needed <= {*keys}), "")
    if site == "canvas" and not {"student", "sisloginid"} & {*keys}:
        site = ""  # someone's own list, with a tutorial section
    people: dict[str, tuple[int, Person]] = {}
    points: dict[str, str] = {}
    for line, row in rows:
        cells_by_key = dict(reversed(list(zip(keys, row, strict=False))))
        for key in cells_by_key.keys() & set(_IDS):  # as pandas writes a column with a gap
            cells_by_key[key] = re.sub(r"^(\d+)[.,]0+$", r"\1", cells_by_key[key])
        label = student_id(cells_by_key.get("student", cells_by_key.get("lastname", "")))
        if site == "canvas" and (label in _CANVAS_EXTRAS or not label):
            points |= cells_by_key if label == _CANVAS_EXTRAS[0] else {}
        elif list(map(heading_key, row)) != keys:
            person = _person(line, cells_by_key, site)
            first_line, first = people.setdefault(student_id(person.id), (line, person))
            if (name_key(first.name), first.ids) != (name_key(person.name), person.ids):
                raise ValueError(
                    f"Lines {first_line} and {line} both have {person.id!r}. Give each their own."
                )
    if not people:
        raise ValueError("It names no student.")
    return Roster([person for _, person in people.values()], site, headings, points)


def _person(line: int, cells: dict[str, str], site: str) -> Person:
    name = next((cells[key] for key in _NAMES if cells.get(key)), "")
    name = name or " ".join(cells[key] for key in _PARTS_OF_NAMES if cells.get(key))
    ids = [cells[key] for key in _IDS if cells.get(key)]
    if spoilt := next(filter(SPOILT_ID.fullmatch, ids), None):
        raise ValueError(
            f"Line {line} has the id {spoilt}, which a spreadsheet has rounded. Export the list "
            "again, and do not save it from Excel."
        )
    if not ids and (not name or cells.keys() & set(_IDS)):
        raise ValueError(f"Line {line} has no id. Fill it in, or delete the line.")
    known_by = {student_id(each) for each in ids or [name]}
    known_by |= {each.partition("@")[0] for each in known_by}
    if site == "canvas":  # Canvas's own number, which may be a classmate's student id
        known_by -= {cells["id"]} - {cells.get("sisuserid"), cells.get("sisloginid")}
    return Person((ids or [name])[0], name, frozenset(known_by), cells)
