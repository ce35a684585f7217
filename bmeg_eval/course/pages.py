"""The templates in assets/, which make pages of cells and slides."""

from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import jinja2

from bmeg_eval.course.maths import picture

ASSETS = Path(__file__).with_name("assets")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS), autoescape=True, undefined=jinja2.StrictUndefined
)
_TEMPLATES.filters["maths"] = lambda tex: picture(rf"\displaystyle {tex}")
_TEMPLATES.filters["runs"] = lambda items, name: [
    (value, list(run)) for value, run in groupby(items, attrgetter(name))
]


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
