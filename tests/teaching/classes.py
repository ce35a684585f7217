"""Simulated students, and downloads and class lists laid out as the course sites lay them out."""

import csv
import io
import itertools
import json
import re
import zipfile
from html import unescape
from pathlib import Path

from bmeg_eval.cli import main

# The lecture's own numbers, which are the same for every student.
PRECISION, RAND, CHOICE = "screening.precision", "five_cells.rand_index", "arguments.swapped"
BOTH = {PRECISION: [2 / 52], RAND: [0.6]}
ONE = {PRECISION: [2 / 52], RAND: [0.99]}
_KEYS = {PRECISION: 2 / 52, RAND: 0.6, CHOICE: "B", "people.accuracy": 0.75}
_seconds = itertools.count()


def work_of(student, answers, **details):
    """A file of format 1, which every release must open."""

    def attempt(question, answer):
        minutes, seconds = divmod(next(_seconds), 60)
        time = f"2026-10-10T{minutes // 60:02}:{minutes % 60:02}:{seconds:02}+00:00"
        outcome = "correct" if answer == _KEYS.get(question) else "diagnosed"
        fields = {"student": student, "variant": 0, "answer": answer, "time": time}
        return fields | {"outcome": outcome, "after_solution": False} | details

    questions = {
        name: {"variant": 0, "solutions_seen": [], "attempts": [attempt(name, a) for a in tries]}
        for name, tries in answers.items()
    }
    top = {"format": "bmeg-eval answers", "version": 1, "student": student}
    return json.dumps(top | {"questions": questions}).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def put(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def graded(files, *flags):
    """The rows of grades.csv by student, for a download of these files."""
    if files:
        Path("download.zip").write_bytes(zipped(files))
    assert main(["grade", "download.zip", *flags]) == 0
    rows = table("grades.csv")
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


def column(rows, name="score"):
    return {student: row[name] for student, row in rows.items()}


def text_of(page):
    body = Path(page).read_text("utf-8").partition("<body>")[2]
    return " ".join(unescape(re.sub("<.*?>", " ", body)).split())


class Site:
    """Student number n is "Family<n>, Given<n>", with the id 1155<n> and the user name s_<n>."""

    def __init__(self, name):
        self.name, self.uploads = name, itertools.count(90001)

    def hand_in(self, n, *files):
        """The entries of the download for one student's (name, content) pairs."""
        if self.name == "canvas":
            prefix = f"family{n}given{n}_{'LATE_' * (n == 2)}{700 + n}"
            return {f"{prefix}_{next(self.uploads)}_{name}": data for name, data in files}
        if self.name == "blackboard":
            prefix = f"Week_11 exercises_s_{n}_attempt_2026-10-14-12-00-{n:02}"
            receipt = f"Name: Given{n} Family{n} (s_{n})\nAssignment: Week_11 exercises\n"
            return {f"{prefix}.txt": receipt} | {f"{prefix}_{name}": data for name, data in files}
        given = "." if n == 3 else f"Given{n}"  # as for someone who has a single name
        folder = f"{given} Family{n}_{300 + n}_assignsubmission_file"
        return {f"{folder}/{name}": data for name, data in files}

    def roster(self, numbers):
        given = {n: "." if n == 3 and "moodle" in self.name else f"Given{n}" for n in numbers}
        header, row, *more = {
            "canvas": (
                "Student,ID,SIS User ID,SIS Login ID,Section,Week 11 (4711),Current Score",
                '"Family{n}, {given}",{canvas},1155{n},s_{n},L01,,',
                ",,,,,Manual Posting,",
                "    Points Possible,,,,,20.00,(read only)",
                '"Student, Test",999,,a1b2c3,L01,,',
            ),
            "blackboard": (
                '\ufeff"Last Name","First Name","Username","Student ID","Last Access",'
                '"Availability","Week 11 [Total Pts: 20 Score] |4711"',
                '"Family{n}","{given}","s_{n}","1155{n}","2026-10-14 12:00:00","Yes",""',
            ),
            "moodle": (
                '"First name","Last name","ID number",Institution,Department,"Email address",'
                '"Course total (Real)","Last downloaded from this course"',
                "{given},Family{n},1155{n},,,s_{n}@example.edu,-,1791000000",
            ),
            "moodle worksheet": (
                '\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,'
                '"Maximum Grade","Grade can be changed","Last modified (grade)"',
                '"Participant {moodle}","{given} Family{n}",1155{n},s_{n}@example.edu,,,20,Yes,-',
            ),
        }[self.name]
        rows = [row.format(n=n, given=given[n], canvas=700 + n, moodle=300 + n) for n in numbers]
        return "\r\n".join([header, *more[:2], *rows, *more[2:], ""])

    def imported(self):
        """Each student's share of full marks, under the rules that the site's importer applies."""
        path = Path(f"grades-{self.name.split()[0]}.csv")
        rows = table(path)
        header = list(rows[0])
        if self.name == "canvas":
            assert path.read_bytes().startswith(b"Student,ID,SIS User ID,SIS Login ID,Section,")
            points, *rows = rows
            assert "Points Possible" in points["Student"]
            most = float(points[header[5]])
            return {int(row["ID"]) - 700: float(row[header[5]]) / most for row in rows}
        if self.name == "blackboard":
            assert header[-1].endswith("|4711")
            return {int(row["Username"][2:]): float(row[header[-1]]) / 20 for row in rows}
        if self.name == "moodle":
            assert all(float(row[header[-1]]) <= 100 for row in rows)
            user = {re.fullmatch(r"s_(\d+)@example.edu", r["Email address"])[1]: r for r in rows}
            return {int(n): float(row[header[-1]]) / 100 for n, row in user.items()}
        assert "Last modified (grade)" in header
        number = len("Participant ")
        return {int(row["Identifier"][number:]) - 300: float(row["Grade"]) / 20 for row in rows}


SITES = ["canvas", "moodle", "moodle worksheet", "blackboard"]
