"""Filling in the templates, and naming what comes out."""

import re
from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bmeg_eval._display.cards import as_html


@lru_cache(4096)  # a class's feedback pages repeat the same few hundred sentences
def prose(text: str) -> Markup:
    return Markup(as_html(text))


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
    environment.filters["prose"] = prose
    return environment


def render(template: str, **values: object) -> bytes:
    """The file's contents. Every value is escaped."""
    return _environment().get_template(template).render(values).encode("utf-8", "replace")


def file_name(text: str) -> str:
    """A name that every system allows, and that is neither hidden nor a path."""
    name = re.sub(r"\W+", "-", text).strip("-")[:60] or "unnamed"
    return f"{name}-" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", name) else name
