"""axe-core, run on part of a page."""

from importlib.resources import files

_RUN = """async context => (await axe.run(context, {resultTypes: ['violations']})).violations
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 160)}`))"""
# Text that is still fading in has no contrast yet.
_SETTLE = """document.getAnimations()
    .filter(change => Number.isFinite(change.effect.getComputedTiming().endTime))
    .forEach(change => change.finish())"""


def violations(page, include, exclude=()):
    """What axe finds wrong inside the elements that match the selector `include`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    page.evaluate(_SETTLE)
    return sorted(set(page.evaluate(_RUN, {"include": [include], "exclude": list(exclude)})))
