"""One question on a feedback page: as the student met it, and what their slip was."""

from collections.abc import Sequence
from html import escape

from bmeg_eval._display.cards import as_html
from bmeg_eval.practice.choice import Choice
from bmeg_eval.practice.marking import Marked
from bmeg_eval.practice.numeric import with_numbers, written
from bmeg_eval.practice.questions import Exercise
from bmeg_eval.teaching.pages import prose


def told(question: Exercise, diagnosis: str) -> str:
    """The diagnosis. An option's reason makes sense only after the option."""
    for option in question.options if isinstance(question, Choice) else ():
        if option.reason == diagnosis:
            return f"“{option.text}”: {option.reason}"
    return diagnosis


def recap(question: Exercise, tries: Sequence[Marked], solved: bool) -> str:
    """HTML of the last try that has a diagnosis, or else of the last, with that try's numbers."""
    shown = next((each for each in reversed(tries) if each.diagnosis), tries[-1])
    # Only a question that is still to be solved needs its table or options again.
    parts = [question.worded(shown.numbers)] if solved else question.statement(shown.numbers)
    asked = "".join(prose(part) if isinstance(part, str) else as_html(part) for part in parts)
    if shown.correct:
        return asked
    when = "An earlier try was" if solved else "You answered"
    typed = f'<span class="quiet">{when} {escape(written(shown.answer)[:80])}.</span>'
    why = with_numbers(told(question, shown.diagnosis), shown.numbers)
    return f'{asked}<div class="told">{typed}{prose(why)}</div>'
