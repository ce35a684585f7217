"""Filling in the HTML templates."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from bmeg_eval._display.cards import as_html


def render(template: str, **values: object) -> str:
    """The page. Every value is escaped."""
    loader = PackageLoader("bmeg_eval.teaching")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["as_html"] = as_html
    return environment.get_template(template).render(values)
