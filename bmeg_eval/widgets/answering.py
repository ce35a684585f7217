"""A form for one question. Every button makes a call that a student could type."""

import os
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

import ipywidgets as widgets

from bmeg_eval._display.cards import Card, as_html
from bmeg_eval.practice import Choice, Feedback, Question, saved, session, stepping
from bmeg_eval.practice.display import Advice
from bmeg_eval.practice.kernel import PREVIEW
from bmeg_eval.practice.marking import is_second_try
from bmeg_eval.practice.previews import preview
from bmeg_eval.widgets.lasting import display_lasting
from bmeg_eval.widgets.picture import FormDressing


def without_advice(card: Card) -> Card:
    parts = [part for part in card.parts if not isinstance(part, Advice)]
    return Card(card.heading, parts, card.colour)


def button(name: str, action: Callable[[], object]) -> Any:
    made = widgets.Button(description=name)
    made.on_click(lambda _: action())
    return made


def row(*controls: Any) -> Any:
    return widgets.HBox(controls).add_class("bmeg-row")


class AnswerForm(widgets.VBox):  # type: ignore[misc]
    """The question, somewhere to answer it, and what has been saved."""

    def __init__(self, question_id: str, heading: str = "Question") -> None:
        self.dealt, self.heading = session.kernel().deal(question_id), heading
        self.name, question = self.dealt.name, self.dealt.question
        self.statement, self.reading, self.state = (widgets.HTML() for _ in range(3))
        self.feedback = widgets.HTML().add_class("bmeg-readout")
        self.help = widgets.HTMLMath().add_class("bmeg-readout")
        self.fields: list[Any] = []
        self.options: Any = None
        entry: list[Any] = []
        if isinstance(question, Question):
            self.fields = [
                widgets.Text(description=name) for name in question.parts or ["Your answer"]
            ]
            entry = [row(*self.fields), self.reading]
            if question.parts:
                entry[0].add_class("bmeg-parts")
            for field in self.fields:
                field.observe(lambda _: self._show_reading(), "value")
        elif isinstance(question, Choice):
            options = question.lettered().items()
            labels = {f"{letter}. {each.text}".replace("`", ""): letter for letter, each in options}
            self.options = widgets.RadioButtons(options=labels, value=None)
            entry = [self.options, self.reading]
        wanted = {
            "Check": (self.check, bool(entry)),
            "Hint": (self.hint, True),
            "Find the step": (self.find_step, bool(stepping.steps(question))),
            "Solution": (self.solution, True),
            "New numbers": (self.new_numbers, question.varies and self.dealt.variant >= 0),
        }
        self.buttons = {name: button(name, act) for name, (act, kept) in wanted.items() if kept}
        if entry:
            entry[0].add_class("bmeg-entry")
            self.buttons["Check"].add_class("bmeg-main")
        self.steps = [
            widgets.Text(description=f"Step {at + 1}")
            for at in range(len(stepping.steps(question)))
        ]
        self.step_rows = [
            row(
                field, widgets.Button(description="Check this step").add_class("bmeg-main")
            ).add_class("bmeg-step")
            for field in self.steps
        ]
        dressing = FormDressing()
        dressing.on_msg(lambda _, message, __: self._submitted(**message))
        parts = [self.statement, *entry, row(*self.buttons.values()), self.feedback, self.help]
        super().__init__([*parts, *self.step_rows, self.state, dressing])
        self.add_class("bmeg-panel").add_class("bmeg-form")
        self._start()
        session.kernel().watchers[self.name] = self._follow

    def _start(self) -> None:
        """Show these numbers, with the last answer that was given to them."""
        question, numbers = self.dealt.question, self.dealt.numbers
        statement = [question.prompt] if self.options else question.statement(numbers)
        self.statement.value = as_html(Card(self.heading, statement))
        self.feedback.value = ""
        self._steps: list[str] = []
        self._help(None)
        self._restore()
        self._show_reading()
        self._show_state()

    def _attempts(self) -> list[saved.Attempt]:
        return saved.attempts(session.kernel().store.read(), self.dealt.question.id)

    def _restore(self) -> None:
        question, numbers = self.dealt.question, self.dealt.numbers
        attempts = list(filter(self.dealt.owns, self._attempts()))
        mine, typed = [attempt["answer"] for attempt in attempts], [""] * len(self.fields)
        if mine and (self.fields or self.options):
            verdict = question.judge(mine[-1], numbers)
            # Text that format 1 could not read has no mark until it is checked again.
            if verdict.outcome != "correct" or attempts[-1]["outcome"] == "correct":
                self._say(Feedback(*verdict))
        if mine and isinstance(question, Choice):
            self.options.value = question.chosen(mine[-1])
        elif mine and isinstance(question, Question):
            if question.parts and (read := question.read(mine[-1], question.key(numbers))):
                typed = [f"{each.value:.10g}" for each in read]
            elif not question.parts and isinstance(mine[-1], str | int | float):
                typed = [str(mine[-1])]
        for field, text in zip(self.fields, typed, strict=True):
            field.value = text

    def _follow(self, name: str) -> None:
        """Keep up with calls that are made in cells."""
        if name in ("", self.name):
            before, self.dealt = self.dealt, session.kernel().deal(self.name)
            if before.draw != self.dealt.draw or not (name or self._started_on()):
                self._start()
            self._show_state()

    def _started_on(self) -> bool:
        return any(field.value for field in self.fields) or bool(
            self.options and self.options.value
        )

    def _show_reading(self) -> None:
        question, numbers = self.dealt.question, self.dealt.numbers
        words = question.how_to_answer(numbers)
        if isinstance(question, Question):
            words = question.precision(numbers)
            if all(field.value.strip() for field in self.fields):
                read = question.read(self._answer(), question.key(numbers))
                shown = ", ".join(f"{each.value:.6g}" for each in read or ())
                words += f" Read as {shown}." if read else " This cannot be read yet."
        self.reading.value = as_html(words)

    def _show_state(self) -> None:
        kernel, attempts = session.kernel(), self._attempts()
        student = kernel.student(kernel.store.read())
        if self.dealt.variant < 0:
            attempts = list(filter(self.dealt.owns, attempts))
        solved = any(attempt["outcome"] == "correct" for attempt in attempts)
        tries = f"Tried {len(attempts)} times." if len(attempts) > 1 else "Tried once."
        words = "✓ Solved." if solved else tries if attempts else "Not answered yet."
        if solved and not any(a["outcome"] == "correct" for a in filter(self.dealt.owns, attempts)):
            words = "✓ Solved with other numbers, and that mark is kept."
        elif solved and is_second_try(self.dealt.question, kernel.store.read()):
            words = "Solved, but not at the first try."
        if attempts and not kernel.store.is_saved:
            words += " Not saved."
        elif attempts:
            guest = student == saved.GUEST
            words += " Saved, but you have not signed in." if guest else f" Saved as {student}."
        self.state.value = as_html(f"{words} (`{self.name}`)")

    def _answer(self, given: Any = None) -> Any:
        if self.options:
            return self.options.value if given is None else given
        typed = given or [field.value for field in self.fields]
        return typed if getattr(self.dealt.question, "parts", ()) else typed[0]

    def _say(self, feedback: Feedback) -> None:
        card = without_advice(feedback.card())
        if feedback.outcome == "wrong" and "Find the step" in self.buttons:
            card = Card(
                card.heading,
                [*card.parts, "Press Find the step to see where it goes wrong."],
                card.colour,
            )
        self.feedback.value = card._repr_html_()

    def _help(self, card: Card | None, step: int | None = None) -> None:
        self.help.value = as_html(without_advice(card)) if card else ""
        self._warned = False
        for at, each in enumerate(self.step_rows):
            each.layout.display = None if at == step else "none"

    def _submitted(self, step: bool, typed: list[str], chosen: int) -> None:
        """Enter, or a Check button, with what was on the screen at that moment."""
        if step:
            self._show_steps([*self._steps, *typed])
        elif self.options:
            self.check(ascii_uppercase[chosen] if chosen >= 0 else "")
        else:
            self.check(typed)

    def check(self, answer: Any = None) -> None:
        shown = self.dealt
        self._follow(self.name)
        if shown.draw != self.dealt.draw:
            self._help(Card("These are new numbers, which you asked for elsewhere.", []))
            return
        feedback = session.check(self.name, self._answer(answer))
        self._say(feedback)
        self._show_state()  # a copy of this form in another tab may be the one that is told
        if feedback.outcome == "correct":
            self._help(None)

    def hint(self) -> None:
        self._help(session.hint(self.name))

    def solution(self) -> None:
        if self._warned or session.is_solved(self.dealt):
            self._help(session.solution(self.name))
            return
        cost = "An answer given after it is saved as such. Press Solution again to see it."
        self._help(Card("Open the solution?", [cost]))
        self._warned = True

    def new_numbers(self) -> None:
        session.new_variant(self.name, again=True)
        self._follow(self.name)

    def find_step(self) -> None:
        for field in self.steps:
            field.value = ""
        self._show_steps([])

    def _show_steps(self, typed: list[str]) -> None:
        found = session.progress_through_steps(self.name, tuple(typed))
        self._steps = typed[: found.right]
        self._help(Card(found.heading, found.lines), found.right)
        [*self.steps, self.fields[0]][found.right].focus()

    def _ipython_display_(self) -> None:
        still = without_advice(session.show(self.name))
        if os.environ.get(PREVIEW):
            still = preview(self.dealt.question)
        display_lasting(self, {"text/html": still._repr_html_(), "text/plain": repr(still)})
