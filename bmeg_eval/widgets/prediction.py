"""Predict, then see. A student's copy of a lesson calls these; its source only has tags.

An answer's cell runs like any other, since later cells may need it. What it shows is kept here,
and takes the place of blank outputs once the student has committed.
"""

import ast
import contextlib
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from bmeg_eval._display.cards import Card
from bmeg_eval._shared.folders import MARKER, enclosing_work_folder
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.plots.style import BLUE, GREEN
from bmeg_eval.practice.reading import read_number
from bmeg_eval.widgets.lasting import lasting_outputs
from bmeg_eval.widgets.picture import FormDressing

__all__ = ["answer", "ask"]

_BLANK = {"text/html": ""}
_LONGEST = 500  # letters of a typed prediction
_asked: dict[int, "Prediction"] = {}


class Prediction(widgets.VBox):  # type: ignore[misc]
    """Takes a choice, a number or a few words, once, and replies."""

    def __init__(
        self,
        question: str,
        choices: Mapping[str, str] | None = None,  # the reply to each
        ranges: Sequence[tuple[float, float, str]] = (),  # the first that fits gives the reply
        otherwise: str = "",
    ) -> None:
        self.question, self.choices = question, dict(choices or {})
        self.ranges, self.otherwise = ranges, otherwise
        self.said: str | None = None
        self.held: list[tuple[Any, Mapping[str, Any]]] = []  # a blank output, and what goes there
        self.key = hashlib.sha256(repr((question, [*self.choices], ranges)).encode()).hexdigest()
        self.reply = widgets.HTML().add_class("bmeg-readout")
        self.box = widgets.Text(description="Your prediction").add_class("bmeg-entry")
        self.box.placeholder = "a number" if ranges else "a few words"
        self.buttons = {name: self._button(name) for name in self.choices or ["Commit"]}
        row = [*([] if self.choices else [self.box]), *self.buttons.values()]
        dressing = FormDressing()
        dressing.on_msg(lambda _, message, __: self.commit(message["typed"][0].strip()[:_LONGEST]))
        super().__init__([widgets.HBox(row).add_class("bmeg-row"), self.reply, dressing])
        self.add_class("bmeg-panel").add_class("bmeg-prediction")
        self._still: Any = None

    def _button(self, name: str) -> Any:
        button = widgets.Button(description=name)
        button.on_click(lambda _: self.commit(name if self.choices else self.box.value))
        return button if self.choices else button.add_class("bmeg-main")

    def reply_to(self, said: str) -> str | None:
        """The reply to a prediction, or None if this is no prediction at all."""
        if self.choices:
            return self.choices.get(said)
        if not self.ranges:
            return self.otherwise if said else None
        fraction = all(high <= 1 for _, high, _ in self.ranges)
        value = read_number(said if fraction else said.rstrip("% "), whole=not fraction)
        if value is None:
            return None
        if fraction and 2 <= value <= 100:
            value /= 100  # a percentage without its sign
        fitting = (
            reply
            for meant in (value, value / 100)[: 1 + ("%" in said and not fraction)]
            for low, high, reply in self.ranges
            if low - 1e-9 <= meant <= high + 1e-9
        )
        return next(fitting, self.otherwise)

    def _card(self, heading: str, said: str) -> Card:
        reply = self.reply_to(said) or "Now compare that with the answer."
        if reply.startswith("Right"):
            return Card(f"✓ {heading} {said}", [reply], GREEN)
        return Card(f"{heading} {said}", [reply], BLUE)

    def commit(self, said: str) -> None:
        """The first prediction stands. After it, any other shows the reply that it would get."""
        if self.reply_to(said) is None:
            wanted = "a number, such as 0.5, 3/4 or 40%" if self.ranges else "your prediction"
            if self.said is None:
                self.reply.value = Card(f"Type {wanted}.", ["A guess will do."])._repr_html_()
            return
        if self.said is None:
            self.said = self.box.value = said
            _remember(self.key, said)
            for blank, output in self.held:
                blank.update(output["data"], metadata=output["metadata"], raw=True)
            self.held.clear()
            if self._still:
                self._still.update(self._at_rest(), raw=True)
        cards = [self._card("You predicted:", self.said)]
        if said != self.said:
            cards.append(self._card("Had you said:", said))
        self.reply.value = "".join(card._repr_html_() for card in cards)

    def _at_rest(self) -> dict[str, str]:
        """What a saved notebook shows."""
        if self.said is None:
            card = Card("Your prediction", ["\n".join(self.choices)])
        else:
            card = self._card("You predicted:", self.said)
        return {"text/html": card._repr_html_(), "text/plain": repr(card)}

    def _ipython_display_(self) -> None:
        still, *live = lasting_outputs(self, self._at_rest())
        self._still = display(still["data"], raw=True, display_id=True)
        for output in live:
            display(output["data"], metadata=output["metadata"], raw=True)


def _record(key: str) -> Path | None:
    folder = enclosing_work_folder()
    return folder / MARKER / "predictions" / key[:16] if folder else None


def _remember(key: str, said: str) -> None:
    if path := _record(key):
        with contextlib.suppress(OSError):  # at worst, the question is asked again tomorrow
            write_whole(path, said.encode("utf-8"))


def _recall(key: str) -> str | None:
    path = _record(key)
    return path.read_text("utf-8", errors="replace") if path and path.is_file() else None


def ask(number: int, question: str, **replies: Any) -> None:
    """Show the form of a lesson's prediction, filled in if the student has made it before."""
    form = Prediction(question, **replies)
    earlier = _asked.get(number)
    if earlier and earlier.key == form.key:
        form = earlier  # it may be holding answers
    elif said := _recall(form.key):
        form.commit(said)
    _asked[number] = form
    if shell := get_ipython():
        shell.register_magic_function(_answer_cell, "cell", "answer")
    display(form)


def answer(number: int, markdown: str, continued: bool = False) -> None:
    """Show this text once prediction `number` has been made."""
    _hold(number, [{"data": {"text/markdown": markdown}, "metadata": {}}], continued)


def _answer_cell(line: str, cell: str) -> None:
    """Run this cell now, and show its results once the prediction has been made."""
    shell: Any = get_ipython()
    statements = ast.parse(shell.transform_cell(cell)).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    # Running it through the shell would report an error, but let Run All carry on.
    with capture_output(stderr=False) as shown:
        exec(compile(ast.Module(statements, []), "<answer>", "exec"), shell.user_ns)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), "<answer>", "eval"), shell.user_ns)
            if value is not None and not cell.rstrip().endswith(";"):
                display(value)
        shell.events.trigger("post_execute")  # which draws a figure that was left open
    printed = [{"data": {"text/plain": shown.stdout}, "metadata": {}}] if shown.stdout else []
    rich = [{"data": output.data, "metadata": output.metadata} for output in shown.outputs]
    number, *continued = line.split()
    _hold(int(number), printed + rich, bool(continued))


def _hold(number: int, outputs: Sequence[Mapping[str, Any]], continued: bool) -> None:
    form = _asked.get(number)
    waiting = f"*The answer appears here once you have predicted:* {form and form.question}"
    if form is None:
        waiting = "*Choose Run ▸ Run All Cells, then make your prediction above.*"
    for at, output in enumerate(outputs):
        if form and form.said is not None:
            display(output["data"], metadata=output["metadata"], raw=True)
            continue
        notice = _BLANK if at or continued else {"text/markdown": waiting}
        blank = display(notice, raw=True, display_id=True)
        if form:
            form.held.append((blank, output))
