"""A class's marks, with a note on whatever needs the instructor's attention."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import reduce

from bmeg_eval._shared.edition import current_edition
from bmeg_eval.practice import saved
from bmeg_eval.practice.own import own_questions, read_questions
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.practice.registry import all_questions
from bmeg_eval.teaching.identity import Submitter, owners_of_ids
from bmeg_eval.teaching.scoring import Work, score_all

_COINCIDENCES = 3  # fewer attempts may be alike by chance, where times are whole seconds


@dataclass(eq=False, kw_only=True)
class Marks(Work):
    """Work, and whose it is."""

    who: Submitter
    unread: list[str]  # why files that they handed in gave nothing


def grade(
    submitters: Sequence[Submitter],
    questions: Mapping[str, Exercise],
    rule: str,
    question_files: Iterable[str],
) -> list[Marks]:
    """Everyone's marks. What is odd about someone's work is added to their notes."""
    own = [
        *own_questions(current_edition()),
        *(q for f in question_files for q in read_questions(f)),
    ]
    known, owners = {*all_questions(), *(q.id for q in own)}, owners_of_ids(submitters)
    files = [[file.answers for file in who.files if file.answers] for who in submitters]
    merged = [reduce(saved.merge, theirs or [saved.blank()]) for theirs in files]
    works = score_all(merged, questions, rule, question_files)
    makers: dict[str, list[Submitter]] = defaultdict(list)
    results = []
    for who, theirs, answers, work in zip(submitters, files, merged, works, strict=True):
        results.append(marks := Marks(**vars(work), who=who, unread=_unread(who)))
        who.in_doubt |= any(file.our_fault for file in who.files)
        oddities = {
            "files merged": len(theirs) * any(other != theirs[0] for other in theirs[1:]),
            "unknown question(s): use --edition or --questions": len(
                answers["questions"].keys() - known
            ),
            "stored verdict(s) contradicted by the recheck": work.disputed,
        }
        for other, count in work.drawn_for.items():
            if _is_anothers(other, who, owners):
                oddities[f"question(s) solved under another id, {other}"] = count
        who.notes += marks.unread + work.failed
        who.notes += [f"{count} {what}" for what, count in oddities.items() if count]
        for fingerprint in work.fingerprints:
            makers[fingerprint].append(who)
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


def _note_copies(makers: Mapping[str, list[Submitter]]) -> None:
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
