"""How a message names an option, so that every front end can put it in its own words."""

import re
from collections.abc import Mapping

_MENTION = re.compile(r"--[a-z-]+(?: (\S+))? \(in Python, (\w+)=[^()]*\)")


def option(name: str, value: str | None = None) -> str:
    """An option as the command and as Python spell it, for a message.

    >>> option("encoding", "cp1252")
    "--encoding cp1252 (in Python, encoding='cp1252')"
    """
    flag = "--" + name.replace("_", "-")
    if value is None:
        return f"{flag} (in Python, {name}=...)"
    return f"{flag} {value} (in Python, {name}={value!r})"


def for_controls(message: str, controls: Mapping[str, str]) -> str:
    """The message with each option named by its control. `controls` maps names to captions.

    >>> for_controls(f"Try {option('encoding', 'cp1252')}.", {"encoding": "Encoding"})
    'Try "Encoding: cp1252".'
    """

    def control(mention: re.Match[str]) -> str:
        value, name = mention.groups()
        caption = controls.get(name, name)
        return f'"{caption}: {value}"' if value else f'"{caption}"'

    return _MENTION.sub(control, message)
