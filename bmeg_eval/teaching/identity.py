"""Whose each file is. The course site's word comes first, and the id inside is a cross-check."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bmeg_eval.practice import saved
from bmeg_eval.teaching.roster import Person, Roster, heading_key, name_key
from bmeg_eval.teaching.submissions import Found, Place

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"(?P<id>.+?_.+?)_attempt_\d{4}(-\d\d){2,5}")
# The look-aheads keep out a name that a student gave, such as ann_2026_10_01.json.
_CANVAS = re.compile(
    r"(?!answers[-_])(?:(?P<name>(?:(?!_\d)[^\s.])*?)_)??(?P<late>(?i:late)_)?"
    r"(?!20\d\d_\d\d?_\d)(?P<id>anon_[^\W_]+|(?<=_)\d+)_((?P<upload>\d+)_|(text|link)\.html$)"
)
_RECEIPT_NAME = re.compile(r"[^\n:]+: *(?P<name>.*) \((?P<id>[^()\s]+)\)\s*$", re.MULTILINE)

Problem = tuple[str, str]


@dataclass(eq=False)
class Submitter:
    """Someone who handed in files, or is on the class list. Each has one row of the grades."""

    site: str = ""  # "canvas", "moodle", "blackboard", "login", or "" if only the file says
    site_id: str = ""
    name: str = ""
    files: list[Found] = field(default_factory=list)
    person: Person | None = None
    label: str = ""
    notes: list[str] = field(default_factory=list)
    in_doubt: bool = False  # a mark for them might be wrong, so the gradebook gets none

    @property
    def signed_in_as(self) -> list[str]:
        ids = (saved.student_id(file.answers["student"]) for file in self.files if file.answers)
        return [each for each in dict.fromkeys(ids) if each != saved.GUEST]


def identify(
    found: Sequence[Found], roster: Roster, *, homes: bool = False
) -> tuple[list[Submitter], list[Problem]]:
    """A submitter for each row, and the files that belong to nobody."""
    logins = [Submitter("login", file.place[0], files=[file]) for file in found if homes]
    named, others = (logins, []) if homes else _by_site(found, roster)
    units = list(_by_folder(others, roster, 0))
    problems = [
        (file.name, f"not graded: {file.reason}")
        for unit in units
        if not unit.site and not any(file.answers for file in unit.files)
        for file in unit.files
    ]
    units = [unit for unit in units if unit.site or any(file.answers for file in unit.files)]
    submitters = _with_roster(named + units, roster) if roster.people else named + units
    _label(submitters)
    _cross_check(submitters, roster)
    return sorted(submitters, key=lambda each: each.label.casefold()), problems


def _by_site(found: Sequence[Found], roster: Roster) -> tuple[list[Submitter], list[Found]]:
    submitters: dict[tuple[str, ...], Submitter] = {}
    others = []
    ids_within: dict[Place, set[str]] = defaultdict(set)
    for file in found:
        if file.answers:
            for end in range(1, len(file.place)):
                ids_within[file.place[:end]].add(file.answers["student"])
    lookalikes = _not_from_canvas(found, roster)
    for file in found:
        files = [
            part
            for at, part in enumerate(file.place[:-1], 1)
            if part.lower().endswith(".zip") and len(ids_within[file.place[:at]]) <= 2
        ]
        # Canvas's names are the least distinctive, and could fit the zip of a whole class.
        matches = [("moodle", _MOODLE.match(part)) for part in file.place]
        matches += [("blackboard", _BLACKBOARD.match(part)) for part in file.place]
        parts = [part for part in [file.place[-1], *files[::-1]] if part not in lookalikes]
        matches += [("canvas", _CANVAS.match(part)) for part in parts]
        site, match = next(((site, match) for site, match in matches if match), ("", None))
        if not match:
            others.append(file)
            continue
        name = match.groupdict().get("name") or ""
        owner = submitters.setdefault((site, match["id"], name), Submitter(site, match["id"], name))
        owner.files.append(file)
        if match.groupdict().get("late") and "late" not in owner.notes:
            owner.notes.append("late")
    rest = [each for each in submitters.values() if each.site != "blackboard"]
    from_blackboard = [each for each in submitters.values() if each.site == "blackboard"]
    return rest + _user_names(from_blackboard, roster), others


def _not_from_canvas(found: Sequence[Found], roster: Roster) -> set[str]:
    """Names such as bmeg_3105_1155012345_answers.json or hw_11_2_ann.json. Canvas's second number
    is an upload's own, so it is no student's id, and two students' files never share it."""
    names, ids = defaultdict(set), defaultdict(set)
    for file in found:
        for part in file.place:
            if (match := _CANVAS.match(part)) and match["upload"]:
                names[match[0], match["upload"]].add(part)
                if file.answers:
                    ids[match[0], match["upload"]].add(saved.student_id(file.answers["student"]))
    return {
        name
        for (start, upload), alike in names.items()
        for name in alike
        if upload in ids[start, upload]
        or min(len(alike), len(ids[start, upload])) > 1
        or (roster.find("any id", [upload]) and not roster.find("canvas", start.split("_")))
    }


def _user_names(submitters: list[Submitter], roster: Roster) -> list[Submitter]:
    """Blackboard joins the assignment's title to the user name, and either may hold a _."""
    shared = os.path.commonprefix([each.site_id for each in submitters]).rfind("_") + 1
    users: dict[str, Submitter] = {}
    for each in submitters:
        receipts = (_RECEIPT_NAME.match(file.receipt or "") for file in each.files)
        told = next((r for r in receipts if r and each.site_id.endswith(f"_{r['id']}")), None)
        # User names that all start alike would be cut short, so the class list has a say.
        ends = [each.site_id[at + 1 :] for at in range(shared) if each.site_id[at] == "_"]
        listed = (end for end in ends if roster.find("any id", [saved.student_id(end)]))
        user = told["id"] if told else next(listed, each.site_id[shared:])
        owner = users.setdefault(user, Submitter("blackboard", user, told["name"] if told else ""))
        owner.files += each.files
    return list(users.values())


def _by_folder(files: Sequence[Found], roster: Roster, depth: int) -> Iterator[Submitter]:
    """Files that no site has named. A folder is one student's if all its answers have one id."""
    children = defaultdict(list)
    for file in files:
        children[file.place[depth]].append(file)
    for name, inside in children.items():
        stem = saved.student_id(re.sub(r"(\.(json|txt|zip|rar|7z|ipynb))+$", "", name, flags=re.I))
        ids = [saved.student_id(file.answers["student"]) for file in inside if file.answers]
        one_student = len(ids) < 2 or (len(set(ids)) == 1 and ids[0] != saved.GUEST)
        if roster.find("any id", [stem]):
            yield Submitter("login", stem, files=inside)
        elif (ids and one_student and len(children) > 1) or len(inside[0].place) == depth + 1:
            yield Submitter(files=inside)
        else:
            yield from _by_folder([f for f in inside if f.place[depth + 1 :]], roster, depth + 1)


def _candidates(each: Submitter, roster: Roster) -> tuple[list[Person], bool]:
    """Who they could be on the class list, and whether the site's own id says so."""
    if each.site == "canvas" and roster.site == "canvas":
        return roster.find("canvas", [each.site_id]), True
    if each.site == "moodle" and roster.site == "moodle worksheet":
        # A group's folder has the group's number, which may also be a student's.
        words = set(name_key(each.name).split())
        fitting = roster.find("moodle", [each.site_id])
        return [p for p in fitting if not p.name or words & {*name_key(p.name).split()}], True
    if each.site in ("blackboard", "login"):
        fitting = roster.find("any id", [saved.student_id(each.site_id)])
        if fitting or each.site == "login" or roster.site == "blackboard":
            return fitting, True
    fitting = roster.find("name", [name_key(each.name)])
    # Canvas runs the names together, and so does Chinese.
    if each.site == "canvas" or not (fitting or each.name.isascii() or " " in each.name):
        fitting = roster.find("letters", ["".join(sorted(heading_key(each.name)))])
    inside = roster.find("any id", each.signed_in_as)
    return [person for person in fitting if person in inside] or fitting, False


def _came_by_email(each: Submitter, rivals: Sequence[Submitter]) -> bool:
    """Whether it is one file, named as Hand in named it, beside that student's upload."""
    names = [file.place[-1] for file in each.files]
    as_made = not each.site and names == list(map(saved.hand_in_name, each.signed_in_as))
    return as_made and len(rivals) == 1 and rivals[0].site not in ("", "login")


def _with_roster(submitters: list[Submitter], roster: Roster) -> list[Submitter]:
    claims: dict[Person, list[Submitter]] = defaultdict(list)
    doubtful: set[Person] = set()
    unplaced = []
    for each in submitters:
        fitting, certain = _candidates(each, roster)
        if len(fitting) == 1:
            claims[fitting[0]].append(each)
        elif fitting:
            doubtful.update(fitting)
            each.notes.append(f"could be {' or '.join(p.id for p in fitting)} on the class list")
        elif not certain:
            unplaced.append(each)
    taken = set(claims)
    for each in unplaced:
        inside = roster.find("any id", each.signed_in_as)
        if len(inside) == 1 and _came_by_email(each, claims.get(inside[0], [])):
            claims[inside[0]][0].notes.append(f"{each.files[0].name} is added, by the id inside")
            each.site = "login"
            claims[inside[0]].append(each)
        elif len(inside) == 1 and inside[0] not in taken:
            claims[inside[0]].append(each)
            each.notes += ["found on the class list only by the id inside"] * bool(each.site)
    for person, rivals in claims.items():
        sites = Counter(each.site for each in rivals if each.site != "login")
        if len(rivals) == 1 or ("" not in sites and max(sites.values(), default=0) < 2):
            rivals[0].person = person
            for extra in rivals[1:]:  # such as a file that came by e-mail, named by its id
                rivals[0].files += extra.files
                submitters.remove(extra)
        else:
            doubtful.update([person, *roster.find("name", [name_key(person.name)])])
            for each in rivals:
                advice = "; to merge their files, put them in one folder" * (not each.site)
                each.notes.append(f"one of {len(rivals)} who could be {person.id}{advice}")
    for each in submitters:
        each.notes += ["not matched to the class list"] * (each.person is None)
    placed = {each.person for each in submitters}
    nameless = any(each.person is None and each in submitters for each in unplaced)
    nothing = "handed in nothing" + ", unless work that is not matched is theirs" * nameless
    for person in (person for person in roster.people if person not in placed):
        unsure = person in doubtful
        note = "it is not clear which work is theirs" if unsure else nothing
        submitters.append(Submitter(person=person, notes=[note], in_doubt=unsure))
    return submitters


def _label(submitters: list[Submitter]) -> None:
    for each in submitters:
        if each.person:
            each.label, each.name = each.person.id, each.person.name or each.name
        elif each.site in ("canvas", "moodle"):
            each.label = f"{each.name}_{each.site_id}".lstrip("_")
        else:
            each.label = each.site_id or [*each.signed_in_as, saved.GUEST][0]
    times = Counter(each.label.casefold() for each in submitters)
    for each in submitters:
        if not each.person and (times[each.label.casefold()] > 1 or each.label == saved.GUEST):
            each.label += f" ({next((f for f in each.files if f.answers), each.files[0]).name})"


def owners_of_ids(submitters: Sequence[Submitter]) -> dict[str, list[Submitter]]:
    """For each id, everyone who has it on the class list or the site, or signed in with it."""
    owners = defaultdict(list)
    for each in submitters:
        ids = {*each.signed_in_as, *(each.person.ids if each.person else ())}
        ids |= {saved.student_id(each.site_id)} if each.site in ("blackboard", "login") else set()
        for one in ids:
            owners[one].append(each)
    return owners


def _cross_check(submitters: list[Submitter], roster: Roster) -> None:
    owners = owners_of_ids(submitters)
    # A class list of e-mail addresses says nothing about the student numbers in the files.
    ids_compare = any(s.person and s.person.ids.intersection(s.signed_in_as) for s in submitters)
    for each in submitters:
        if not each.signed_in_as and any(file.answers for file in each.files):
            each.notes.append("did not sign in")
        for typed in each.signed_in_as:
            others = [other for other in owners[typed] if other is not each]
            if others:
                each.notes.append(f"signed in as {typed}, an id shared with {_some(others)}")
            elif ids_compare and each.person and typed not in each.person.ids:
                each.notes.append(f"signed in as {typed}, which is not their id")
            for other in others:
                if typed not in other.signed_in_as:
                    other.notes.append(f"{each.label} signed in with their id")


def _some(submitters: list[Submitter]) -> str:
    more = f" and {len(submitters) - 3} more" if len(submitters) > 3 else ""
    return ", ".join(each.label for each in submitters[:3]) + more
