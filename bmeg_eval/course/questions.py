"""How a prediction is written in a lesson: Markdown, with each reply in a comment."""

import re
from typing import Any

_COMMENT = re.compile(r"[ \t]*<!--(.*?)-->", re.DOTALL)
_CHOICE = re.compile(r"^[-*+] +([^\n]+?)\s*<!--(.*?)-->[ \t]*$", re.MULTILINE | re.DOTALL)
_NUMBER = r"-?\d*\.?\d+"
_RANGE = re.compile(rf"(?:({_NUMBER})(?: to ({_NUMBER}))?|otherwise) ?: (.+)", re.IGNORECASE)


def without_replies(source: str) -> str:
    """The question and its choices."""
    return _COMMENT.sub("", source).rstrip()


def read_question(source: str) -> tuple[str, dict[str, Any]]:
    """The question's prose, and the options of the form that asks it."""
    choices = {text: _one_line(reply) for text, reply in _CHOICE.findall(source)}
    rest = _CHOICE.sub("", source)
    prose = without_replies(rest)
    form: dict[str, Any] = {"question": _asked(prose)}
    if choices:
        form["choices"] = choices
    for comment in map(_one_line, _COMMENT.findall(rest)):
        found = _RANGE.fullmatch(comment)
        if choices or not found:
            raise ValueError(
                f"the reply {comment[:40]!r} belongs to no choice or number. Put it on its choice's"
                " line, or start it with a number, as in <!-- 0.4 to 0.6: Right. -->"
            )
        low, high, reply = found.groups()
        if low is None:
            form["otherwise"] = reply
        else:
            ends = sorted((float(low), float(high or low)))
            form.setdefault("ranges", []).append((*ends, reply))
    return prose, form


def _asked(prose: str) -> str:
    """The last sentence in bold, or else the last paragraph."""
    found = re.findall(r"\*\*([^*]+\?)\*\*", prose) or prose.split("\n\n")
    return _one_line(found[-1].replace("*", ""))


def _one_line(text: str) -> str:
    return " ".join(text.split())
