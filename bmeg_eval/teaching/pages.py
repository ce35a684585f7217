"""Filling in the templates, and naming what comes out."""

import re
from functools import cache, lru_cache
from string import ascii_uppercase

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bmeg_eval._display.cards import as_html


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("bmeg_eval.teaching"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["as_html"] = lambda part: Markup(as_html(part))
    # A class's feedback pages repeat the same few hundred sentences.
    environment.filters["prose"] = lru_cache(4096)(lambda text: Markup(as_html(text)))
    environment.globals["letters"] = ascii_uppercase
    return environment


def render(template: str, **values: object) -> bytes:
    """The file's contents. Every value is escaped."""
    return _environment().get_template(template).render(values).encode("utf-8", "replace")


def file_name(text: str) -> str:
    """A name that every system allows, and that is neither hidden nor a path."""
    name = re.sub(r"\W+", "-", text).strip("-")[:60] or "unnamed"
    return f"{name}-" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", name) else name
