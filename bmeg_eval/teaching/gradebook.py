"""The file that a course site imports as it is. docs/grading.md has each site's rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bmeg_eval.teaching.identity import Problem, Submitter
from bmeg_eval.teaching.roster import Roster, heading_key
from bmeg_eval.teaching.sheet import Row, as_cell, as_csv, figure, total

_MOODLE_MOST = 100.0
_COLUMNS = {
    "canvas": ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
    "blackboard": ["Last Name", "First Name", "Username"],
    "moodle": ["First name", "Last name", "ID number", "Email address"],
    "moodle worksheet": ["Identifier", "Full name", "Last modified (grade)"],
}
_MATCHED_BY = {"ID", "Username", "Email address", "Identifier", "Last modified (grade)"}
_EXCUSED = ("ex", "excused", "exempt", "exempted")
_AFTER_TITLE = re.compile(r" \(\d+\)$| ?(\[.*\])? ?\|\d+$")  # Canvas's id, or Blackboard's


@dataclass
class Gradebook:
    """`site` is "" if no course site is known."""

    site: str = ""
    points: float = 0
    content: bytes = b""
    problems: list[Problem] = field(default_factory=list)


def gradebook(
    rows: Sequence[tuple[Submitter, Row]], roster: Roster, title: str, points: float | None
) -> Gradebook:
    """`title` names the site's column, which is made if the class list does not have it."""
    named = Counter(who.site for who, _ in rows if who.site in _COLUMNS).most_common(1)
    site = roster.site or (named[0][0].replace("moodle", "moodle worksheet") if named else "")
    if not site:
        return Gradebook()
    heading, possible = _column(roster, site, title)
    if points and site == "moodle" and points > _MOODLE_MOST:
        raise ValueError(f"--points is {points:g}, but Moodle imports no mark over 100.")
    if points and possible and points != possible:
        raise ValueError(f"--points is {points:g}, but the site's column is out of {possible:g}.")
    out_of = next(filter(None, (figure(row["out_of"]) for _, row in rows)), 0)
    usual = _MOODLE_MOST if site.startswith("moodle") else out_of
    book = Gradebook(site.split()[0], points or possible or usual)
    lines = [[*_COLUMNS[site], heading]]
    if site == "canvas":
        lines.append(["    Points Possible", "", "", "", "", f"{book.points:g}"])
    for who, row in rows:
        cells = _known_as(who, roster, site)
        if cells is None:
            book.problems.append(
                (who.label, "left out of the gradebook: the site would not know them")
            )
            continue
        names = ((c, cells.get(heading_key(c), "")) for c in _COLUMNS[site])
        line = [cell if column in _MATCHED_BY else as_cell(cell) for column, cell in names]
        mark = _mark(who, row, book)
        if mark and _may_replace(_on_the_site(cells, heading, title), mark, who, book):
            lines.append([*line, mark])
    # Blackboard's own files are quoted throughout, and start with a byte-order mark.
    encoding = "utf-8-sig" if site == "blackboard" else "utf-8"
    book.content = as_csv(lines, encoding, quote_all=site == "blackboard")
    return book


def _column(roster: Roster, site: str, title: str) -> tuple[str, float | None]:
    """The heading that the site knows the column by, and its points if the class list has them."""
    if site == "moodle worksheet":
        return "Grade", figure(
            roster.people[0].cells.get("maximumgrade", "") if roster.site else ""
        )
    for heading in roster.headings:
        bare = _AFTER_TITLE.sub("", heading)
        if bare != heading and heading_key(title) in (heading_key(bare), heading_key(heading)):
            told = re.search(r"\[[^\]]*?: (?:up to )?([\d.,]+)[^\]]*\] ?\|", heading)
            return heading, figure(told[1] if told else roster.points.get(heading_key(heading), ""))
    # Canvas would take a number in brackets at the end for the id of an assignment.
    return as_cell(re.sub(r"\((\d+)\)$", r"\1", title)), None


def _known_as(who: Submitter, roster: Roster, site: str) -> dict[str, str] | None:
    if roster.site:
        cells = who.person.cells if who.person else None
        if cells is None or (site == "moodle" and not cells["emailaddress"]):
            return None
        return {"student": who.name, "lastname": cells.get("surname", "")} | cells
    if who.site != site.split()[0] or who.site_id.startswith("anon_"):
        return None
    return {
        "student": who.name,
        "fullname": who.name,
        "id": who.site_id,
        "username": who.site_id,
        "identifier": f"Participant {who.site_id}",
        "lastmodifiedgrade": "-",
    }


def _on_the_site(cells: dict[str, str], heading: str, title: str) -> str:
    """What the class list shows in the assignment's column."""
    headings = (heading, f"Assignment: {title} (Real)", f"{title} (Real)")  # the last are Moodle's
    return next(filter(None, (cells.get(heading_key(each), "").strip() for each in headings)), "")


def _may_replace(before: str, mark: str, who: Submitter, book: Gradebook) -> bool:
    """A mark that was entered on the site is never lost to a 0, nor lowered without a word."""
    old, new = figure(before), figure(mark)
    if new is None:
        return True
    if heading_key(before) in _EXCUSED or (old and not new):
        book.problems.append((who.label, f"left out of the gradebook: the site has {before}"))
        return False
    if old and new < old:
        book.problems.append((who.label, f"the gradebook replaces the site's {before} with {mark}"))
    return True


def _mark(who: Submitter, row: Row, book: Gradebook) -> str:
    """Nothing, and so no line, where a mark might be wrong: an empty cell could erase one."""
    marks, out_of = total(row), figure(row["out_of"])
    if book.site == "canvas" and row["score"].upper() == "EX":
        return "EX"  # excused
    if marks is None or not out_of:
        book.problems.append((who.label, "left out of the gradebook: their mark is not a number"))
        return ""
    if who.in_doubt and not marks:
        book.problems.append((who.label, "left out of the gradebook until you type their score"))
        return ""
    mark = round(max(marks, 0) * book.points / out_of, 2)
    if book.site == "moodle" and mark > book.points:
        book.problems.append(
            (who.label, f"{mark:g} is cut to {book.points:g}, the most for Moodle")
        )
        mark = book.points
    return f"{mark:g}"
