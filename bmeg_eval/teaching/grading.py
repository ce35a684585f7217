"""Marking saved answers again, for a whole class."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bmeg_eval.practice import saved
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.questions import Exercise, Verdict
from bmeg_eval.practice.registry import all_questions
from bmeg_eval.practice.session import MAX_ATTEMPTS
from bmeg_eval.teaching.submissions import Submissions


@dataclass
class Marks:
    """One student's results. Every set but the last holds question ids."""

    student: str
    file: str
    tried: set[str] = field(default_factory=set)
    solved: set[str] = field(default_factory=set)
    first_try: set[str] = field(default_factory=set)
    after_solution: set[str] = field(default_factory=set)
    functions_claimed: set[str] = field(default_factory=set)
    misconceptions: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def grade(
    found: Submissions, questions: Mapping[str, Exercise]
) -> tuple[list[Marks], list[tuple[str, str]]]:
    """The marks of each student, and the files that need the instructor's attention."""
    files: dict[tuple[str, str], list[str]] = defaultdict(list)
    for file, answers in found.answers.items():
        student = saved.student_id(answers["student"])
        files[student, file if student == saved.GUEST else ""].append(file)
    marked, problems = [], list(found.problems)
    for (student, _), copies in sorted(files.items()):
        latest = max(copies, key=lambda file: _recency(found.answers[file]))
        marks = _mark(Marks(student, latest), found.answers[latest], questions)
        for other in (file for file in copies if file != latest):
            problems.append((other, f"duplicate of {student}'s {latest}, which was graded instead"))
            marks.notes.append(f"duplicate: {other}")
        marked.append(marks)
    return marked, problems


def _recency(answers: saved.Answers) -> tuple[str, int]:
    times = [a["time"] for record in answers["questions"].values() for a in record["attempts"]]
    return max(times, default=""), len(times)


def _mark(marks: Marks, answers: saved.Answers, questions: Mapping[str, Exercise]) -> Marks:
    oddities: Counter[str] = Counter()
    known = all_questions()
    for name, record in answers["questions"].items():
        attempts, question = record["attempts"][-MAX_ATTEMPTS:], questions.get(name)
        if question is None:
            oddities["unknown question(s); use --questions"] += name not in known
        elif isinstance(question, Coding):
            if any(attempt["outcome"] == "correct" for attempt in attempts):
                marks.functions_claimed.add(name)
        elif attempts:
            verdicts = _recheck(question, attempts)
            pairs = list(zip(attempts, verdicts, strict=True))
            right = [attempt for attempt, verdict in pairs if verdict.outcome == "correct"]
            marks.tried.add(name)
            marks.misconceptions.update(each for v in verdicts for each in v.misconceptions)
            if right:
                marks.solved.add(name)
                if all(attempt.get("after_solution") for attempt in right):
                    marks.after_solution.add(name)
                elif right[0] is attempts[0]:
                    marks.first_try.add(name)
                others = all(saved.student_id(a["student"]) != marks.student for a in right)
                oddities["question(s) solved under another id"] += others
            oddities["stored verdict(s) contradicted by the recheck"] += sum(
                (a["outcome"] == "correct") != (v.outcome == "correct") for a, v in pairs
            )
    marks.notes += [f"{count} {what}" for what, count in oddities.items() if count]
    if marks.student == saved.GUEST:
        marks.notes.append("did not sign in")
    return marks


def _recheck(question: Exercise, attempts: list[dict[str, Any]]) -> list[Verdict]:
    drawn = {(a["student"], a["variant"]) for a in attempts}
    numbers = {key: question.variant(*key) for key in drawn}
    return [question.judge(a["answer"], numbers[a["student"], a["variant"]]) for a in attempts]
