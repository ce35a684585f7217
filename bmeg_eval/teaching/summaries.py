"""The pages that `grade` writes: one for the instructor, and one for each student."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from bmeg_eval._shared.edition import lesson_key
from bmeg_eval.practice.coding import Coding
from bmeg_eval.practice.misconceptions import BELIEFS
from bmeg_eval.practice.previews import blanked
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.teaching.grading import Marks
from bmeg_eval.teaching.identity import Problem
from bmeg_eval.teaching.pages import prose, render
from bmeg_eval.teaching.recaps import told
from bmeg_eval.teaching.sheet import Row, total

_BARS = 10


class Pages:
    """What the pages of one class have in common."""

    def __init__(self, title: str, questions: Mapping[str, Exercise]) -> None:
        self.title, self.questions = title, questions
        self.texts = {name: prose(" ".join(q.text.split())) for name, q in questions.items()}
        self.lesson_of = {name: lesson_key(q.lesson) for name, q in questions.items()}
        self.lessons: dict[str, list[str]] = defaultdict(list)
        for name, question in questions.items():
            if not isinstance(question, Coding):
                self.lessons[self.lesson_of[name]].append(name)

    def summary(self, marked: Sequence[Marks], problems: Sequence[Problem]) -> bytes:
        """A page that needs no other file."""
        tried = Counter(name for marks in marked for name in marks.tried)
        missed = tried - Counter(name for marks in marked for name in marks.first_try)
        solved = Counter(name for marks in marked for name in marks.solved)
        # A mistake's id may mean another thing in another question, so its wording is the key.
        mistakes: Counter[tuple[str, str]] = Counter()
        beliefs: Counter[str] = Counter()
        for marks in marked:
            slips = [(name, slip) for name, slips in marks.slips.items() for slip in slips]
            mistakes.update({(n, told(self.questions[n], slip.diagnosis)) for n, slip in slips})
            beliefs.update({each for _, slip in slips for each in slip.misconceptions} & {*BELIEFS})
        scores = [len(marks.earned) for marks in marked if marks.tried]
        return render(
            "summary.html",
            course=self,
            students=len(marked),
            answered=len(scores),
            median=statistics.median(scores or [0]),
            out_of=sum(map(len, self.lessons.values())),
            lessons=[self._lesson(lesson, marked) for lesson in self.lessons],
            tried=tried,
            solved=solved,
            # By number and not by share, so that a question which one student tried cannot lead.
            hardest=sorted(missed.items(), key=lambda item: (-item[1], item[0]))[:_BARS],
            mistakes=sorted(mistakes.items(), key=lambda item: (-item[1], item[0]))[:_BARS],
            beliefs=sorted(((BELIEFS[b], n) for b, n in beliefs.items()), key=_most_first)[:_BARS],
            problems=problems,
        )

    def _lesson(self, lesson: str, marked: Sequence[Marks]) -> tuple[str, int, float, int]:
        names = self.lessons[lesson]
        scores = [len(m.earned.intersection(names)) for m in marked if m.tried.intersection(names)]
        return lesson, len(scores), statistics.mean(scores or [0]), len(names)

    def lines(self, marks: Marks, names: Sequence[str]) -> Markup:
        """Rows of a feedback page. A template is too slow for a whole class's 70,000 of them."""
        return Markup("\n".join(self._line(marks, n) for n in names if n not in marks.first_try))

    def _line(self, marks: Marks, name: str) -> str:
        asked = marks.recaps.get(name) or blanked(self.texts[name])
        return f"<tr><td>{_state(marks, name)}</td><td>{asked}</td></tr>"

    def feedback(self, marks: Marks, row: Row) -> bytes:
        """It names no classmate, and gives no answer away."""
        return render("feedback.html", course=self, marks=marks, row=row, total=total(row))


def _state(marks: Marks, name: str) -> str:
    aided = " after reading the solution" * (name in marks.after_solution)
    if name in marks.earned:
        return f"✓ Solved{aided}"
    if name in marks.solved:
        why = f"solved{aided}" if aided else "only the first answer to a choice counts"
        return f"✗ No mark: {why}"
    return "✗ Not solved" if name in marks.tried else "○ Not tried"


def _most_first(item: tuple[str, int]) -> tuple[int, str]:
    return -item[1], item[0]
