"""Marking saved answers again, for a whole class."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import reduce

from bmeg_eval._shared.edition import current_edition
from bmeg_eval.practice import saved
from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.marking import Marked, recheck
from bmeg_eval.practice.own import own_questions
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.registry import all_questions
from bmeg_eval.teaching.identity import Submitter, owners_of_ids

RULES = ("standard", "unaided", "any-try")
_COINCIDENCES = 3  # attempts that two files may share by chance, where times are whole seconds


@dataclass(eq=False)
class Marks:
    """One student's results. The sets hold question ids."""

    who: Submitter
    tried: set[str] = field(default_factory=set)
    earned: set[str] = field(default_factory=set)
    solved: set[str] = field(default_factory=set)  # at any attempt
    first_try: set[str] = field(default_factory=set)
    after_solution: set[str] = field(default_factory=set)
    functions_claimed: set[str] = field(default_factory=set)
    slips: dict[str, list[Marked]] = field(default_factory=dict)  # diagnosed, by question
    unread: list[str] = field(default_factory=list)  # why files that they handed in gave nothing


def grade(
    submitters: Sequence[Submitter], questions: Mapping[str, Exercise], rule: str = "standard"
) -> list[Marks]:
    """Everyone's marks. What needs the instructor's attention is added to their notes."""
    known = {*all_questions(), *(question.id for question in own_questions(current_edition()))}
    owners = owners_of_ids(submitters)
    makers: dict[tuple[str, ...], list[Submitter]] = defaultdict(list)
    results = []
    for who in submitters:
        marks = Marks(who, unread=_unread(who))
        files = [file.answers for file in who.files if file.answers]
        answers = reduce(saved.merge, files) if files else saved.blank()
        who.in_doubt |= any(file.our_fault for file in who.files)
        who.notes += marks.unread + [f"{len(files)} files merged"] * (len(files) > 1)
        oddities: Counter[str] = Counter()
        for name in answers["questions"]:
            if name not in questions:
                oddities["unknown question(s): use --edition or --questions"] += name not in known
                continue
            try:
                attempts = recheck(questions[name], answers)
            except Exception as error:  # an own question's code, which must not stop the class
                who.notes.append(f"{name} could not be marked: {type(error).__name__}")
                continue
            _mark(marks, questions[name], attempts, rule)
            for attempt in attempts:
                makers[attempt.fingerprint].append(who)
                oddities["stored verdict(s) contradicted by the recheck"] += attempt.disputed
            for other in {a.drawn_for for a in attempts if a.correct}.difference(who.signed_in_as):
                if _is_anothers(other, who, owners):
                    oddities[f"question(s) solved under another id, {other}"] += 1
        who.notes += [f"{count} {what}" for what, count in oddities.items() if count]
        results.append(marks)
    _note_copies(makers)
    return results


def _is_anothers(drawn_for: str, who: Submitter, owners: Mapping[str, list[Submitter]]) -> bool:
    """Signing in late, or correcting a slip of the finger, leaves numbers under an id too."""
    if drawn_for in owners:
        return who not in owners[drawn_for]
    return drawn_for != saved.GUEST and not get_close_matches(drawn_for, who.signed_in_as, 1, 0.75)


def _unread(who: Submitter) -> list[str]:
    files = [file for file in who.files if not file.answers and file.receipt is None]
    if any(file.answers for file in who.files):
        files = [file for file in files if file.broken and not file.name.endswith(".csv.gz")]
    elif who.files and not files:
        return ["handed in no file"]
    files.sort(key=lambda file: not file.broken)
    more = [f"{len(files) - 3} more files hold no answers"] if len(files) > 3 else []
    return [f"{file.place[-1]} gave no answers: {file.reason}" for file in files[:3]] + more


def _mark(marks: Marks, question: Exercise, attempts: list[Marked], rule: str) -> None:
    name, tries = question.id, [attempt for attempt in attempts if not attempt.unread]
    right = [attempt for attempt in tries if attempt.correct]
    if isinstance(question, Coding):
        marks.functions_claimed.update([name] if right else [])
        return
    # Whoever goes through the options must come to the right one, and believes none of the rest.
    telling = tries[:1] if isinstance(question, Choice) else tries
    counted = tries if rule == "any-try" else telling
    for group, belongs in (
        (marks.tried, tries),
        (marks.solved, right),
        (marks.first_try, right and tries[0].correct and not tries[0].after_solution),
        (marks.after_solution, right and all(attempt.after_solution for attempt in right)),
        (
            marks.earned,
            any(a.correct and not (rule == "unaided" and a.after_solution) for a in counted),
        ),
    ):
        if belongs:
            group.add(name)
    if slips := [attempt for attempt in telling if attempt.diagnosis]:
        marks.slips[name] = slips


def _note_copies(makers: Mapping[tuple[str, ...], list[Submitter]]) -> None:
    """Two students' files share an attempt, to the moment, only if one was copied."""
    groups = Counter(tuple(dict.fromkeys(them)) for them in makers.values() if len(them) > 1)
    shared: dict[Submitter, Counter[str]] = defaultdict(Counter)
    for group, count in groups.items():
        for who in group:
            shared[who].update({other.label: count for other in group[:4] if other is not who})
    for who, others in shared.items():
        who.notes += [
            f"shares {count} saved attempts with {label}, as a copied file would"
            for label, count in others.most_common(3)
            if count >= _COINCIDENCES
        ]
