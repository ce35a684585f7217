"""The forms of an exercise notebook: `ask` for each question, and `wrap_up` at the end."""

from typing import Any

import ipywidgets as widgets

from bmeg_eval._display.cards import Card
from bmeg_eval.practice import bring_in, hand_in, progress, review, session
from bmeg_eval.widgets.answering import AnswerForm, button, row
from bmeg_eval.widgets.lasting import display_lasting
from bmeg_eval.widgets.picture import FormDressing

__all__ = ["ask", "wrap_up"]


def ask(question_id: str) -> None:
    """Show a question with your numbers, and a form to answer it in."""
    AnswerForm(question_id)._ipython_display_()


def wrap_up(lesson: int | str | None = None) -> None:
    """Show your progress, with buttons to revise and to hand in."""
    WrapUp(lesson)._ipython_display_()


def _bundle(card: Card) -> dict[str, str]:
    return {"text/html": card._repr_html_(), "text/plain": repr(card)}


def _put(area: Any, card: Card) -> None:
    # An output area, unlike an HTML widget, lets JupyterLab follow links to other files.
    area.outputs = ({"output_type": "display_data", "data": _bundle(card), "metadata": {}},)


class WrapUp(widgets.VBox):  # type: ignore[misc]
    """Progress, which keeps itself up to date; a set for revision; the file to hand in."""

    def __init__(self, lesson: int | str | None) -> None:
        self.lesson = lesson
        self.progress, self.reply = widgets.Output(), widgets.Output().add_class("bmeg-readout")
        self.revision = widgets.VBox()
        actions = {"Revise": self.revise, "Hand in": self.hand_in}
        self.buttons = {name: button(name, action) for name, action in actions.items()}
        self.upload = widgets.FileUpload(description="Bring in work from another computer", icon="")
        self.upload.observe(lambda _: self.bring_in(), "value")
        buttons = row(*self.buttons.values(), self.upload)
        super().__init__([self.progress, buttons, self.reply, self.revision, FormDressing()])
        self.add_class("bmeg-panel").add_class("bmeg-form")
        self._handing_in = False
        self._follow("")
        latest = [session.kernel().deal(name) for name in review.latest_revision()]
        if not all(map(session.is_solved, latest)):
            self._show_set([dealt.name for dealt in latest])  # carry on where they left off
        session.kernel().watchers[f"wrap up {lesson}"] = self._follow

    def _follow(self, _: str) -> None:
        _put(self.progress, progress(self.lesson))
        if self._handing_in:
            _put(self.reply, hand_in())

    def _show_set(self, names: list[str]) -> None:
        self.revision.children = [
            AnswerForm(name, f"Revision {at} of {len(names)}") for at, name in enumerate(names, 1)
        ]

    def revise(self) -> None:
        self._handing_in, self.reply.outputs = False, ()
        self._show_set(review.revision_set(again=True))
        if not self.revision.children:
            _put(self.reply, Card(review.NOTHING_TO_REVISE, []))

    def hand_in(self) -> None:
        self._handing_in = True
        self._follow("")

    def bring_in(self) -> None:
        for file in self.upload.value:
            self._handing_in = False
            _put(self.reply, bring_in(bytes(file.content)))
        self.upload.value = ()  # so that the same file can be chosen again

    def _ipython_display_(self) -> None:
        display_lasting(self, _bundle(progress(self.lesson)))
